"""ludo watch: the board of the game played last, live. It only reads."""

import threading
from collections.abc import Callable
from functools import partial

from ludo_access.console.board.view import BoardView
from ludo_access.console.keyboard import CONTROL_C, GONE, Keyboard
from ludo_access.dialog.reply import Look
from ludo_access.game.game import Game
from ludo_access.narration import sight
from ludo_access.narration.announcement import lines
from ludo_access.narration.sight import Sight
from ludo_access.playing.history import news

_REDRAW, _CHANGED = "<redraw>", "<changed>"
_LEAVING = (GONE, CONTROL_C, "c-d", "escape", "q", "Q", "ｑ")
_CHECK_SECONDS = 0.08


def watch(latest: Callable[[], Game | None], look: Look) -> None:
    """`latest` gives the very same object for as long as nothing has changed."""
    keyboard, done = Keyboard(), threading.Event()
    seen: list[Game | None] = [latest()]

    def follow() -> None:
        while not done.wait(_CHECK_SECONDS):
            game = latest()
            if game is not seen[0]:
                seen[0] = game
                keyboard.wake(_CHANGED)

    with keyboard.listening():
        view = BoardView(partial(keyboard.wake, _REDRAW), look, has_mouse=False)
        threading.Thread(target=follow, daemon=True).start()
        try:
            _show_until_left(view, keyboard, lambda: seen[0])
        finally:
            done.set()
            view.close()


def _show_until_left(view: BoardView, keyboard: Keyboard, seen: Callable[[], Game | None]) -> None:
    view.set_prompt(sight.how_to_stop_watching(), cursor=None)
    shown, name = None, _CHANGED
    while name not in _LEAVING:
        if name == _CHANGED:
            game = seen()
            if game:
                view.update(Sight.of(game), news(shown, game))
            else:
                view.update(None, lines(sight.waiting_for_a_game()))
            shown = game
        elif name != _REDRAW:
            view.finish_motion()
        view.redraw()
        name = keyboard.take().name
