import pytest

from tests.support import wording
from tests.support.program import EXAMPLE, posix_only
from tests.support.terminal import BACKSPACE, LEFT, UP, Tty

pytestmark = posix_only


@pytest.fixture
def tty():
    with Tty("--position", EXAMPLE, "--dice", "3,2,4,1") as terminal:
        yield terminal


def test_editing_history_and_completion(tty):
    assert wording.YOU_LEAD.is_in(tty.press(f"scrx{BACKSPACE}e{LEFT}{LEFT}o\r"))
    assert wording.YOU_LEAD.is_in(tty.press(f"{UP}\r"))
    assert wording.CAN_CAPTURE.is_in(tty.press("tar\t\r"))
    assert "Verbosity: brief." in tty.press("set verb\t\tb\t\r")
    tty.send("ro\t\t\t")
    tty.until(wording.COMPLETIONS(choices="roll or rolls").pattern + r"\r\nRoll: roll")


def test_bad_bytes_and_an_overlong_paste(tty):
    assert wording.NOT_TEXT.is_in(tty.press(b"ro\xffll\r"))
    assert wording.LINE_TOO_LONG.is_in(tty.press("x" * 3000 + "\r"))
    assert EXAMPLE in tty.press("position\r")
