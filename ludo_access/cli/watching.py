"""Wires ludo watch. It opens no conversation, so nothing can be written or spoken."""

import sys
from dataclasses import replace
from functools import partial

from ludo_access.cli import process
from ludo_access.cli.command_line import CommandLine
from ludo_access.console.board.watch import watch
from ludo_access.dialog.diagnostics import cannot_watch
from ludo_access.dialog.reply import ViewSettings
from ludo_access.game.game import Game
from ludo_access.narration.announcement import as_text, lines
from ludo_access.narration.picture import board_state, drawing
from ludo_access.settings.values import Settings
from ludo_access.storage.paths import data_file
from ludo_access.storage.settings import peek_at_settings
from ludo_access.storage.watching import Watcher


def run_watch(_command_line: CommandLine) -> None:
    watcher = Watcher(data_file())
    if not (process.has_keys() and sys.stdout.isatty()):
        _print_once(_game_or_cause(watcher))
        return
    view_settings = ViewSettings.of(Settings(None, peek_at_settings(data_file())))
    watch(partial(_game_or_cause, watcher), replace(view_settings, is_board=True, in_color=False))


def _game_or_cause(watcher: Watcher) -> Game | str:
    game = watcher.latest()
    if watcher.obstacle:
        return cannot_watch(watcher.obstacle)
    return game or board_state.waiting_for_a_game()


def _print_once(found: Game | str) -> None:
    if isinstance(found, Game):
        print(as_text(drawing.draw(found.position, with_legend=True)), end="")
    else:
        print(as_text(lines(found)), end="")
