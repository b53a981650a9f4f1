"""The Markdown tables and lists of a note, as rows of text, with what names them."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from journal_oracle.journal.document import Document
from journal_oracle.journal.inert import uncommented
from journal_oracle.journal.markdown import parse_blocks
from journal_oracle.journal.prompts import Prompt

if TYPE_CHECKING:
    from markdown_it.token import Token

_BLOCK_ID = re.compile(r"(?:^|\s)\^([\w-]+)\s*$")
_TASK = re.compile(r"\\?\[(.)\\?\](?:\s+|$)")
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


def find_grids(document: Document) -> list[Grid]:
    """Raises TangledMarkdown."""
    tokens = parse_blocks(document.plain, document.body_start, len(document.plain))
    grids: list[Grid] = []
    heading, may_take_id = "", False
    for block in _outer_blocks(tokens):
        if block[0].type == "heading_open":
            heading, may_take_id = uncommented(block[1].content), False
        elif block[0].type == "paragraph_open":
            if may_take_id and (block_id := _BLOCK_ID.match(block[1].content.partition("\n")[0])):
                grids[-1] = grids[-1]._replace(block_id=block_id[1])
            may_take_id = False
        else:
            found = [grid for grid in _grids_of(document, block) if not _is_commented(document, grid.line)]
            grids += [grid._replace(heading=heading) for grid in found]
            may_take_id = bool(found)
    return grids


def _outer_blocks(tokens: "list[Token]") -> "Iterator[list[Token]]":
    """The tokens of each heading, paragraph, table and list that is not inside a list. Quotes are looked through."""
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
    """A table, or a list and any tables that are indented under its items."""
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
    """None for the prompts of a wrong question, which would make their heading's name fit two tables."""
    rows, block_id = [], ""
    for line, text in _items(document, tokens):
        if found := _BLOCK_ID.search(text):
            block_id, text = found[1], text[: found.start()]
        task = _TASK.match(text)
        text = text[task.end() :] if task else text
        if task and Prompt(text).is_last:
            return None
        is_ticked = task and task[1] != " "
        if text and not is_ticked:
            rows.append(Row(line, [text.replace("\\|", "|")]))
    return Grid(_line_of(document, tokens[0]), "", block_id, [], rows)


def _items(document: Document, tokens: "list[Token]") -> Iterator[tuple[int, str]]:
    """The first paragraph of each outermost item, short of any directive typed straight under it."""
    for item, opening, inline in zip(tokens, tokens[1:], tokens[2:], strict=False):
        is_outermost = item.type == "list_item_open" and item.level == tokens[0].level + 1
        if is_outermost and opening.type == "paragraph_open":
            first, *others = inline.content.split("\n")
            lines = [first, *takewhile(lambda line: not _SIGIL.match(line), others)]
            yield _line_of(document, item), uncommented("\n".join(lines))


def _line_of(document: Document, token: "Token") -> int:
    assert token.map, "the parser gives every block its lines"
    return document.line_at(document.body_start) + token.map[0]


def _source(document: Document, line: int) -> str:
    """Without its indent and quote marks."""
    start = document.line_start(line)
    end = document.plain.find("\n", start)
    return document.plain[start : end if end >= 0 else None].lstrip("\ufeff> \t")


def _is_commented(document: Document, line: int) -> bool:
    return any(comment.start <= document.line_start(line) < comment.end for comment in document.comments)
