"""A subcommand is one declaration, beside what it does."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ludo_access.cli import reports, wiring
from ludo_access.cli.command_line import (
    AUDIO_FLAGS,
    COMMON_FLAGS,
    NEW_GAME_FLAGS,
    TABLE_FLAGS,
    CommandLine,
)
from ludo_access.cli.first_game import (
    check_joining,
    game_from_flags,
    invitation_from_flags,
    open_game,
    open_invitation,
    open_joining,
    open_ladder,
)
from ludo_access.dialog import diagnostics
from ludo_access.dialog.commands.daily import day_to_play, play_daily
from ludo_access.dialog.commands.games import told_stats
from ludo_access.dialog.commands.registry import bare
from ludo_access.dialog.controls.voices import voice_list
from ludo_access.dialog.diagnostics import storage_notices
from ludo_access.dialog.responses import Delivery
from ludo_access.game.table import Seat, Table
from ludo_access.language import mark, tr
from ludo_access.narration.announcement import as_text
from ludo_access.reading.refusal import Refusal

Run = Callable[[CommandLine], None]


class Subcommand(NamedTuple):
    words: str  # Empty for plain `ludo`.
    summary: str
    flags: tuple[str, ...]
    takes_words: bool
    run: Run


SUBCOMMANDS: dict[str, Subcommand] = {}  # By what is typed for each.


def _subcommand(
    words: str, summary: str, *, flags: Sequence[str] = (), takes_words: bool = False
) -> Callable[[Run], Run]:
    def register(run: Run) -> Run:
        allowed = (*flags, *AUDIO_FLAGS, *COMMON_FLAGS)
        SUBCOMMANDS[words] = Subcommand(words, summary, allowed, takes_words, run)
        return run

    return register


@_subcommand(
    "",
    mark("ludo plays Ludo. It resumes an unfinished game, or goes on up the ladder."),
    flags=[*NEW_GAME_FLAGS, "--verbosity", "--view", "--offer-speech"],
)
def _play(command_line: CommandLine) -> None:
    game_from_flags(command_line, Table())  # A wrong call must leave nothing behind.
    wiring.play(command_line, partial(open_game, command_line))


@_subcommand(
    mark("typed: tutorial"),
    mark("ludo tutorial teaches the game in about three minutes."),
    flags=["--view"],
)
def _tutorial(command_line: CommandLine) -> None:
    wiring.play(command_line, bare("tutorial"))


@_subcommand(
    mark("typed: puzzle"), mark("ludo puzzle sets one puzzle after another."), flags=["--view"]
)
def _puzzle(command_line: CommandLine) -> None:
    wiring.play(command_line, bare("puzzle"))


@_subcommand(
    mark("typed: daily"),
    mark("ludo daily plays the daily game, and ludo daily DATE plays that date's."),
    flags=["--verbosity", "--view"],
    takes_words=True,
)
def _daily(command_line: CommandLine) -> None:
    day = day_to_play(" ".join(command_line.words))  # A wrong call must leave nothing behind.
    wiring.play(command_line, partial(play_daily, day))


@_subcommand(
    mark("typed: ladder"),
    mark("ludo ladder plays the next rival."),
    flags=["--verbosity", "--view"],
)
def _ladder(command_line: CommandLine) -> None:
    wiring.play(command_line, open_ladder)


@_subcommand(
    mark("typed: invite"),
    mark("ludo invite tells a code for a distant friend. ludo invite Ben meets Ben again."),
    flags=["--friends", *TABLE_FLAGS, "--verbosity", "--view"],
    takes_words=True,
)
def _invite(command_line: CommandLine) -> None:
    if command_line.words and command_line.has_any("--friends", *TABLE_FLAGS):
        raise Refusal(tr("A friend's name plays your last table. For another, leave the name out."))
    invitation_from_flags(command_line, Seat())  # A wrong call must leave nothing behind.
    wiring.play(command_line, partial(open_invitation, command_line))


@_subcommand(
    mark("typed: join"),
    mark("ludo join CODE takes a seat at a friend's table. ludo join Ben needs no code."),
    flags=["--names", "--verbosity", "--view"],
    takes_words=True,
)
def _join(command_line: CommandLine) -> None:
    check_joining(command_line)
    wiring.play(command_line, partial(open_joining, command_line))


@_subcommand(
    mark("typed: watch"), mark("ludo watch shows the board of the game played last, live.")
)
def _watch(_call: CommandLine) -> None:
    from ludo_access.cli.watching import watch_the_data_file  # Loads prompt_toolkit.

    watch_the_data_file()


@_subcommand(
    mark("typed: analyze"),
    mark("ludo analyze POSITION tells what each roll would allow."),
    flags=["--level", "--json"],
    takes_words=True,
)
def _analyze(command_line: CommandLine) -> None:
    wiring.report(command_line, reports.analyze(command_line))


@_subcommand(
    mark("typed: simulate"),
    mark("ludo simulate --levels A,B plays computer against computer."),
    flags=["--levels", "--games", "--seed", "--jobs", "--pieces", "--rules", "--json"],
)
def _simulate(command_line: CommandLine) -> None:
    wiring.report(command_line, reports.run_simulation(command_line))


@_subcommand(
    mark("typed: stats"),
    mark("ludo stats tells your record, and ludo stats Ann tells Ann's."),
    flags=["--json"],
    takes_words=True,
)
def _stats(command_line: CommandLine) -> None:
    stats = reports.stats_as_json if "--json" in command_line.flags else told_stats
    with wiring.report_session(command_line) as (services, audio):
        told = stats(services.database, " ".join(command_line.words))
        print(as_text(storage_notices(services.database)), end="", file=sys.stderr)
        wiring.tell(told, services, audio)


@_subcommand(mark("typed: voices"), mark("ludo voices lists the voices."))
def _voices(command_line: CommandLine) -> None:
    with wiring.report_session(command_line) as (services, audio):
        told = voice_list(audio.voices(services.settings.audio_settings))
        audio.take_notices()  # A list needs no sound device.
        wiring.tell(told, services, audio)


@_subcommand(mark("typed: fetch-voice"), mark("ludo fetch-voice gets the natural English voice."))
def _fetch_voice(command_line: CommandLine) -> None:
    from ludo_access.cli.fetching import fetch_voice  # Only this loads the means to connect.

    with wiring.report_session(command_line) as (services, audio):
        tell = partial(wiring.tell, services=services, audio=audio)
        tell(fetch_voice(services.settings, tell))


@_subcommand(
    mark("typed: doctor"), mark("ludo doctor checks the terminal, the data file, voices and sound.")
)
def _doctor(command_line: CommandLine) -> None:
    with wiring.report_session(command_line) as (services, audio):
        found = diagnostics.examine(services, audio)
        wiring.tell(found.told, services, audio, aloud=found.delivery == Delivery.ALOUD)
