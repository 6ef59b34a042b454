import pytest

from tests.friends.copies import Copies
from tests.friends.wire import Wire


@pytest.fixture
def copies(relay, tmp_path):
    with Copies(tmp_path, relay.environment) as made:
        yield made


@pytest.fixture
def wire(tmp_path, monkeypatch):
    return Wire(tmp_path, monkeypatch)


@pytest.fixture
def pair(wire):
    """Ann, who has invited, and Ben, at the start of a game."""
    ann, ben = wire.copy("Ann"), wire.copy("Ben")
    wire.table(ann, ben)
    return ann, ben


@pytest.fixture
def three(wire):
    ann, ben, cy = map(wire.copy, ("Ann", "Ben", "Cy"))
    wire.table(ann, ben, cy)
    return ann, ben, cy
