import json
import os
import subprocess
import sys
import time

import pytest

from journal_oracle.disk import storage
from journal_oracle.disk.editor_claims import EditorClaims, count_unsaved_entries, is_open_in_server
from tests.support import SAM, open_campaign, symlink, write

CLAIM = """
from pathlib import Path
from journal_oracle.disk.editor_claims import EditorClaims
presence = EditorClaims()
presence.claim(Path("a.md").absolute())
print(flush=True)
input()
"""


def test_a_note_is_open_while_any_server_claims_it(folder):
    one, other, note = EditorClaims(), EditorClaims(), folder / "a.md"
    one.claim(note)
    other.claim(note)
    one.release(note)
    assert is_open_in_server(note)
    assert is_open_in_server(folder / ".." / folder.name / "a.md")
    assert not is_open_in_server(folder / "b.md")
    other.close()
    assert not is_open_in_server(note)
    one.close()


def test_a_claim_dies_with_its_process_and_leaves_nothing_behind(folder):
    with subprocess.Popen([sys.executable, "-c", CLAIM], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        server.stdout.readline()
        assert is_open_in_server(folder / "a.md")
        server.kill()
    assert not is_open_in_server(folder / "a.md")
    assert list((storage.state_folder() / "editors").iterdir()) == []


def test_unsaved_entries_count_in_their_own_campaign_while_they_are_claimed(folder):
    write(folder / "Sam.md", SAM)
    campaign, presence = open_campaign(folder), EditorClaims()

    def grit(**options):
        count_unsaved_entries(campaign, **options)
        return campaign.ledger.account("Sam").sheet["grit"]

    presence.claim(folder / "a.md", ["Sam #1: Grit 6 → 4."])
    presence.claim(folder.parent / "elsewhere.md", ["Sam #2: Grit 4 → 1."])
    assert (grit(), grit(apart_from=presence), grit()) == (4, 6, 4)
    presence.close()
    assert grit() == 6


def claim_as_an_editor(notes, age=0):
    """Writes a claim with no lock, as the extension and the plugin do."""
    file = write(storage.state_folder() / "editors" / "window.json", json.dumps(notes))
    os.utime(file, (time.time() - age, time.time() - age))
    return file


@pytest.mark.parametrize(("age", "stands"), [(0, True), (60, False), (-3600, False)])
def test_a_claim_with_no_lock_stands_while_it_is_renewed(folder, age, stands):
    write(folder / "Sam.md", SAM)
    campaign = open_campaign(folder)
    file = claim_as_an_editor({str(folder / "a.md"): ["Sam #1: Grit 6 → 4."]}, age)
    count_unsaved_entries(campaign)
    assert campaign.ledger.account("Sam").sheet["grit"] == (4 if stands else 6)
    assert is_open_in_server(folder / "a.md") == file.exists() == stands


def test_an_editor_may_know_the_campaign_by_a_link(folder, tmp_path_factory):
    write(folder / "Sam.md", SAM)
    campaign, link = open_campaign(folder), tmp_path_factory.mktemp("links") / "vault"
    symlink(link, folder)
    claim_as_an_editor({str(link / "a.md"): ["Sam #1: Grit 6 → 4."]})
    count_unsaved_entries(campaign)
    assert is_open_in_server(write(folder / "a.md", "")) and campaign.ledger.account("Sam").sheet["grit"] == 4


def test_a_suspended_server_keeps_its_claim_and_renews_it_when_it_goes_on(folder):
    server = EditorClaims()
    server.claim(folder / "a.md")
    os.utime(server.file, (1000, 1000))
    assert is_open_in_server(folder / "a.md")
    server.renew()
    assert server.file.stat().st_mtime > 1000
    server.close()


def test_a_claim_that_was_left_empty_hides_no_other(folder):
    write(storage.state_folder() / "editors" / "crashed.json", "")
    claim_as_an_editor({str(folder / "a.md"): []})
    assert is_open_in_server(folder / "a.md")
