"""Telling names from words, by their capitals and by the campaign's notes."""

import functools
from collections.abc import Iterable, Mapping, Sequence

from journal_oracle.assumptions.english import function_words as fw
from journal_oracle.assumptions.english import nouns, word_classes
from journal_oracle.assumptions.grammar.markup import sentences
from journal_oracle.assumptions.grammar.syntax import Word, Words

# By a name's first token and then all its tokens, in lower case: its spelling.
NameIndex = Mapping[str, Mapping[tuple[str, ...], str]]

_LONGEST_NAME = 8


def index_names(names: Iterable[str], others: NameIndex | None = None) -> NameIndex:
    """Returns an index of `names`, on top of any `others`."""
    added: dict[str, dict[tuple[str, ...], str]] = {}
    others = others or {}
    for name in sorted(names):
        tokens = [token for sentence in sentences(name) for token in split_possessives(sentence)]
        if any(token[0].isalpha() and token.lower() not in fw.FUNCTION_WORDS for token in tokens):
            lowered = tuple(map(str.lower, tokens))
            added.setdefault(lowered[0], {})[lowered] = _joined(tokens)
    return {**others, **{first: {**others.get(first, {}), **found} for first, found in added.items()}}


campaign_names = functools.lru_cache(maxsize=4)(index_names)


def split_possessives(tokens: Iterable[str]) -> list[str]:
    split = []
    for token in tokens:
        if token.lower().endswith("'s"):
            split += [token[:-2], "'s"]
        elif token.endswith("'"):
            split += [token[:-1], "'"]
        else:
            split.append(token)
    return split


def mark_names(tokens: Sequence[str], index: NameIndex) -> Words:
    """Makes one word of each name, and puts every other word in lower case."""
    small_words = [token for token in tokens[1:] if token.lower() in fw.FUNCTION_WORDS and len(token) > 2]
    capitals_count = not (small_words and all(token[0].isupper() for token in small_words))
    capitals_count |= any(token.islower() and token.isalpha() for token in tokens)
    if not capitals_count:
        tokens = [token.lower() for token in tokens]
    words: list[Word] = []
    at = 0
    while at < len(tokens):
        length = _noted_length(tokens, at, index) or _capitalised_length(tokens, at, index)
        typed = tokens[at : at + length]
        if not typed:
            words.append(_common_word(tokens[at]))
        elif _joined(typed).islower():
            words.append(Word(index[typed[0]][tuple(typed)], ""))
        else:
            words.append(Word(_joined(typed), ""))
        at += length or 1
    return tuple(words)


def _joined(tokens: Sequence[str]) -> str:
    return " ".join(tokens).replace(" '", "'").replace(" ,", ",")


def _common_word(token: str) -> Word:
    key = "'s" if token == "'" else token.lower()
    if key == "i":
        return Word("I", key)
    is_acronym = token.isupper() and key not in fw.FUNCTION_WORDS and (len(key) < 4 or not word_classes.is_known(key))
    return Word(token if is_acronym else token.lower(), key)


def _noted_length(tokens: Sequence[str], at: int, index: NameIndex) -> int:
    """Returns how many tokens from here on are the name of a note, used as a name."""
    spellings = index.get(tokens[at].lower())
    if not spellings:
        return 0
    longest = tuple(map(str.lower, tokens[at : at + _LONGEST_NAME]))
    for end in range(at + len(longest), at, -1):
        lowered = longest[: end - at]
        if lowered not in spellings:
            continue
        if any(token != token.lower() for token in tokens[max(at, 1) : end]):
            # A lone capitalised word may be the start of a longer name.
            return len(lowered) if len(lowered) > 1 else 0
        before = tokens[at - 1].lower() if at else ""
        if spellings[lowered][0].isupper() and _is_name_without_capitals(lowered, before):
            return len(lowered)
    return 0


def _is_name_without_capitals(lowered: tuple[str, ...], before: str) -> bool:
    """Whether lower-case words are a note's name. Notes are also called "Weather", "The Bridge" and "Open the gate"."""
    if before in fw.DETERMINERS or before == "'s" or lowered[0] in fw.DETERMINERS:
        return False
    if not all(word_classes.is_known(word) for word in lowered):
        return not word_classes.is_common_verb(lowered[0])
    last = lowered[-1]
    needs_article = not (word_classes.is_plural(last) or word_classes.is_mass(last) or last in nouns.EMPTY)
    return before in fw.AUXILIARIES and needs_article and not fw.FUNCTION_WORDS.intersection(lowered)


def _capitalised_length(tokens: Sequence[str], at: int, index: NameIndex) -> int:
    end = at
    while end < len(tokens) and _looks_like_name(tokens, end):
        end += 1
        is_before_another = _is_noted(tokens[at:end], index) and _is_noted(tokens[end : end + 1], index)
        if is_before_another and tokens[end - 1].lower() not in nouns.PEOPLE:
            break
    if end > at and end < len(tokens) and tokens[end].isdigit() and word_classes.is_known(tokens[end - 1].lower()):
        end += 1  # "Level 3"
    return end - at


def _is_noted(tokens: Sequence[str], index: NameIndex) -> bool:
    lowered = tuple(map(str.lower, tokens))
    return bool(lowered) and lowered in index.get(lowered[0], ())


def _looks_like_name(tokens: Sequence[str], at: int) -> bool:
    token = tokens[at]
    lowered = token.lower()
    if token == lowered or lowered == "i":
        return False
    following = tokens[at + 1] if at + 1 < len(tokens) else ""
    if at == 0:
        is_title = lowered in nouns.PEOPLE and following[:1].isupper() and following != "I"
        return is_title or not (word_classes.is_known(lowered) or word_classes.is_two_nouns(lowered))
    if token.isupper() and len(token) > 1 and token.isalpha():
        # Either stress, as in "STILL", or a common noun, as in "the AI".
        return not word_classes.is_known(lowered) and tokens[at - 1].lower() not in fw.DETERMINERS
    return lowered not in fw.FUNCTION_WORDS or lowered in ("will", "may") or following[:1].isupper()
