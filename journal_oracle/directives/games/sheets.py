"""The verbs for any game's sheet: `!character`, `!rest`, `!set`, `!gain`, `!lose` and `!sheet`."""

from journal_oracle.campaign.account import TYPE
from journal_oracle.campaign.note import CHARACTER, CLOCK, FOE
from journal_oracle.campaign.starts import FIELD_NAME, NOT_FIELDS
from journal_oracle.directives.display import field_line, pips, sheet_lines
from journal_oracle.directives.games.hazards.harms import new_condition
from journal_oracle.directives.naming import claim_name
from journal_oracle.directives.turn import Subject, Turn
from journal_oracle.directives.verb import Game, Odds, Verb
from journal_oracle.journal.entries import storable
from journal_oracle.journal.names import name_key, slip_for, unwrapped
from journal_oracle.journal.replies import Answer
from journal_oracle.rules.dice import RuleError, chances
from journal_oracle.rules.hazards.damage import condition
from journal_oracle.rules.sheet import OK, YES, Sheet, label_of

_DEFAULT_GAME = "hazards"


def _read_character(turn: Turn) -> tuple[Subject, Game]:
    games = {name: game for name, game in turn.setting.registry.games.items() if game.layout}
    tokens, game = turn.words.tokens, games[_DEFAULT_GAME]
    if len(tokens) > 1:
        edge = next((index for index in (-1, 0) if tokens[index].word in games and tokens[index].text.islower()), None)
        edge = -1 if edge is None and tokens[-1].word in games else edge
        if edge is not None:
            game = games[tokens.pop(edge).word]
        elif tokens[-1].text.islower() and (meant := slip_for(tokens[-1].word, games)):
            raise RuleError(f'Unknown game "{tokens[-1].text}". Did you mean {meant}? If not, put the name in quotes.')
    subject = claim_name(turn, unwrapped(turn.words.take_rest()) or turn.named or "", CHARACTER)
    if game.layout and game.layout.fits(subject.sheet) and turn.kind_of(subject.name or ""):
        raise RuleError(f'{subject.name} already has a {game.layout.title} sheet. "!sheet" shows it.')
    return subject, game


def _new_sheet(turn: Turn, game: Game) -> tuple[Sheet, str]:
    assert game.layout, "only games with a sheet are offered"
    if game.new_character:
        return game.new_character(turn)
    return Sheet({key: value for key, value in game.layout.defaults(turn.house).items() if key != "condition"}), ""


def _character(turn: Turn) -> Answer:
    subject, game = _read_character(turn)
    fresh, dice = _new_sheet(turn, game)
    made = {} if turn.kind_of(subject.name or "") else {TYPE: CHARACTER}
    turn.change(subject, Sheet({**made, **fresh, **subject.sheet}))
    return Answer(f"Meet {subject.name}", dice)


def _character_odds(turn: Turn) -> Odds:
    _, game = _read_character(turn)

    def described(dice: object) -> str:
        turn.dice = dice  # type: ignore[assignment]
        return ", ".join(sheet_lines(_new_sheet(turn, game)[0], turn.campaign.schema))

    return Odds(chances(described, 1))


def _rest(turn: Turn) -> Answer:
    layouts = [layout for layout in turn.campaign.schema.layouts if layout.rest]
    actor = turn.actor(*layouts)
    if actor.name is None:
        return Answer("Rested", remarks=["Refill your Grit. There is no sheet, so nothing is recorded."])
    if condition(actor.sheet) != OK:
        return Answer("No rest", remarks=[f"Rest does nothing for one who is {condition(actor.sheet)}."])
    sheet = actor.sheet
    for layout in layouts:
        sheet = layout.rest(sheet) if layout.rest and layout.fits(sheet) else sheet
    turn.change(actor, sheet)
    remarks = ["Deprived, so Grit rises only to half."] if sheet.get("deprived") == YES else []
    return Answer("Rested", remarks=remarks or (["There was nothing to recover."] if sheet == actor.sheet else []))


