"""Completing the directive that the cursor is in."""

import re

from lsprotocol import types

from journal_oracle.campaign.campaign import Campaign
from journal_oracle.campaign.note import Note
from journal_oracle.engine.assist import completions
from journal_oracle.frontends.lsp.mentions import directive_at, setting_of
from journal_oracle.frontends.lsp.positions import line_span, range_of

TRIGGERS = ["!", "@", "/"]
_BEGUN = re.compile(r"(?:![^\W\d_]*|\?\? *)$")
_CLOSERS = {"[[": "]]", '"': '"'}
_KINDS = {
    "verb": types.CompletionItemKind.Function,
    "option": types.CompletionItemKind.Keyword,
    "field": types.CompletionItemKind.Field,
}


def typed_so_far(note: Note, index: int) -> str | None:
    """From the sigil to the cursor, if a directive stands there or could."""
    line_start = line_span(note.document, index)[0]
    if begun := _BEGUN.search(note.document.plain, line_start, index):
        # It is no directive yet, so we ask whether a whole one would be, in that place.
        whole = Note(note.path, f"{note.text[: begun.start()]}!roll {note.text[index:]}")
        directive = directive_at(whole, begun.start())
        if directive and directive.start == begun.start():
            return begun[0]
    text = note.text[line_start:index]
    directive = directive_at(note, index - (len(text) - len(text.rstrip())))
    if directive is None and (options := re.search(r"(?<=\?) *\([^()]*$", text)):
        directive = directive_at(note, line_start + options.start())
    if directive is None or directive.start < line_start or (directive.reply and index > directive.reply.start):
        return None
    return note.text[directive.start : index]


def completion_items(campaign: Campaign, note: Note, index: int, typed: str) -> list[types.CompletionItem]:
    items = []
    for order, found in enumerate(completions(typed, setting_of(campaign, note))):
        start = index - found.replaces
        # An editor that closes brackets and quotes has put in the ones that end this name.
        closer = re.search(r'\]\]$|"$', found.text)
        end = index + len(closer[0]) if closer and note.text.startswith(closer[0], index) else index
        opener = re.match(r'\[\[|"', note.text[start:index])
        text = opener[0] + found.text if opener and not closer else found.text
        if opener and not closer and not note.text.startswith(_CLOSERS[opener[0]], index):
            text += _CLOSERS[opener[0]]
        items.append(
            types.CompletionItem(
                label=found.text,
                kind=_KINDS.get(found.kind, types.CompletionItemKind.Reference),
                detail=found.detail or found.kind,
                sort_text=f"{order:05}",
                text_edit=types.TextEdit(range_of(note.document, start, end), text),
                filter_text=text,
            )
        )
    return items
