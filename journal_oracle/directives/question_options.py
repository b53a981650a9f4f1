"""Telling a question from the odds and dice stated around it. Stated odds are never dropped silently."""

import re
from typing import NamedTuple

from journal_oracle.directives.words import Words, take_rolled
from journal_oracle.journal.names import slip_for
from journal_oracle.rules.dice import RuleError
from journal_oracle.rules.recluse import Likelihood

_DEGREE = r"(?:(?:not|very|somewhat|quite|highly|fairly|pretty|rather|really|extremely|slightly|most|a bit) )*"
_EVEN = r"even(?: odds)?|50 ?[/:-] ?50|fifty[ -]fifty"
_ODDS = rf"{_DEGREE}(?:(?:un)?likely|(?:im)?probable)|{_EVEN}"
_ROLLED = r"rolled \d[\d /,]*(?<=\d)"
_OPTION = rf"(?:(?:likelihood|odds|chances?) ?[:=]? ?)?(?:{_ODDS})\b|{_ROLLED}"
_OPTIONS = rf"(?:{_OPTION})(?:[ ,;]+(?:{_OPTION})){{0,4}}"
_OTHER_ORACLES = (
    r"(?:(?:near(?:ly)?|almost) )?(?:certain|impossible|sure thing)|no way|has to be|probably(?: not)?|\d+ ?%"
)

_FLAGS = re.IGNORECASE
_ALL_OPTIONS = re.compile(rf"[*_ ]*{_OPTIONS}[*_ .,]*", _FLAGS)
_ONE_ODDS = re.compile(rf"\b(?:{_ODDS})\b", _FLAGS)
_CLEARLY_ODDS = re.compile(
    rf"\b(?:(?:un)?likely|50 ?/ ?50|likelihood|odds ?:)|^(?:{_OTHER_ORACLES})$|^rolled \d", _FLAGS
)
_BRACKETED = re.compile(r" ?(?:\(([^()]*)\)|(?<!\[)\[([^\][]*)\](?![(\]]))")
_BEFORE_COLON = re.compile(rf"({_OPTIONS}|[^:?]{{1,60}}?) ?[:：](?!\d)[*_]* ?", _FLAGS)
_LEADING = re.compile(rf"({_OPTIONS})(?: ?[,.;–—-])?(?: |$)", _FLAGS)
_BEFORE_MARK = re.compile(rf"(?:, ?| [–—-] )({_OPTIONS})(?=\??$)", _FLAGS)
_AFTER_MARK = re.compile(rf"[ ,;]*(?:[–—-] )?[*_]*({_OPTIONS})[*_]*", _FLAGS)
_CLOSED = re.compile(r" *(?:$|[.,;:!(–—→]|[-=]>|\?\?)")
_LONE_WORD = re.compile(r" +([A-Za-z]{5,10})(?= *(?:$|→))")
_ASKING = re.compile(r"(?:is|are|was|were|do|does|did|can|could|will|would|has|have|had|am|should|any)\b|$", _FLAGS)


class Question(NamedTuple):
    words: str
    likelihood: Likelihood | None
    rolled: list[list[int]] | None


def trailing_options_length(rest_of_line: str) -> int:
    """How much of what follows a question mark is options, mistyped ones included."""
    end = 0
    while True:
        bracketed = _BRACKETED.match(rest_of_line, end + len(rest_of_line[end:]) - len(rest_of_line[end:].lstrip()))
        bare, lone = _AFTER_MARK.match(rest_of_line, end), _LONE_WORD.match(rest_of_line, end)
        if bracketed and _states_odds(bracketed[1] or bracketed[2] or ""):
            end = bracketed.end()
        elif bare and (_CLOSED.match(rest_of_line, bare.end()) or re.match(r"(un)?likely|50|rolled", bare[1])):
            end = bare.end()
        elif lone and _slip(lone[1]):
            end = lone.end()
        else:
            return end


def read_question(text: str) -> Question:
    stated: list[str] = []

    def take_bracketed(match: re.Match[str]) -> str:
        inside = match[1] or match[2] or ""
        stated.extend([inside] if _states_odds(inside) else [])
        return "" if _states_odds(inside) else match[0]

    text = _BRACKETED.sub(take_bracketed, text).lstrip(": ")
    head, mark, tail = text.rpartition("?")
    tail_start = len(tail) - len(tail.lstrip("!\"”’'»*_~="))
    if mark and trailing_options_length(tail[tail_start:]):
        stated.append(tail[tail_start:].strip(" ,;–—-"))
        text = head + mark + tail[:tail_start]
    while found := _leading_options(text):
        stated.append(found[1])
        text = text[found.end() :]
    if found := _BEFORE_MARK.search(text):
        stated.append(found[1])
        text = text[: found.start()] + text[found.end() :]
    rolled = take_rolled(Words(" ".join(re.findall(_ROLLED, " ; ".join(stated), _FLAGS))))
    return Question(text.strip(), _likelihood(stated), rolled)


def _leading_options(text: str) -> re.Match[str] | None:
    labelled = _BEFORE_COLON.match(text)
    if (
        labelled
        and _states_odds(labelled[1])
        and (
            _ALL_OPTIONS.fullmatch(labelled[1])
            or len(labelled[1].split()) < 4
            or labelled[1].lower().startswith("rolled")
        )
    ):
        return labelled
    bare = _LEADING.match(text)
    # "Even the guard is asleep?" opens with an ordinary word.
    if bare and (bare[1].lower() != "even" or _ASKING.match(text, bare.end())):
        return bare
    slip = re.match(r"([a-z]{5,10}) ", text)
    return slip if slip and _slip(slip[1]) and _ASKING.match(text, slip.end()) else None


def _states_odds(text: str) -> bool:
    text = text.strip("*_ ")
    words = text.replace(",", " ").split()
    mistyped = bool(words) and (len(words) <= 2 or "rolled" in words or "/" in text) and any(map(_slip, words[:2]))
    return bool(_ALL_OPTIONS.fullmatch(text) or _CLEARLY_ODDS.search(text) or mistyped)


def _slip(word: str) -> str | None:
    real_words = ("lively", "lonely", "lovely", "unlike", "unlucky", "roller", "rolled", "likely", "unlikely")
    if not 5 <= len(word) <= 10 or word[0] not in "lLuUrR" or word.lower() in real_words:
        return None
    return slip_for(word, ("likely", "unlikely", "rolled"))


def _likelihood(stated: list[str]) -> Likelihood | None:
    found = set()
    for text in stated:
        for word in re.findall(r"[A-Za-z]+", text):
            if meant := _slip(word):
                raise RuleError(f'Unknown word "{word}". Did you mean {meant}?')
        phrases = [phrase.lower() for phrase in _ONE_ODDS.findall(text)]
        if not _ALL_OPTIONS.fullmatch(text) and (len(phrases) != 1 or re.search(r"(?i)n[o'’]t\b|\bless\b", text)):
            raise RuleError(f'Recluse cannot use "{text}". It knows likely, unlikely, even and "rolled 5 / 3".')
        for phrase in phrases:
            against = ("unlikely" in phrase or "improbable" in phrase) != ("not " in phrase)
            is_even = re.fullmatch(_EVEN, phrase)
            found.add(Likelihood.EVEN if is_even else Likelihood.UNLIKELY if against else Likelihood.LIKELY)
    if len(found) > 1:
        raise RuleError(f"Choose one of {' and '.join(sorted(found))}.")
    return found.pop() if found else None
