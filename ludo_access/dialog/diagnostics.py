"""Tells what is wrong: with the data file as it happens, and with anything for `doctor`."""

import shutil
import sys
from pathlib import Path

from ludo_access.audio import notices
from ludo_access.audio.client import Audio
from ludo_access.dialog.responses import Delivery, Response
from ludo_access.language import language_name, languages, mark, tr, trn, writing
from ludo_access.narration.announcement import Announcement, lines, sanitized
from ludo_access.narration.questions.status import spoken_date
from ludo_access.playing.services import Services
from ludo_access.storage.database import Database
from ludo_access.storage.notices import (
    Locked,
    NewerFormat,
    Notice,
    Repaired,
    SpareNotMade,
    StartedAfresh,
    Unusable,
    Unwritable,
)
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


def _terminal(has_keys: bool) -> str:
    if not has_keys:
        return tr("Terminal: none. Commands are read line by line, and single keys do not act.")
    columns, rows = shutil.get_terminal_size()
    return tr("Terminal: fine, {columns} by {rows}.", columns=columns, rows=rows)


def _data_file(database: Database) -> Announcement:
    database.check()
    path = sanitized(str(database.path))
    return storage_notices(database) or lines(tr("Data file: fine, at {path}.", path=path))


def examine(services: Services, audio: Audio) -> Response:
    version = ".".join(map(str, sys.version_info[:3]))
    told = lines(_terminal(services.has_keys), tr("Python: {version}.", version=version))
    told += _data_file(services.database)
    audio.start()
    voices = audio.voices(services.settings.audio_settings, check=True)
    for code in languages():
        count = sum(voice.language == writing(code).voice_code for voice in voices)
        found = trn(
            "Voices for {language}: one.",
            "Voices for {language}: {count}.",
            count,
            language=language_name(code),
        )
        told += lines(found if count else notices.no_voice(code))
    audio.take_notices()  # They would only send the player here.
    outage = audio.outage
    told += lines(tr(outage) if outage else tr("Sound device: fine."))
    told += lines(*(tr("Cause: {cause}", cause=sanitized(each)) for each in audio.causes))
    if not outage and any(voice.language == writing().voice_code for voice in voices):
        told += lines(tr("If you hear this sentence, speech works."))
        return Response(told, delivery=Delivery.ALOUD)
    return Response(told)
