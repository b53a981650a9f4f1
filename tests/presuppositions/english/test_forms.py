import lemminflect
import pytest

from journal_oracle.presuppositions.english.forms import Form, dictionary, inflect, lemma
from journal_oracle.presuppositions.english.word_classes import is_mass, singular

TAGS = {Form.PAST: "VBD", Form.ING: "VBG", Form.THIRD_PERSON: "VBZ"}


def test_we_read_the_data_file_as_lemminflect_does():
    verbs = sorted(dictionary().verbs)[::7]
    agreeing = [
        inflect(verb, form) in lemminflect.getAllInflections(verb, "VERB").get(tag, ())
        for verb in verbs
        for form, tag in TAGS.items()
    ]
    assert len(verbs) > 900
    assert sum(agreeing) > 0.99 * len(agreeing)  # it overrides a few rows, and we add a few verbs


@pytest.mark.parametrize(
    ("verb", "form", "expected"),
    [
        ("flee", Form.PAST, "fled"),
        ("lie", Form.PAST, "lied"),
        ("wake", Form.PARTICIPLE, "woken"),
        ("open", Form.PARTICIPLE, "opened"),
        ("zorblify", Form.THIRD_PERSON, "zorblifies"),
        ("zorble", Form.ING, "zorbling"),
        ("zorble", Form.PAST, "zorbled"),
    ],
)
def test_inflection(verb, form, expected):
    assert inflect(verb, form) == expected


def test_a_word_can_be_a_form_of_two_verbs():
    assert (lemma("found", Form.BASE), lemma("found", Form.PAST)) == ("found", "find")


def test_number():
    words = ["thieves", "swordsmen", "netrunners", "portcullis", "boss", "news", ""]
    assert list(map(singular, words)) == ["thief", "swordsman", "netrunner", "portcullis", "boss", "news", ""]
    assert [is_mass(noun) for noun in ("water", "armor", "sheep", "gun")] == [True, True, False, False]
