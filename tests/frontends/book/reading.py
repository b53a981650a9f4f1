"""Reading an exported page without a browser."""

import base64
from html.parser import HTMLParser

PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 9 9">{}</svg>'
_VOID = {"br", "hr", "img", "meta"}


class Element:
    def __init__(self, tag, attributes):
        self.tag, self.attributes, self.children = tag, attributes, []

    def __getitem__(self, name):
        return self.attributes[name]

    @property
    def classes(self):
        return self.attributes.get("class", "").split()

    @property
    def text(self):
        return " ".join("".join(self._strings()).split())

    def all(self, selector="*"):
        """`tag`, `.class`, `#id`, or several of them with spaces between."""
        first, _, rest = selector.partition(" ")
        found = [each for each in self._descendants() if each._fits(first)]
        return [inner for each in found for inner in each.all(rest)] if rest else found

    def texts(self, selector):
        return [each.text for each in self.all(selector)]

    def one(self, selector):
        (found,) = self.all(selector)
        return found

    def _fits(self, selector):
        return selector in ("*", self.tag, f"#{self.attributes.get('id')}", *(f".{name}" for name in self.classes))

    def _descendants(self):
        for child in self.children:
            if isinstance(child, Element):
                yield child
                yield from child._descendants()

    def _strings(self):
        for child in self.children:
            yield from child._strings() if isinstance(child, Element) else [child]


class _Builder(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element("", {})]

    def handle_starttag(self, tag, attrs):
        element = Element(tag, dict(attrs))
        self.open[-1].children.append(element)
        if tag not in _VOID:
            self.open.append(element)

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag, "the page's tags are balanced"

    def handle_data(self, data):
        self.open[-1].children.append(data)


def read_page(html):
    builder = _Builder()
    builder.feed(html)
    (page,) = builder.open
    page.html = html
    return page


def assert_sound(page):
    """What holds of every book: nothing to run or fetch, no id twice, and no link that leads nowhere."""
    ids = [each["id"] for each in page.all() if "id" in each.attributes]
    assert len(ids) == len(set(ids))
    assert len(page.all("style")) == 1
    for each in page.all():
        assert each.tag not in {"script", "iframe", "object", "embed", "link", "base", "form", "input", "video", "math"}
        assert not [name for name in each.attributes if name.startswith("on") or name in ("style", "srcset", "ping")]
        if (link := each.attributes.get("href")) is not None:
            assert link[1:] in ids if link[0] == "#" else link.lower().startswith(("http://", "https://", "mailto:"))
        assert each.attributes.get("src", "data:image/").startswith("data:image/")
    assert not page.all("body meta")
    assert not any("\ufdd0" in text for text in page.texts(".chapter"))
