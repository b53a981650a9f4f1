"""The Markdown tables and lists of a note, as rows of text, with what names them."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from journal_oracle.journal.document import Document
from journal_oracle.journal.inert import uncommented
from journal_oracle.journal.markdown import parse_blocks
from journal_oracle.journal.prompts import Prompt
from journal_oracle.journal.replies import LEAD

if TYPE_CHECKING:
    from markdown_it.token import Token

_BLOCK_ID = re.compile(r"(?:^|\s)\^([\w-]+)\s*$")
# After an item's words, `^9` is its weight. Obsidian's own ids are longer, and not round numbers.
WEIGHT = re.compile(r"[0-9]{1,5}|[0-9]{2,5}0000")
_RANGE_MARKER = re.compile(r" *(\d+ ?[-‐-―−] ?\d+)[.):] +")
TASK_BOX = re.compile(r"\\?\[(.)\\?\](?:\s+|$)")
_SIGIL = re.compile(r" *(?:\?\?(?!\?)|![^\W\d])")
_LIST_OPENERS = ("bullet_list_open", "ordered_list_open")


class Row(NamedTuple):
    line: int
    cells: list[str]


class Grid(NamedTuple):
    line: int
    heading: str
    block_id: str
    header: list[str]  # Empty for a list.
    rows: list[Row]
    headings: tuple[str, ...] = ()  # All that it stands under, the outermost first.
    caption: str = ""  # The line of prose just above it.
    numbers: tuple[str, ...] = ()  # Of a numbered list, the number typed before each row.
    title: str = ""  # Of a table that is stacked under another, what its own header row calls it.


def find_grids(document: Document) -> list[Grid]:
    """Returns a note's tables and lists, but not the prompts of a wrong question. Raises TangledMarkdown."""
    tokens = parse_blocks(document.plain, document.body_start, len(document.plain))
    grids: list[Grid] = []
    headings: dict[str, str] = {}  # By their tags, h1 to h6.
    caption, may_take_id, prompts_follow = "", False, False
    for block in _outer_blocks(tokens):
        if block[0].type == "heading_open":
            headings = {tag: words for tag, words in headings.items() if tag < block[0].tag}
            headings[block[0].tag] = uncommented(block[1].content)
            caption, may_take_id = "", False
        elif block[0].type == "paragraph_open":
            if may_take_id and (block_id := _BLOCK_ID.match(block[1].content.partition("\n")[0])):
                grids[-1] = grids[-1]._replace(block_id=block_id[1])
            caption, may_take_id = block[1].content.rpartition("\n")[2], False
        elif prompts_follow and block[0].type in _LIST_OPENERS and _opens_with_task(block):
            caption = ""
        else:
            found = [grid for grid in _grids_of(document, block) if not _is_commented(document, grid.line)]
            path = tuple(headings.values())
            heading = path[-1] if path else ""
            grids += [grid._replace(heading=heading, headings=path, caption=uncommented(caption)) for grid in found]
            caption, may_take_id = "", bool(found)
        prompts_follow = block[0].type == "paragraph_open" and bool(LEAD.search(block[1].content))
    return grids


def _opens_with_task(block: "list[Token]") -> bool:
    return any(TASK_BOX.match(token.content) for token in block[:4])


def _outer_blocks(tokens: "list[Token]") -> "Iterator[list[Token]]":
    """Yields the tokens of each heading, paragraph, table and list that is not inside a list.

    Quotes are looked through.
    """
    index = 0
    while index < len(tokens):
        if tokens[index].type in ("heading_open", "paragraph_open", "table_open", *_LIST_OPENERS):
            block = _block_at(tokens, index)
            index += len(block)
            yield block
        else:
            index += 1


def _block_at(tokens: "list[Token]", start: int) -> "list[Token]":
    end = next(index for index in range(start + 1, len(tokens)) if tokens[index].level == tokens[start].level)
    return tokens[start : end + 1]


