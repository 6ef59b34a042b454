"""Puts the parts together: to print a report, to look at what is stored, or to play."""

import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from ludo_access.audio.client import Audio
from ludo_access.cli import process
from ludo_access.cli.call import Call
from ludo_access.console import pipe
from ludo_access.dialog.answers import Deed
from ludo_access.dialog.conversation import Conversation
from ludo_access.dialog.inputs import Press
from ludo_access.dialog.notices import storage_notices
from ludo_access.dialog.reply import Awaits, Reply
from ludo_access.language import speaking
from ludo_access.narration.announcement import Announcement, as_text
from ludo_access.playing.desk import Desk
from ludo_access.playing.hand import Hand
from ludo_access.reading.vocabulary import VERBOSITY_WORDS, folded
from ludo_access.settings.values import VIEW_WORDS, Settings
from ludo_access.storage.database import Database, data_file, voices_folder


def report(call: Call, told: Announcement) -> None:
    """Print an answer. The data file is opened only for the voice's settings."""
    if not call.switch("--speech"):
        print(as_text(told), end="")
        return
    with looking(call) as (desk, audio):
        tell(told, desk, audio)


@contextmanager
def looking(call: Call) -> Iterator[tuple[Desk, Audio]]:
    """Open the data and the audio for a subcommand that only answers, silently unless asked."""
    with _opened({"speech": False, "sounds": False} | _overrides(call)) as (desk, audio):
        yield desk, audio
        desk.database.make_spare()
        print(as_text(storage_notices(desk.database)), end="", file=sys.stderr)
        print(as_text(audio.finish(desk.settings.hearing)), end="")


def tell(told: Announcement, desk: Desk, audio: Audio, aloud: bool = False) -> None:
    hearing = desk.settings.hearing
    audio.announce(told, hearing._replace(speech=hearing.speech or aloud))
    print(as_text(told), end="", flush=True)


def play(call: Call, opening: Deed) -> None:
    with _opened(_overrides(call)) as (desk, audio):
        desk.database.catch_up_spare()
        conversation = Conversation(Hand(desk), audio)
        front_end = _on_the_terminal if desk.has_keys else _through_pipes
        reply = front_end(conversation, conversation.open(opening), audio)
        if reply.awaits != Awaits.NOTHING:
            reply = conversation.answer(Press.HANG_UP)
            if reply.lines:
                pipe.tell(reply, audio)
        with speaking(reply.language):
            warnings = audio.finish(reply.hearing)
            print(as_text(warnings), end="")
        if process.owns_window() and (warnings or not desk.saver.finish()):
            sys.exit(process.KEEP_WINDOW_OPEN)


def _on_the_terminal(conversation: Conversation, opening: Reply, audio: Audio) -> Reply:
    from ludo_access.console.terminal import Terminal  # Loads prompt_toolkit.
    from ludo_access.console.text_view import TextView

    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()
    return Terminal(conversation, opening, audio, TextView()).play()


def _through_pipes(conversation: Conversation, opening: Reply, audio: Audio) -> Reply:
    # Python would hold a signal that lands just before a read until the next line came.
    process.when_ended(signal.SIG_DFL)
    return pipe.play(conversation, opening, audio)


def _overrides(call: Call) -> dict[str, object]:
    """The settings that flags give, for this run only."""
    given = {
        "speech": call.switch("--speech"),
        "sounds": call.switch("--sounds"),
        "verbosity": call.choice("--verbosity", VERBOSITY_WORDS),
        "view": call.choice("--view", VIEW_WORDS),
        "language": folded(call.flags.get("--lang", "")).strip() or None,
    }
    return {name: value for name, value in given.items() if value is not None}


@contextmanager
def _opened(overrides: dict[str, object]) -> Iterator[tuple[Desk, Audio]]:
    database = Database(data_file())
    settings = Settings(database, overrides)
    with closing(Audio(voices_folder())) as audio:
        if settings.speech or settings.sounds:
            audio.start()
        try:
            yield Desk(database, settings, process.has_keys()), audio
        finally:  # A signal or a closed output ends the run with no goodbye.
            database.make_spare(may_repair=False)
