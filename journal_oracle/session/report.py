"""What came of answering, as the public API and the front ends hand it on."""

from dataclasses import dataclass, field
from pathlib import Path

from journal_oracle.journal.inert import inert
from journal_oracle.journal.problem import Problem
from journal_oracle.journal.replies import END_MARK, plain_headline
from journal_oracle.play.playing import Played
from journal_oracle.session.answering import Pass


@dataclass(frozen=True)
class Result:
    """One answered directive.

    `text` is the Markdown after its arrow, less any closing ◊. `advice` is what the player may want to type next.
    """

    directive: str
    headline: str
    text: str
    prompts: tuple[str, ...] = ()
    path: Path | None = None
    line: int = 0
    advice: tuple[str, ...] = ()


@dataclass
class Report:
    """`problems` are what was left unanswered. `warnings` are worth a look, but stopped nothing."""

    results: list[Result] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    def add(self, done: Pass | Problem, *, edited: bool = True) -> None:
        """Adds what a pass came to. `edited` says whether the pass's edits were made, which moves lines."""
        if isinstance(done, Problem):
            self.problems.append(done)
            return
        path, line_of = done.note.path, done.line_finder(edited=edited)
        self.problems[:] = [problem for problem in self.problems if problem.path != path]  # Of an earlier pass.
        for directive, played, _ in done.answered:
            self.results.append(result_of(directive.text, played, path, line_of(directive.start)))
        self.problems += [Problem(path, line_of(directive.start), message) for directive, message in done.refused]
        for warning in done.warnings:
            is_here = warning.path == path and warning.line
            line = line_of(done.note.document.line_start(warning.line)) if is_here else warning.line
            self.warnings.append(warning._replace(line=line))


def result_of(directive: str, played: Played, path: Path | None = None, line: int = 0) -> Result:
    prompts = tuple(map(inert, played.answer.prompts))
    headline, text = plain_headline(played.answer.headline), played.text.removesuffix(END_MARK)
    return Result(directive, headline, text, prompts, path, line, tuple(map(inert, played.advice)))
