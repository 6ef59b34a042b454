"""The board, the standings and the narration in one window, for play and for watching."""

import threading
import time
from collections import deque
from collections.abc import Callable

from ludo_access.console.board import buttons
from ludo_access.console.board.canvas import Canvas, Rect
from ludo_access.console.board.faces import mood_of
from ludo_access.console.board.motion import Frame, animation_frames, timed_lines
from ludo_access.console.board.mouse import Button, Click, click_in
from ludo_access.console.board.palette import palette_for
from ludo_access.console.board.pieces import Pieces
from ludo_access.console.board.regions import MIN_HEIGHT, MIN_WIDTH, Regions, regions_for
from ludo_access.console.board.standings import paint_die, paint_seats
from ludo_access.console.board.track import YardOwner, empty_board, paint_confetti
from ludo_access.console.board.transcript import Transcript, paint_menu, paint_prompt, wrapped
from ludo_access.console.board.window import FullScreen
from ludo_access.console.keyboard import CURSOR_POSITION, PASTE, REDRAW, Key
from ludo_access.dialog.inputs import Input
from ludo_access.dialog.reply import OpenList, ViewSettings
from ludo_access.engine.board import COLORS, GOAL
from ludo_access.language import tr
from ludo_access.narration.announcement import Announcement
from ludo_access.narration.picture.board_state import BoardState

_WHEEL_ROWS = 3
_REPAINT = "c-l"


