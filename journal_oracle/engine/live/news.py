"""What the player is told of a pass, and what they have been told already."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from journal_oracle.campaign.problem import Problem
from journal_oracle.engine.live.amending import Outcome
from journal_oracle.engine.live.typing_pace import is_finished
from journal_oracle.engine.report import Report, Result

_MOST_REMEMBERED = 5000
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


class Newsdesk:
    """Gathers news, less what was said before: an editor that autosaves would have it repeated every second."""

    def __init__(self) -> None:
        self._news = News()
        self._warned: dict[tuple[Path, str], None] = {}
        self._standing: dict[Path, set[Hashable]] = {}

    def take(self) -> News:
        news, self._news = self._news, News()
        return news

    def remark(self, remark: Problem) -> None:
        self._news.remarks.append(remark)

    def warn(self, *warnings: Problem) -> None:
        """Each is said once, on whatever line it comes to stand."""
        for warning in warnings:
            if (key := (warning.path, warning.message)) not in self._warned:
                self._warned[key] = None
                self._news.problems.append(warning)
            if len(self._warned) > _MOST_REMEMBERED:
                del self._warned[next(iter(self._warned))]

    def trouble(self, problem: Problem) -> None:
        """What keeps a whole file from being answered. It is said again only if it went away in between."""
        self._stand(problem.path, {problem.message: problem})

    def clear(self, path: Path) -> None:
        self._standing.pop(path, None)

    def written(self, outcome: Outcome) -> None:
        done, report = outcome.done, Report()
        report.add(done)
        self._tell_answers(outcome, report.results)
        self.warn(*report.warnings)
        standing: dict[Hashable, Problem] = {}
        for (directive, message), problem in zip(done.refused, report.problems, strict=True):
            if is_finished(done.note.document, directive):
                standing[directive.text, message] = problem
            else:
                standing[_WAITS] = problem._replace(message=_WAITS)
        for directive in done.skipped:
            standing[_WAITS] = Problem(done.note.path, done.line_finder(edited=True)(directive.start), _WAITS)
        for index, why in outcome.kept.items():
            standing[index, why] = _at(outcome, index, why)
        self._stand(done.note.path, standing)

    def _tell_answers(self, outcome: Outcome, results: list[Result]) -> None:
        save = outcome.save
        if restored := sorted(set(save.lost).difference(outcome.indexes)):
            what = "the answer" if len(restored) == 1 else f"{len(restored):,} answers"
            self.remark(_at(outcome, restored[-1], f'restored {what} that this save lacked. "!reroll" rolls again.'))
        for index, result in zip(outcome.indexes, results, strict=True):
            self._news.answers.append(Echo(result, index in save.known))
            if index is not None and index in outcome.renumbered:
                dice = "the same dice" if save.known[index].roll else "new dice"
                self.remark(_at(outcome, index, f"Its entry's number was taken, so it was answered anew, with {dice}."))

    def _stand(self, path: Path, problems: Mapping[Hashable, Problem]) -> None:
        said = self._standing.pop(path, set())
        for key, problem in problems.items():
            if key not in said:
                (self._news.remarks if key == _WAITS else self._news.problems).append(problem)
        if problems:
            self._standing[path] = set(problems)


def _at(outcome: Outcome, index: int, message: str) -> Problem:
    draft = outcome.memory.draft
    directive = draft.directives.get(index)
    return draft.note.problem(directive.start if directive else 0, message)
