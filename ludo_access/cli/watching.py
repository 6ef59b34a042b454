"""Wires ludo watch. It opens no conversation, so nothing can be written or spoken."""

import sys

from ludo_access.cli import process
from ludo_access.console.board.watch import watch
from ludo_access.dialog.reply import Look
from ludo_access.game.game import Game
from ludo_access.narration import drawing, sight
from ludo_access.narration.announcement import as_text, lines
from ludo_access.storage.database import data_file
from ludo_access.storage.settings import peeked_settings
from ludo_access.storage.watching import Watcher


def watch_the_data_file() -> None:
    watcher = Watcher(data_file())
    if not (process.has_keys() and sys.stdout.isatty()):
        _print_once(watcher.latest())
        return
    stored = peeked_settings(data_file())
    has_motion, high_contrast = stored.get("motion") is not False, stored.get("contrast") is True
    watch(watcher.latest, Look(True, has_motion, high_contrast, in_color=False))


def _print_once(game: Game | None) -> None:
    """A pipe always gets text."""
    told = (
        drawing.draw(game.position, with_legend=True) if game else lines(sight.waiting_for_a_game())
    )
    print(as_text(told), end="")