class BoardView:
    """Paints and animates game states. It calls `wake`, from any thread, to ask for `redraw`."""

    def __init__(
        self, wake: Callable[[], object], view_settings: ViewSettings, has_mouse: bool
    ) -> None:
        self.view_settings = view_settings
        self._transcript = Transcript()
        self._wake = wake
        self._window = FullScreen(wake, has_mouse)
        self._canvas = Canvas(0, 0)
        self._has_mouse = has_mouse
        self._state: BoardState | None = None
        self._menu: OpenList | None = None
        self._prompt: tuple[str, int | None] = ("", None)
        self._frames: deque[Frame] = deque()
        self._frame_ends = 0.0
        self._timer: threading.Timer | None = None
        self._last_click: Click | None = None
        self._last_click_name = ""

    def update(
        self, state: BoardState | None, told: Announcement, menu: OpenList | None = None
    ) -> None:
        """Set the state to show. Each line of narration is held back until its move is animated."""
        before, self._state, self._menu = self._state, state, menu
        parts = [(0, line) for line in told]
        if before != state:
            self._frames.clear()
            if before and state and self.view_settings.has_motion:
                self._frames.extend(animation_frames(before, state))
                if self._frames:
                    self._frame_ends = time.monotonic() + self._frames[0].seconds
                    parts = list(timed_lines(told, len(before.plays), state))
        self._transcript.add(parts, from_its_start=before == state)

    def set_prompt(self, text: str, cursor: int | None) -> None:
        self._prompt = text, cursor

    def finish_motion(self) -> bool:
        """Skip the animation, and return whether one was running."""
        was_moving = bool(self._frames)
        self._frames.clear()
        return was_moving

    def on_key(self, key: Key) -> bool:
        """Handle a key that is for the board, and return whether it was.

        Any other key or paste skips the animation, and is left to the caller.
        """
        if key.name == CURSOR_POSITION:
            self._window.learn_block_width(key.data)
        elif key.name == _REPAINT:
            self._window.forget()
        elif key.name != REDRAW:
            if key.is_keystroke or key.name == PASTE:
                self.finish_motion()
            is_paging = key.name in ("pageup", "pagedown")
            if not (is_paging and self._transcript.turn_page(key.name == "pageup")):
                return False
        self.redraw()
        return True

    def click_name(self, report: str) -> str:
        """Name a left click after its target, for the key filter. Other reports get "".

        A click beside the last one keeps that one's name, since the first half of a double click
        may have put another target under the pointer.
        """
        click, last = click_in(report), self._last_click
        if click is None or click.button != Button.LEFT:
            return ""
        if last is None or click.y != last.y or abs(click.x - last.x) > 1:
            self._last_click_name = repr(self._canvas.clicked(click.x, click.y) or click)
        self._last_click = click
        return self._last_click_name

    def on_mouse(self, report: str) -> Input | None:
        """Return the input that a click stands for, if any. The wheel scrolls the narration."""
        click = click_in(report)
        if click is None:
            return None
        if click.button != Button.LEFT:
            self._transcript.scroll(
                _WHEEL_ROWS if click.button == Button.WHEEL_UP else -_WHEEL_ROWS
            )
            self.redraw()
            return None
        if self.finish_motion():
            self.redraw()  # The click is meant for the board as it will stand.
            if self._state and self._state.winners:
                return None  # Or it could land on Play again before the end was seen.
        return self._canvas.clicked(click.x, click.y)

    def redraw(self) -> None:
        self._advance()
        size, state = self._window.size, self._state
        palette = palette_for(self._window.color_depth, self.view_settings.high_contrast)
        regions, has_blocks = regions_for(*size), self._window.has_blocks
        frame = self._frames[0] if self._frames else None
        if regions and state:
            has_stars = not state.position.rules.no_safe_squares
            owners = _yard_owners(state, frame)
            self._canvas = empty_board(size, regions, palette, has_blocks, owners, has_stars).copy()
            self._paint_game(state, regions, frame)
            self._paint_panel(regions.text, state, frame)
        else:
            self._canvas = Canvas(*size, palette, has_blocks)
            text = Rect(0, 0, size[0] - 1, size[1])
            too_small = tr(
                "The board needs {columns} by {rows}.", columns=MIN_WIDTH, rows=MIN_HEIGHT
            )
            needs = [] if regions else wrapped(too_small, text.width)
            for index, row in enumerate(needs):
                self._canvas.write(text.row(index), row, palette.backdrop, palette.text)
            self._paint_panel(text.below(min(len(needs), text.height - 1)), None, None)
        self._window.show(self._canvas)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._window.close()

    def _advance(self) -> None:
        """Drop the frames that are past, and ask to be woken for the next."""
        now = time.monotonic()
        while self._frames and now >= self._frame_ends:
            self._frames.popleft()
            self._frame_ends += self._frames[0].seconds if self._frames else 0
        if self._timer:
            self._timer.cancel()
        if self._frames:
            self._timer = threading.Timer(self._frame_ends - now, self._wake)
            self._timer.daemon = True
            self._timer.start()

    def _paint_game(self, state: BoardState, regions: Regions, frame: Frame | None) -> None:
        canvas = self._canvas
        if state.is_celebrated and (not frame or frame.confetti):
            paint_confetti(canvas, regions, frame.confetti if frame else 0)
        pieces = Pieces(canvas, regions, state)
        if frame:
            pieces.in_motion(frame)
        else:
            pieces.at_rest(self._menu.selected_piece if self._menu else None)
        paint_die(canvas, regions.die, state, frame, self._has_mouse)
        paint_seats(canvas, regions.seats, state, frame)

    def _paint_panel(self, rect: Rect, state: BoardState | None, frame: Frame | None) -> None:
        """Paint, from the bottom up, the prompt, toolbar, menu or buttons, and narration."""
        canvas, menu = self._canvas, self._menu
        prompt = self._prompt
        if state and frame and not frame.confetti:  # Nothing is given away before it is played.
            prompt = ("", 0) if state.winners else prompt
            state = state._replace(offers=(), winners=(), rung=None)
        has_room = state is not None and buttons.has_room_for_buttons(rect, state)
        rect = paint_prompt(canvas, rect, *prompt)
        if state and self._has_mouse:
            rect = buttons.paint_toolbar(canvas, rect, buttons.tools(state, bool(menu), has_room))
        on_buttons = []
        if menu:
            kept = rect.height // 3  # What an item has said stays in sight.
            rect = rect._replace(height=kept + paint_menu(canvas, rect.below(kept), menu).height)
        elif state and has_room and state.offers:
            rect = buttons.paint_moves(canvas, rect, state)
            on_buttons = [text for _, text in state.offers]
        elif state and has_room and state.winners:
            rect = buttons.paint_ending(canvas, rect, state, self._has_mouse)
        if state and state.rung is not None and not menu:
            rect = buttons.paint_ladder(canvas, rect, state.rung)
        self._transcript.paint(canvas, rect, frame, on_buttons)


def _yard_owners(state: BoardState, frame: Frame | None) -> tuple[YardOwner | None, ...]:
    """Return the player to draw in each color's yard, as of this frame."""
    plays = state.plays[: frame.landed] if frame else state.plays
    winners = () if frame and not frame.confetti else state.winners
    found: list[YardOwner | None] = [None] * len(COLORS)
    for seat, steps in enumerate((frame or state.position).steps):
        mood = mood_of(seat, plays, winners)
        owner = YardOwner(state.names[seat], state.faces[seat], mood, len(steps), steps.count(GOAL))
        found[state.colors[seat]] = owner
    return tuple(found)