def _grids_of(document: Document, block: "list[Token]") -> Iterator[Grid]:
    """Yields a table, or a list and any tables that are indented under its items."""
    if block[0].type in _LIST_OPENERS and (grid := _list(document, block)):
        yield grid
    for index, token in enumerate(block):
        if token.type == "table_open":
            yield _table(document, _block_at(block, index))


def _table(document: Document, tokens: "list[Token]") -> Grid:
    rows: list[Row] = []
    for token in tokens:
        if token.type == "tr_open":
            rows.append(Row(_line_of(document, token), []))
        elif token.type == "inline":
            rows[-1].cells.append(uncommented(token.content))
    header, *body = rows
    # To the parser, an id or a directive straight under a table is one more row.
    for index, row in enumerate(body):
        block_id = None if any(row.cells[1:]) else _BLOCK_ID.match(row.cells[0])
        if block_id or _is_directive(document, row, header):
            return Grid(header.line, "", block_id[1] if block_id else "", header.cells, body[:index])
    return Grid(header.line, "", "", header.cells, body)


def _is_directive(document: Document, row: Row, header: Row) -> bool:
    if not _SIGIL.match(row.cells[0]):
        return False
    if "→ **" in row.cells[0] and not any(row.cells[1:]):  # A formatter has drawn borders round it.
        return True
    source, is_bordered = _source(document, row.line), _source(document, header.line).startswith("|")
    return not source.startswith("|") if is_bordered else "|" not in source


def _list(document: Document, tokens: "list[Token]") -> Grid | None:
    """Returns a list as a grid, or None for prompts that have been parted from their question."""
    rows, numbers, block_id = [], [], ""
    for line, number, lines in _items(document, tokens):
        text = uncommented("\n".join(lines))
        found = _BLOCK_ID.search(text)
        if found and (not WEIGHT.fullmatch(found[1]) or lines[-1].lstrip().startswith("^")):
            block_id, text = found[1], text[: found.start()]
        task = TASK_BOX.match(text)
        text = text[task.end() :] if task else text
        if task and Prompt(text).is_last:
            return None
        is_ticked = task and task[1] != " "
        if text and not is_ticked:
            rows.append(Row(line, [text.replace("\\|", "|")]))
            numbers.append("" if task else number)
    typed = tuple(numbers) if all(numbers) else ()
    return Grid(_line_of(document, tokens[0]), "", block_id, [], rows, numbers=typed)


def _items(document: Document, tokens: "list[Token]") -> Iterator[tuple[int, str, list[str]]]:
    """Yields the line, number and first paragraph of each outermost item, short of any directive under it."""
    for index, item in enumerate(tokens):
        if item.type != "list_item_open" or item.level != tokens[0].level + 1:
            continue
        inside, key = tokens[index + 1 : index + 5], ""
        if inside[0].type == "ordered_list_open":  # To Markdown, `- 6. Snow` is one list inside another.
            inside, key = inside[2:], f"{inside[1].info}{inside[1].markup} "
        if inside[0].type != "paragraph_open":
            continue
        first, *others = inside[1].content.split("\n")
        line, number, lines = _line_of(document, item), item.info, [key + first]
        for text in takewhile(lambda text: not _SIGIL.match(text), others):
            # In a numbered list, Markdown takes `2-3. Rain` for more of the item above.
            if number and (marker := _RANGE_MARKER.match(text)):
                yield line, number, lines
                line, number, lines = line + len(lines), marker[1], [text[marker.end() :]]
            else:
                lines.append(text)
        yield line, number, lines


def _line_of(document: Document, token: "Token") -> int:
    assert token.map, "the parser gives every block its lines"
    return document.line_at(document.body_start) + token.map[0]


def _source(document: Document, line: int) -> str:
    """Returns a line without its indent and quote marks."""
    start = document.line_start(line)
    end = document.plain.find("\n", start)
    return document.plain[start : end if end >= 0 else None].lstrip("\ufeff> \t")


def _is_commented(document: Document, line: int) -> bool:
    return any(comment.start <= document.line_start(line) < comment.end for comment in document.comments)
