import pytest

from tests.support.ear import Ear
from tests.support.program import said
from tests.support.terminal import ESCAPE, Tty


@pytest.fixture
def ear():
    with Ear() as listening:
        yield listening


@pytest.fixture
def start(ear):
    """Start a seeded game at the fastest rate, and wait until its first words are over."""
    terminals = []

    def launch(*arguments, rate=450, env=None):
        said(typed=[f"set rate {rate}"])
        terminals.append(tty := Tty("--seed", 1, *arguments, env=ear.env | (env or {})))
        assert ear.wait_for_sound()
        tty.send(ESCAPE)
        ear.mark()
        ear.wait_for_silence()
        return tty

    yield launch
    for tty in terminals:
        tty.__exit__()
