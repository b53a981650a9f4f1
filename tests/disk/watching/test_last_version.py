"""What the watcher can tell from a note's last version, and a batch cannot."""

import textwrap

import pytest

from tests.disk.watching.support import Table
from tests.support import write

TWO_HAZARDS = "!hazard brash: I try another !hazard brash"


def wrapped(text, width):
    return textwrap.fill(text, width, break_on_hyphens=False) + "\n"


@pytest.mark.parametrize("seconds", [1, 600])
@pytest.mark.parametrize("typed", [TWO_HAZARDS, "!roll d6: for luck, as I always do with !roll d6"])
def test_a_line_that_is_wrapped_again_and_again_keeps_its_one_answer(table, typed, seconds):
    answered = table.save(f"{typed}\n")
    table.wait(seconds)
    broken = answered.replace(" !", "\n!")
    for text in (broken, f"{broken}\nOn.\n", broken.replace(": ", ":\n"), wrapped(answered, 30), broken, answered):
        assert (table.save(text), table.said, table.news.answers) == (text, "", [])
        table.wait(seconds)


def test_a_new_line_just_above_an_answer_that_fits_it_is_played(table):
    answered = table.save("!hazard brash\n")
    for typed in ("!hazard brash: I tr", "!hazard brash: I try"):
        table.save(f"{typed}\n{answered}")
        table.wait(1)
    table.wait(3)
    assert table.text().count("→ **") == 2 and table.text().endswith(answered)


def test_with_no_last_version_a_notice_asks(folder, table):
    answered = table.save(f"{TWO_HAZARDS}\n")
    write(folder / "j.md", answered.replace(" !", "\n!"))
    later = Table(folder)
    later.wait(1)
    assert "may be this line" in later.text()
    assert later.save(later.text() + "\nOn.\n").count("→ **") == 1


@pytest.mark.parametrize("forgotten", ["!succumb\n", "!succumb"])
def test_a_forgotten_line_is_not_set_off_by_a_later_note(folder, forgotten):
    write(folder / "1.md", forgotten)
    table = Table(folder)
    table.wait(10)
    table.save("!lose will 2\n", "2.md")
    table.save(f"A typo, mended.\n\n{table.text('1.md')}", "1.md")
    table.wait(10)
    assert "→ **" not in table.text("1.md")


def test_a_line_that_is_typed_now_plays_whatever_its_note_is_called(table):
    table.save("!lose will 2\n", "2.md")
    for typed in ("!succ", "!succumb", "!succumb\n"):
        table.save(typed, "1.md")
    assert "!succumb → **" in table.text("1.md")
