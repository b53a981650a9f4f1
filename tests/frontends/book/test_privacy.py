import base64

import pytest

from tests.frontends.book.reading import PNG, SVG
from tests.support import symlink, write

COMMENTED = [
    "A %% SECRET %% B",
    "A %% SECRET\n\n# SECRET\n\n?? SECRET?\n\n%%\nB",
    "A B\n\n%%\nSECRET, never closed",
    "A B\n\n<!-- SECRET, never closed\n\nSECRET",
    "A <!-- SECRET --> B",
    "A <!-- SECRET\n\nSECRET --> B",
    "<div>\nA %% SECRET %% B\n</div>",
    "<div>` %% SECRET %% ` A B</div>",
    "[[Nowhere|A %% SECRET %% B]]",
    '[A B](https://example.invalid "%% SECRET %%")',
    "![A %% SECRET %% B](none.png)",
    "A B https://example.invalid/%%SECRET%%",
    '[A B][r]\n\n[r]: https://example.invalid "%% SECRET %%"',
    "# T %% SECRET %%\n\n## A <!-- SECRET --> B",
    "---\ntitle: 'A %% SECRET %% B'\nauthor: X <!-- SECRET -->\nplot: SECRET\n---\nx",
    "---\nname: A %% SECRET %% B\ngrit: 6\nmood: calm <!-- SECRET -->\n---\nx",
    "?? Is A %% SECRET %% B? → **Yes** (white 5, black 1)",
    "A[^1] A B\n\n[^1]: %% SECRET %% x",
    "%%\n```\n%%\n\nA %% SECRET %% B",
    "A ` tick\n\n%% SECRET %% ` A B",
    "| A B | ` |\n|-|-|\n| %% SECRET %% | ` |",
    "| h | h |\n|-|-|\n| A B ` | %% SECRET %% ` |",
    "A B <span hidden>SECRET <span>SECRET</span> SECRET</span>",
    '<div style="color: red; display: none">\n\n# SECRET\n\nSECRET\n\n</div>\n\nA B',
    "---\ntype: place\nA line of prose breaks this frontmatter.\n\nplot: SECRET\n---\nA B",
    "---\r\nplot: SECRET\r\nNo key\r\n\r\nmore: SECRET\r\n---\r\nA B",
    "---\nplot: SECRET\n\nA B",
    "---\ntitle: T\nA line of prose breaks this frontmatter.\nplot: %% SECRET %%\n---\nA B",
]


@pytest.mark.parametrize("options", [(), ("--no-mechanics",)], ids=["whole", "story"])
@pytest.mark.parametrize("note", COMMENTED)
def test_a_comment_is_nowhere_in_the_page(export, note, options):
    page = export({"1.md": note, "2.md": "![[1]]"}, *options)
    assert "secret" not in page.html.lower()
    assert "A B" in page.one("body").text or options


def test_a_comment_leaves_no_gap_and_code_is_not_a_comment(export):
    page = export("| a |\n|-|\n%% x %%\n| b |\n\n- %% x %%\n- c\n\n`%% d %%` 5\\%% off\n\n```\n<!-- e -->\n```")
    assert (page.texts("td"), page.main.texts("li")) == (["b"], ["c"])
    assert page.texts("code") == ["%% d %%", "<!-- e -->"]
    assert "5%% off" in page.main.text


def test_the_word_hidden_hides_nothing(export):
    page = export('<a hidden door> A <abbr title="a hidden door">B</abbr> <he stays hidden> C')
    assert page.main.text == "1 A B <he stays hidden> C"


def test_a_tag_with_many_attributes_is_read(export):
    assert export("A <b " + 'title="x" ' * 60 + ">B</b>").main.text == "1 A B"


def test_notes_outside_the_book_cannot_be_linked_or_embedded(export):
    page = export(
        {
            "oracle.toml": 'ignore = ["c.md"]',
            "1.md": "![[a]] ![[b]] ![[c]] ![[.hidden/d]] ![[../e]] [[a]]",
            "a.md": "---\noracle: false\ntitle: SECRET\ngrit: 6\n---\nSECRET",
            **dict.fromkeys(["templates/b.md", "c.md", ".hidden/d.md", "../e.md"], "SECRET"),
        }
    )
    assert "SECRET" not in page.html
    assert not page.main.all("a")


def test_a_linked_note_from_outside_is_left_out_with_its_sheet(export, folder):
    symlink(folder / "2.md", write(folder.parent / "outside.md", "---\nname: SECRET\ngrit: 6\n---\nSECRET"))
    page = export("![[2]]", status=1)
    assert "SECRET" not in page.html
    assert page.errors.startswith("2.md: This is a link")


def test_no_image_comes_from_outside_the_campaign(export, folder):
    outside = folder.parent / "out.png"
    symlink(folder / "link.png", outside)
    symlink(folder / "up", folder.parent)
    addresses = ["../out.png", "%2e%2e/out.png", "..\\out.png", "/../out.png", outside.as_posix(), outside.as_uri()]
    addresses += ["out.png", "link.png", "up/out.png", ".hidden/h.png", "h.png"]
    note = "\n\n".join(f'![](<{address}>) ![[{address}]] <img src="{address}">' for address in addresses)
    page = export({"1.md": note, "../out.png": PNG, ".hidden/h.png": PNG})
    assert (page.all("img"), len(page.all(".absent"))) == ([], 3 * len(addresses))


def test_a_lone_note_takes_only_images_that_it_names_by_path(export):
    page = export({"1.md": "![](art/a.png) ![[b.png]]", "art/a.png": PNG, "photos/b.png": PNG}, path="1.md")
    assert [image["alt"] for image in page.all("img")] == ["a"]


def test_only_real_images_within_the_limits_go_in(export, monkeypatch):
    monkeypatch.setattr("journal_oracle.frontends.book.pictures.LARGEST_PICTURE", 100)
    monkeypatch.setattr("journal_oracle.frontends.book.pictures.ALL_PICTURES", 200)
    files = {"fake.png": "SECRET", "keys.txt": "SECRET", "big.png": PNG + bytes(100), "ok.png": PNG}
    page = export({"1.md": " ".join(f"![[{name}]]" for name in [*files, "ok.png", "ok.png"]), **files})
    assert [base64.b64decode(image["src"].partition(",")[2]) for image in page.all("img")] == [PNG, PNG]
    reasons = ["fake.png is not a PNG", "keys.txt is not a PNG", "MiB an image", "MiB of images a book"]
    assert all(reason in page.errors for reason in reasons)


@pytest.mark.parametrize(
    ("drawing", "is_shown"),
    [
        (SVG.format('<style>a{fill:url("#g")}</style><use xlink:href="#a"/><text>on</text>'), True),
        (SVG.format("<script>x()</script>"), False),
        (SVG.format('<g onload="x()"/>'), False),
        (SVG.format('<a xlink:href="javascript:x()"/>'), False),
        (SVG.format('<image href="../out.png"/>'), False),
        (SVG.format('<style>@import "more.css";</style>'), False),
        (SVG.format('<g fill="url(more.svg#g)"/>'), False),
        (SVG.format("<foreignObject/>"), False),
        ('<!DOCTYPE svg [<!ENTITY a "b">]>' + SVG.format("&a;"), False),
        ("<html/>", False),
        ("not XML", False),
    ],
)
def test_an_svg_goes_in_only_if_it_is_just_a_drawing(export, drawing, is_shown):
    assert bool(export({"1.md": "![[map.svg]]", "map.svg": drawing}).all("img")) == is_shown
