"""The full-screen application. Keys come from the game's own reader, so it only draws."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack

from prompt_toolkit.application import Application
from prompt_toolkit.application.current import set_app
from prompt_toolkit.data_structures import Point
from prompt_toolkit.input import DummyInput
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.output import ColorDepth, Output, create_output

from ludo_access.console.board.canvas import Canvas
from ludo_access.console.board.palette import COLORLESS
from ludo_access.language import current_language, own_name
from ludo_access.narration.announcement import cells

if sys.platform == "win32":
    from ludo_access.console.board import old_console

_SIZE_CHECK_SECONDS = 0.25  # Windows sends no signal.


class _Picture(Window):
    """Copies a canvas to the screen. A control would lay every character out again."""

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0)
        self._characters: dict[tuple[str, str], Char] = {}

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        known = self._characters
        for y, row in enumerate(self.canvas.rows()[: write_position.height]):
            for cell in set(row).difference(known):
                known[cell] = Char(*cell)
            screen.data_buffer[y].update(enumerate(map(known.__getitem__, row)))
        screen.height = write_position.height
        screen.show_cursor = self.canvas.cursor is not None
        screen.set_cursor_position(self, Point(*self.canvas.cursor or (0, 0)))


def _output() -> tuple[Output, Callable[[Canvas], None] | None]:
    """Return the terminal's output, and a way to draw where prompt_toolkit's does not work."""
    if sys.platform == "win32" and old_console.is_needed():
        console = old_console.OldConsole()
        return console, console.draw
    output = create_output()
    # Bracketed paste is the keyboard's. The renderer would switch it off as the board closes.
    output.enable_bracketed_paste = lambda: None  # type: ignore[method-assign]
    output.disable_bracketed_paste = lambda: None  # type: ignore[method-assign]
    return output, None


class FullScreen:
    """The terminal's alternate screen, open until `close`."""

    def __init__(self, on_resize: Callable[[], object], has_mouse: bool) -> None:
        self._picture = _Picture()
        self._output, self._draw_directly = _output()
        self._application: Application[None] = Application(
            Layout(self._picture),
            full_screen=True,
            mouse_support=has_mouse,
            input=DummyInput(),
            output=self._output,
            color_depth=self.color_depth,
            include_default_pygments_style=False,
        )
        self._closed = threading.Event()
        self._on_closing = ExitStack()
        self.has_blocks = self._are_blocks_narrow()
        if sys.platform == "win32":
            self._on_closing.enter_context(old_console.without_quick_edit())
            if self._draw_directly and has_mouse:
                self._output.enable_mouse_support()
            threading.Thread(target=self._follow_size, args=(on_resize,), daemon=True).start()
        else:
            signal.signal(signal.SIGWINCH, lambda *_: on_resize())

    @property
    def size(self) -> tuple[int, int]:
        size = self._output.get_size()
        if sys.platform == "win32":  # There the last column is not counted, and is never drawn.
            return size.columns + 1, size.rows
        return size.columns, size.rows

    @property
    def color_depth(self) -> ColorDepth:
        if "16color" in os.environ.get("TERM", "") and not ColorDepth.from_env():
            return ColorDepth.ANSI_COLORS_ONLY
        return self._output.get_default_color_depth()

    def learn_block_width(self, report: str) -> None:
        """Read the width of a block from the cursor report that followed it."""
        self.has_blocks = report.endswith(";2R")

    def forget(self) -> None:
        """Discard what is known of the screen, so that the next canvas is written whole."""
        if not self._draw_directly:
            self._application.renderer.erase(leave_alternate_screen=False)
            self._output.erase_screen()
            self._output.cursor_goto(0, 0)
            self._picture.canvas = Canvas(0, 0)

    def show(self, canvas: Canvas) -> None:
        """Draw the canvas, writing only what has changed."""
        if self._draw_directly:
            self._draw_directly(canvas)
            return
        if cursor := self._picture.canvas.cursor:
            # A name may have been wider or narrower than we thought, and left the cursor adrift.
            self._output.write("\r")
            self._output.cursor_forward(cursor[0])
        self._picture.canvas = canvas
        with set_app(self._application):
            self._application.renderer.render(self._application, self._application.layout)

    def close(self) -> None:
        """Give back the screen as it was, and stop the mouse reports."""
        self._closed.set()
        if sys.platform != "win32":
            signal.signal(signal.SIGWINCH, signal.SIG_DFL)
        if self._draw_directly:
            self._draw_directly(Canvas(*self.size, COLORLESS))
            self._output.disable_mouse_support()
        self._output.reset_attributes()
        self._output.enable_autowrap()
        self._output.show_cursor()
        self._application.renderer.reset()
        self._on_closing.close()

    def _are_blocks_narrow(self) -> bool:
        """Whether a block takes one cell. A terminal is asked, and until it answers, is guessed."""
        if sys.platform == "win32":
            return not old_console.has_wide_blocks()
        self._output.write_raw("\r▀\x1b[6n\r\x1b[K")
        self._output.flush()
        return all(cells(letter) < 2 for letter in own_name(current_language()))

    def _follow_size(self, on_resize: Callable[[], object]) -> None:
        size = self.size
        while not self._closed.wait(_SIZE_CHECK_SECONDS):
            if size != self.size:
                size = self.size
                on_resize()
