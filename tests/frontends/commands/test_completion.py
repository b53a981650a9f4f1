"""Each script is loaded into its own shell, which is then asked to complete."""

import os
import subprocess

import pytest

from tests.support import program, write

CASES = [
    ("journal-oracle wat", "watch"),
    ("journal-oracle run --dry", "--dry-run"),
    ("journal-oracle new abi", "ability"),
    ("journal-oracle run toni", "tonight.md"),
    ("journal-oracle repl --log toni", "tonight.md"),
    ("journal-oracle init gam", "games"),
]
SHELLS = {
    "bash": (["--norc", "-i"], "source ../script"),
    "zsh": (["-f", "-i"], 'autoload -U compinit; compinit -u -D; eval "$(<../script)"'),
}


@pytest.fixture
def script(cli, folder):
    def script(shell):
        write(folder / "tonight.md", "")
        (folder / "games").mkdir()
        return write(folder.parent / "script", cli("completion", shell)[1])

    return script


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes(script, shell, tmp_path):
    pexpect = pytest.importorskip("pexpect")
    script(shell)
    options, load = SHELLS[shell]
    environment = os.environ | {"TERM": "xterm", "HOME": str(tmp_path)}
    with pexpect.spawn(program(shell), options, env=environment, encoding="utf-8", timeout=60) as child:
        child.sendline(f"bindkey -e; {load}; echo ready$((1+1))")
        child.expect("ready2")
        for line, word in CASES:
            # Ctrl-A goes to the start of the line, where `echo` makes the shell say what the line became.
            child.send(f"{line}\t\x01echo became$((1+1)) \r")
            child.expect(r"became2 (.*?)\r")
            assert child.match[1].rstrip("/").split() == [*line.split()[:-1], word]


def test_fish_completes(script):
    asks = "; ".join(f"complete -C '{line}'" for line, _ in CASES)
    command = [program("fish"), "--no-config", "-c", f"source '{script('fish')}'; {asks}"]
    found = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert [line.split("\t")[0].rstrip("/") for line in found.splitlines()] == [word for _, word in CASES]
