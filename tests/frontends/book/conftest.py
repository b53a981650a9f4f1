import pytest

from tests.frontends.book.reading import assert_sound, read_page
from tests.support import read, write


@pytest.fixture
def export(folder, cli):
    """Writes `notes` (one text, or texts and bytes by name), exports the folder and returns the page."""

    def run(notes, *options, path=".", status=0):
        for name, content in ({"1.md": notes} if isinstance(notes, str) else notes).items():
            if isinstance(content, bytes):
                write(folder / name, "").write_bytes(content)
            else:
                write(folder / name, content)
        output = folder.parent / "book.html"
        found, _, errors = cli("export", path, "-o", output, *options)
        assert found == status, errors
        page = read_page(read(output))
        assert_sound(page)
        page.errors, page.path, page.main = errors, output, page.one("main")
        return page

    return run
