"""The Markdown tables and lists of a note, as rows of text, with what names them."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from journal_oracle.journal.document import Document
from journal_oracle.journal.markdown import parse_blocks
from journal_oracle.journal.prompts import Prompt

if TYPE_CHECKING:
    from markdown_it.token import Token

_BLOCK_ID = re.compile(r"(?:^|\s)\^([\w-]+)\s*$")
_TASK = re.compile(r"\\?\[(.)\\?\](?:\s+|$)")
_COMMENT = re.compile(r"%%.*?%%|<!--.*?-->", re.DOTALL)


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
    first_line = document.line_at(document.body_start)
    grids: list[Grid] = []
    heading, follows_grid, index = "", False, 0
    while index < len(tokens):
        token = tokens[index]
        if token.type in ("table_open", "bullet_list_open", "ordered_list_open"):
            end = next(i for i in range(index + 1, len(tokens)) if tokens[i].level == token.level)
            read = _table if token.type == "table_open" else _list
            grid = read(tokens[index:end], first_line)
            follows_grid = grid is not None and not _is_commented(document, grid.line)
            if grid and follows_grid:
                grids.append(grid._replace(heading=heading))
            index = end
        elif token.type == "inline":
            block_id = _BLOCK_ID.match(token.content)
            if tokens[index - 1].type == "heading_open":
                heading = _uncommented(token.content)
            elif block_id and follows_grid:
                grids[-1] = grids[-1]._replace(block_id=block_id[1])
            follows_grid = False
        index += 1
    return grids


def _table(tokens: "list[Token]", first_line: int) -> Grid:
    rows: list[Row] = []
    for token in tokens:
        if token.type == "tr_open" and token.map:
            rows.append(Row(first_line + token.map[0], []))
        elif token.type == "inline":
            rows[-1].cells.append(_uncommented(token.content))
    header, *body = rows
    for index, row in enumerate(body):
        # To the parser, an id or a directive straight under a table is one more row.
        block_id = _BLOCK_ID.match(row.cells[0])
        if (
            (block_id or re.match(r"\?\?|![^\W\d]", row.cells[0]))
            and not any(row.cells[1:])
            and (block_id or len(row.cells) > 1 or "→" in row.cells[0] or index == len(body) - 1)
        ):
            return Grid(header.line, "", block_id[1] if block_id else "", header.cells, body[:index])
    return Grid(header.line, "", "", header.cells, body)


def _list(tokens: "list[Token]", first_line: int) -> Grid | None:
    rows, block_id = [], ""
    for line, text in _items(tokens):
        if found := _BLOCK_ID.search(text):
            block_id, text = found[1], text[: found.start()]
        task = _TASK.match(text)
        text = text[task.end() :] if task else text
        if task and Prompt(text).is_last:
            return None
        if text and not (task and task[1] != " "):
            rows.append(Row(first_line + line, [text]))
    return Grid(first_line + (tokens[0].map or [0])[0], "", block_id, [], rows)


def _items(tokens: "list[Token]") -> Iterator[tuple[int, str]]:
    """The first paragraph of each outermost item."""
    for item, opening, inline in zip(tokens, tokens[1:], tokens[2:], strict=False):
        outermost = item.type == "list_item_open" and item.level == tokens[0].level + 1
        if outermost and opening.type == "paragraph_open" and item.map:
            yield item.map[0], _uncommented(inline.content)


def _uncommented(text: str) -> str:
    return " ".join(_COMMENT.sub("", text).split())


def _is_commented(document: Document, line: int) -> bool:
    return any(comment.start <= document.line_start(line) < comment.end for comment in document.comments)
