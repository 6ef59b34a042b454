"""The board, the seats and the talk in one window, for play and for watching."""

import threading
import time
from collections import deque
from collections.abc import Callable

from ludo_access.console.board.canvas import Canvas, Rect
from ludo_access.console.board.motion import Moment, moments
from ludo_access.console.board.mouse import Button, click_in
from ludo_access.console.board.palette import Palette, palette_for
from ludo_access.console.board.pieces import Pieces
from ludo_access.console.board.regions import SMALLEST, Regions, regions_for
from ludo_access.console.board.seats import paint_seats
from ludo_access.console.board.talk import Talk, paint_menu, paint_prompt, wrapped
from ludo_access.console.board.window import FullScreen
from ludo_access.dialog.inputs import Input, Press
from ludo_access.dialog.reply import OpenList, ViewSettings
from ludo_access.narration.announcement import Announcement
from ludo_access.narration.picture.board_state import BoardState, too_small

_WHEEL_ROWS = 3


class BoardView:
    """`wake` is called from any thread when it is time to call `redraw`."""

    def __init__(
        self, wake: Callable[[], object], view_settings: ViewSettings, has_mouse: bool
    ) -> None:
        self.view_settings = view_settings
        self.talk = Talk()
        self._wake = wake
        self._window = FullScreen(wake, has_mouse)
        self._canvas = Canvas(0, 0, "")
        self._state: BoardState | None = None
        self._menu: OpenList | None = None
        self._prompt: tuple[str, int | None] = ("", None)
        self._to_come: deque[Moment] = deque()
        self._moment_ends = 0.0
        self._timer: threading.Timer | None = None

    def update(
        self, state: BoardState | None, told: Announcement, menu: OpenList | None = None
    ) -> None:
        """The talk is shown at once, whatever is still moving."""
        before, self._state, self._menu = self._state, state, menu
        self.talk.add(told, from_its_start=before == state)
        if before != state:
            self._to_come.clear()
            if before and state and self.view_settings.has_motion:
                self._to_come.extend(moments(before, state))
            if self._to_come:
                self._moment_ends = time.monotonic() + self._to_come[0].seconds

    def set_prompt(self, text: str, cursor: int | None) -> None:
        self._prompt = text, cursor

    def finish_motion(self) -> bool:
        """Whether there was any."""
        was_moving = bool(self._to_come)
        self._to_come.clear()
        return was_moving

    def on_mouse(self, report: str) -> Input | None:
        """What a click asks for. The wheel scrolls the talk."""
        click = click_in(report)
        if click is None:
            return None
        if click.button != Button.LEFT:
            self.talk.scroll(_WHEEL_ROWS if click.button == Button.WHEEL_UP else -_WHEEL_ROWS)
        elif self.finish_motion():
            self.redraw()  # The click is meant for the board as it will stand.
        given = self._canvas.clicked(click.x, click.y) if click.button == Button.LEFT else None
        if given is None:
            self.redraw()
        return given

    def redraw(self) -> None:
        self._advance()
        width, height = self._window.size
        palette = palette_for(self._window.color_depth, self.view_settings.high_contrast)
        self._canvas = canvas = Canvas(width, height, palette.backdrop)
        text = Rect(0, 0, width, height)
        regions = regions_for(width, height)
        if regions is None:
            needs = wrapped(too_small(*SMALLEST), width)
            for index, row in enumerate(needs):
                canvas.write(text.row(index), row, palette.chosen)
            text = text.below(min(len(needs), height - 1))
        elif self._state:
            self._paint_game(self._state, regions, palette)
            text = regions.text
        self._paint_talk(text, palette)
        self._window.show(canvas)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._window.close()

    def _advance(self) -> None:
        """Drop the moments that are past, and ask to be woken for the next."""
        now = time.monotonic()
        while self._to_come and now >= self._moment_ends:
            self._to_come.popleft()
            self._moment_ends += self._to_come[0].seconds if self._to_come else 0
        if self._timer:
            self._timer.cancel()
        if self._to_come:
            self._timer = threading.Timer(self._moment_ends - now, self._wake)
            self._timer.daemon = True
            self._timer.start()

    def _paint_game(self, state: BoardState, regions: Regions, palette: Palette) -> None:
        canvas, moment = self._canvas, self._to_come[0] if self._to_come else None
        pieces = Pieces(canvas, regions, palette, state)
        if moment:
            pieces.in_motion(moment)
        else:
            pieces.at_rest(self._menu.selected_piece if self._menu else None)
        left_over = paint_seats(canvas, regions.seats, palette, state, moment)
        crowds = wrapped(" ".join(f"+{each}" for each in pieces.crowds), left_over.width)
        for index, row in enumerate(crowds[: left_over.height]):
            canvas.write(left_over.row(index), row, palette.backdrop)

    def _paint_talk(self, rect: Rect, palette: Palette) -> None:
        canvas = self._canvas
        above = paint_prompt(canvas, rect, palette, *self._prompt)
        canvas.on_click(rect, Press.BACK if self._menu else Press.NEXT_ITEM)
        if self._menu:
            menu_rect = above.below(above.height // 3)  # What an item has said stays in sight.
            left = paint_menu(canvas, menu_rect, palette, self._menu)
            above = above._replace(height=left.y + left.height - above.y)
        self.talk.paint(canvas, above, palette)
