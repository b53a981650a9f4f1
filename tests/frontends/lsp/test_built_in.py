"""The server inside an editor, which trades unsaved entries through that editor."""

import json

import pytest

from journal_oracle.disk import storage
from journal_oracle.frontends.lsp.server import Server
from tests.frontends.lsp.editor import CAPABILITIES
from tests.support import SAM, LoadedDice, until, write


class Host:
    def __init__(self, note):
        self.sent, self.document = [], {"uri": note.as_uri(), "version": 1}
        self.server = Server(LoadedDice(1), lambda text: self.sent.append(json.loads(text)), is_built_in=True)
        self.tell("initialize", capabilities=CAPABILITIES)

    def tell(self, method, **params):
        self.server.receive(json.dumps({"method": method, "params": params}))

    def open(self, text):
        self.tell("textDocument/didOpen", textDocument=self.document | {"languageId": "markdown", "text": text})

    def unsaved(self):
        self.server.run_due()
        return [each["params"]["entries"] for each in self.sent if each.get("method") == "journalOracle/unsaved"][-1]


@pytest.fixture
def host(folder):
    write(folder / "Sam.md", SAM)
    return Host(write(folder / "j.md", ""))


def test_it_builds_on_the_unsaved_entries_of_others_and_tells_of_its_own_before_the_answer(host, folder):
    elsewhere = [
        {"uri": (folder / "k.md").as_uri(), "entries": ["Sam #1: Grit 6 → 5."]},
        {"uri": (folder.parent / "another campaign.md").as_uri(), "entries": ["Sam #2: Grit 5 → 1."]},
    ]
    host.tell("journalOracle/unsavedElsewhere", notes=elsewhere)
    host.open("!lose grit 2\n")
    host.tell("textDocument/onTypeFormatting", textDocument=host.document, position={"line": 1, "character": 0})
    assert host.sent[-1]["method"] == "workspace/applyEdit"
    assert host.unsaved() == ["Sam #2: Grit 5 → 3."]
    assert not (storage.state_folder() / "editors").exists()


def test_an_entry_is_saved_once_the_editor_says_that_files_have_changed(host, folder):
    text = "!lose grit 2 → **Grit 4/6** · Sam #1: Grit 6 → 4.\n"
    host.open(text)
    until(host.unsaved)
    write(folder / "j.md", text)
    host.tell("workspace/didChangeWatchedFiles")
    until(lambda: not host.unsaved())
