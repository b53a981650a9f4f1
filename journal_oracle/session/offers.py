"""The names that a directive can hold, each with a few words about it. One that cannot be read is left out."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from journal_oracle.campaign.tables.catalog import all_tables, starter_note, tables_in
from journal_oracle.dice.errors import RuleError
from journal_oracle.journal.names import name_key
from journal_oracle.journal.note import CHARACTER, NPC, THREAD
from journal_oracle.play.context import Context
from journal_oracle.play.describing import describe
from journal_oracle.play.registry import registry_of
from journal_oracle.play.sheet_numbers import HAS_DICE
from journal_oracle.play.story import PEOPLE, THREADS, open_threads, people
from journal_oracle.play.turn import as_subject
from journal_oracle.play.verb import Description
from journal_oracle.sheets.account import Account
from journal_oracle.sheets.display import field_line, sheet_lines, shown_keys
from journal_oracle.sheets.posting import OWN, PLUGIN, TYPE, UNDONE

VERB, OPTION, PART, NUMBER = "verb", "option", "part", "number"


class Offer(NamedTuple):
    text: str
    kind: str
    detail: str = ""


def names_of(kind: str, context: Context) -> list[Offer]:
    """Returns the names of one kind of thing. `kind` is one of those in `Verb.names`."""
    found: dict[str, Offer] = {}
    for name, detail in _SOURCES[kind](context) if kind in _SOURCES else _declared(kind, context):
        found.setdefault(name_key(name), Offer(name, kind, detail))
    return list(found.values())


def parts_of(text: str, kinds: Sequence[str], context: Context) -> list[Offer]:
    """Returns what may follow the name that ends `text` and a `/`, such as the hazards still left to a foe."""
    described = {name: found for kind in kinds for name, found in _described(kind, context)}
    named = [name for name in described if f" {name_key(text)}".endswith(f" {name_key(name)}")]
    parts = described[max(named, key=len)].parts if named else {}
    return [Offer(name, PART, detail) for name, detail in parts.items()]


_Names = Iterator[tuple[str, str]]


def _declared(kind_name: str, context: Context) -> _Names:
    """Yields the names of a kind that a game declares."""
    kind = registry_of(context.campaign).kinds.get(kind_name)
    if kind is None:
        return
    if kind.offers:
        yield from kind.offers(_accounts(CHARACTER, context))
    elif kind.describe:
        for name, description in sorted(_described(kind_name, context), key=lambda pair: pair[1].is_over):
            yield name, description.detail
    else:
        for note in sorted(context.campaign.notes_of(kind_name), key=lambda note: note.name):
            yield note.name, note.path.name


def _described(kind: str, context: Context) -> Iterator[tuple[str, Description]]:
    for account in _accounts(kind, context):
        with suppress(RuleError):
            if description := describe(as_subject(account), kind, registry_of(context.campaign)):
                yield account.name, description


def _accounts(kind: str, context: Context) -> list[Account]:
    return [account for account in context.campaign.ledger.accounts() if account.kind == kind and _is_offered(account)]


def _is_offered(account: Account) -> bool:
    return not (account.fault or account.is_closed)


def _characters(context: Context) -> _Names:
    for account in _accounts(CHARACTER, context):
        yield account.name, ", ".join(sheet_lines(account.sheet, account.schema)[:4])


def _tables(context: Context) -> _Names:
    # Lists come last, since most are just part of the story.
    own = sorted(all_tables(context.campaign), key=lambda table: not table.grid.header)
    starters = tables_in(starter_note())
    starter_names = {name_key(table.name) for table in starters}
    for tables in (own, starters):
        counts = Counter(key for table in tables for key in (name_key(table.name), table.link))
        for table in tables:
            if not table.fault and counts[table.link] == 1:
                # A starter table goes before one that has only its header for a name.
                is_shared = counts[name_key(table.name)] > 1 or name_key(table.grid.title) in starter_names
                name = table.link if is_shared else table.name
                yield name, f"{table.dice}, in {table.path.stem}"
    for name, things in ((THREADS, open_threads(context.campaign)), (PEOPLE, people(context.campaign))):
        yield from [(name, f"{len(things)} in the story")] if things else []


def _fields(context: Context) -> _Names:
    for account in _accounts(CHARACTER, context):
        sheet, schema = account.sheet, account.schema
        for key in sheet:
            if key not in (TYPE, UNDONE, PLUGIN):
                yield key, f"{account.name}: {field_line(sheet, key, schema)}"
        for layout in schema.played(sheet):
            yield from ((field.key, layout.title) for field in layout.fields)


def _numbers(context: Context) -> _Names:
    """Yields what a roll can name."""
    for account in _accounts(CHARACTER, context):
        sheet, schema = account.sheet, account.schema
        for key in shown_keys(sheet, schema):
            if isinstance(sheet[key], int) or HAS_DICE.search(str(sheet[key])):
                yield key, f"{account.name}: {field_line(sheet, key, schema)}"


def items_of(label: str, context: Context) -> list[Offer]:
    """Returns what is in the characters' lists of that name."""
    lists = ((one, one.sheet.get(one.schema.key_of(label))) for one in _accounts(CHARACTER, context))
    return [Offer(item, PART, one.name) for one, items in lists if isinstance(items, tuple) for item in items]


def _games(context: Context) -> _Names:
    yield from ((name, layout.title) for name, layout in context.campaign.schema.games.items())
    yield OWN, "your own game"


_SOURCES: dict[str, Callable[[Context], _Names]] = {
    CHARACTER: _characters,
    "table": _tables,
    "field": _fields,
    NUMBER: _numbers,
    "game": _games,
    THREAD: lambda context: ((thread.name, "an open thread") for thread in open_threads(context.campaign)),
    NPC: lambda context: ((person.name, "; ".join(person.known)) for person in people(context.campaign)),
}
