"""Finding a table by its name, by a link, or by its file and line."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from weakref import WeakKeyDictionary

from journal_oracle.campaign.campaign import Campaign
from journal_oracle.campaign.discovery import natural_order
from journal_oracle.campaign.note import Note
from journal_oracle.campaign.problem import OracleError, Problem
from journal_oracle.campaign.tables.table import Table, read_table
from journal_oracle.journal.grids import find_grids
from journal_oracle.journal.inert import uncommented
from journal_oracle.journal.markdown import TangledMarkdown
from journal_oracle.journal.names import did_you_mean, listed, name_key

_LINK = re.compile(
    r"""(?P<note>[^#^|]*)
    (?: \#?\^(?P<id>[^|]+)
      | (?:\#[^#|]*)*? \#(?P<heading>[^#|]+)  # Of a path of headings, the last.
    )?
    (?:\|.*)?  # The words that the link shows.""",
    re.VERBOSE,
)
_PLACE = re.compile(r"(?P<note>.+):(?P<line>[0-9]{1,9})")
_NOTE_SUFFIX = re.compile(r"\.(?:md|markdown)$", re.IGNORECASE)
_ONLY_BESIDE = " Notes in subfolders count only if you give the folder, or it has an oracle.toml."

# Loose patterns, each starting with a literal, which makes a search many times faster.
_HEADING = re.compile(r"#(?<![^\s#>\ufeff]#)[ \t]+([^\n]+)")
_UNDERLINE = re.compile(r"\n[ >]*(?:--|==)[-= ]*(?=\n|\Z)")
_BLOCK_ID = re.compile(r"\^([\w-]+)")

# Within one note, the most specific kind of name that fits decides.
_KINDS_OF_NAME: list[Callable[[Table], str]] = [
    lambda table: table.grid.block_id,
    lambda table: table.grid.heading,
    lambda table: table.path.stem,
]

_tables: WeakKeyDictionary[Note, list[Table]] = WeakKeyDictionary()
_keys: WeakKeyDictionary[Note, frozenset[str]] = WeakKeyDictionary()


def tables_in(note: Note) -> list[Table]:
    """Raises OracleError if the note cannot be read."""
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
        with suppress(OracleError):
            found += tables_in(note)
    return found


@cache
def starter_note() -> Note:
    path = Path(__file__).with_name("Starter tables.md")
    return Note(Path(path.name), path.read_text(encoding="utf-8"))


def find_table(campaign: Campaign, reference: str, here: Note | None) -> Table:
    """`here` is the note that `[[#^id]]` means. Raises OracleError unless exactly one table fits."""
    is_local = _unbracketed(reference).lstrip().startswith(("#", "^", "|"))
    return campaign.derived(
        ("table", reference, here if is_local else None), lambda: _only_table(campaign, reference, here)
    )


def _only_table(campaign: Campaign, reference: str, here: Note | None) -> Table:
    found = tables_fitting(campaign, reference, here) or _by_column_title(campaign, reference)
    if not found:
        name = _unbracketed(reference)
        raise OracleError(f'There is no table "{name}".{_advice(campaign, name)}')
    if len(found) > 1:
        found.sort(key=lambda table: (natural_order(table.path), table.grid.line))
        choices = listed(f"{table.link} ({campaign.place(table.path, table.grid.line)})" for table in found)
        raise OracleError(f'"{_unbracketed(reference)}" fits {choices}. Name one by its link, or its file and line.')
    return found[0]


def tables_fitting(campaign: Campaign, reference: str, here: Note | None = None) -> list[Table]:
    """The starter tables count only where none of the campaign's own fits."""
    name = _unbracketed(reference)
    is_link = name != reference.strip() or any(mark in name for mark in "#^/|") or _NOTE_SUFFIX.search(name)
    return (
        (_by_link(campaign, name, here) if is_link else [])
        or _by_place(campaign, name)
        or _by_name(campaign.notes.values(), name.removeprefix("^"))
        or _by_name(campaign.notes.values(), name, _words_key)
        or _by_name([starter_note()], name)
    )


def _advice(campaign: Campaign, name: str) -> str:
    """For a name that fits nothing. With its leading space."""
    note, *anchors = re.split(r"#?\^|#", name.partition("|")[0])
    if anchors and note and not _notes_called(campaign, note):
        guess = did_you_mean(note, (path.stem for path in campaign.notes))
        advice = f' There is no note "{note}".{guess}'
    else:
        known = [_as_typed(table.name) for table in [*tables_in(starter_note()), *all_tables(campaign)]]
        advice = did_you_mean([note, *anchors][-1], known) or ' "journal-oracle tables" lists them all.'
    return advice + (_ONLY_BESIDE if campaign.root and not campaign.is_recursive else "")


def _as_typed(name: str) -> str:
    """In quotes, if a directive would read part of it as a note, a count or physical dice."""
    return f'"{name}"' if re.search(r"(?i): |\b(?:rolled|x ?\d+|\d+x)\b", name) else name


def _unbracketed(reference: str) -> str:
    return reference.strip().removeprefix("[[").removesuffix("]]").replace("\\|", "|")


def _by_link(campaign: Campaign, target: str, here: Note | None) -> list[Table]:
    link = _LINK.fullmatch(target)
    if not link:
        return []
    notes = _notes_called(campaign, link["note"]) if link["note"].strip() else [here] if here else []
    tables = [table for note in notes for table in tables_in(note)]
    if link["id"]:
        return [table for table in tables if table.grid.block_id.casefold() == link["id"].strip().casefold()]
    if link["heading"]:
        return [table for table in tables if name_key(table.grid.heading) == name_key(link["heading"])]
    return tables


def _by_place(campaign: Campaign, name: str) -> list[Table]:
    """`Note.md:9`, for a table that shares its heading and has no id."""
    place = _PLACE.fullmatch(name)
    if not place:
        return []
    notes = _notes_called(campaign, place["note"])
    return [table for note in notes for table in tables_in(note) if table.grid.line == int(place["line"])]


def _by_name(notes: Iterable[Note], name: str, key_of: Callable[[str], str] = name_key) -> list[Table]:
    key, found = key_of(name), list[Table]()
    for note in notes:
        if key and key in _possible_keys(note):
            fits = ([one for one in tables_in(note) if key_of(name_of(one)) == key] for name_of in _KINDS_OF_NAME)
            found += next(filter(None, fits), [])
    return found


def _words_key(name: str) -> str:
    """Nobody types the emoji or the punctuation of a heading such as "🎲 Weather:"."""
    return " ".join("".join(sign if _is_in_word(sign) else " " for sign in name_key(name)).split())


def _is_in_word(sign: str) -> bool:
    # Many scripts write vowels as combining marks. The variation selector is one too, but belongs to an emoji.
    return sign.isalnum() or (unicodedata.category(sign) in ("Mn", "Mc") and sign != "\ufe0f")


def _by_column_title(campaign: Campaign, name: str) -> list[Table]:
    """The last resort, since it parses every note."""
    key = name_key(name)
    return [table for table in all_tables(campaign) if key and name_key(table.title) == key]


def _notes_called(campaign: Campaign, name: str) -> list[Note]:
    """Those whose path ends in `name`, which is how Obsidian reads a link."""
    wanted = [name_key(part) for part in _NOTE_SUFFIX.sub("", name.strip()).split("/") if part]
    if not wanted:
        return []
    notes = [
        note
        for note in campaign.notes.values()
        if wanted[-1] in _possible_keys(note)
        and [name_key(part) for part in note.path.with_suffix("").parts[-len(wanted) :]] == wanted
    ]
    # A whole path from the campaign's folder is exact, even if it is also the end of a longer one.
    whole = [note for note in notes if campaign.root and len(note.path.parts) == len(campaign.root.parts) + len(wanted)]
    return whole or notes or ([starter_note()] if wanted == [name_key(starter_note().path.stem)] else [])


def _possible_keys(note: Note) -> frozenset[str]:
    """Everything that might name a table in `note`, found without parsing it."""
    if note not in _keys:
        text = note.document.plain
        headings = [re.sub(r" #+$", "", uncommented(heading)) for heading in _HEADING.findall(text)]
        for underline in _UNDERLINE.finditer(text):
            line_above = text[text.rfind("\n", 0, underline.start()) + 1 : underline.start()]
            headings.append(uncommented(line_above.lstrip("> ")))
        names = [note.path.stem, *headings, *_BLOCK_ID.findall(text)]
        _keys[note] = frozenset([*map(name_key, names), *map(_words_key, names)])
    return _keys[note]
