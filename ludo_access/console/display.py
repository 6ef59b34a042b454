"""Shows each reply in the view that it asks for: as growing text, or on the board."""

import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from ludo_access.console.text_view import TextView
from ludo_access.dialog.reply import Awaits, Reply
from ludo_access.narration.announcement import lines
from ludo_access.narration.picture.board_state import way_back_to_text

if TYPE_CHECKING:
    from ludo_access.console.board.view import BoardView

_READING_SECONDS = 0.6  # For a screen reader to notice the way back, before the screen changes.


class Display:
    """Holds the text view and, while it is open, the board view."""

    def __init__(self, text: TextView, wake_to_redraw: Callable[[], object]) -> None:
        self.board: BoardView | None = None
        self._text = text
        self._wake_to_redraw = wake_to_redraw
        self._prompt = ""

    def tell(self, reply: Reply, typed: str, cursor: int) -> None:
        is_board = reply.view_settings.is_board and sys.stdout.isatty()  # A pipe gets only text.
        if not is_board or reply.awaits == Awaits.NOTHING:
            self.close_board()
            self._text.tell(reply, typed, cursor)
            return
        board = self.board or self._open_board(reply)
        board.view_settings = reply.view_settings
        board.update(reply.state, reply.written, reply.menu)
        self._prompt = f"{reply.prompt.text} "
        self.show_typed(typed, cursor)

    def show_typed(self, typed: str, cursor: int) -> None:
        if self.board:
            self.board.set_prompt(self._prompt + typed, len(self._prompt) + cursor)
            self.board.redraw()
        else:
            self._text.show_typed(typed, cursor)

    def click_name(self, report: str) -> str:
        return self.board.click_name(report) if self.board else ""

    def leave(self) -> None:
        """Leave the terminal as a shell would like to find it."""
        self.close_board()
        self._text.leave_line()

    def close_board(self) -> None:
        board, self.board = self.board, None
        if board:
            board.close()

    def _open_board(self, reply: Reply) -> "BoardView":
        self._text.write(lines(way_back_to_text()))
        began = time.monotonic()
        from ludo_access.console.board.view import BoardView  # Text play never loads it.

        time.sleep(max(began + _READING_SECONDS - time.monotonic(), 0))
        self.board = BoardView(self._wake_to_redraw, reply.view_settings, has_mouse=True)
        return self.board
