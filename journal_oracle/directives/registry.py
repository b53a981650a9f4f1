"""Every verb and game: ours, and those that other packages add through an entry point."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache, cached_property, wraps
from importlib import import_module
from typing import TYPE_CHECKING, TypeVar

from journal_oracle.campaign.problem import OracleError
from journal_oracle.directives.question_options import trailing_options_length
from journal_oracle.directives.turn import CannotAct, Turn
from journal_oracle.directives.verb import Game, Odds, Verb
from journal_oracle.journal.names import did_you_mean
from journal_oracle.journal.replies import Answer
from journal_oracle.rules.dice import RuleError
from journal_oracle.rules.sheet import Field, Layout

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINT_GROUP = "journal_oracle.games"
# Loaded in this order until the wanted verb turns up, so a plain roll does not wait for the rest.
_BUILT_IN = (
    "dice",
    "recluse",
    "hazards",
    "dryh",
    "pact",
    "drift",
    "sheets",
    "tables",
    "clocks",
    "history",
    "odds",
)

Result = TypeVar("Result")


class Registry:
    def __init__(self) -> None:
        self._unloaded = list(_BUILT_IN)
        self._games: dict[str, Game] = {}
        self._verbs: dict[str, Verb] = {}
        self._problems: list[str] = []

    @cached_property
    def games(self) -> dict[str, Game]:
        from importlib.metadata import entry_points

        while self._unloaded:
            self._load_next()
        for entry_point in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda point: point.name):
            try:
                self._add(self._checked_plugin(entry_point))
            except (Exception, SystemExit) as error:
                self._problems.append(f'The plugin "{entry_point.name}" was left out: {_described(error)}')
        return self._games

    @property
    def verbs(self) -> dict[str, Verb]:
        return self._verbs if self.games else {}

    def take_problems(self) -> list[str]:
        """Which plugins were left out and why, once something has needed them. Each is told once."""
        problems, self._problems = self._problems, []
        return problems

    def layouts(self) -> list[Layout]:
        return [game.layout for game in self.games.values() if game.layout]

    def knows(self, verb: str) -> bool:
        while verb not in self._verbs and self._unloaded:
            self._load_next()
        return verb in self._verbs or verb in self.verbs

    def verb(self, name: str) -> Verb:
        if not self.knows(name):
            raise OracleError(f'Unknown verb "{name}".{did_you_mean(name, self.verb_names())}')
        return self._verbs[name]

    def verb_names(self) -> list[str]:
        return [name for name in self.verbs if name.isalpha()]

    def options_length(self, rest_of_line: str) -> int:
        return trailing_options_length(rest_of_line)

    def _load_next(self) -> None:
        self._add(import_module(f"{__package__}.games.{self._unloaded.pop(0)}").GAME)

    def _add(self, game: Game) -> None:
        self._games[game.name] = game
        self._verbs |= {verb.name: verb for verb in game.verbs}

    def _checked_plugin(self, entry_point: EntryPoint) -> Game:
        game = entry_point.load()
        if not isinstance(game, Game) or not all(isinstance(verb, Verb) for verb in game.verbs):
            raise TypeError(f"{entry_point.value} is not a Game of Verbs")
        if game.name in self._games:
            raise ValueError(f'there is already a game called "{game.name}"')
        for verb in game.verbs:
            if verb.name in self._verbs or not re.fullmatch("[a-z]+", verb.name):
                raise ValueError(f'the verb "{verb.name}" is taken, or is not lower-case letters')
        known = {field.key: field for other in self._games.values() if other.layout for field in other.layout.fields}
        for field in game.layout.fields if game.layout else ():
            if not isinstance(field, Field) or known.get(field.key, field) != field:
                raise ValueError(f"the field {field[0]!r} already means something else")
        return game._replace(
            verbs=tuple(_guarded_verb(verb, entry_point.name) for verb in game.verbs),
            new_character=game.new_character and _guarded(game.new_character, tuple, entry_point.name),
        )


@cache
def installed() -> Registry:
    return Registry()


def _guarded_verb(verb: Verb, plugin: str) -> Verb:
    return verb._replace(play=_guarded(verb.play, Answer, plugin), odds=verb.odds and _guarded(verb.odds, Odds, plugin))


def _guarded(function: Callable[[Turn], Result], expected: type, plugin: str) -> Callable[[Turn], Result]:
    """A plugin's bug is a notice on that one directive."""

    @wraps(function)
    def guarded(turn: Turn) -> Result:
        try:
            result = function(turn)
            if not isinstance(result, expected):
                raise TypeError(f"it returned {type(result).__name__}, not {expected.__name__}")
        except (RuleError, OracleError, CannotAct):
            raise
        except Exception as error:
            raise OracleError(f'The plugin "{plugin}" failed: {_described(error)}') from error
        return result

    return guarded


def _described(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"
