"""A campaign that was played in format 1 opens whole. Its files are frozen: if this fails, mend the code."""

import json
import shutil
from pathlib import Path

import pytest

from journal_oracle import answer_file
from journal_oracle.disk.folder import read_settings
from journal_oracle.disk.recap_note import keep_recap
from journal_oracle.session.recap.sections import recap_sections
from tests.support import open_campaign, read, write

FIXTURE = Path(__file__).parent / "fixtures" / "format-1"
NOTICED = ("10 Dawn.md", 29)


@pytest.fixture(autouse=True)
def campaign(folder):
    return shutil.copytree(FIXTURE / "campaign", folder, dirs_exist_ok=True)


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_nothing_is_pending_but_the_notice(campaign):
    report = answer_file(campaign)
    assert (report.results, report.warnings) == ([], [])
    assert [(problem.path.name, problem.line) for problem in report.problems] == [NOTICED]
    assert contents(campaign) == contents(FIXTURE / "campaign")


def test_check_finds_only_the_notice(cli):
    status, output, _ = cli("check")
    assert (status, [line.partition(": ")[0] for line in output.splitlines()]) == (1, ["{}:{}".format(*NOTICED)])


def test_the_sheets_are_as_they_were(cli):
    status, output, errors = cli("sheet", "--json")
    sheets, frozen = json.loads(output), json.loads(read(FIXTURE / "sheets.json"))
    assert (status, errors, sheets.keys()) == (0, "", frozen.keys())
    # A later release may add keys.
    assert {name: {key: sheets[name].get(key) for key in frozen[name]} for name in frozen} == frozen


def test_every_setting_is_read(campaign):
    settings = read_settings(campaign)
    house = settings.house
    assert (house.spill, house.double_hit, house.advancement) == (False, "points", "levels")
    assert settings.ignore == ("drafts", "*.old.md")
    assert (settings.keep_mtime, settings.quiet_ms, settings.recap) == (False, 20, "Recap.md")


def test_the_prompt_lists_are_read_and_the_recap_is_still_ours(campaign):
    opened = open_campaign(campaign)
    sections = dict(recap_sections(opened))
    assert [item.stressed for item in sections["Found to be untrue"]] == ["The stranger really is a stranger."]
    assert [item.before for item in sections["Wrong questions still open"]] == [
        "Is the cellar still dry?",  # In a callout.
        "Does the bell ring again?",  # On its answer's line.
        "Has the eel stopped thrashing?",  # With CRLF.
    ]
    write(campaign / "11 Noon.md", "?? Is it over? -> Not yet.\n")
    assert keep_recap(open_campaign(campaign)) is None
    assert "Is it over?" in read(campaign / "Recap.md")


def test_the_notice_gives_way_to_an_answer(campaign):
    note = campaign / NOTICED[0]
    write(note, read(note).replace("!hazard rekless", "!hazard reckless dex rolled 6 6"))
    assert [result.headline for result in answer_file(campaign).results] == ["Success"]
    assert "⚠" not in read(note)


@pytest.mark.parametrize(
    ("directive", "says"),
    [
        ("!hazard brash dex vs Eel/Bite disable @Brannoch rolled 6 6", 'Eel #3: Disabled + "Bite".'),
        ("!hazard brash dex vs Wrecker disable @Brannoch rolled 6 6", 'Wrecker #2: Disabled + "False lantern".'),
        ("!hazard reckless dex @the Keeper rolled 3 3", "Ysolde Marr #10: Grit 1 → 0."),  # It does not spill.
        ("!hazard brash @Pell", "**Cannot act**"),
        ("!move Trim the Wick @Brannoch rolled 3 4", "Brannoch #10: Grit 6 → 5."),
        ("!advance @Brannoch", "Expeditions 1 → 2"),
        ("!gain rope 99 @Ysolde", "Rope 30 → 50."),
        ("!rest @Corvin", "Corvin #3: Exhaustion 4 → 1, Responses 2 → 3."),
        ("!undo Oil runs low", "Oil runs low #5: Filled 2 → 0, Undone 3 → 2."),
        ("!table Sea rolled 1 1", "Flat"),
        ("!twist rolled 1", "The light is already lit."),
    ],
)
def test_play_goes_on(campaign, directive, says):
    note = campaign / "2 Midnight.md"
    before = read(note)
    assert before.startswith("\ufeff") and before.count("\r\n") == before.count("\n")
    report = answer_file(write(note, f"{before}\r\n{directive}\r\n"))
    (result,) = report.results
    assert (report.problems, report.warnings) == ([], [])
    assert says in result.text
    assert read(note).replace(" ◊", "") == f"{before}\r\n{directive} → {result.text}\r\n"


@pytest.mark.parametrize(
    ("directive", "says"),
    [
        ("!pact 1 vs 1 from The Undertow @Zoë rolled 1 1 1 / 1 1 / 6 / 1", "Zoë Kerr #3: Responses 3 → 2"),
        ("!drift 5 vs 1 using Fogwalk @Fenn rolled 6 1 1 / 1 1 1 1 1 / 1", "You stand on the far reef"),
    ],
)
def test_so_it_does_for_those_who_came_in_the_last_chapter(campaign, directive, says):
    (result,) = answer_file(write(campaign / "11 Day.md", f"{directive}\n")).results
    assert says in result.text
