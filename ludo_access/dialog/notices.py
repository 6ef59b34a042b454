"""What to tell the player when something is wrong with the data file."""

from pathlib import Path

from ludo_access.language import mark, tr
from ludo_access.narration.announcement import Announcement, lines, sanitized
from ludo_access.narration.standing import spoken_date
from ludo_access.storage.database import (
    Database,
    Locked,
    NewerFormat,
    Notice,
    SpareNotMade,
    StartedAfresh,
    Unusable,
    Unwritable,
)
from ludo_access.storage.repair import Repaired
from ludo_access.storage.watching import DamagedGame, Obstacle


def storage_notices(database: Database) -> Announcement:
    return lines(*(text for notice in database.take_notices() for text in _worded(notice)))


def _worded(notice: Notice) -> list[str]:
    match notice:
        case Unwritable(path):
            text = mark(
                "Nothing can be saved in {path}. Free some space, or check the folder's "
                "permissions. Play goes on."
            )
            return [tr(text, path=_shown(path))]
        case Locked():
            text = mark(
                "Another program has the data file. Play goes on, and is saved once the file is "
                "free."
            )
            return [tr(text)]
        case NewerFormat(path):
            text = mark(
                "{path} is from a newer version of the game, and is left untouched. "
                "Nothing is saved until you upgrade."
            )
            return [tr(text, path=_shown(path))]
        case Unusable(cause):
            text = mark("The data file cannot be used. Play goes on. Cause: {cause}")
            return [tr(text, cause=sanitized(cause))]
        case StartedAfresh(old_spare):
            text = mark("The data file is gone, so you start afresh. Its spare copy is now {path}.")
            return [tr(text, path=_shown(old_spare))]
        case SpareNotMade(cause):
            text = mark("No spare copy of the data file could be made. Cause: {cause}")
            return [tr(text, cause=sanitized(cause))]
        case Repaired():
            return _repair(notice)


def _repair(repaired: Repaired) -> list[str]:
    if repaired.spare_day:
        text = mark(
            "The data file was damaged. Your spare copy of {date} is used. "
            "Play since then may be lost."
        )
        told = [tr(text, date=spoken_date(repaired.spare_day))]
    else:
        text = mark(
            "The data file was damaged, and there was no good spare copy. "
            "Games, stats and settings may be lost."
        )
        told = [tr(text)]
    if repaired.has_made_practice:
        told.append(tr("Some unfinished games may have counted already, so they are now practice."))
    return [*told, tr("The damaged file is now {path}.", path=_shown(repaired.damaged_file))]


def cannot_watch(obstacle: Obstacle) -> str:
    match obstacle:
        case NewerFormat():
            return tr("The data file is from a newer version of the game. Upgrade to watch.")
        case Unusable(cause):
            text = mark("The data file cannot be read. Run ludo doctor. Cause: {cause}")
            return tr(text, cause=sanitized(cause))
        case DamagedGame(number):
            return tr("Game {number} is damaged and cannot be opened.", number=number)


def _shown(path: Path) -> str:
    return sanitized(str(path))


def not_saved() -> Announcement:
    return lines(tr("Your latest changes are not saved."))
