"""What to tell the player when the data file is in trouble."""

from ludo_access.narration.announcement import Announcement, harmless, lines
from ludo_access.narration.language import mark, tr
from ludo_access.storage.database import Database, Trouble

_TROUBLES = {
    Trouble.UNWRITABLE: mark(
        "Nothing can be saved in {path}. Free some space, or check the folder's permissions. "
        "Play goes on."
    ),
    Trouble.DAMAGED: mark(
        "The data file was damaged, so a new one is begun. The old one is now {path}."
    ),
    Trouble.NEWER: mark(
        "{path} is from a newer version of the game, and is left untouched. "
        "Nothing is saved until you upgrade."
    ),
}


def storage_notices(database: Database) -> Announcement:
    notices = database.take_notices()
    return lines(*(tr(_TROUBLES[trouble], path=harmless(str(path))) for trouble, path in notices))
