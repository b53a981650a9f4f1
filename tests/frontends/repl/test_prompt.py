"""The REPL in a real pseudo-terminal."""

import os
import re

import pytest

from tests.support import COMMAND, SAM, read, write

pexpect = pytest.importorskip("pexpect")

UP, CTRL_C, CTRL_D = "\x1b[A", "\x03", "\x04"
_CODE = r"(?:\x1b\[[\d;?]*[A-Za-z])"


class Terminal:
    def __init__(self, *arguments):
        environment = os.environ | {"TERM": "xterm-256color", "PYTHONUTF8": "1"}
        self.child = pexpect.spawn(
            COMMAND[0], [*COMMAND[1:], *arguments], env=environment, encoding="utf-8", dimensions=(30, 120), timeout=60
        )
        self.wait_for_prompt()

    def wait_for_prompt(self):
        """The toolbar is drawn only once the terminal has said where its cursor is."""
        self.child.expect_exact("\x1b[6n")
        self.child.send("\x1b[3;1R")

    def sees(self, text):
        self.child.expect(f"{_CODE}*".join(map(re.escape, text)))

    def enter(self, keys, *, sees=""):
        self.child.send(keys + "\r")
        if sees:
            self.sees(sees)
        self.wait_for_prompt()

    def leave(self, keys):
        self.child.send(keys)
        self.child.expect(pexpect.EOF)
        self.child.close()
        assert "Traceback" not in self.child.before
        return self.child.exitstatus


@pytest.fixture
def start(folder):
    write(folder / "Sam.md", SAM)
    started = []

    def start(*arguments):
        started.append(Terminal(*arguments))
        return started[-1]

    yield start
    for terminal in started:
        terminal.child.close(force=True)


def test_play_with_the_toolbar_and_completion(start, folder):
    terminal = start()
    terminal.sees("Grit 6/6")
    terminal.child.send("hazard dex reck")
    terminal.sees("reckless")
    terminal.child.send("\t")
    terminal.sees("44%")
    terminal.enter(" rolled 3 4", sees="Grit 6 → 3. (not saved)")
    terminal.sees("Grit 3/6")
    write(folder / "Sam.md", SAM.replace("will: +0", "will: +0\narrows: 12"))
    terminal.sees("Arrows 12")
    terminal.enter("hazard rekless", sees="Did you mean reckless?")
    terminal.enter("help hazard", sees="Does something dangerous")
    assert terminal.leave("quit\r") == 0


def test_history_lasts(start):
    first = start()
    first.enter("d100 rolled 73", sees="→ 73")
    assert first.leave(CTRL_D) == 0
    second = start()
    second.child.send("d1")
    second.sees("rolled 73")
    second.child.send("\x15" + UP)
    second.enter("", sees="→ 73")


def test_ctrl_c_sets_a_line_aside_and_leaves_only_when_pressed_twice(start, folder):
    terminal = start("repl", "--log", "log.md")
    terminal.child.send("Half a thought" + CTRL_C)
    terminal.wait_for_prompt()
    assert read(folder / "log.md") == ""
    terminal.child.send("H")
    terminal.sees("alf a thought")
    terminal.enter("\x15" + UP + ", finished.")
    assert read(folder / "log.md") == "Half a thought, finished.\n"
    terminal.child.send(CTRL_C)
    terminal.sees("Ctrl-C again")
    terminal.wait_for_prompt()
    assert terminal.leave(CTRL_C) == 0


def test_pasted_lines_go_into_the_log_one_by_one(start, folder):
    terminal = start("repl", "--log", "log.md")
    terminal.enter("\x1b[200~Rest comes slowly.\r\nrolled 5 / 4: Is it dawn?\x1b[201~", sees="→ Yes, and")
    assert read(folder / "log.md") == (
        "Rest comes slowly.\n\n?? rolled 5 / 4: Is it dawn? → **Yes, and** (white 5, black 4)\n"
    )
    assert terminal.leave(CTRL_D) == 0
