"""The watcher as a real process, and waiting for it without asserting on time."""

import subprocess
from contextlib import suppress

from tests.support import COMMAND, read, until


def on_disk(path):
    """Nothing while an editor has moved the file away to save it."""
    with suppress(FileNotFoundError):
        return read(path)
    return ""


class Watcher:
    def __init__(self, log, arguments, command=COMMAND):
        self._log = log
        with log.open("wb") as output:
            self.process = subprocess.Popen(
                [*command, "watch", *map(str, arguments)], stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    def says(self, words, times=1):
        until(lambda: self.output.count(words) >= times, lambda: self.output)

    def answers(self, path, count=1):
        """The text of `path`, once it has that many answers."""

        def answered():
            text = on_disk(path)
            return text.count("→ **") >= count and text

        return until(answered, lambda: f"{read(path)}\n{self.output}")
