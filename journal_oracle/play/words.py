"""The words of a directive, which a verb takes in any order until none is left."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeVar

from journal_oracle.dice.errors import RuleError
from journal_oracle.journal.names import name_key, unwrapped
from journal_oracle.journal.suggestions import did_you_mean

Meaning = TypeVar("Meaning")

_WRAPPED = r"""\[\[.*?\]\]|"[^"]*"|[“„][^“”]*[”“]|«[^»]*»|(?<!\w)['‘][^'‘’]*['’](?!\w)"""
_TOKEN = re.compile(rf"(?P<wrapped>{_WRAPPED})|[/,@=]|[+-]?(?:[^\s,/=+-]|-(?!\d))+|[+-]")
_NOTE = re.compile(rf"{_WRAPPED}|(:(?: |$))")
_NUMBER = re.compile(r"[+-]?\d{1,9}")
_MINUS = re.compile(r"−|(?<!\w)–(?=\d)")
_LINK_FOLDERS = re.compile(r"^\[\[[^|\]]*/")
_BRACKETED_DICE = re.compile(r"[(\[](rolled\b[^()\[\]]*)[)\]]|\b(rolled) ?\(([^()]*)\)", re.IGNORECASE)
# Numbers, dice and counts: `3`, `+1`, `2d6 + 1`, `x2`, `4/6`, `rolled 3 4`.
_ONLY_AMOUNTS = re.compile(r"(?:[\d+\-−×*/,() ]|(?<![a-z])[dx](?= ?[\d%])|%|rolled\b)++\.?", re.IGNORECASE)
_HAS_AMOUNT = re.compile(r"\d|d[%f]\b", re.IGNORECASE)
_NUMBERED_DICE = re.compile(r"d[\d%]", re.IGNORECASE)
_FACE, _SIGNED_FACE = re.compile(r"\d{1,9}"), re.compile(r"[+-]?\d{1,9}|[+-]")
_SPECIAL_FACES = {"00": 100, "+": 1, "-": -1}
_FATE_FACES = ("+", "-", "0", "1", "+1", "-1")
_LONGEST_NAME = 40  # In tokens.
VERSUS = ("vs", "vs.", "v", "v.", "versus", "against")


class Token(NamedTuple):
    text: str
    start: int
    end: int
    wrapped: bool  # In quotes or link brackets, so never a keyword.
    word: str  # In lower case, or nothing if it is wrapped.

    @property
    def is_number(self) -> bool:
        return bool(_NUMBER.fullmatch(self.text))


class UnknownWord(RuleError):
    """A word that no verb took."""

    def __init__(self, message: str, word: str) -> None:
        super().__init__(message)
        self.word = word


def split_note(text: str) -> tuple[str, str]:
    """Returns what we read, and the player's own note. In `grit: 3` the colon starts no note."""
    colon = next((match for match in _NOTE.finditer(text) if match[1]), None) if ":" in text else None
    words, note = (text[: colon.start()], text[colon.end() :]) if colon else (text, "")
    if note and _ONLY_AMOUNTS.fullmatch(note) and _HAS_AMOUNT.search(note):
        adds_to_words = note.lower().startswith(("+", "-", "−", "x", "rolled")) or words.lower().endswith("rolled")
        if adds_to_words or not _HAS_AMOUNT.search(words):
            words, note = f"{words} {note}".lstrip(), ""
    if "(" in words or "[" in words:
        words = _BRACKETED_DICE.sub(lambda found: " ".join(filter(None, found.groups())), words)
    return words.rstrip(".; "), note


@lru_cache(maxsize=1024)
def _tokens(text: str) -> tuple[Token, ...]:
    """Splits a text into tokens. They are kept, since players type the same few directives over and over."""
    return tuple(
        Token(match[0], *match.span(), bool(match["wrapped"]), "" if match["wrapped"] else match[0].casefold())
        for match in _TOKEN.finditer(_MINUS.sub("-", text))
    )


