import pytest

from tests.engine.live.support import Table
from tests.support import SAM, write


@pytest.fixture
def table(folder):
    write(folder / "Sam.md", SAM)
    return Table(folder)
