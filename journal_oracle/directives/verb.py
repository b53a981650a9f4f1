"""How a game declares itself. The built-in games and plugins do it the same way."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from fractions import Fraction

    from journal_oracle.directives.turn import Turn
    from journal_oracle.journal.replies import Answer
    from journal_oracle.rules.dice import Dice
    from journal_oracle.rules.house import HouseRules
    from journal_oracle.rules.sheet import Layout, Sheet


class Odds(NamedTuple):
    """Each headline's exact chance, and anything that the player should know about them."""

    chances: dict[str, Fraction]
    remark: str = ""


class Verb(NamedTuple):
    """One `!` directive. Completion, help, hover and "did you mean" all come from this.

    A verb with `odds` is a roll, which `!reroll` can repeat. `words` are its keywords, and `names` the
    kinds of thing that it can name: "character", "foe", "clock", "move", "ability", "table", "patron",
    "field" or "game". With `run_on_dice`, physical dice need no `/` between pools.
    """

    name: str
    usage: str
    help: str
    play: Callable[[Turn], Answer]
    odds: Callable[[Turn], Odds] | None = None
    words: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    run_on_dice: bool = False


class Game(NamedTuple):
    """`name` is the word that picks it in `!character NAME GAME`.

    A new character's sheet is the layout's defaults, unless `new_character` makes one.
    """

    name: str
    verbs: tuple[Verb, ...]
    layout: Layout | None = None
    new_character: Callable[[Dice, HouseRules], Sheet] | None = None
