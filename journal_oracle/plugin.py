"""What another package needs to add a game. docs/writing-a-game.md says which of their members are public."""

from journal_oracle.directives.turn import Turn
from journal_oracle.directives.verb import Game, Odds, Verb
from journal_oracle.journal.replies import Answer
from journal_oracle.rules.dice import RuleError
from journal_oracle.rules.sheet import Field, Layout

__all__ = ["Answer", "Field", "Game", "Layout", "Odds", "RuleError", "Turn", "Verb"]
