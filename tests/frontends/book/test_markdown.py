import pytest

from tests.frontends.book.reading import PNG


def test_callouts_tasks_tables_and_marks(export):
    page = export(
        "> [!warning]- Mind the *step*\n> It is wet.\n\n> [!tip]\n> Duck.\n\n- [x] Eat\n- [ ] Sleep\n\n"
        "| a | b |\n|:-:|--:|\n| ~~old~~ | ==new *one*== |\n\n`<b>` at https://example.invalid/a."
    )
    assert page.texts(".callout-title") == ["Mind the step", "Tip"]
    assert page.texts(".warning p")[1] == "It is wet."
    assert [(task.text, task.one(".box")["aria-label"]) for task in page.all(".task")] == [
        ("Eat", "ticked"),
        ("Sleep", "not ticked"),
    ]
    assert [cell.classes for cell in page.all("td")] == [["center"], ["right"]]
    assert (page.texts("s"), page.texts("mark"), page.texts("code")) == (["old"], ["new one"], ["<b>"])
    assert page.main.one("a")["href"] == "https://example.invalid/a"


def test_each_chapter_has_its_own_footnotes(export):
    page = export({"1.md": "A[^n] B[^n] C^[Inline.]\n\n[^n]: First.", "2.md": "D[^n]\n\n[^n]: Second."})
    notes = {item.all("span")[0]["id"]: item.text for item in page.all(".footnotes li")}
    assert [notes[link["href"][1:]] for link in page.all(".note a")] == ["First.↑", "First.↑", "Inline.↑", "Second.↑"]


def test_a_break_that_was_meant_stays_and_hard_wrapping_goes(export):
    long = "The tide went out on Tuesday, as it should, and it did not come back on"
    page = export(f"{long}\nWednesday.\n\n**Name:** Mudd\n**Size:** small\n\nRoses are red,\nViolets are not.")
    assert [len(paragraph.all("br")) for paragraph in page.main.all("p")] == [0, 1, 1]
    assert len(export(f"{long} time.\nNobody minded.\nand so to bed").main.all("br")) == 2


MILL = "---\naliases: [Old Place]\n---\n# Mill\n\nStone. ^stone\n\n## The Wheel!\n\nIt turns.\n\n## Pond\n\nIt is deep."


@pytest.mark.parametrize(
    ("link", "words", "leads_to"),
    [
        ("[[mill]]", "mill", "#mill"),
        ("[[lore/Mill.md|the mill]]", "the mill", "#mill"),
        ("[[Old Place]]", "Old Place", "#mill"),
        ("[[Mill#The Wheel]]", "Mill › The Wheel", "#the-wheel"),
        ("[[Mill#Cellar]]", "Mill › Cellar", "#mill"),
        ("[[Mill#^stone]]", "Mill", "#block"),
        ("[[#Later]]\n\n## Later", "Later", "#later"),
        ("| a |\n|-|\n| [[Mill\\|m]] |", "m", "#mill"),
        ("[m](../lore/Mill.md#the-wheel)", "m", "#the-wheel"),
        ("[m](/lore/mill)", "m", "#mill"),
        ("[m](/lore/)", "m", "#mill"),
        ('<a href="/lore/mill.html">m</a>', "m", "#mill"),
        ("[[Why? 100%]]", "Why? 100%", "#why"),
    ],
)
def test_links_lead_within_the_book(export, link, words, leads_to):
    others = {"lore/Mill.md": MILL, "lore/index.md": "\n", "Why.md": "---\naliases: ['Why? 100%']\n---\nx"}
    found = export({"chapters/1.md": link, **others}).one(".chapter a")
    assert (found.text, found["href"]) == (words, leads_to)


def test_a_link_to_nothing_keeps_its_words(export):
    page = export("[[Nowhere|here]] and [there](gone.md)")
    assert (page.texts(".chapter p"), page.main.all("a")) == (["here and there"], [])


def test_embeds_show_a_note_a_section_or_a_block(export):
    table = "| a |\n|-|\n| b |\n^grid\n\n- one\n- two\n\n^list"
    embeds = "![[Mill#The Wheel]]\n![[Mill#^stone]]\n\n![[T#^grid]] ![[T#^list]]\n\n![[Mill]]"
    page = export({"1.md": embeds, "Mill.md": MILL, "T.md": table})
    assert page.texts(".embed") == [
        "The Wheel! It turns. Mill",
        "Stone. Mill",
        "a b T",
        "one two T",
        "Stone. The Wheel! It turns. Pond It is deep. Mill",
    ]
    assert "^" not in page.main.text


def test_embeds_that_loop_or_multiply_end_as_links(export, monkeypatch):
    assert export({"1.md": "A ![[2]]", "2.md": "B ![[1]]"}).texts(".embed") == ["B 1 2", "A 2 1"]
    monkeypatch.setattr("journal_oracle.frontends.book.rendering.ALL_EMBEDS", 50_000)
    page = export({f"{n}.md": f"![[{n + 1}]]\n\n" * 30 for n in range(1, 9)})
    assert len(page.all(".embed")) < 20
    assert "Embeds nest or repeat too much" in page.errors


def test_images_are_found_as_each_app_writes_them(export):
    forms = '![Map|120](../art/old%20map.png) ![](/art/old%20map.png) ![[Old Map.png|90]] <img src="art/old map.png">'
    images = export({"chapters/1.md": forms, "art/old map.png": PNG}).all("img")
    assert [(image["alt"], image.attributes.get("width")) for image in images] == [
        ("Map", "120"),
        ("old map", None),
        ("Old Map", "90"),
        ("old map", None),
    ]


def test_a_missing_image_is_named_and_a_remote_one_is_a_link(export):
    page = export("One\n\n![](/images/forge.jpg) ![A map](https://example.invalid/m.png)")
    assert [(each.tag, each.text) for each in page.all(".absent")] == [
        ("span", "Image: forge.jpg"),
        ("a", "Image: A map"),
    ]
    assert page.errors.startswith("1.md:3: forge.jpg is not in the campaign")


def test_unknown_html_loses_no_words(export):
    page = export(
        '<game-move>\n\n**Face danger**\n\n</game-move>\n\n<sigh> A <title> and <font color="red">more</font>.'
    )
    assert page.texts(".aside") == ["Face danger"]
    assert page.texts(".chapter p")[1] == "<sigh> A <title> and more."


def test_a_tag_that_never_ends_takes_nothing_with_it(export):
    assert export('<div title="oops>\n\nStill here.').texts(".chapter p") == ["Still here."]


def test_a_note_that_opens_with_rules_loses_nothing(export):
    page = export("\ufeff---\r\ntitle: T\r\n---\r\n---\r\nPlace: Mill %%secret%%\r\n\r\n---\r\nEnd.\r\n")
    assert page.texts(".chapter p") == ["Place: Mill", "End."]
