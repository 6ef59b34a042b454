"""ludo doctor: checks what the game needs, and tells what to install."""

import shutil
import sys

from ludo_access.audio import notices
from ludo_access.audio.client import Audio
from ludo_access.dialog.answers import Delivery, Response
from ludo_access.dialog.notices import storage_notices
from ludo_access.language import language_name, languages, tr, trn, writing
from ludo_access.narration.announcement import Announcement, lines, sanitized
from ludo_access.playing.desk import Services
from ludo_access.storage.database import Database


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
