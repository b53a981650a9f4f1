"""Turning the replies of one pass into edits."""

from collections.abc import Sequence
from functools import cached_property

from journal_oracle.journal.directive import Directive
from journal_oracle.journal.document import Document
from journal_oracle.journal.edits import Edit
from journal_oracle.journal.inert import inert, unescaped
from journal_oracle.journal.notices import write_notice
from journal_oracle.journal.passages import Passage
from journal_oracle.journal.prompts import (
    Prompt,
    PromptList,
    find_prompts,
    insert_lists,
    list_fits,
    on_one_line,
)
from journal_oracle.journal.replies import ARROW, CLOSED_LEAD, PROMPTS_LEAD


class Writer:
    def __init__(self, document: Document, directives: Sequence[Directive], *, leaves_room: bool = False) -> None:
        self._document, self._directives, self._leaves_room = document, directives, leaves_room
        self._edits: list[Edit] = []
        self._new_lists: dict[int, tuple[Passage, list[Sequence[Prompt]]]] = {}

    @cached_property
    def _prompt_lists(self) -> dict[int, PromptList]:
        return find_prompts(self._document, self._directives)

    def answer(
        self, directive: Directive, text: str, prompts: Sequence[Prompt] = (), list_at: int | None = None
    ) -> None:
        """Adds an answer, in place of any notice. `list_at` is where the caller puts the prompts, if it does that."""
        if prompts:
            position = self._list_position(directive)
            if list_fits(self._document, directive.passage, position):
                self._new_lists.setdefault(position, (directive.passage, []))[1].append(prompts)
            else:
                text = text.replace(CLOSED_LEAD, PROMPTS_LEAD) + on_one_line(prompts)
        if text.endswith(PROMPTS_LEAD) and _words_follow(directive, list_at):
            text = text.removesuffix(PROMPTS_LEAD) + CLOSED_LEAD
        self._reply(directive, text)

    def notice(self, directive: Directive, message: str) -> None:
        if not directive.reply or unescaped(inert(message)) != directive.reply.headline:
            self._reply(directive, write_notice(message))

    def edits(self) -> list[Edit]:
        """Returns the edits in order. Where an answer and a list go in at one place, the answer comes first."""
        lists = [
            insert_lists(self._document, passage, position, prompts, leaves_room=self._leaves_room)
            for position, (passage, prompts) in self._new_lists.items()
        ]
        return sorted(self._edits + lists, key=lambda edit: (edit.start, edit.end))

    def _reply(self, directive: Directive, text: str) -> None:
        if old := directive.reply:
            arrow = ARROW.lstrip() if self._document.text[old.start] == "→" else ARROW
            self._edits.append(Edit(old.start, old.end, arrow + text))
        else:
            self._edits.append(Edit(directive.end, directive.end, ARROW + text))

    def _list_position(self, directive: Directive) -> int:
        """Returns the place behind the paragraph, and behind the lists of its earlier questions."""
        passage = directive.passage
        if "untrue" not in passage.text:
            return passage.after
        earlier = (
            listed.end for start, listed in self._prompt_lists.items() if passage.start <= start < directive.start
        )
        return max([passage.after, *earlier])


def _words_follow(directive: Directive, list_at: int | None) -> bool:
    """Whether anything stands between the directive's reply and its prompts, which usually follow the paragraph."""
    passage = directive.passage
    start = directive.end_with_reply
    end = passage.after if list_at is None else list_at
    return bool(passage.between(start, end).strip())
