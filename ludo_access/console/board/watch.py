"""ludo watch: the board of the game played last, live. It only reads."""

import threading
from collections.abc import Callable
from contextvars import copy_context
from functools import partial

from ludo_access.console.board.view import BoardView
from ludo_access.console.keyboard import CONTROL_C, GONE, REDRAW, Keyboard
from ludo_access.dialog.reply import ViewSettings
from ludo_access.game.game import Game
from ludo_access.language import tr
from ludo_access.narration.announcement import lines
from ludo_access.narration.picture.board_state import BoardState
from ludo_access.playing.history import news

_CHANGED = "<changed>"
_LEAVING = (GONE, CONTROL_C, "c-d", "escape", "q", "Q", "ｑ")
_CHECK_SECONDS = 0.08


def watch(latest: Callable[[], Game | str], view_settings: ViewSettings) -> None:
    """Show what `latest` gives until the viewer leaves: a game, or why there is none."""
    keyboard, done = Keyboard(), threading.Event()
    seen, shown = latest(), None

    def follow() -> None:
        nonlocal seen
        while not done.wait(_CHECK_SECONDS):
            if (found := latest()) != seen:
                seen = found
                keyboard.wake(_CHANGED)

    keyboard.wake(_CHANGED)
    with keyboard.listening():
        view = BoardView(partial(keyboard.wake, REDRAW), view_settings, has_mouse=False)
        # A new thread would speak English, unless it is given this one's context.
        threading.Thread(target=copy_context().run, args=(follow,), daemon=True).start()
        try:
            view.set_prompt(tr("Watching. Q closes."), cursor=None)
            while (key := keyboard.take()).name not in _LEAVING:
                if key.name == _CHANGED:
                    shown = _show(view, seen, shown)
                if not view.on_key(key):
                    view.redraw()
        finally:
            done.set()
            view.close()


def _show(view: BoardView, found: Game | str, shown: Game | None) -> Game | None:
    """Show a game with what is new since `shown`, or why there is none. Return the game shown."""
    if isinstance(found, str):
        view.update(None, lines(found))
        return None
    view.update(BoardState.of(found), news(shown, found))
    return found
