"""What to tell the player when the data file is in trouble."""

from ludo_access.language import mark, tr
from ludo_access.narration.announcement import Announcement, harmless, lines
from ludo_access.storage.database import Database, Trouble

_TROUBLES = {
    Trouble.UNWRITABLE: mark(
        "Nothing can be saved in {path}. Free some space, or check the folder's permissions. "
        "Play goes on."
    ),
    Trouble.LOCKED: mark(
        "Another program has the data file. Play goes on, and is saved once the file is free."
    ),
    Trouble.DAMAGED: mark(
        "The data file was damaged. All that could be read is kept. The old file is now {path}."
    ),
    Trouble.UNEXPECTED: mark("The data file cannot be used. Play goes on. Cause: {cause}"),
    Trouble.NEWER: mark(
        "{path} is from a newer version of the game, and is left untouched. "
        "Nothing is saved until you upgrade."
    ),
}


def storage_notices(database: Database) -> Announcement:
    return lines(
        *(
            tr(_TROUBLES[trouble], path=harmless(str(path)), cause=harmless(cause))
            for trouble, path, cause in database.take_notices()
        )
    )


def not_saved() -> Announcement:
    return lines(tr("Your latest changes are not saved."))
