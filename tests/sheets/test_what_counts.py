"""Which entries count: none that stray marks hide in silence, none in a table, and a copy only if it is surely one."""

import pytest

from journal_oracle import answer_file, answer_text
from tests.play.journal import Journal, frontmatter
from tests.support import write

BRAN = frontmatter(name="Bran", game="own", gold=15, hp="5/9")
LOSS = "!lose gold 5 → **Gold 10** · Bran #1: Gold 15 → 10."
PROSE = "The toll keeper looked us up and down, and named a price that made Odo laugh. "


@pytest.mark.parametrize(
    "frame",
    [
        "I can`t pay. {}\nIt isn`t fair.",
        "The boys` gold. {}\nIt isn`t fair, says `Odo`.",
        "100%%\n\n{}\n\n100%%",
        "It is 100%% so. {} And 5%% not.",
        "100%%\n\n{}\n\n%% an aside %%",
    ],
)
def test_a_slip_of_the_finger_hides_nothing(frame):
    Journal(f"{BRAN}{frame.format(LOSS)}\n\n").has("Bran", gold=10)
    assert len(answer_text(BRAN + frame.format("!lose gold 5\n")).results) == 1


@pytest.mark.parametrize(
    "frame",
    [
        "`Tis late. {}\nIt isn`t fair.",
        "``Pay,'' he says. {}\n``No,'' say I.",
        "100 %%\n\n{}\n\n100 %%",
        "So wet%%\n\n{}\n\nso cold%%",
        "We go. %% Odo did it\n\n{}\n\n%% he lied %%",
        "%% to do\n{}\n%% also this",
        "%% open\n\n{}\n\n%%\nan aside\n%%",
        "```\nopen\n\n{}\n\n```dataview\nLIST\n```",
        "```\nopen\n\n{}\n\n```\ncode\n```",
        "# Paid · Bran\n#1: Gold 15 → 10.",
    ],
)
def test_marks_that_may_not_be_a_pair_are_told(frame):
    (problem,) = answer_text(f"{BRAN}!gain hp\n\n{frame.format(LOSS)}\n").problems
    assert "Bran #1 has dropped out" in problem.message


@pytest.mark.parametrize(
    "frame",
    ["`{}`", "See `{}`, above.", "%%{}%%", "So. %% {} %% And on.", "So. %% No:\n\n{}\n\nnever. %%", "```md\n{}\n```"],
)
def test_marks_that_are_plainly_a_pair_set_it_aside(frame):
    journal = Journal(f"{BRAN}{frame.format(LOSS)}\n\n```js\n1\n```\n\n%% an aside %%\n\n")
    assert journal.play("!gain gold").text.endswith("Bran #1: Gold 15 → 16.")


@pytest.mark.parametrize(
    "table",
    [
        "| d2 | What |\n|---|---|\n| 1 | Trap · Bran #1: HP 5 → 0. |",
        "| What |\n|---|\n| Trap · Bran #1: HP 5 → 0. |",
        "d2 | What\n-|-\n1 | Trap → **Ouch** · Bran #1: HP 5 → 0.",
        "| Trap · Bran #1: HP 5 → 0. | b |\n|---|---|",
        "> | Type | For |\n> |---|---|\n> | !lose hp 5 → **HP 0/9** · Bran #1: HP 5 → 0. | A fall |",
        "| d2 | What |\n|---|---|\n| 1 | Bran #1: HP 5 → 0. |",
    ],
)
def test_a_tables_row_holds_no_entry(table):
    assert Journal(f"{BRAN}{table}\n\n").play("!lose hp").text.endswith("Bran #1: HP 5 → 4.")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (f"At the gate. {LOSS}", f"At the inn. {LOSS}"),
        (LOSS, LOSS),
        (f"{PROSE}{LOSS}", f"> Later, at the inn, we drank until the landlord came to us with his slate. {LOSS}"),
        (LOSS.replace("5 →", "hp →", 1).replace("** ·", "** (HP 5) ·"),) * 2,
    ],
)
def test_with_no_dice_equal_is_no_proof_of_a_copy(folder, cli, one, other):
    write(folder / "Bran.md", BRAN)
    write(folder / "laptop.md", f"{one}\n")
    phone = write(folder / "phone.md", f"{other}\n")
    assert "phone.md:1: Bran #1 also stands at laptop.md:1" in cli("check")[1]
    write(phone, other[other.index("→") :])
    assert cli("check")[0] == 0 and "Gold 10" in cli("sheet")[1]
    write(phone, f"{other}\n\n!reconcile\n")
    assert answer_file(folder).results[0].text == "**Reconciled** · Bran #2: Gold 10 → 5, Reconciled 1."


def test_nor_in_one_note_that_git_has_merged():
    assert "also stands at" in Journal(f"{BRAN}{PROSE}\n\n{LOSS}\n\n{LOSS}\n\n").notice("!gain gold")


@pytest.mark.parametrize(
    "original",
    [
        f"{PROSE}{LOSS}\n\n!lose gold 1 → **Gold 9** · Bran #2: Gold 10 → 9.",
        "!lose gold 1d6 → **Gold 10** (5) · Bran #1: Gold 15 → 10.",
        "!set gold 10 → **Gold 10** · Bran #1: Gold 15 → 10.",
        '!npc Odo, a guard → **Noted** · Odo #1: npc, Known + "a guard".',
    ],
)
def test_a_sure_copy_counts_once(folder, cli, original):
    write(folder / "Bran.md", BRAN)
    write(folder / "j.md", f"{original}\n")
    alone = cli("recap")[1].partition("Characters")[2].partition("(")[0]
    write(folder / "Summary.md", f"# So far\n\n{original}\n")
    assert cli("check")[0] == 0 and alone and alone in cli("recap")[1]


@pytest.mark.parametrize("start", [frontmatter(name="Bran", game="own", hp=0), "!character Bran own, hp 0\n\n"])
def test_a_placeholder_of_0_is_not_full_for_ever(start):
    journal = Journal(answer_text(start).text)
    assert journal.notice("!gain hp 3") == 'HP has a maximum of 0. Give it a full value, as in "!set HP 3".'
    journal.play("!set HP 3")
    journal.has("Bran", hp=3, max_hp=3)


def test_two_notes_from_one_template_are_no_copies(folder, cli):
    write(folder / "Bran.md", "---\ntype: character\ngame: own\ngold: 15\n---\n")
    opening = "# Session\n\nWrite what happened last time, and then ask the oracle what happens next here.\n\n"
    loss = "!lose gold 5 → **Gold 10** · Bran #1: Gold 15 → 10.\n\n"
    write(folder / "Laptop.md", f"{opening}{loss}I pay the ferry.\n")
    for ending, status in (("I buy a goat.", 1), ("I pay the ferry. It is late.", 0), ("", 0)):
        write(folder / "Phone.md", f"{opening}{loss}{ending}\n")
        assert cli("check")[0] == status
