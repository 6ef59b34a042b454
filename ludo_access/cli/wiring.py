"""Puts the parts together: to look at what is stored, or to play."""

import gc
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial

from ludo_access.audio.client import Audio
from ludo_access.cli import process
from ludo_access.cli.command_line import CommandLine
from ludo_access.console import pipe
from ludo_access.dialog.conversation import Conversation
from ludo_access.dialog.diagnostics import storage_notices
from ludo_access.dialog.inputs import Press
from ludo_access.dialog.reply import Awaits, Reply
from ludo_access.dialog.responses import Action
from ludo_access.language import tr, using_language
from ludo_access.narration.announcement import Announcement, as_text, lines
from ludo_access.playing.open_games import OpenGames
from ludo_access.playing.services import Services
from ludo_access.reading.vocabulary import VERBOSITY_WORDS, folded
from ludo_access.settings.values import VIEW_WORDS, Settings
from ludo_access.storage.database import Database
from ludo_access.storage.paths import data_file, voices_folder
from ludo_access.storage.settings import peek_at_settings


@contextmanager
def report_session(command_line: CommandLine) -> Iterator[tuple[Services, Audio]]:
    """Open the data and the audio for a subcommand that only answers, silently unless asked."""
    overrides = {"speech": False, "sounds": False} | _overrides(command_line)
    with _opened(overrides) as (services, audio):
        yield services, audio
        services.database.make_spare()
        print(as_text(storage_notices(services.database)), end="", file=sys.stderr)
        print(as_text(audio.finish(services.settings.audio_settings)), end="")


def tell(told: Announcement, services: Services, audio: Audio, aloud: bool = False) -> None:
    audio_settings = services.settings.audio_settings
    audio.announce(told, audio_settings._replace(speech=audio_settings.speech or aloud))
    print(as_text(told), end="", flush=True)


def play(command_line: CommandLine, opening: Action) -> None:
    with _opened(_overrides(command_line)) as (services, audio), ExitStack() as on_leaving:
        open_games = OpenGames(services)
        on_leaving.callback(open_games.close_meeting)
        services.database.catch_up_spare()
        conversation = Conversation(open_games, audio)
        front_end = partial(_on_the_terminal, command_line) if services.has_keys else _through_pipes
        reply = front_end(conversation, conversation.open(opening), audio)
        if reply.awaits != Awaits.NOTHING:
            reply = conversation.reply_to(Press.HANG_UP)
            if reply.written:
                pipe.tell(reply, audio)
        with using_language(reply.language):
            warnings = audio.finish(reply.audio_settings)
            print(as_text(warnings), end="")
        if process.owns_window() and (warnings or not services.saver.finish()):
            sys.exit(process.KEEP_WINDOW_OPEN)


def _on_the_terminal(
    command_line: CommandLine, conversation: Conversation, opening: Reply, audio: Audio
) -> Reply:
    from ludo_access.console.terminal import Terminal  # Loads prompt_toolkit.
    from ludo_access.console.text_view import TextView

    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()
    gc.freeze()  # Or the first full collection stalls a key for longer than NVDA waits.
    terminal = Terminal(conversation, opening, audio, TextView())
    return terminal.play(offers_speech=command_line.has_any("--offer-speech"))


def _through_pipes(conversation: Conversation, opening: Reply, audio: Audio) -> Reply:
    # Python would hold a signal that lands just before a read until the next line came.
    process.when_ended(signal.SIG_DFL)
    return pipe.play(conversation, opening, audio)


def _overrides(command_line: CommandLine) -> dict[str, object]:
    """The settings that flags give, for this run only."""
    given = {
        "speech": command_line.switch("--speech"),
        "sounds": command_line.switch("--sounds"),
        "verbosity": command_line.choice("--verbosity", VERBOSITY_WORDS),
        "view": command_line.choice("--view", VIEW_WORDS),
        "language": folded(command_line.flags.get("--lang", "")).strip() or None,
    }
    return {name: value for name, value in given.items() if value is not None}


def _announce_migration(audio: Audio, overrides: dict[str, object]) -> None:
    """Say why the launch is slow. It goes to standard error, as the output may be JSON."""
    told = lines(tr("Updating your saved games for this version. This can take a minute."))
    audio.announce(told, Settings(None, peek_at_settings(data_file()) | overrides).audio_settings)
    print(as_text(told), end="", file=sys.stderr, flush=True)


@contextmanager
def _opened(overrides: dict[str, object]) -> Iterator[tuple[Services, Audio]]:
    database = Database(data_file())
    with closing(Audio(voices_folder())) as audio:
        database.on_long_migration = partial(_announce_migration, audio, overrides)
        settings = Settings(database, overrides)
        if settings.speech or settings.sounds:
            audio.start()
        try:
            yield Services(database, settings, process.has_keys()), audio
        finally:  # A signal or a closed output ends the run with no goodbye.
            database.make_spare(may_repair=False)
