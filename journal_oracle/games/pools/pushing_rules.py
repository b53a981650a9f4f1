"""Don't Rest Your Head, and its hack Don't Break Your Pact: the same rules in different words."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from journal_oracle.dice.errors import RuleError
from journal_oracle.games.pools.contest import MOST_DICE, MOST_OPPOSING_DICE, Sizes, checked_size
from journal_oracle.sheets.house import HouseRules
from journal_oracle.sheets.sheet import CONDITION, OUT, Field, Layout, Sheet, label_of

PAIN = "Pain"


class Consequence(Enum):
    NOTHING = auto()
    STRAIN = auto()
    CRASH = auto()
    RESPONSE = auto()
    SNAP = auto()
    CONSUMED = auto()
    PAIN = auto()


@dataclass(frozen=True)
class PushingGame:
    title: str
    safe: Field
    pushed: str
    rested: int  # The pushed pool at the start, after a rest and after a crash.
    chosen: str
    more_fields: tuple[Field, ...] = ()

    @cached_property
    def layout(self) -> Layout:
        fields = (
            self.safe,
            Field(self.pushed, self.rested, high=MOST_DICE),
            Field("responses", 3, full="max_responses", least_full=3, marks_game=False),
            Field("max_responses", 3, marks_game=False),
            CONDITION,
            *self.more_fields,
        )
        return Layout(self.title, fields, settle=self._settle, rest=self._rest, core=(self.safe.key, self.pushed))

    def push(self, sheet: Sheet) -> Sheet:
        if sheet.number(self.pushed) >= MOST_DICE:
            raise RuleError(f"{label_of(self.pushed)} is already {MOST_DICE}, so there is no pushing further.")
        return sheet.updated({self.pushed: sheet.number(self.pushed) + 1})

    def sizes(self, sheet: Sheet, chosen: int, pain: int) -> Sizes:
        safe, pushed = label_of(self.safe.key), label_of(self.pushed)
        return {
            safe: sheet.number(self.safe.key),
            pushed: checked_size(pushed, sheet.number(self.pushed), 0, MOST_DICE),
            self.chosen: checked_size(self.chosen, chosen, 0, MOST_DICE),
            PAIN: checked_size(PAIN, pain, 1, MOST_OPPOSING_DICE),
        }

    def consequence(self, sheet: Sheet, dominant_pool: str) -> tuple[Consequence, Sheet]:
        if dominant_pool == label_of(self.pushed):
            if sheet.number(self.pushed) >= MOST_DICE:
                return Consequence.CRASH, sheet.updated({self.pushed: self.rested})
            return Consequence.STRAIN, self.push(sheet)
        if dominant_pool == self.chosen:
            return self._respond(sheet)
        return (Consequence.PAIN if dominant_pool == PAIN else Consequence.NOTHING), sheet

    def _respond(self, sheet: Sheet) -> tuple[Consequence, Sheet]:
        if sheet.number("responses") > 0:
            return Consequence.RESPONSE, sheet.updated({"responses": sheet.number("responses") - 1})
        safe = max(0, sheet.number(self.safe.key) - 1)
        snapped = sheet.updated({self.safe.key: safe, "responses": sheet["max_responses"]})
        if safe == 0:
            return Consequence.CONSUMED, snapped.updated({"condition": OUT})
        return Consequence.SNAP, snapped

    def _rest(self, sheet: Sheet) -> Sheet:
        rested = min(self.rested, sheet.number(self.pushed))
        return sheet.updated({self.pushed: rested, "responses": sheet["max_responses"]})

    def _settle(self, before: Sheet, after: Sheet, house: HouseRules) -> Sheet:
        lost_the_last = after.number(self.safe.key) <= 0 < before.number(self.safe.key)
        return after.updated({"condition": OUT}) if lost_the_last else after
