"""What the player is told of a pass, and what they have been told already."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from journal_oracle.journal.problem import Problem
from journal_oracle.session.report import Report, Result
from journal_oracle.session.saves.amending import AnsweredSave
from journal_oracle.session.told import Told

_WAITS = "This line waits for Enter."


class Echo(NamedTuple):
    result: Result
    is_amended: bool


@dataclass
class News:
    """`remarks` say what we did or wait for. `problems` are for the player to mend."""

    answers: list[Echo] = field(default_factory=list)
    remarks: list[Problem] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


class Messages:
    """Gathers news, less what was said before."""

    def __init__(self) -> None:
        self._news = News()
        self._warned = Told()
        self._standing: dict[Path, Told] = {}

    def take(self) -> News:
        news, self._news = self._news, News()
        return news

    def remark(self, remark: Problem) -> None:
        self._news.remarks.append(remark)

    def warn(self, *warnings: Problem) -> None:
        """Says each once, on whatever line it comes to stand."""
        for warning in warnings:
            if self._warned.add((warning.path, warning.message)):
                self._news.problems.append(warning)

    def trouble(self, problem: Problem) -> None:
        """Says what keeps a whole file from being answered. It is said again only if it went away in between."""
        self._stand(problem.path, {problem.message: problem})

    def waits(self, remark: Problem) -> None:
        """Says why a whole file is left alone, in the same way."""
        self._stand(remark.path, {remark.message: remark}, remark.message)

    def clear(self, path: Path) -> None:
        self._standing.pop(path, None)

    def written(self, answered_save: AnsweredSave) -> None:
        done, report = answered_save.done, Report()
        report.add(done)
        self._tell_answers(answered_save, report.results)
        self.warn(*report.warnings)
        standing: dict[Hashable, Problem] = {}
        for (directive, message), problem in zip(done.refused, report.problems, strict=True):
            standing[directive.text, message] = problem
        for directive in done.skipped:
            standing[_WAITS] = Problem(done.note.path, done.line_finder(edited=True)(directive.start), _WAITS)
        for index, why in answered_save.kept.items():
            standing[index, why] = _at(answered_save, index, why)
        self._stand(done.note.path, standing)

    def _tell_answers(self, answered_save: AnsweredSave, results: list[Result]) -> None:
        save = answered_save.save
        if restored := sorted(set(save.lost).difference(answered_save.indexes)):
            what = "the answer" if len(restored) == 1 else f"{len(restored):,} answers"
            self.remark(
                _at(answered_save, restored[-1], f'restored {what} that this save lacked. "!reroll" rolls again.')
            )
        for index, result in zip(answered_save.indexes, results, strict=True):
            self._news.answers.append(Echo(result, index in save.known))
            if index is not None and index in answered_save.renumbered:
                dice = "the same dice" if save.known[index].roll else "new dice"
                self.remark(
                    _at(answered_save, index, f"Its entry's number was taken, so it was answered anew, with {dice}.")
                )

    def _stand(self, path: Path, problems: Mapping[Hashable, Problem], remark: str = _WAITS) -> None:
        """Says those of a note's problems that it did not have last time."""
        for key in self._standing.setdefault(path, Told()).replace(problems):
            told_as = self._news.remarks if key == remark else self._news.problems
            told_as.append(problems[key])
        if not problems:
            self.clear(path)


def _at(answered_save: AnsweredSave, index: int, message: str) -> Problem:
    draft = answered_save.answers.draft
    directive = draft.directives.get(index)
    return draft.note.problem(directive.start if directive else 0, message)
