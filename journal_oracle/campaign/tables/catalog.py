"""Finding a table by its name or by a link."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from weakref import WeakKeyDictionary

from journal_oracle.campaign.campaign import Campaign
from journal_oracle.campaign.note import Note
from journal_oracle.campaign.problem import OracleError, Problem
from journal_oracle.campaign.tables.table import Table, read_table
from journal_oracle.journal.grids import find_grids
from journal_oracle.journal.markdown import TangledMarkdown
from journal_oracle.journal.names import did_you_mean, listed, name_key

_LINK = re.compile(r"(?P<note>[^#^|]*)(?:#?\^(?P<id>[^|]+)|(?:#[^#|]*)*?#(?P<heading>[^#|]+))?(?:\|.*)?")
_MAY_NAME = [re.compile(pattern) for pattern in (r"#(?<![^\s#]#) +([^\n]+)", r"\^([\w-]+)")]
_UNDERLINE = re.compile(r"\n *(?:---|===)[-= ]*(?=\n|\Z)")
# The most specific kind of name that fits decides.
_NAMES: list[Callable[[Table], str]] = [
    lambda table: table.grid.block_id,
    lambda table: table.grid.heading,
    lambda table: table.path.stem,
]

_tables: WeakKeyDictionary[Note, list[Table]] = WeakKeyDictionary()
_keys: WeakKeyDictionary[Note, frozenset[str]] = WeakKeyDictionary()


def tables_in(note: Note) -> list[Table]:
    if note not in _tables:
        if note.fault:
            raise OracleError(note.fault)
        try:
            grids = find_grids(note.document)
        except TangledMarkdown as tangle:
            raise OracleError(Problem(note.path, tangle.line, str(tangle))) from None
        _tables[note] = [read_table(note.path, grid) for grid in grids]
    return _tables[note]


def all_tables(campaign: Campaign) -> list[Table]:
    """Those of every note that can be read."""
    found = []
    for note in campaign.in_order():
        try:
            found += tables_in(note)
        except OracleError:
            continue
    return found


@cache
def starter_note() -> Note:
    path = Path(__file__).with_name("Starter tables.md")
    return Note(Path(path.name), path.read_text(encoding="utf-8"))


def find_table(campaign: Campaign, reference: str, here: Note | None) -> Table:
    """`here` is the note that `[[#^id]]` means."""
    name = reference.strip().removeprefix("[[").removesuffix("]]").replace("\\|", "|")
    link = _LINK.fullmatch(name)
    found: list[Table] = []
    if link and (link["id"] or link["heading"] or "/" in name or "|" in name or name != reference.strip()):
        found = _linked(campaign, link, here)
    found = found or _named(campaign.notes.values(), name) or _named([starter_note()], name)
    if not found:
        everything = all_tables(campaign)
        found = [table for table in everything if name_key(table.title) == name_key(name) != ""]
        if not found:
            known = [table.name for table in everything + tables_in(starter_note())]
            wanted = (link and (link["id"] or link["heading"])) or name
            raise OracleError(f'There is no table "{name}".{did_you_mean(wanted, known)}')
    if len(found) > 1:
        places = [f"{table.link} ({table.path.name}:{table.grid.line})" for table in found]
        raise OracleError(f'"{name}" fits {listed(places)}. Name one by its link, or give it a ^block-id.')
    return found[0]


def _linked(campaign: Campaign, link: re.Match[str], here: Note | None) -> list[Table]:
    notes = _notes_called(campaign, link["note"]) if link["note"].strip() else [here] if here else []
    tables = [table for note in notes for table in tables_in(note)]
    if link["id"]:
        tables = [table for table in tables if table.grid.block_id.casefold() == link["id"].strip().casefold()]
    elif link["heading"]:
        tables = [table for table in tables if name_key(table.grid.heading) == name_key(link["heading"])]
    return tables


def _notes_called(campaign: Campaign, name: str) -> list[Note]:
    wanted = [name_key(part) for part in re.sub(r"(?i)\.(md|markdown)$", "", name.strip()).split("/") if part]
    notes = [
        note
        for note in campaign.notes.values()
        if wanted
        and wanted[-1] in _name_keys(note)
        and [name_key(part) for part in note.path.with_suffix("").parts[-len(wanted) :]] == wanted
    ]
    return notes or ([starter_note()] if wanted == [name_key(starter_note().path.stem)] else [])


def _named(notes: Iterable[Note], name: str) -> list[Table]:
    key = name_key(name)
    tables = [table for note in notes if key in _name_keys(note) for table in tables_in(note)]
    for name_of in _NAMES:
        if key and (found := [table for table in tables if name_key(name_of(table)) == key]):
            return found
    return []


def _name_keys(note: Note) -> frozenset[str]:
    """Everything that might name a table in `note`, found without parsing it."""
    if note not in _keys:
        text = note.document.plain
        names = [name.rstrip("# ") for pattern in _MAY_NAME for name in pattern.findall(text)]
        names += [text[text.rfind("\n", 0, line.start()) + 1 : line.start()] for line in _UNDERLINE.finditer(text)]
        _keys[note] = frozenset(name_key(name[:200]) for name in [note.path.stem, *names])
    return _keys[note]
