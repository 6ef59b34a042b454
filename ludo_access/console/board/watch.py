"""ludo watch: the board of the game played last, live. It only reads."""

import threading
from collections.abc import Callable
from contextvars import copy_context
from functools import partial

from ludo_access.console.board.view import BoardView
from ludo_access.console.keyboard import CONTROL_C, CURSOR_POSITION, GONE, REPAINT, Keyboard
from ludo_access.dialog.reply import ViewSettings
from ludo_access.game.game import Game
from ludo_access.narration.announcement import lines
from ludo_access.narration.picture import board_state
from ludo_access.narration.picture.board_state import BoardState
from ludo_access.playing.history import news

_REDRAW, _CHANGED = "<redraw>", "<changed>"
_LEAVING = (GONE, CONTROL_C, "c-d", "escape", "q", "Q", "ｑ")
_CHECK_SECONDS = 0.08


def watch(latest: Callable[[], Game | str], view_settings: ViewSettings) -> None:
    """Show what `latest` gives until the viewer leaves: a game, or why there is none."""
    keyboard, done = Keyboard(), threading.Event()
    seen: list[Game | str] = [latest()]

    def follow() -> None:
        while not done.wait(_CHECK_SECONDS):
            found = latest()
            if found != seen[0]:
                seen[0] = found
                keyboard.wake(_CHANGED)

    with keyboard.listening():
        view = BoardView(partial(keyboard.wake, _REDRAW), view_settings, has_mouse=False)
        # A new thread would speak English, unless it is given this one's context.
        threading.Thread(target=copy_context().run, args=(follow,), daemon=True).start()
        try:
            _show_until_left(view, keyboard, lambda: seen[0])
        finally:
            done.set()
            view.close()


def _show_until_left(view: BoardView, keyboard: Keyboard, seen: Callable[[], Game | str]) -> None:
    view.set_prompt(board_state.how_to_stop_watching(), cursor=None)
    shown, name, data = None, _CHANGED, ""
    while name not in _LEAVING:
        if name == _CHANGED:
            found = seen()
            if isinstance(found, Game):
                view.update(BoardState.of(found), news(shown, found))
                shown = found
            else:
                view.update(None, lines(found))
                shown = None
        elif name == CURSOR_POSITION:
            view.on_cursor_report(data)
        elif name == REPAINT:
            view.repaint()
        elif name != _REDRAW:
            view.finish_motion()
        view.redraw()
        key = keyboard.take()
        name, data = key.name, key.data
