"""Word forms, from lemminflect's dictionary.

We read its data file ourselves. Importing the package would bring in numpy, and spaCy where that is
installed, for a neural model that we do not use. A test compares what we read with its public API.
"""

import functools
import gzip
import importlib.util
import re
import threading
from collections.abc import Iterable
from enum import IntEnum
from pathlib import Path
from typing import Any

from journal_oracle.presuppositions.english import remembered, table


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
    "unclog,unclogged,unclogged,unclogging,unclogs",
    "unjam,unjammed,unjammed,unjamming,unjams",
    "wake,woke,woken,waking,wakes",
)
_OUR_REGULAR_VERBS = table("""
    respawn reboot teleport hotwire lockpick pickpocket text email hex decrypt capsize unchain double-cross relock
    reseal reforge reignite reattach unbolt unhitch unsaddle unshackle backfire overheat short-circuit depressurize
    depressurise sweet-talk
""")


class Dictionary:
    """The words by their classes. Where a form has several spellings, they are joined by "/"."""

    def __init__(self, rows: str) -> None:
        def listed(category: str, columns: int) -> list[Any]:
            return re.findall(rf"\n([a-z][^,\n]*),{category}" + r",([^,\n]*)" * columns, rows)

        self.plurals: dict[str, str] = dict(listed("noun", 1))
        self.singulars = {plural: noun for plural, noun in _each_spelling(self.plurals.items()) if plural != noun}
        adjectives = listed("adj", 2)
        self.adjectives = {word for word, _, _ in adjectives}
        self.gradable = {word for word, more, _ in adjectives if more}
        self.comparatives = {spelling for _, more, _ in adjectives if more for spelling in more.split("/")}
        self.superlatives = {spelling for _, more, most in adjectives if more for spelling in most.split("/")}
        self.adverbs: set[str] = set(listed("adv", 0))
        ours = [tuple(row.split(",")) for row in _OUR_VERBS]
        regular = [tuple(_regular(word, form) for form in Form) for word in _OUR_REGULAR_VERBS]
        verbs = [_with_participle(*row) for row in listed("verb", 4) + ours + regular]
        self.verbs = {forms[Form.BASE]: forms for forms in verbs}
        self.lemmas = [dict(_each_spelling((forms[0], forms[form]) for forms in verbs)) for form in Form]


def _each_spelling(forms: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """Turn ("lie", "lied/lay") into ("lied", "lie") and ("lay", "lie")."""
    return [(spelling, word) for word, spellings in forms for spelling in spellings.split("/") if spelling]


def _with_participle(base: str, past: str, participle: str, ing: str, third_person: str) -> tuple[str, ...]:
    """The dictionary lists only the irregular participles, such as "staid"."""
    if not participle or (past.partition("/")[0].endswith("ed") and not participle.endswith("n")):
        participle = f"{past}/{participle}"
    return base, past, participle, ing, third_person


_loading = threading.Lock()


@functools.cache
def dictionary() -> Dictionary:
    """The dictionary, loaded once however many threads ask. Only those that ask early meet the lock."""
    with _loading:
        return _load()


@functools.cache
def _load() -> Dictionary:
    package = importlib.util.find_spec("lemminflect")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("No module named 'lemminflect'", name="lemminflect")
    packed = (Path(package.origin).parent / "resources/infl_lu.csv.gz").read_bytes()
    return Dictionary("\n" + gzip.decompress(packed).decode("utf-8"))


@remembered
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
