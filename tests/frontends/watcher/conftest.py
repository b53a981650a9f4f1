import pytest

from tests.frontends.watcher.support import Watcher
from tests.support import COMMAND


@pytest.fixture
def start(folder, tmp_path):
    """Starts a watcher and waits until it is ready."""
    watchers = []

    def started(*arguments, command=COMMAND):
        watchers.append(watcher := Watcher(tmp_path / f"watcher{len(watchers)}.log", arguments or [folder], command))
        watcher.says("Watching")
        return watcher

    yield started
    for watcher in watchers:
        watcher.process.kill()
        watcher.process.wait()
    for watcher in watchers:
        assert "Traceback" not in watcher.output and "is a bug" not in watcher.output, watcher.output
