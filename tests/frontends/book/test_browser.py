import base64
import re

import pytest

from journal_oracle.frontends.bundled import bundled_folder
from tests.frontends.book.browser import Browser
from tests.frontends.book.markup import ACTIVE, RUN
from tests.frontends.book.reading import PNG, SVG
from tests.support import posix_only, program, write

pytestmark = posix_only

WORD = "Wide" * 40
WIDE = {
    "index.md": f"---\ntitle: {WORD}\n---\n",
    "1.md": f"# {WORD}\n\n{WORD}\n\n```\n{WORD}\n```\n\n{'|column' * 30}|\n{'|-' * 30}|\n\n"
    f"![[a.svg|3000]] ![{WORD}](b.png)\n\n"
    f"?? {WORD}? → **{WORD}** (white 1, black 2) · {WORD}\n\n!roll 40d6 → **40** ({'1 ' * 39}1)\n\n"
    f"!set x → **Set** · {WORD} #1: Type none → character, Grit none → 6.\n\n{'> ' * 8}{WORD}",
    "2.md": f"!set x → **Set** · {WORD} #2: Grit 6 → 1.\n\n" + "?? A? → **No** (likely: white 1 1, black 5)\n\n" * 101,
    f"{WORD}/{WORD}.md": "x",
    "a.svg": SVG.format(""),
}


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    browser = Browser(program("chromium"), tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture
def sample(export):
    return export({}, path=bundled_folder("sample_campaign"))


def style(browser, selector, name):
    return browser.evaluate(f"getComputedStyle(document.querySelector({selector!r})).{name}")


def brightness(colour):
    return sum(map(int, re.findall(r"\d+", colour)[:3])) / 3


def test_nothing_runs_or_is_asked_for_even_without_the_policy(browser, export):
    page = export({f"{number}.md": f"{markup}\n\nA {markup}" for number, markup in enumerate(ACTIVE)})
    assert browser.open(page.path, policy=False) == []
    assert browser.evaluate("document.title") == "Campaign"
    assert browser.evaluate("document.querySelectorAll('main > .chapter').length") == len(ACTIVE)
    assert set(browser.evaluate("[...document.links].map(link => link.protocol + link.pathname)")) == {
        f"file:{page.path.as_posix()}"
    }


def test_the_policy_stops_what_got_past_the_sanitiser(browser, export):
    """Its first half also shows that these tests would notice."""
    page = export({"1.md": "x", "../asked.png": PNG})
    write(page.path, page.html.replace("<main>", f'<main><img src="asked.png"><script>{RUN}</script>'))
    state = "[document.title, document.images[0].naturalWidth]"
    assert [url.rpartition("/")[2] for url in browser.open(page.path, policy=False)] == ["asked.png"]
    assert browser.evaluate(state) == ["ran", 1]
    browser.open(page.path)
    assert browser.evaluate(state) == ["Campaign", 0]


def test_the_sample_is_whole_in_itself_and_fits_a_phone(browser, sample):
    assert sample.errors == ""
    assert browser.open(sample.path, width=320) == []
    assert browser.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * len(
        sample.all("img")
    )
    assert browser.evaluate("document.documentElement.scrollWidth") <= 320


def test_nothing_wide_makes_the_page_scroll_sideways(browser, export):
    browser.open(export(WIDE).path, width=320)
    assert browser.evaluate("document.documentElement.scrollWidth") <= 320


@pytest.mark.parametrize(
    ("scheme", "media", "is_dark"), [("light", "screen", False), ("dark", "screen", True), ("dark", "print", False)]
)
def test_the_page_follows_the_theme_and_dice_keep_their_colours(browser, sample, scheme, media, is_dark):
    browser.open(sample.path, scheme=scheme, media=media)
    paper, ink = (brightness(style(browser, "body", name)) for name in ("backgroundColor", "color"))
    assert (ink - paper if is_dark else paper - ink) > 150
    assert brightness(style(browser, ".white .die", "backgroundColor")) > 240
    assert brightness(style(browser, ".black .die", "backgroundColor")) < 40
    assert float(style(browser, ".dropped", "opacity")) < 0.6


def test_on_paper_each_chapter_starts_a_page(browser, export):
    browser.open(export({"1.md": "One.", "2.md": "Two.", "3.md": "Three."}).path, media="print")
    pdf = base64.b64decode(browser.call("Page.printToPDF")["data"])
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 5  # With the title page and the contents.
