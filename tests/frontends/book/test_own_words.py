"""In a wrong question's list, the author's words stay and read as true. Ours never do."""

import pytest

from journal_oracle import answer_text

ASKED = answer_text("?? Is the ferry still running? (rolled 4 / 4)\n").text.partition("\n")[0]
OURS, LAST = "The ferry was running earlier.", "Something else."
SOLD, ODO = "He sold it.", "Odo is my brother."


def journal(lines, quote=""):
    return "".join(f"{quote}{line}\n" for line in f"We go. {ASKED}\n\n{lines}".split("\n")) + "\nOn.\n"


@pytest.mark.parametrize("quote", ["", "> "])
@pytest.mark.parametrize(
    ("lines", "true", "untrue"),
    [
        (f"- [ ] {OURS}\n- [x] {SOLD}\n- [x] {ODO}", [SOLD, ODO], []),
        (f"- [ ] {OURS}\n- [x] {SOLD}\n- [ ] {LAST}", [SOLD], []),
        (f"- [x] {SOLD}\n- [x] {OURS}\n- [ ] {LAST}", [SOLD], [OURS]),
        (f"- [x] {SOLD}\n- [ ] {LAST}", [SOLD], []),
        (f"- [x] {OURS} {SOLD} {ODO}\n- [ ] {LAST}", [f"{SOLD} {ODO}"], [OURS]),
        (f"- [x] {OURS[:-1]}, but he sold it.\n- [ ] {LAST}", ["but he sold it."], [OURS]),
        (f"- [x] {OURS[:-1]} — {SOLD}\n- [ ] {LAST}", [SOLD], [OURS]),
        (f"- [x] The ferry really is a ferry. {SOLD}", [SOLD], ["The ferry really is a ferry."]),
        (f"- [x] What were you taking for granted about the ferry? {SOLD}\n- [ ] {LAST}", [SOLD], []),
        (f"- [x] {OURS}\n  {SOLD}\n- [ ] {LAST}", [SOLD], [OURS]),
        (f"- [x] {OURS}\n  - {SOLD}\n- [ ] {LAST}", [SOLD], [OURS]),
        (f"- [x] {OURS}\n\t* He sold\n\t  it.\n\t* {ODO}\n- [ ] {LAST}", [SOLD, ODO], [OURS]),
        (f"- [x] {OURS}\n  1. {SOLD}\n- [ ] {LAST}", [SOLD], [OURS]),
        (f"- [x] {ODO}\n- [x] {OURS}\n\n  {SOLD}\n\n- [ ] {LAST}", [ODO, SOLD], [OURS]),
        (f"- [ ] {OURS}\n- [x] {LAST}\n  - {ODO}", [ODO], []),
        (f"- [x] The bus was late.\n- [ ] The bus stops here.\n- [ ] {LAST}", [], ["The bus was late."]),
    ],
)
def test_the_book_and_the_recap_tell_the_authors_words_from_ours(export, cli, lines, true, untrue, quote):
    page = export(journal(lines, quote))
    struck = [f"{words.removesuffix('.')}." for words in page.texts(".play s")]
    assert (page.texts(".truth strong"), struck, page.all(".chapter li")) == (true, untrue, [])
    assert export({}, "--no-mechanics").main.text == " ".join(["1 We go.", *true, "On."])
    recap = cli("recap")[1].partition("Found to be")[2]
    assert [line.strip(" -*").split(" Asked")[0] for line in recap.splitlines() if " Asked" in line] == true + untrue
    assert ("untrue" in recap) == bool(untrue)


def test_words_under_a_line_with_no_tick_stay_but_are_not_called_true(export):
    page = export(journal(f"- [ ] {OURS}\n  - {SOLD}\n- [ ] {LAST}"))
    assert (page.texts(".task"), page.all(".truth")) == ([f"{OURS} {SOLD}"], [])
    assert export({}, "--no-mechanics").texts(".chapter p") == ["We go.", SOLD, "On."]


def test_a_directive_in_the_list_is_shown_once_and_in_words(export):
    page = export(journal(f"- [x] {OURS}\n  - {SOLD} !roll d6 → **4**\n  - !roll d8 → **7**\n- [ ] {LAST}"))
    assert (page.texts(".truth strong"), page.texts(".words")) == ([SOLD], ["d6", "d8"])
    assert export({}, "--no-mechanics").texts(".chapter p") == ["We go.", SOLD, "On."]


def test_a_full_stop_inside_a_name_does_not_end_our_line(export):
    text = answer_text("?? Does Sam grab the gun from Dr. Pell? (rolled 4 / 4)\n").text
    assert export(text.replace("[ ]", "[x]")).all(".truth") == []
