"""Parses mouse reports, from a terminal or from the Windows console."""

import re
from enum import Enum, auto
from typing import NamedTuple


class Button(Enum):
    LEFT = auto()
    WHEEL_UP = auto()
    WHEEL_DOWN = auto()


class Click(NamedTuple):
    button: Button
    x: int
    y: int


_OF_A_TERMINAL = {"0": Button.LEFT, "64": Button.WHEEL_UP, "65": Button.WHEEL_DOWN}
_OF_WINDOWS = {
    "LEFT;MOUSE_DOWN": Button.LEFT,
    "NONE;SCROLL_UP": Button.WHEEL_UP,
    "NONE;SCROLL_DOWN": Button.WHEEL_DOWN,
}


def click_in(report: str) -> Click | None:
    """Parse a left press or a turn of the wheel. Return None for any other report."""
    if (found := re.fullmatch(r"\x1b\[<(\d+);(\d+);(\d+)M", report)) and found[1] in _OF_A_TERMINAL:
        return Click(_OF_A_TERMINAL[found[1]], int(found[2]) - 1, int(found[3]) - 1)
    if (found := re.fullmatch(r"(\w+;\w+);(\d+);(\d+)", report)) and found[1] in _OF_WINDOWS:
        return Click(_OF_WINDOWS[found[1]], int(found[2]), int(found[3]))
    return None
