from fractions import Fraction

from journal_oracle import answer_text
from tests.support import SAM


def entry(number, changes, name="Sam"):
    return f"!set x → **Set** · {name} #{number}: {changes}.\n\n"


CAMPAIGN = {
    "Sam.md": SAM,
    "1 Dawn.md": entry(2, "Grit 3 → 0, Will +0 → -1") + entry(1, "Grit 6 → 3"),
    "2 Dusk.md": entry(3, "Grit 0 → 5, Arrows none → 12") + entry(4, "Arrows 12 → 9") + "[[Sam]]",
}


def test_charts_follow_the_entries_in_number_order(export):
    page = export(CAMPAIGN)
    assert page.texts(".fields li") == ["Grit 5/6", "Strength +2", "Dexterity +1", "Will -1 (base +0)", "Arrows 9"]
    assert [(plot["aria-label"], plot.one(".line")["d"]) for plot in page.all(".plot")] == [
        ("Grit after each change: 6, 3, 0, 5, 5", "M0 -6H1V-3H2V0H3V-5H5"),
        ("Will after each change: 0, 0, -1, -1, -1", "M0 0H2V1H5"),
        ("Arrows after each change: 12, 9", "M3 -12H4V-9H5"),
    ]
    assert [(cell.text, cell["width"]) for cell in page.all(".axis td")] == [
        ("1 Dawn", "60.0%"),
        ("2 Dusk", "40.0%"),
    ] * 3
    assert page.one(".chapter a")["href"] == "#" + page.one(".sheet")["id"]


def test_one_chapter_gives_away_no_later_one(export):
    page = export(CAMPAIGN, path="1 Dawn.md")
    assert page.texts(".fields li")[0] == "Grit 0/6"
    assert "Arrows" not in page.html


def test_a_sheet_with_no_entry_in_the_book_stands_as_it_began(export):
    page = export(
        {"oracle.toml": "", "Act 1/Sam.md": SAM + "Dawn.", "Act 2/1.md": entry(1, "Grit 6 → 0")}, path="Act 1"
    )
    assert page.texts(".fields li")[0] == "Grit 6/6"


def test_what_is_closed_says_so_once(export):
    page = export(answer_text("!thread Find it\n\n!npc Odo, a cook\n\n!close Find it\n\n!close Odo\n").text)
    assert page.texts("#appendix li") == ["Odo: a cook Closed", "Find it Closed"]


def test_a_saved_answer_counts_as_what_it_was_rolled_as(export):
    page = export(
        "?? Wer ist da? → **Yes** (white 5, black 2)\n\n?? How deep is it? → **Follow a child** (Spark)\n\n"
        "?? How old is it? → **Yes** (Degree)\n"
    )
    assert page.texts(".headline") == ["Yes", "Follow a child", "Yes"]
    assert "It gave 1 answer:" in page.one(".tally").text


def test_foes_and_clocks(export):
    foe = "---\ntype: foe\nhazards: {Claw: strength}\nshow_in_book: hazards\n---\n"
    page = export({"Crab.md": foe, "1.md": entry(1, "Type none → clock, Segments none → 6, Filled none → 2", "Tide")})
    assert "Crab has Claw" in page.one("#appendix").text
    assert (page.texts(".clocks li"), page.one(".fill")["stroke-dasharray"]) == (["Tide 2/6"], "2 6")


def test_a_sheet_that_cannot_be_read_is_reported_and_not_shown(export):
    page = export({"Sam.md": "---\ngrit: lots\n---\nA ferryman.", "1.md": "Dawn."}, status=1)
    assert page.errors.startswith("Sam.md:2: ")
    assert not page.all(".sheet")
    assert "A ferryman." in page.main.text


def test_each_answer_is_weighed_at_the_odds_it_was_rolled_at(export):
    page = export(
        "?? A? → **Yes, and** (white 5, black 4)\n\n"
        "?? Edited since? → **Yes** (likely: white 5 1, black 2)\n\n"
        "!reroll → **Yes** (likely: white 6 1, black 2)\n\n"
        "?? Mine? -> Yes\n\n?? Pending?\n\n!move M → **Yes** (5 + 5 = 10)\n"
    )
    rows = {row.one("th").text: row.texts(".right") for row in page.all(".tally tbody tr")}
    # White is high and black low in 9 of 36 throws, or with two white dice in 3/4 of 1/2 of them.
    assert rows["Yes"] == ["2", "1.00", str(Fraction(9, 36) + 2 * Fraction(3, 8))]
    assert rows["Wrong question"] == ["0", "0.50", "1/2"]
    assert sum(Fraction(exact) for _, _, exact in rows.values()) == 3
