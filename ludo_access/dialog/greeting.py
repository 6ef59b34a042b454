"""What a launch says after the table: the game's keys and menu."""

from ludo_access.dialog.context import Context
from ludo_access.engine.board import PIECES
from ludo_access.language import tr
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.playing.services import how_to_scan
from ludo_access.settings.values import BOARD


def greeting(context: Context) -> Announcement:
    game, settings, has_keys = context.game, context.settings, context.services.has_keys
    is_long = len(game.seats) > 2 and game.table.pieces == PIECES
    told = []
    if context.services.scans:
        told.append(how_to_scan())
    elif has_keys and settings.view == BOARD:
        told.append(tr("Click the die, or Help. F3 for text."))
    elif has_keys and settings.speech:
        told.append(tr("Down for menu, Enter to choose."))
    elif has_keys:
        told.append(tr("Down for menu, F3 for board."))
    elif is_long:
        told.append(tr("Type new for a shorter game, or menu."))
    elif not game.is_over:
        told.append(tr("Type menu or help."))
    if context.is_first_run:
        settings.remember(welcomed=True)
        if not has_keys:
            told.append(tr("For a three-minute lesson, type tutorial, or run ludo tutorial."))
        elif settings.speech:
            told.append(tr("The menu has a tutorial, Slower and Faster."))
        else:
            told.append(tr("The menu has a tutorial, and shorter games."))
        if not settings.speech:
            told.append(tr("To have the game speak, press F2 or type set speech on."))
    return lines(*told)
