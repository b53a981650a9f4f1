"""Real editors, typed into under tmux, with the set-up that the manual gives."""

import json
import re
import shlex
import subprocess
import time
from pathlib import Path

import pytest

from tests.frontends.watcher.support import on_disk
from tests.support import SAM, program, read, until, write

MANUAL = Path(__file__).parents[3] / "docs" / "watcher.md"
ROUNDS = 10
WARNING = re.compile(r"(?i)\bW1\d\b|warning|changed since|modified since|on disk|press enter")


class Terminal:
    def __init__(self, socket):
        self._tmux = [program("tmux"), "-u", "-f", "/dev/null", "-S", str(socket)]

    def open(self, *command):
        self.tmux("new-session", "-d", "-x", "160", "-y", "150", shlex.join(["env", "LC_ALL=C.UTF-8", *command]))

    def tmux(self, *arguments):
        return subprocess.run([*self._tmux, *arguments], capture_output=True, encoding="utf-8", check=False).stdout

    def keys(self, *keys):
        self.tmux("send-keys", *keys)

    @property
    def screen(self):
        screen = self.tmux("capture-pane", "-p")
        assert not WARNING.search(screen), screen
        return screen

    def shows(self, words, times=1):
        until(lambda: self.screen.count(words) >= times, lambda: self.screen)


@pytest.fixture
def terminal(tmp_path_factory):
    terminal = Terminal(tmp_path_factory.mktemp("tmux") / "socket")
    yield terminal
    terminal.tmux("kill-server")


@pytest.fixture
def slow_to_put_the_time_back(tmp_path, monkeypatch):
    """So that the editor's timer meets the watcher's write half done every time, and not once in a thousand."""
    slowed = "real = os.utime\nos.utime = lambda *a, **k: time.sleep(0.25) or real(*a, **k)\n"
    write(tmp_path / "site" / "sitecustomize.py", f"import os, time\n{slowed}os.supports_fd.add(os.utime)\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))


def lines_of(round_number):
    directive = "!gain arrows 1" if round_number % 2 else f"?? Is door {round_number} open?"
    return ["", f"Round {round_number} of the story, word for word.", "", directive]


def play(watcher, journal, terminal, cli, type_and_save, after_answer):
    typed, answers = ["Start."], []
    for number in range(1, ROUNDS + 1):
        typed += lines_of(number)
        type_and_save(lines_of(number))
        until(lambda number=number: f"Round {number} " in on_disk(journal), lambda: terminal.screen)
        now = re.findall(r" → \*\*.*", watcher.answers(journal, number))
        assert now[:-1] == answers
        answers = now
        after_answer(number)
    theirs = re.sub(r" → \*\*.*|- \[ \] .*", "", read(journal))
    assert theirs.split() == " ".join(typed).split()
    assert json.loads(cli("sheet", "--json")[1])["Sam"]["arrows"] == ROUNDS // 2


@pytest.mark.parametrize(("reloads", "backupcopy"), [(True, "yes"), (True, "no"), (False, "auto")])
@pytest.mark.usefixtures("slow_to_put_the_time_back")
def test_vim(folder, tmp_path, start, terminal, cli, reloads, backupcopy):
    snippet = re.search(r"```vim\n(.*?)```", read(MANUAL), re.DOTALL)[1]
    # Under the system's temp folder Vim would skip its backup, and so save another way.
    vimrc = write(tmp_path / "vimrc", f"set nocompatible backupskip= backupcopy={backupcopy}\n{snippet * reloads}")
    write(folder / "Sam.md", SAM)
    journal, watcher = write(folder / "j.md", "Start.\n"), start(folder, "--seed", 3)
    terminal.open(program("vim"), "-u", str(vimrc), "-i", "NONE", str(journal))
    terminal.shows("Start.")

    def type_and_save(lines):
        terminal.keys("Go" + "\r".join(lines), "Escape", ":w", "Enter")

    play(watcher, journal, terminal, cli, type_and_save, lambda n: terminal.shows("→ **" if reloads else "Round ", n))


def test_vim_does_not_interrupt_a_player_who_types_on_after_saving(folder, tmp_path, start, terminal):
    snippet = re.search(r"```vim\n(.*?)```", read(MANUAL), re.DOTALL)[1]
    vimrc = write(tmp_path / "vimrc", f"set nocompatible backupskip=\n{snippet}")
    journal, watcher = write(folder / "j.md", "Start.\n"), start()
    terminal.open(program("vim"), "-u", str(vimrc), "-i", "NONE", str(journal))
    terminal.shows("Start.")
    terminal.keys("Go!roll d100", "Escape", ":w", "Enter", "o\rOn and")
    answered = watcher.answers(journal)
    time.sleep(0.6)  # For Vim's timer to meet the changed file, in each mode.
    terminal.keys(" on", "Escape")
    time.sleep(0.6)
    terminal.keys("A and on.", "Escape", ":w", "Enter")
    until(lambda: on_disk(journal) == f"{answered}\nOn and on and on.\n", lambda: terminal.screen)
    terminal.shows("→ **")


def test_nano(folder, start, terminal, cli):
    write(folder / "Sam.md", SAM)
    journal, watcher = write(folder / "j.md", "Start.\n"), start(folder, "--seed", 3)
    terminal.open(program("nano"), "--ignorercfiles", "+2", str(journal))
    terminal.shows("Start.")

    def type_and_save(lines):
        terminal.keys("\r".join([*lines, ""]), "C-s")

    play(watcher, journal, terminal, cli, type_and_save, lambda number: terminal.shows("Wrote"))
    watcher.says("restored", ROUNDS - 1)


@pytest.mark.usefixtures("slow_to_put_the_time_back")
def test_neovim(folder, tmp_path, start, terminal, cli):
    snippet = re.search(r"```lua\n(.*?)```", read(MANUAL), re.DOTALL)[1]
    init = write(tmp_path / "init.lua", f'vim.o.backupskip = ""\n{snippet}')
    write(folder / "Sam.md", SAM)
    journal, watcher = write(folder / "j.md", "Start.\n"), start(folder, "--seed", 3)
    terminal.open(f"XDG_STATE_HOME={tmp_path}", program("nvim"), "-u", str(init), "-i", "NONE", "j.md")
    terminal.shows("Start.")

    def type_and_save(lines):
        terminal.keys("Go" + "\r".join(lines), "C-\\", "C-n", ":w", "Enter")

    play(watcher, journal, terminal, cli, type_and_save, lambda number: terminal.shows("→ **", number))