def _take_field(turn: Turn, *, has_value: bool) -> tuple[Subject, str]:
    """Who acts and on which field. A game's own field picks out the one character who plays that game."""
    schema, words = turn.campaign.schema, turn.words
    known = {
        name_key(word): schema.key_of(word) for field in schema.fields.values() for word in (field.key, *field.aliases)
    }
    is_quoted = bool(words.tokens) and words.tokens[0].wrapped
    own = {
        name_key(key): key
        for account in turn.campaign.ledger.accounts()
        if account.kind == CHARACTER
        for key in account.values
    }
    key = words.take_name(own | known, 0)
    if key is None or (not has_value and words):
        ends_in_number = words.tokens and words.tokens[-1].text.lstrip("+-").isdecimal()
        typed = (
            words.name_at(0)
            if (ends_in_number or not has_value) and not is_quoted
            else words.tokens[0].text
            if words
            else ""
        )
        words.take_name({name_key(typed): typed}, 0)
        key = schema.key_of(f"{key or ''} {unwrapped(typed)}")
    if key in NOT_FIELDS or not FIELD_NAME.fullmatch(key):
        raise RuleError(
            f'"{key}" cannot be a field.' if key else 'Which field? Try "!set arrows 12" or "!lose grit 2".'
        )
    layouts = [layout for layout in schema.layouts if any(field.key == key for field in layout.fields)]
    actor = turn.actor(*layouts)
    actor = actor if actor.name else turn.character()
    others = [*schema.fields, *actor.sheet]
    if key not in others and not is_quoted and (meant := slip_for(key, others)):
        raise RuleError(f'Unknown field "{key}". Did you mean {meant}? For a new field, put its name in quotes.')
    return actor, key


def _settled(turn: Turn, actor: Subject, key: str, wanted: Sheet) -> Answer:
    schema = turn.campaign.schema
    for layout in schema.layouts:
        if layout.settle and layout.fits(actor.sheet):
            wanted = layout.settle(actor.sheet, wanted, turn.house)
    after = schema.clamped(wanted)
    turn.change(actor, after)
    if key not in after:
        return Answer(f"No {label_of(key)}")
    value, full = after[key], after.get(schema.full_key(key) or "", after[key])
    is_counter = (
        isinstance(value, int) and isinstance(full, int) and not (key in schema.fields and schema.fields[key].signed)
    )
    remarks = [pips(int(value), int(full))] if is_counter else []
    return Answer(field_line(after, key, schema), remarks=remarks + new_condition(actor.name, actor.sheet, after))


def _set(turn: Turn) -> Answer:
    actor, key = _take_field(turn, has_value=True)
    schema = turn.campaign.schema
    if len(turn.words.tokens) > 1:
        turn.words.take_word_at(0, "to", "=")
    typed = turn.words.take_rest()
    if not typed:
        raise RuleError(f"Set {label_of(key)} to what?")
    if typed.lower() == "none" and (key not in schema.fields or schema.fields[key].read_words):
        return _settled(turn, actor, key, actor.sheet.updated({key: None, f"max_{key}": None}))
    return _settled(turn, actor, key, actor.sheet.updated(schema.read(key, storable(unwrapped(typed)), actor.sheet)))


def _shift(turn: Turn, sign: int) -> Answer:
    amount = turn.words.take_number()
    if amount is not None and amount * sign < 0 and sign > 0:
        raise RuleError('To take something away, use "!lose".')
    actor, key = _take_field(turn, has_value=False)
    if key not in actor.sheet and (sign < 0 or key in turn.campaign.schema.fields):
        raise RuleError(f'{actor.name} has no {label_of(key)}. Give it a value first: "!set {key} 3".')
    value = actor.sheet.number(key) + sign * abs(1 if amount is None else amount)
    if key not in turn.campaign.schema.fields:
        value = max(value, min(0, actor.sheet.number(key)))  # Nobody has -2 arrows.
    return _settled(turn, actor, key, actor.sheet.updated({key: value}))


def _sheet(turn: Turn) -> Answer:
    named = turn.named or turn.words.take_name(turn.names_of(CHARACTER, FOE, CLOCK))
    subject = turn.subject(named) if named else turn.character()
    return Answer(subject.name or "", remarks=[", ".join(sheet_lines(subject.sheet, turn.campaign.schema)) + "."])


GAME = Game(
    "sheets",
    (
        Verb(
            "character",
            "!character NAME [dryh|pact|drift]",
            "Makes a character, for Weird Hazards unless you name another game. It needs no note.",
            _character,
            _character_odds,
            names=("game",),
        ),
        Verb(
            "rest",
            "!rest",
            "Refills Grit, or half of it if Deprived. Resets Exhaustion, Guts and Responses.",
            _rest,
        ),
        Verb(
            "set",
            "!set FIELD VALUE",
            "Sets any field of a sheet: a number, 4/6, or words.",
            _set,
            names=("field",),
        ),
        Verb(
            "gain",
            "!gain FIELD [N]",
            "Raises a field, up to its maximum.",
            lambda turn: _shift(turn, 1),
            names=("field",),
        ),
        Verb(
            "lose",
            "!lose FIELD [N]",
            "Lowers a field. Grit that cannot be paid costs a point of Strength.",
            lambda turn: _shift(turn, -1),
            names=("field",),
        ),
        Verb("sheet", "!sheet", "Shows the sheet as it stands.", _sheet, names=("character",)),
    ),
)
