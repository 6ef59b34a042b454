"""Wires the parts together for one launch."""

import gc
import io
import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing

from ludo_access.cli import arguments
from ludo_access.cli.arguments import Call
from ludo_access.cli.opening import OPENINGS, game_from_flags
from ludo_access.console import pipe
from ludo_access.dialog.commands.games import told_stats
from ludo_access.dialog.commands.people import person_named
from ludo_access.dialog.notices import not_saved, storage_notices
from ludo_access.dialog.respond import with_notices
from ludo_access.dialog.session import Session
from ludo_access.dialog.settings import Settings
from ludo_access.dialog.sound import Sound
from ludo_access.dialog.voice_settings import voice_list
from ludo_access.game.people import key_of
from ludo_access.game.table import Table
from ludo_access.language import tr, use_language
from ludo_access.narration.announcement import Announcement, as_text, line, lines
from ludo_access.reading import vocabulary
from ludo_access.reading.vocabulary import Failure, Refusal
from ludo_access.storage import people, totals, training
from ludo_access.storage.database import Database, data_file
from ludo_access.storage.settings import stored_language

WRONG_CALL, INTERRUPTED = 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    _prepare_process()
    use_language(arguments.language_of(argv) or stored_language(data_file()))
    try:
        _run(arguments.parse(argv))
        sys.stdout.flush()
    except Refusal as refusal:
        print(as_text([line(*refusal.args)]), end="", file=sys.stderr)
        return WRONG_CALL
    except Failure as failure:
        print(as_text([line(*failure.args)]), end="", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # Python would try to flush the broken stream again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        closed = isinstance(error, BrokenPipeError) or (
            sys.platform == "win32" and error.errno == 22
        )
        cause = (
            tr("The output was closed.")
            if closed
            else tr("Stopped: {cause}.", cause=error.strerror)
        )
        print(
            as_text([line(cause, tr("Run ludo to go on where you were."))]), end="", file=sys.stderr
        )
        return 0 if closed else 1
    return 0


def main_with_speech() -> int:
    return main(["--speech", *sys.argv[1:]])


def _prepare_process() -> None:
    gc.set_threshold(100_000)  # Start-up makes no garbage worth the search for it.
    # Our matrices are tiny: more threads only cost time and memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _when_ended(lambda number, _: sys.exit(128 + number))  # An orderly exit restores the terminal.
    if sys.stdout is None:
        sys.stdout = io.StringIO()
    for stream, errors in (
        (sys.stdin, "surrogateescape"),
        (sys.stdout, "replace"),
        (sys.stderr, "replace"),
    ):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=errors, newline=None)  # Reads CRLF too.


def _when_ended(action: Callable[[int, object], object] | signal.Handlers) -> None:
    for name in ("SIGTERM", "SIGHUP", "SIGQUIT"):
        if (ending := getattr(signal, name, None)) and signal.getsignal(ending) != signal.SIG_IGN:
            signal.signal(ending, action)


def _has_keys() -> bool:
    if sys.platform == "win32":  # NUL claims to be a terminal.
        raw = getattr(getattr(sys.stdin, "buffer", None), "raw", None)
        return type(raw).__name__ == "_WindowsConsoleIO"
    return sys.stdin is not None and sys.stdin.isatty()


def _run(call: Call) -> None:
    answer = _answer_without_storage(call)
    if answer and call.flags.get("--speech") != "--speech":
        print(as_text(answer), end="")
        return
    verbosity = call.choice("--verbosity", vocabulary.VERBOSITY_WORDS)
    if not call.subcommand:
        game_from_flags(call, Table())  # A wrong call must leave nothing behind.
    with ExitStack() as stack:
        database = stack.enter_context(closing(Database(data_file())))
        settings = Settings(database)
        _apply_flags(call, settings, verbosity)
        sound = stack.enter_context(closing(Sound(settings)))
        if answer or call.subcommand not in OPENINGS:
            _tell(sound, answer or _answer(call, database, settings, sound))
        else:
            _play(Session(database, settings, sound, _has_keys()), call)
        print(as_text(sound.finish()), end="")


def _apply_flags(call: Call, settings: Settings, verbosity: str | None) -> None:
    """For this run only. A subcommand that just answers is silent unless asked to speak."""
    plays = call.subcommand in OPENINGS
    for name in ("speech", "sounds"):
        if (flag := call.flags.get(f"--{name}")) or not plays:
            settings.for_run[name] = flag == f"--{name}"
    if verbosity:
        settings.for_run["verbosity"] = verbosity


def _answer_without_storage(call: Call) -> Announcement:
    if "--help" in call.flags:
        return arguments.usage(call.subcommand)
    if "--version" in call.flags:
        from importlib.metadata import version

        return lines(f"Ludo Access {version('ludo-access')}")
    if call.subcommand in ("analyze", "simulate"):
        from ludo_access.cli import reports

        return (reports.analyze if call.subcommand == "analyze" else reports.run_simulation)(call)
    return []


def _tell(sound: Sound, told: Announcement) -> None:
    sound.announce(told)
    print(as_text(told), end="", flush=True)


def _answer(call: Call, database: Database, settings: Settings, sound: Sound) -> Announcement:
    from ludo_access.cli import reports
    from ludo_access.dialog import doctor

    if call.subcommand == "fetch-voice":
        from ludo_access.cli.fetching import fetch_voice

        return fetch_voice(settings, lambda told: _tell(sound, told))
    if call.subcommand == "doctor":
        return doctor.examine(database, sound, _has_keys())
    if call.subcommand == "voices":
        told = voice_list(sound.voices())
        sound.take_notices()  # A list needs no sound device.
        return told
    name = " ".join(call.words)
    if "--json" not in call.flags:
        told = told_stats(database, name)
    else:
        everyone = [person_named(database, name)] if name else people.everyone(database)
        skills = {
            k: v for k, v in training.skills(database).items() if not name or k == key_of(name)
        }
        told = reports.as_json(totals.as_json(totals.stats(database), everyone, skills))
    print(as_text(storage_notices(database)), end="", file=sys.stderr)
    return told


def _play(session: Session, call: Call) -> None:
    first = OPENINGS[call.subcommand](session, call)
    opening = with_notices(session, first)
    if session.has_keys:
        from ludo_access.console.terminal import Terminal

        if sys.platform == "win32":
            import colorama

            colorama.just_fix_windows_console()
        Terminal(session).play(opening)
    else:
        # Python would hold a signal that lands just before a read until the next line came.
        _when_ended(signal.SIG_DFL)
        pipe.play(session, opening)
    if not session.is_ending:  # A piped game ends without `quit`.
        lost = [] if session.saver.finish() else not_saved()
        if told := storage_notices(session.database) + lost:
            _tell(session.sound, told)
