"""`!character`: making a character for any game, with no note."""

from journal_oracle.dice.errors import RuleError
from journal_oracle.dice.rolling import Dice, RandomDice, RecordingDice, chances
from journal_oracle.journal.names import unwrapped
from journal_oracle.journal.note import CHARACTER
from journal_oracle.journal.replies import Answer
from journal_oracle.journal.suggestions import slip_for, suggest
from journal_oracle.play.naming import claim_name
from journal_oracle.play.registry import registry_of
from journal_oracle.play.stated_fields import read_stated_fields, split_stated_fields
from journal_oracle.play.turn import Subject, Turn
from journal_oracle.play.verb import Game, Odds, Pool, Verb
from journal_oracle.play.words import Words
from journal_oracle.sheets.display import faces, sheet_lines
from journal_oracle.sheets.posting import GAME_FIELD, OWN, PLUGIN, TYPE
from journal_oracle.sheets.sheet import CONDITION, Layout, Sheet, Value
from journal_oracle.sheets.starts import has_other_games_stats

_OWN_GAME = Game(OWN, (), Layout("your own game", ()))


def _take_game(words: Words, games: dict[str, Game]) -> Game | None:
    """Takes the last word, or the first if it is in lower case: in `Drift King` it is part of the name."""
    if not words:
        return None
    first, last = words.tokens[0], words.tokens[-1]
    if last.word in games:
        return games[words.tokens.pop().word]
    if first.text in games:
        return games[words.tokens.pop(0).word]
    if last is not first and last.text.islower() and (meant := slip_for(last.word, games)):
        opening = f'Unknown game "{last.text}".' + suggest(last.text, meant)
        raise RuleError(opening + " If not, put the name in quotes.")
    return None


def _take_name(words: Words) -> str:
    """Takes the rest as a name. Raises RuleError if it ends in a description, as `Tam, a thief` does."""
    typed = words.take_rest()
    name = unwrapped(typed)
    if name == typed and name.partition(",")[2].islower():
        raise RuleError('Is all of that the name? Then put it in quotes. Your own words go after ": ".')
    return name


def _read_character(turn: Turn) -> tuple[Subject, Game, dict[str, Value]]:
    """Returns who is made, for which game, and with which numbers of the player's own."""
    games = {name: game for name, game in registry_of(turn.campaign).games.items() if game.layout}
    games.setdefault(OWN, _OWN_GAME)
    usual = turn.campaign.schema
    game = _take_game(turn.words, games)
    text = turn.words.take_rest()
    named = next((name for name in [game.name if game else "", *text.split()] if name in usual.games), None)
    schema = usual.for_game(named) if named else usual
    name, pairs = split_stated_fields(text, turn.note, schema)
    words = Words(name)
    game = game or _take_game(words, games)
    name = _take_name(words) or turn.named or ""
    numbers = dict(pairs)
    is_for_no_game = usual.for_start(numbers) is not usual or has_other_games_stats(numbers, usual)
    if game is _OWN_GAME or (game is None and is_for_no_game):
        return _own_character(turn, claim_name(turn, name, CHARACTER), pairs)
    stated = read_stated_fields(pairs, schema)
    played = [each for each in games.values() if each.layout and schema.plays(each.layout, stated)]
    game = game or next(iter(played or games.values()))
    subject = claim_name(turn, name, CHARACTER)
    _check_may_join(subject, game)
    if game.layout not in subject.schema.layouts:
        subject = subject._replace(schema=usual.for_game(game.name))
        stated = {PLUGIN: game.name, **stated}
    return subject, game, stated


def _own_character(
    turn: Turn, subject: Subject, pairs: list[tuple[str, str]]
) -> tuple[Subject, Game, dict[str, Value]]:
    """Reads a character for a game of the player's own. The sheet says so, unless its numbers show it."""
    if turn.kind_of(subject.name or ""):
        raise RuleError(f'{subject.name} already has a sheet. Add to it with "!set".')
    numbers = dict(pairs)
    schema = subject.schema.for_start(numbers, is_own=True)
    is_evident = subject.schema.for_start(numbers) is schema
    stated = read_stated_fields(pairs, schema)
    return subject._replace(schema=schema), _OWN_GAME, stated if is_evident else {GAME_FIELD: OWN, **stated}


def _check_may_join(subject: Subject, game: Game) -> None:
    assert game.layout, "only games with a sheet are offered"
    title = game.layout.title
    if subject.plays(game.layout) and game.layout.needs() <= subject.sheet.keys():
        raise RuleError(f'{subject.name} already has a sheet for {title}. "!sheet" shows it.')
    if game.name in subject.schema.unplayed:
        raise RuleError(f"{subject.name}'s sheet is for a game of your own. For {title}, make another character.")
    for other in subject.schema.played(subject.sheet):
        if other.clashes_with(game.layout):
            raise RuleError(f"{subject.name} plays {other.title}, which has other uses for the same fields.")


def _new_sheet(turn: Turn, game: Game, stated: dict[str, Value], dice: Dice) -> Sheet:
    """Returns a new character's sheet. One with numbers of its own is not rolled for."""
    assert game.layout, "only games with a sheet are offered"
    defaults = game.layout.defaults(turn.house)
    if game.new_character is None:
        return defaults.updated({CONDITION.key: None, **stated})
    if not game.layout.fits(stated):
        return game.new_character(dice, turn.house).updated(stated)
    usual = game.new_character(RandomDice(0), turn.house)  # Only for its fields, and those that have no default.
    return Sheet({key: defaults.get(key, value) for key, value in usual.items()}).updated(stated)


def _character(turn: Turn) -> Answer:
    subject, game, stated = _read_character(turn)
    dice = RecordingDice(turn.dice)
    fresh = _new_sheet(turn, game, stated, dice)
    made = {} if turn.kind_of(subject.name or "") else {TYPE: CHARACTER}
    turn.change(subject, Sheet({**made, **fresh, **subject.sheet, **stated}))
    remarks = ["For a game of your own."] if game is _OWN_GAME and GAME_FIELD not in stated else []
    return Answer(f"Meet {subject.name}", " / ".join(faces(pool.faces) for pool in dice.record), remarks)


def _character_odds(turn: Turn) -> Odds:
    """Returns the chance of each sheet. No game rolls more than one d6 for a new character."""
    subject, game, stated = _read_character(turn)
    return Odds(chances(lambda dice: ", ".join(sheet_lines(_new_sheet(turn, game, stated, dice), subject.schema)), 1))


NEW_CHARACTER = Verb(
    "character",
    "!character NAME [dryh|pact|drift|own] [FIELD N]…",
    "Makes a character, for Weird Hazards unless you name another game. It needs no note.",
    _character,
    _character_odds,
    names=("game",),
    pools=(Pool(),),
    weight="small",
    shape=r"\*\*Meet [^*]+\*\*",
)
