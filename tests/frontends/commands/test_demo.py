import pytest

from tests.sample_replay import PENDING, PLAYED, SAMPLE
from tests.support import COMMAND, posix_only, read, write


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_it_answers_a_copy_and_shows_the_answers(folder, cli):
    sample = contents(SAMPLE)
    status, output, errors = cli("demo")
    copy = contents(folder / "oracle-demo")
    assert (status, errors, output.count("\n  → ")) == (0, "", 5)
    assert "journal-oracle watch oracle-demo" in output
    assert copy.keys() == sample.keys()
    assert [path.name for path in copy if copy[path] != sample[path]] == [PENDING]
    assert contents(SAMPLE) == sample


def test_a_seed_makes_it_repeatable(folder, cli):
    cli("demo", "one", "--seed", 7)
    cli("demo", "two", "--seed", 7)
    assert contents(folder / "one") == contents(folder / "two")


def test_a_second_run_goes_on_with_the_players_copy(folder, cli):
    cli("demo", "d")
    (folder / "d" / PLAYED[0]).unlink()
    chapter = write(folder / "d" / PENDING, mine := read(folder / "d" / PENDING) + "My own words.\n\n!roll 1d1")
    status, output, _ = cli("demo", "d")
    assert (status, "Going on with your copy" in output) == (0, True)
    assert read(chapter).startswith(f"{mine} → **1**")
    assert not (folder / "d" / PLAYED[0]).exists()
    before = contents(folder)
    assert "Nothing there is waiting" in cli("demo", "d")[1]
    assert contents(folder) == before


@pytest.mark.parametrize("target", ["mine", "mine/journal.md", "mine/journal.md/inside", SAMPLE, SAMPLE / "inside"])
def test_anything_else_is_left_alone(folder, cli, target):
    write(folder / "mine/journal.md", "?? Is this mine?\n")
    before = contents(folder), contents(SAMPLE)
    status, _, errors = cli("demo", target)
    assert (status, errors.count("\n")) == (1, 1)
    assert (contents(folder), contents(SAMPLE)) == before


@posix_only
def test_on_a_terminal_it_goes_on_watching(folder):
    import pexpect

    chapter = folder / "oracle-demo" / PENDING
    with pexpect.spawn(COMMAND[0], [*COMMAND[1:], "demo"], encoding="utf-8", timeout=60) as child:
        child.expect_exact(f"open oracle-demo/{PENDING}")
        write(chapter, read(chapter) + "!roll 1d1 + 4241\n")
        child.expect_exact("4242")
        child.sendintr()
        child.expect(pexpect.EOF)
    assert "**4242**" in read(chapter)
    assert "Traceback" not in child.before
