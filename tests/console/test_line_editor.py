import pytest

from tests.support.program import (
    EXAMPLE,
    posix_only,
)
from tests.support.terminal import (
    BACKSPACE,
    LEFT,
    UP,
    Tty,
)

pytestmark = posix_only


@pytest.fixture
def tty():
    with Tty("--position", EXAMPLE, "--dice", "3,2,4,1") as terminal:
        yield terminal


def test_editing_history_and_completion(tty):
    assert "You lead" in tty.press(f"scrx{BACKSPACE}e{LEFT}{LEFT}o\r")
    assert "You lead" in tty.press(f"{UP}\r")
    assert "can capture yellow" in tty.press("tar\t\r")
    assert "Verbosity: brief." in tty.press("set verb\t\tb\t\r")
    tty.send("ro\t\t\t")
    tty.until(r"It can be roll or rolls\.\r\nRoll: roll")


def test_bad_bytes_and_an_overlong_paste(tty):
    assert "not text" in tty.press(b"ro\xffll\r")
    assert "too long" in tty.press("x" * 3000 + "\r")
    assert EXAMPLE in tty.press("position\r")
