"""Word forms, from lemminflect's dictionary.

We read its data file ourselves. Importing the package would bring in numpy, and spaCy where that is
installed, for a neural model that we do not use. A test compares what we read with its public API.
"""

import functools
import gzip
import importlib.util
import re
import threading
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path

from journal_oracle.presuppositions.english import table


class Form(IntEnum):
    """A form of a verb, in the order of the dictionary's columns."""

    BASE = 0
    PAST = 1
    PARTICIPLE = 2
    ING = 3
    THIRD_PERSON = 4


# Where the dictionary's first spelling is not the one that a story wants, or it has none.
_OUR_VERBS = (
    "be,was,been,being,is",
    "bear,bore,borne/born,bearing,bears",
    "lie,lied/lay,lied/lain,lying,lies",
    "put,put,put,putting,puts",
    "relight,relit,relit,relighting,relights",
    "run,ran,run,running,runs",
    "sneak,sneaked/snuck,sneaked/snuck,sneaking,sneaks",
    "wake,woke,woken,waking,wakes",
)
_OUR_REGULAR_VERBS = table("""
    respawn reboot teleport hotwire lockpick pickpocket text email hex decrypt capsize unchain double-cross
    relock reseal reforge reignite reattach
""")


@dataclass
class Dictionary:
    plurals: dict[str, str] = field(default_factory=dict)  # singular to its spellings, joined by "/"
    singulars: dict[str, str] = field(default_factory=dict)
    adjectives: set[str] = field(default_factory=set)
    gradable: set[str] = field(default_factory=set)
    comparatives: set[str] = field(default_factory=set)
    superlatives: set[str] = field(default_factory=set)
    adverbs: set[str] = field(default_factory=set)
    verbs: dict[str, list[str]] = field(default_factory=dict)  # indexed by Form
    lemmas: tuple[dict[str, str], ...] = field(default_factory=lambda: tuple({} for _ in Form))

    def add(self, word: str, category: str, columns: list[str]) -> None:
        if category == "noun":
            self.plurals[word] = columns[0]
            self.singulars.update((plural, word) for plural in columns[0].split("/") if plural not in ("", word))
        elif category == "verb":
            past, participle, ing, third_person = columns
            if not participle or (past.partition("/")[0].endswith("ed") and not participle.endswith("n")):
                participle = f"{past}/{participle}"  # it lists only the irregular ones, such as "staid"
            self._add_verb([word, past, participle, ing, third_person])
        elif category == "adv":
            self.adverbs.add(word)
        elif category == "adj":
            self.adjectives.add(word)
            if columns[0]:
                self.gradable.add(word)
                self.comparatives.update(columns[0].split("/"))
                self.superlatives.update(columns[1].split("/"))

    def _add_verb(self, columns: list[str]) -> None:
        self.verbs[columns[0]] = columns
        for lemmas, spellings in zip(self.lemmas, columns, strict=True):
            for spelling in filter(None, spellings.split("/")):
                lemmas[spelling] = columns[0]


_loading = threading.Lock()


def dictionary() -> Dictionary:
    """The dictionary, loaded once however many threads ask."""
    with _loading:
        return _load()


@functools.cache
def _load() -> Dictionary:
    package = importlib.util.find_spec("lemminflect")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("No module named 'lemminflect'", name="lemminflect")
    loaded = Dictionary()
    with gzip.open(Path(package.origin).parent / "resources/infl_lu.csv.gz", "rt", encoding="utf-8") as rows:
        for row in rows:
            if row[0].islower():
                word, category, *columns = row.rstrip().split(",")
                loaded.add(word, category, columns)
    for row in _OUR_VERBS:
        word, *columns = row.split(",")
        loaded.add(word, "verb", columns)
    for word in _OUR_REGULAR_VERBS:
        loaded.add(word, "verb", [_regular(word, form) for form in Form if form is not Form.BASE])
    return loaded


def lemma(word: str, *forms: Form) -> str:
    """The verb of which `word` is one of these forms (any form, if none is given), or ""."""
    lemmas = dictionary().lemmas
    for form in forms or Form:
        if word in lemmas[form]:
            return lemmas[form][word]
    return ""


def inflect(verb: str, form: Form) -> str:
    columns = dictionary().verbs.get(verb)
    return columns[form].partition("/")[0] if columns and columns[form] else _regular(verb, form)


def plural_of(noun: str) -> str:
    return dictionary().plurals.get(noun, "").partition("/")[0] or _regular(noun, Form.THIRD_PERSON)


def _regular(word: str, form: Form) -> str:
    stem = re.sub(r"(?<=[^aeiou])y$", "i", word)
    match form:
        case Form.BASE:
            return word
        case Form.ING:
            return re.sub(r"(?<=[^e])e$", "", word) + "ing"
        case Form.THIRD_PERSON:
            return stem + ("es" if stem != word or word.endswith(("s", "x", "z", "ch", "sh")) else "s")
        case _:
            return stem.removesuffix("e") + "ed"
