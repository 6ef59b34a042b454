"""Support for Windows' classic console, and drawing on one that obeys no escape sequences.

prompt_toolkit writes to such a console, like Wine's, one character at a time, and Wine loses
its place. Here the whole canvas goes out in one call.
"""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import wintypes
from functools import cache

from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Style

from ludo_access.console.board.canvas import Canvas

assert sys.platform == "win32"
from prompt_toolkit.output.win32 import ColorLookupTable, Win32Output  # noqa: E402
from prompt_toolkit.output.windows10 import is_win_vt100_enabled  # noqa: E402
from prompt_toolkit.win32_types import SMALL_RECT, STD_INPUT_HANDLE  # noqa: E402

_GRAY_ON_BLACK = 0x07
_FIRST_HALF, _SECOND_HALF = 0x100, 0x200  # Of a wide character.
_QUICK_EDIT, _EXTENDED_FLAGS = 0x40, 0x80
_COLORS = ColorLookupTable()


def is_needed() -> bool:
    """Whether the console prints escape sequences. Wine's does, though it claims to obey them."""
    return hasattr(ctypes.windll.ntdll, "wine_get_version") or not is_win_vt100_enabled()


def has_wide_blocks() -> bool:
    """Whether a block moves the cursor two cells, as in the classic console's East Asian fonts."""
    console = Win32Output(sys.stdout)
    console.write_raw("\r▀")
    column = console.get_win32_screen_buffer_info().dwCursorPosition.X  # This flushes first.
    console.write_raw("\r  \r")
    console.flush()
    return bool(column > 1)


@contextmanager
def without_quick_edit() -> Iterator[None]:
    """Keep a click from starting a selection, which stops all output until a key is pressed."""
    kernel, mode = ctypes.windll.kernel32, wintypes.DWORD()
    keyboard = wintypes.HANDLE(kernel.GetStdHandle(STD_INPUT_HANDLE))
    kernel.GetConsoleMode(keyboard, ctypes.byref(mode))
    kernel.SetConsoleMode(keyboard, mode.value & ~_QUICK_EDIT | _EXTENDED_FLAGS)
    try:
        yield
    finally:
        kernel.SetConsoleMode(keyboard, mode.value)


@cache
def _attribute(style: str) -> int:
    wanted = Style([]).get_attrs_for_style_str(style)
    attribute = _GRAY_ON_BLACK
    if wanted.color and wanted.bgcolor:
        attribute = _COLORS.lookup_fg_color(wanted.color) | _COLORS.lookup_bg_color(wanted.bgcolor)
    return attribute << 4 & 0xF0 | attribute >> 4 if wanted.reverse else attribute


class OldConsole(Win32Output):
    def __init__(self) -> None:
        super().__init__(sys.stdout, default_color_depth=ColorDepth.from_env())

    def draw(self, canvas: Canvas) -> None:
        cells = []
        for row in canvas.rows():
            for x, (text, style) in enumerate(row):
                half = 0
                if not text:
                    text, half = row[x - 1][0], _SECOND_HALF
                elif x + 1 < len(row) and not row[x + 1][0]:
                    half = _FIRST_HALF
                code = ord(text[0]) if text and ord(text[0]) <= 0xFFFF else ord("?")
                cells.append(code | (_attribute(style) | half) << 16)
        top = self.get_win32_screen_buffer_info().srWindow.Top
        region = SMALL_RECT(0, top, canvas.width - 1, top + canvas.height - 1)
        size = canvas.width | canvas.height << 16  # A COORD, which is passed by value.
        buffer = (ctypes.c_uint32 * len(cells))(*cells)
        write = ctypes.windll.kernel32.WriteConsoleOutputW
        write(self.hconsole, buffer, size, 0, ctypes.byref(region))
        x, y = canvas.cursor or (0, canvas.height - 1)
        self.cursor_goto(top + y, x)
