"""Grit, the three Resistances, and what harms them."""

from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from journal_oracle.sheets.house import HouseRules
from journal_oracle.sheets.sheet import OK, OUT, YES, Sheet, State

CRITICAL = "critical"
CRITICAL_LEVEL = -2


class Resistance(StrEnum):
    STRENGTH = "strength"
    DEXTERITY = "dexterity"
    WILL = "will"

    @cached_property
    def base(self) -> str:
        return f"base_{self}"

    @property
    def healed(self) -> str:
        """The field which remembers damage that no longer shows, for Scars."""
        return f"healed_{self}"


_RESISTANCES = tuple(Resistance)  # Every roll goes through them, and an enum is slow to.


class Fate(StrEnum):
    DEPRIVATION = "deprivation"
    CRITICAL = "critical"
    OUT = "out"


class Drain(NamedTuple):
    resistance: Resistance
    points: int = 1


class Narrated(NamedTuple):
    """Harm that is only words: no number changes."""

    words: str


Harm = Drain | Fate | Narrated


CRITICAL_CONDITION = State(
    CRITICAL,
    "Critical Condition",
    "in Critical Condition",
    "{name} is in Critical Condition, and must be stabilized or succumb.",
    "{name} is in Critical Condition.",
    '"!stabilize" or "!succumb" comes next.',
)


def condition(sheet: Sheet) -> str:
    if sheet.get("condition") == OUT:
        return OUT
    return CRITICAL if CRITICAL_LEVEL in map(sheet.get, _RESISTANCES) else OK


def spills(sheet: Sheet, grit_cost: int, house: HouseRules) -> bool:
    grit = sheet.number("grit")
    return grit_cost > grit and (house.spill or grit == 0)


def collateral_damage(sheet: Sheet, grit_cost: int, rolled: Resistance, house: HouseRules) -> Sheet:
    paid = sheet.updated({"grit": max(0, sheet.number("grit") - grit_cost)})
    if not spills(sheet, grit_cost, house):
        return paid
    return hazardous_damage(paid, Drain(rolled), rolled).updated({"spilled": YES})


def hazardous_damage(sheet: Sheet, harm: Harm, rolled: Resistance) -> Sheet:
    match harm:
        case Drain(resistance, points):
            return sheet.updated({resistance.value: max(CRITICAL_LEVEL, sheet.number(resistance) - points)})
        case Fate.CRITICAL:
            return sheet.updated({rolled.value: CRITICAL_LEVEL})
        case Fate.DEPRIVATION:
            return sheet.updated({"deprived": YES})
        case Fate.OUT:
            return sheet.updated({"condition": OUT})
        case _:
            return sheet
