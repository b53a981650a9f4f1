"""Foes: no numbers, only hazards to disable."""

from typing import NamedTuple

from journal_oracle.campaign.account import TYPE
from journal_oracle.campaign.note import FOE
from journal_oracle.campaign.problem import OracleError, Problem
from journal_oracle.directives.games.hazards.harms import read_harm, take_harm, write_harm
from journal_oracle.directives.naming import claim_name
from journal_oracle.directives.turn import Subject, Turn
from journal_oracle.directives.words import Words
from journal_oracle.journal.entries import storable
from journal_oracle.journal.names import listed, name_key, unwrapped
from journal_oracle.journal.replies import Answer
from journal_oracle.rules.dice import RuleError
from journal_oracle.rules.hazards.damage import Fate, Harm
from journal_oracle.rules.sheet import Sheet, read_pairs, write_pairs

_EXAMPLE = 'Try "!foe Ghoul claws str, bite out".'


class Foe(NamedTuple):
    subject: Subject
    hazards: dict[str, Harm]

    @property
    def disabled(self) -> list[str]:
        return [name.strip() for name in str(self.subject.sheet.get("disabled", "")).split(";") if name.strip()]

    @property
    def left(self) -> list[str]:
        disabled = set(map(name_key, self.disabled))
        return [name for name in self.hazards if name_key(name) not in disabled]

    def without(self, hazard: str) -> "Foe":
        sheet = self.subject.sheet.updated({"disabled": "; ".join([*self.disabled, hazard])})
        return self._replace(subject=self.subject._replace(sheet=sheet))

    def standing(self) -> str:
        if not self.left:
            return f"{self.subject.name} is defeated."
        left = (f"{name} ({write_harm(self.hazards[name])})" for name in self.left)
        return f"{self.subject.name} has {listed(left)} left."


def read_foe(subject: Subject) -> Foe:
    hazards = {name: read_harm(harm) for name, harm in read_pairs(str(subject.sheet.get("hazards", ""))).items()}
    if not hazards:
        raise RuleError('It needs hazards, such as "hazards: {Claws: strength, Bite: out}".')
    return Foe(subject, hazards)


def find_foe(turn: Turn, name: str) -> Foe:
    subject = turn.subject(name)
    try:
        return read_foe(subject)
    except RuleError as error:
        account = turn.used[name_key(name)]
        message = f"The foe {name} cannot be read. {error}"
        if account.start:
            raise OracleError(account.start.note.property_problem("hazards", message)) from None
        posting = turn.campaign.ledger.last_posting(account) or account.postings[-1]
        raise OracleError(Problem(*posting.problem("")[:2], message)) from None


def take_target(turn: Turn, index: int, keywords: tuple[str, ...]) -> tuple[Foe, str | None]:
    """`FOE` or `FOE/HAZARD`."""
    words, names = turn.words, turn.names_of(FOE)
    name = words.take_name(names, index)
    if name is None:
        raise turn.unknown("foe", words.name_at(index, keywords), sorted(set(names.values())), f" {_EXAMPLE}")
    foe = find_foe(turn, name)
    if not foe.left:
        raise RuleError(f'{name} is already defeated. "!foe {name}" brings a fresh one.')
    if not words.take_word_at(index, "/"):
        return foe, None
    hazard = words.take_name({name_key(hazard): hazard for hazard in foe.hazards}, index)
    if hazard is None:
        raise turn.unknown(f"hazard of {name} called", words.name_at(index, keywords), foe.left)
    if hazard not in foe.left:
        raise RuleError(f"{hazard} is already disabled. {foe.standing()}")
    return foe, hazard


def first_hazard(foe: Foe) -> str:
    """Nobody dies of a default: a lethal hazard has to be named."""
    survivable = [name for name in foe.left if foe.hazards[name] is not Fate.OUT]
    if not survivable:
        raise RuleError(f'{foe.left[0]} is lethal, so name it: "vs {foe.subject.name}/{foe.left[0]}".')
    return survivable[0]


def introduce(turn: Turn) -> Answer:
    name, hazards = _read_introduction(turn)
    subject = claim_name(turn, name, FOE)
    if hazards:
        made = {} if turn.kind_of(name) else {TYPE: FOE}
        subject = subject._replace(sheet=Sheet({**made, **subject.sheet, "hazards": write_pairs(hazards)}))
    turn.change(subject, subject.sheet.updated({"disabled": None}))
    foe = find_foe(turn, name)
    return Answer(f"{foe.subject.name} appears", remarks=[] if hazards else [foe.standing()])


def _read_introduction(turn: Turn) -> tuple[str, dict[str, str]]:
    names = turn.names_of(FOE)
    text = turn.words.take_rest()
    if name_key(text) in names:
        return names[name_key(text)], {}
    first, *others = _items(text) or [Words("")]
    if others and not _ends_in_harm(first):
        name, items = unwrapped(first.take_rest()), others
    elif len(first.tokens) < 3:
        raise turn.unknown("foe", unwrapped(text), sorted(set(names.values())), f" A new one needs hazards. {_EXAMPLE}")
    else:
        name, items = _take_foe_name(first), [first, *others]
    hazards: dict[str, str] = {}
    for item in items:
        harm = take_harm(item, _harm_index(item))
        hazard = storable(unwrapped(item.take_rest())).replace(":", " ").replace(";", ",").strip()
        if not hazard or name_key(hazard) in map(name_key, hazards):
            raise RuleError(f"Each hazard needs a name of its own, then its harm. {_EXAMPLE}")
        hazards[hazard[0].upper() + hazard[1:]] = write_harm(harm).replace(":", ",")
    return name, hazards


def _items(text: str) -> list[Words]:
    commas = [token.start for token in Words(text).tokens if token.text == ","]
    parts = (text[start + 1 : end] for start, end in zip([-1, *commas], [*commas, len(text)], strict=True))
    return [Words(part) for part in parts if part.strip()]


def _harm_index(item: Words) -> int:
    has_points = len(item.tokens) > 2 and item.tokens[-2].text.isdecimal()
    return len(item.tokens) - 1 - has_points


def _ends_in_harm(item: Words) -> bool:
    return len(item.tokens) >= 3 and (
        item.tokens[-1].wrapped or not item.tokens[-1].text[0].isupper() or _is_harm(item)
    )


def _is_harm(item: Words) -> bool:
    try:
        take_harm(Words(item.tokens[-1].text), 0)
    except RuleError:
        return False
    return True


def _take_foe_name(item: Words) -> str:
    """The name is the words in capitals, and leaves at least one word for the hazard."""
    most = max(1, _harm_index(item) - 1)
    length = 1 if item.tokens[0].wrapped else most
    if item.tokens[0].text[0].isupper():
        capitals = [index for index in range(most) if not item.tokens[index].text[0].islower()]
        length = capitals[-1] + 1
    rest = item.tokens[length:]
    del item.tokens[length:]
    name = unwrapped(item.take_rest())
    item.tokens = rest
    return name
