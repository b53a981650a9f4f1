import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated(tmp_path_factory, monkeypatch):
    """No test touches the real state folder, and a bug shows its traceback."""
    monkeypatch.setenv("JOURNAL_ORACLE_STATE", str(tmp_path_factory.mktemp("state")))
    monkeypatch.setenv("JOURNAL_ORACLE_DEBUG", "1")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty campaign folder, which is also the working folder."""
    path = tmp_path / "campaign"
    path.mkdir()
    monkeypatch.chdir(path)
    return path


@pytest.fixture
def cli(capsys):
    """Runs a command in this process. Returns its exit status, output and error output."""
    from journal_oracle.frontends.cli import main

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run
