"""Checking a game from another package, so that no bug of its own stops the rest."""

import re
from collections.abc import Callable, Collection
from fractions import Fraction
from typing import TypeVar

from journal_oracle.campaign.problem import OracleError
from journal_oracle.campaign.starts import NOT_FIELDS
from journal_oracle.directives.turn import CannotAct, Turn
from journal_oracle.directives.verb import Game, Odds, Verb
from journal_oracle.journal.replies import Answer
from journal_oracle.rules.dice import RuleError
from journal_oracle.rules.sheet import Field, Layout

Result = TypeVar("Result")


def checked_game(game: object, plugin: str, others: Collection[Game]) -> Game:
    """`game`, with each of its verbs guarded. Raises if it cannot stand beside `others`."""
    if not isinstance(game, Game) or not _all_are(Verb, game.verbs):
        raise TypeError("its entry point is not a Game of Verbs")
    _check_words("game", [game.name], [other.name for other in others])
    _check_words("verb", [verb.name for verb in game.verbs], [verb.name for other in others for verb in other.verbs])
    for verb in game.verbs:
        if not all(_all_are(str, texts) for texts in ((verb.usage, verb.help), verb.words, verb.names)):
            raise TypeError(f'the usage, help and words of "{verb.name}" must be text')
    if game.layout:
        _check_fields(game.layout, [field for other in others if other.layout for field in other.layout.fields])
    return game._replace(verbs=tuple(_guarded_verb(verb, plugin) for verb in game.verbs))


def described(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


def _check_words(kind: str, names: list[str], taken: list[str]) -> None:
    for name in names:
        if name in taken or names.count(name) > 1 or not re.fullmatch("[a-z]+", name):
            raise ValueError(f'the {kind} "{name}" is taken, or is not lower-case letters')


def _check_fields(layout: Layout, others: list[Field]) -> None:
    if not isinstance(layout, Layout) or not _all_are(Field, layout.fields):
        raise TypeError("its layout is not a Layout of Fields")
    known = {name: field for field in others for name in (field.key, *field.aliases)}
    for field in layout.fields:
        for name in (field.key, *field.aliases):
            if name in NOT_FIELDS or known.get(name, field) != field or not re.fullmatch("[a-z]+(_[a-z]+)*", name):
                raise ValueError(f'the field "{name}" is taken, or is not lower-case words joined by _')
        if field.default is not None:
            field.checked(field.default)


def _guarded_verb(verb: Verb, plugin: str) -> Verb:
    odds = verb.odds and _guarded(verb.odds, _is_odds, plugin)
    return verb._replace(play=_guarded(verb.play, _is_answer, plugin), odds=odds)


def _guarded(
    function: Callable[[Turn], Result], fits: Callable[[object], bool], plugin: str
) -> Callable[[Turn], Result]:
    """A plugin's bug is a notice on that one directive."""

    def guarded(turn: Turn) -> Result:
        try:
            result = function(turn)
            if not fits(result):
                raise TypeError(f"it returned {result!r:.80}")
        except (RuleError, OracleError, CannotAct):
            raise
        except (Exception, SystemExit) as error:
            raise OracleError(f'The plugin "{plugin}" failed: {described(error)}') from error
        return result

    return guarded


def _is_answer(result: object) -> bool:
    return isinstance(result, Answer) and all(_all_are(str, texts) for texts in (result[:2], *result[2:]))


def _is_odds(result: object) -> bool:
    if not isinstance(result, Odds):
        return False
    chances = list(result.chances.values())
    return _all_are(str, [*result.chances, result.remark]) and _all_are(Fraction, chances) and sum(chances) == 1


def _all_are(kind: type, items: object) -> bool:
    return isinstance(items, tuple | list) and all(isinstance(item, kind) for item in items)
