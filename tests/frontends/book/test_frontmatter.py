"""From frontmatter the book shows numbers, what the journal has told, and the keys that the author names."""

import pytest

from tests.support import write


def note(*lines, kind="character"):
    return "\n".join(["---", f"type: {kind}", *lines, "---", "Tall.", ""])


BRAN = [
    "game: own",
    "gold: 15",
    "hp: 5/9",
    "gear: [rope, SECRET map]",
    "calling: smith",
    "purse: {coins: 3, from: Odo}",
]
SECRETS = [
    "secret: SECRET",
    "past: killed 3 SECRET men",
    "plans: {first: SECRET, then: [SECRET]}",
    "debts: ['SECRET: 4']",
    "aliases: [SECRET]",
    "description: SECRET",
    "is_secret: yes",
]


@pytest.mark.parametrize("options", [(), ("--no-mechanics",)], ids=["whole", "story"])
@pytest.mark.parametrize("kind", ["character", "npc", "foe", "place"])
def test_words_stay_out(export, kind, options):
    bran = note(*SECRETS, "hazards: {SECRET bite: out}", kind=kind)
    page = export({"Bran.md": bran, "1.md": '![[Bran]]\n\n!set x → **Set** · Bran #1: Mood "glad".'}, *options)
    assert "secret" not in page.html.lower()


def test_numbers_are_shown_and_what_the_journal_has_told(export):
    journal = '!x → **X** · Bran #1: Gear + "flint", Calling smith → thief.\n'
    page = export({"Bran.md": note(*BRAN), "1.md": journal})
    assert page.texts(".fields li") == ["Gold 15", "HP 5/9", "Gear (flint, …)", "Calling thief", "Purse Coins 3"]


def test_one_chapter_shows_no_words_that_only_a_later_one_tells(export):
    notes = {"1.md": "!x → **X** · Bran #1: Gold 15 → 9.", "2.md": "!x → **X** · Bran #2: Calling smith → thief."}
    assert "Calling" not in export({"Bran.md": note(*BRAN), **notes}, path="1.md").html


@pytest.mark.parametrize(
    "names",
    [
        "show_in_book: [calling, purse, description]",
        "Show in book: Calling, Purse from, Description",
        "show-in-book:\n  - calling\n  - purse\n  - description",
    ],
)
def test_the_author_names_more_keys(export, cli, names):
    page = export({"Bran.md": note(*BRAN, "purse_note: SECRET", "description: Kind", names)})
    assert page.texts(".fields li")[2:] == ["Calling smith", "Purse Coins 3", "Purse From Odo", "Description Kind"]
    assert (page.errors, "show" in cli("sheet", ".")[1].lower()) == ("", False)


def test_a_person_and_a_foe_name_keys_too(export):
    odo = note(
        "description: a cook", "known: [SECRET]", "age: 40", "mood: wary", "show_in_book: description, mood", kind="npc"
    )
    crab = note("hazards: {Claw: out}", "fears: fire", "show_in_book: [fears]", kind="foe")
    page = export({"Odo.md": odo, "Crab.md": crab})
    assert (page.one("#odo-sheet").text, page.one("#crab-sheet").text) == ("Odo: a cook; Mood wary", "Crab: Fears fire")


def test_a_foe_has_the_hazards_that_the_journal_gave_it(export, cli, folder):
    write(folder / "Crab.md", note("hazards: {Claw: strength, Bell: will}", kind="foe"))
    write(folder / "1.md", "!character Sam\n\n!hazard reckless str vs Crab/Claw disable rolled 6 6\n")
    assert cli("run", ".")[0] == 0
    assert export({}).one("#crab-sheet").text == "Crab: Disabled (Claw)"
    write(folder / "2.md", "!hazard reckless str vs Crab/Bell disable rolled 6 6\n")
    assert cli("run", ".")[0] == 0
    assert export({}).one("#crab-sheet").text == "Crab is defeated."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (note("show_in_book: [gaer]", *BRAN), 'There is no key "gaer" to show in the book. Did you mean gear'),
        (note("show_in_book: true", *BRAN), 'There is no key "true" to show in the book. Name keys'),
        (note("show_in_bok: [gear]", *BRAN), "Did you mean show_in_book?"),
        (note("show_in_book: [size]", "size: big", kind="place"), "does nothing here"),
    ],
)
def test_a_slip_in_the_names_is_told(export, text, message):
    page = export({"Bran.md": text})
    assert (page.errors.startswith("Bran.md:3: "), message in page.errors, "rope" in page.html) == (True, True, False)


@pytest.mark.parametrize("value", ["3", "the red ledger"])
def test_a_field_of_that_name_stays_on_its_sheet(folder, cli, value):
    write(folder / "Bran.md", note("gold: 1", f"show_in_book: {value}"))
    assert value in cli("sheet", ".")[1].partition("Show In Book")[2]


@pytest.fixture
def played(folder, cli, export):
    """Exports those directives, played on Bran and Zoe."""

    def run(directives, *lines):
        write(folder / "Bran.md", note(*BRAN, "role: is the SECRET", *lines))
        write(folder / "Zoe.md", note("description: SECRET", "age: 4711", kind="npc"))
        write(folder / "1.md", directives.replace("; ", "\n\n") + "\n")
        assert cli("run", ".")[0] == 0
        return export({})

    return run


@pytest.mark.parametrize(
    ("directives", "shown"),
    [
        ("!sheet", "Bran’s sheet"),
        ("We rest. !Sheet Bran: a last look", "Bran’s sheet: a last look"),
        ("!sheet Zoe", "Zoe’s sheet"),
        ("!set role spy", "Bran: Role spy"),
        ("!set role spy; !undo", "Undone"),
        ("!set role spy; !undo; !set role cook", "Bran: Role cook"),
        ("!set role spy; !set role cook; !undo", "Undone: Bran: Role cook → spy"),
        ("!set gear rope", "Gear (rope)"),
        ("!set gear flint, tinder; !undo", "Undone: Bran: Gear loses everything"),
        ("!lose gear rope", "Bran: Gear loses rope"),
        ("!set gold 9; !undo", "Undone: Bran: Gold 9 → 15"),
    ],
)
def test_an_answer_repeats_no_private_value(played, directives, shown):
    page = played(directives)
    assert ("secret" in page.html.lower(), page.texts(".kept")[-1]) == (False, shown)


def test_an_old_value_is_told_if_the_author_names_its_key(played):
    assert played("!set calling spy", "show_in_book: calling").texts(".kept") == ["Bran: Calling smith → spy"]


def test_prose_behind_a_sheet_of_format_1_stays(export):
    assert export("!sheet → **Bran** · Role SECRET. I am ready.").texts(".kept") == ["Bran’s sheet: I am ready."]


@pytest.mark.parametrize("directives", ["Once.", "!set vault_code 12; !set vault_code 13", "!set vault_code 12; !undo"])
@pytest.mark.parametrize(
    "line", ['vault_code: "0451"', "Vault code: 0451", "vault: {code: 0451}", "vault_code: 0451.2"]
)
def test_a_value_with_a_zero_in_front_is_no_number(played, directives, line):
    page = played(directives, line, "luck: 0", "weight: 1.05")
    assert "451" not in page.main.text
    assert {"Luck 0", "Weight 1.05"} <= set(page.texts(".fields li"))
