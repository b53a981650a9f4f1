import sys

import pytest

from journal_oracle.disk.storage import _batch, _exchange, _lease, _old_files
from tests.disk.storage.support import BEFORE


@pytest.fixture(autouse=True)
def state(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("state")
    monkeypatch.setenv("JOURNAL_ORACLE_STATE", str(folder))
    monkeypatch.setattr(_old_files, "HOLD_SECONDS", 0)
    return folder


@pytest.fixture
def note(tmp_path):
    path = tmp_path / "journal.md"
    path.write_bytes(BEFORE)
    return path


@pytest.fixture
def no_leases(monkeypatch):
    """As on macOS."""
    monkeypatch.setattr(_lease, "_ask", lambda _: _lease.Lease.UNAVAILABLE)
    monkeypatch.setattr(_batch, "SETTLE_SECONDS", 0)


@pytest.fixture
def no_swaps(monkeypatch, no_leases):
    monkeypatch.setattr(_exchange, "CAN_EXCHANGE", False)


@pytest.fixture(params=["lease"] if sys.platform == "win32" else ["lease", "no_leases", "no_swaps"])
def each_way(request):
    if request.param != "lease":
        request.getfixturevalue(request.param)
    return request.param
