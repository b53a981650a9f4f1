"""What Obsidian reads into ordinary blocks: callouts, tasks, block ids and line breaks."""

import re

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from journal_oracle.frontends.book.manuscript import MARK

_CALLOUT = re.compile(r"\\?\[!([\w-]+)\\?\][+-]?[ \t]*(.*)\n?")
_TASK = re.compile(r"\\?\[(.)\\?\](?:\s+|$)")
_BLOCK_ID = re.compile(r"(?:^|\s)\^([A-Za-z0-9][\w-]*)$")
_WARNINGS = {"warning", "caution", "attention", "danger", "error", "failure", "bug"}
_WRAPPED_LINE = range(55, 125)


def obsidian_blocks(state: StateCore) -> None:
    """Runs before inline parsing. A block with an id gets it as `meta["block_id"]`."""
    tokens: list[Token] = []
    parents: list[Token] = []
    finished = None
    for token in state.tokens:
        if token.type == "inline":
            _take_block_id(token, parents, finished)
            opens = [earlier.type for earlier in tokens[-2:]]
            if opens == ["list_item_open", "paragraph_open"] and (box := _TASK.match(token.content)):
                tokens[-2].attrSet("class", "task" if box[1] == " " else "task done")
                token.content = token.content[box.end() :]
                tokens.append(Token("checkbox", "", 0, meta={"ticked": box[1] != " "}))
            elif opens == ["blockquote_open", "paragraph_open"] and (callout := _CALLOUT.match(token.content)):
                tokens[-2].attrSet("class", "callout warning" if callout[1].lower() in _WARNINGS else "callout")
                tokens[-1:-1] = _callout_title(token, callout)
        elif token.nesting > 0:
            parents.append(token)
        elif token.nesting < 0:
            finished = parents.pop()
        else:
            finished = token
        tokens.append(token)
    empty = {
        index + offset
        for index, token in enumerate(tokens)
        if token.type == "inline" and not token.content and tokens[index - 1].type == "paragraph_open"
        for offset in (-1, 0, 1)
    }
    state.tokens[:] = [token for index, token in enumerate(tokens) if index not in empty]


def _take_block_id(inline: Token, parents: list[Token], finished: Token | None) -> None:
    if "^" not in inline.content or not (found := _BLOCK_ID.search(inline.content)):
        return
    inline.content = inline.content[: found.start()].rstrip()
    around = [parent for parent in parents if parent.type in ("table_open", "list_item_open")]
    if around and around[-1].type == "list_item_open" and found[0].startswith("\n"):
        owner = parents[0]
    else:
        owner = around[-1] if around else parents[-1] if inline.content or not finished else finished
    owner.meta["block_id"] = found[1]


def _callout_title(inline: Token, callout: re.Match[str]) -> list[Token]:
    is_directive = MARK.match(callout[2])
    title = callout[2] if callout[2] and not is_directive else callout[1].replace("-", " ").capitalize()
    inline.content = inline.content[callout.start(2) if is_directive else callout.end() :]
    return [
        Token("paragraph_open", "p", 1, {"class": "callout-title"}, block=True),
        Token("inline", "", 0, content=title, map=inline.map, children=[]),
        Token("paragraph_close", "p", -1, block=True),
    ]


def line_breaks(state: StateCore) -> None:
    """A line break stays, as in Obsidian, unless it looks like the work of hard wrapping."""
    for token in state.tokens:
        children, length = token.children or [], 0
        for index, child in enumerate(children):
            if child.type not in ("softbreak", "hardbreak"):
                length += len(child.content)
                continue
            before, after = _nearest(children, index, -1), _nearest(children, index, 1)
            is_wrapped = after.content[:1].islower() or (length in _WRAPPED_LINE and after.type != "strong_open")
            if any(each.type == "play" or each.meta.get("is_embed") for each in (before, after)):
                child.type = "softbreak"
            elif not is_wrapped:
                child.type = "hardbreak"
            length = 0


def _nearest(children: list[Token], index: int, step: int) -> Token:
    """The parser leaves empty text on either side of emphasis."""
    while 0 <= index + step < len(children):
        index += step
        if children[index].type != "text" or children[index].content:
            break
    return children[index]
