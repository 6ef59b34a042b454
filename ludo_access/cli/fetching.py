"""ludo fetch-voice: gets the natural English voice, and chooses it."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from http.client import HTTPException
from importlib.util import find_spec

from ludo_access.audio import fetch
from ludo_access.cli import wiring
from ludo_access.cli.command_line import CommandLine
from ludo_access.language import tr
from ludo_access.narration.announcement import Announcement, lines, sanitized
from ludo_access.reading.refusal import Failure, Refusal
from ludo_access.settings.values import Settings
from ludo_access.storage.paths import voices_folder

_PROGRESS_PERCENT = 20


def fetch_voice(settings: Settings, tell: Callable[[Announcement], None]) -> Announcement:
    if not find_spec("piper"):
        raise Refusal(
            tr("The natural voice is an extra. Run uv run --extra natural-voice ludo fetch-voice.")
        )
    try:
        if not fetch.is_fetched(voices_folder()):
            _fetch_with_progress(tell)
    except KeyboardInterrupt:
        tell(lines(tr("Stopped. Nothing was kept.")))
        raise
    except fetch.WrongFileError:
        raise Failure(
            tr("The voice did not arrive whole, so nothing was kept. Try again.")
        ) from None
    except (OSError, HTTPException, ValueError) as error:  # The last is a malformed HF_ENDPOINT.
        raise Failure(
            tr("The voice could not be fetched, and nothing was kept."),
            tr("Cause: {cause}", cause=sanitized(str(error))),
        ) from None
    settings.remember(voices=settings.voices | {fetch.LANGUAGE: fetch.VOICE_ID})
    return lines(tr("The natural voice is ready, and chosen for English."))


def _fetch_with_progress(tell: Callable[[Announcement], None]) -> None:
    text = tr(
        "Fetching the natural English voice, {size} megabytes. Control C stops.",
        size=round(fetch.SIZE / 1e6),
    )
    tell(lines(text))
    told = 0
    with closing(fetch.fetch(voices_folder())) as progress:
        for received in progress:
            if told + _PROGRESS_PERCENT <= 100 * received / fetch.SIZE < 100:
                told += _PROGRESS_PERCENT
                tell(lines(tr("{percent} percent.", percent=told)))


def run_fetch_voice(command_line: CommandLine) -> None:
    with wiring.report_session(command_line) as (services, audio):
        tell = partial(wiring.tell, services=services, audio=audio)
        tell(fetch_voice(services.settings, tell))