class Words:
    def __init__(self, text: str) -> None:
        self.tokens = list(_tokens(text))

    def __bool__(self) -> bool:
        return any(token.text != "," for token in self.tokens)

    def take_keyword(self, *spellings: str) -> int | None:
        """Takes the keyword. What followed it then stands at the index that is returned."""
        for index, token in enumerate(self.tokens):
            if token.word in spellings:
                del self.tokens[index]
                return index
        return None

    def take_flag(self, *spellings: str) -> bool:
        return self.take_keyword(*spellings) is not None

    def take_one_of(self, meanings: Mapping[str, Meaning]) -> Meaning | None:
        found = [token for token in self.tokens if token.word in meanings]
        if len({meanings[token.word] for token in found}) > 1:
            raise RuleError(f'Choose one of "{found[0].text}" and "{found[-1].text}".')
        self.tokens = [token for token in self.tokens if token not in found]
        return meanings[found[0].word] if found else None

    def take_word_at(self, index: int, *spellings: str) -> bool:
        found = index < len(self.tokens) and self.tokens[index].word in spellings
        if found:
            del self.tokens[index]
        return found

    def take_number(self, index: int | None = None) -> int | None:
        """Takes the number at `index`, or the first one anywhere."""
        for position in range(len(self.tokens)) if index is None else range(len(self.tokens))[index : index + 1]:
            if self.tokens[position].is_number:
                return int(self.tokens.pop(position).text)
        return None

    def take_number_after(self, *spellings: str) -> int | None:
        index = self.take_keyword(*spellings)
        if index is None:
            return None
        self.take_word_at(index, "=")
        number = self.take_number(index)
        if number is None:
            raise RuleError(f'"{spellings[0]}" needs a number after it.')
        return number

    def take_bonus(self) -> int:
        """Takes the sum of every `+1`, `-2` and `+ 3`."""
        bonus = 0
        for index in reversed(range(len(self.tokens))):
            text = self.tokens[index].text
            if text[0] in "+-" and (number := self.take_number(index)) is not None:
                bonus += number
            elif text in ("+", "-") and (number := self.take_number(index + 1)) is not None:
                bonus += number if self.tokens.pop(index).text == "+" else -number
        return bonus

    def take_name(self, names: Mapping[str, Meaning], index: int | None = None) -> Meaning | None:
        """Takes the longest of `names` that starts at `index`, or anywhere. They are keyed by `name_key`."""
        longest = min(_LONGEST_NAME, max(map(len, names), default=0), len(self.tokens))
        for length in range(longest, 0, -1):
            for start in range(len(self.tokens) - length + 1) if index is None else [index]:
                run = self.tokens[start : start + length]
                if len(run) == length and (key := name_key(_LINK_FOLDERS.sub("[[", self._joined(run)))) in names:
                    del self.tokens[start : start + length]
                    return names[key]
        return None

    def name_at(self, index: int, keywords: Iterable[str] = ()) -> str:
        """Returns what was probably meant as a name there, for a message."""
        run, stops = [], {",", "/", *keywords}
        for token in self.tokens[index:]:
            if token.word in stops or token.is_number:
                break
            run.append(token)
        return unwrapped(self._joined(run))

    def text_of(self, start: int = 0, end: int | None = None) -> str:
        """Returns the tokens from `start` to `end`, as they were typed."""
        return self._joined(self.tokens[start:end]).strip(", ")

    def take_span(self, start: int, end: int | None = None) -> str:
        text = self.text_of(start, end)
        del self.tokens[start:end]
        return text

    def take_first(self, count: int) -> str:
        return self.take_span(0, count)

    def take_rest(self) -> str:
        return self.take_span(0)

    def take_items(self, *joints: str) -> list[str]:
        """Takes all that is left as a list, parted at commas and at `joints`. Quotes keep an item whole."""
        items: list[str] = []
        while self.tokens:
            if items:
                self.take_word_at(0, "and")
            ends = (index for index, token in enumerate(self.tokens) if token.word in (",", *joints))
            items.append(unwrapped(self.take_first(next(ends, len(self.tokens)))))
            del self.tokens[:1]
        return list(filter(None, items))

    def finish(self, known: Iterable[str] = ()) -> None:
        """Refuses any word that was not taken."""
        left = [token for token in self.tokens if token.text != ","]
        if not left:
            return
        token = left[0]
        keywords = [*known, "rolled"]
        if token.is_number or token.word in (*keywords, "@"):
            raise RuleError(f'"{token.text}" is one too many here, or out of place.')
        advice = did_you_mean(token.text, keywords) or ' Your own words go after ": ".'
        raise UnknownWord(f'Unknown word "{unwrapped(token.text)[:60]}".' + advice, token.text)

    def _joined(self, tokens: list[Token]) -> str:
        if len(tokens) == 1:
            return tokens[0].text
        gaps = [""] + ["" if one.end == other.start else " " for one, other in pairwise(tokens)]
        return "".join(gap + token.text for gap, token in zip(gaps, tokens, strict=False))


def names_no_numbered_dice(text: str) -> bool:
    """Whether any dice in `text` can only be Fate dice, whose faces have signs."""
    return not _NUMBERED_DICE.search(text)


def take_rolled(words: Words, *, signed: bool = False) -> list[list[int]] | None:
    """Takes the pools of `rolled 6 2 / 4`. With `signed`, a face may be a Fate die's `+`, `-` or `-1`."""
    index = words.take_keyword("rolled")
    if index is None:
        return None
    is_four_fate_dice = sum(token.text in _FATE_FACES for token in words.tokens[index : index + 4]) == 4
    face = _SIGNED_FACE if signed or is_four_fate_dice else _FACE
    pools: list[list[int]] = [[]]
    for token in words.tokens[index:]:
        if token.text == "/":
            pools.append([])
        elif face.fullmatch(token.text):
            pools[-1].append(_SPECIAL_FACES.get(token.text) or int(token.text))
        elif token.text not in (",", "and", "&"):
            break
        del words.tokens[index]
    if not any(pools):
        raise RuleError('"rolled" needs the faces of your dice, such as "rolled 3 4".')
    return [pool for pool in pools if pool]
