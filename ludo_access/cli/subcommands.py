"""A subcommand is one declaration, beside what it does. Each loads only what it needs."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ludo_access.cli import wiring
from ludo_access.cli.call import Call
from ludo_access.cli.flags import AUDIO_FLAGS, COMMON_FLAGS, NEW_GAME_FLAGS
from ludo_access.cli.opening import check_game_flags, open_game, open_ladder
from ludo_access.dialog import doctor
from ludo_access.dialog.answers import Delivery
from ludo_access.dialog.commands.daily import day_to_play, play_daily
from ludo_access.dialog.commands.games import told_stats
from ludo_access.dialog.commands.people import person_named
from ludo_access.dialog.commands.registry import command_named
from ludo_access.dialog.controls.voices import voice_list
from ludo_access.dialog.notices import storage_notices
from ludo_access.game.people import key_of
from ludo_access.language import mark
from ludo_access.narration.announcement import Announcement, as_text
from ludo_access.playing.modes.daily import standing_streak
from ludo_access.storage import people, totals
from ludo_access.storage.database import Database

Run = Callable[[Call], None]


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
    mark("ludo plays Ludo. It resumes the last game if that is unfinished."),
    flags=[*NEW_GAME_FLAGS, "--verbosity", "--view"],
)
def _play(call: Call) -> None:
    check_game_flags(call)  # A wrong call must leave nothing behind.
    wiring.play(call, partial(open_game, call))


@_subcommand(
    mark("typed: tutorial"),
    mark("ludo tutorial teaches the game in about three minutes."),
    flags=["--view"],
)
def _tutorial(call: Call) -> None:
    wiring.play(call, command_named("tutorial").run_plain)


@_subcommand(
    mark("typed: puzzle"), mark("ludo puzzle sets one puzzle after another."), flags=["--view"]
)
def _puzzle(call: Call) -> None:
    wiring.play(call, command_named("puzzle").run_plain)


@_subcommand(
    mark("typed: daily"),
    mark("ludo daily plays the daily game, and ludo daily DATE plays that date's."),
    flags=["--verbosity", "--view"],
    takes_words=True,
)
def _daily(call: Call) -> None:
    day = day_to_play(" ".join(call.words))  # A wrong call must leave nothing behind.
    wiring.play(call, partial(play_daily, day))


@_subcommand(
    mark("typed: ladder"),
    mark("ludo ladder plays the next rival."),
    flags=["--verbosity", "--view"],
)
def _ladder(call: Call) -> None:
    wiring.play(call, open_ladder)


@_subcommand(
    mark("typed: watch"), mark("ludo watch shows the board of the game played last, live.")
)
def _watch(_call: Call) -> None:
    from ludo_access.cli.watching import watch_the_data_file

    watch_the_data_file()


@_subcommand(
    mark("typed: analyze"),
    mark("ludo analyze POSITION tells what each roll would allow."),
    flags=["--level", "--json"],
    takes_words=True,
)
def _analyze(call: Call) -> None:
    from ludo_access.cli import reports

    wiring.report(call, reports.analyze(call))


@_subcommand(
    mark("typed: simulate"),
    mark("ludo simulate --levels A,B plays computer against computer."),
    flags=["--levels", "--games", "--seed", "--jobs", "--pieces", "--rules", "--json"],
)
def _simulate(call: Call) -> None:
    from ludo_access.cli import reports

    wiring.report(call, reports.run_simulation(call))


@_subcommand(
    mark("typed: stats"),
    mark("ludo stats tells your record, and ludo stats Ann tells Ann's."),
    flags=["--json"],
    takes_words=True,
)
def _stats(call: Call) -> None:
    stats = _stats_as_json if "--json" in call.flags else told_stats
    with wiring.looking(call) as (desk, audio):
        told = stats(desk.database, " ".join(call.words))
        print(as_text(storage_notices(desk.database)), end="", file=sys.stderr)
        wiring.tell(told, desk, audio)


def _stats_as_json(database: Database, name: str) -> Announcement:
    from ludo_access.cli import reports

    everyone, skills = people.everyone(database), totals.skills(database)
    if name:
        everyone = [person_named(database, name)]
        skills = {key: skill for key, skill in skills.items() if key == key_of(everyone[0].name)}
    found = totals.as_json(totals.stats(database), everyone, skills)
    return reports.as_json(found | {"daily_streak": standing_streak(database)})


@_subcommand(mark("typed: voices"), mark("ludo voices lists the voices."))
def _voices(call: Call) -> None:
    with wiring.looking(call) as (desk, audio):
        told = voice_list(audio.voices(desk.settings.hearing))
        audio.take_notices()  # A list needs no sound device.
        wiring.tell(told, desk, audio)


@_subcommand(mark("typed: fetch-voice"), mark("ludo fetch-voice gets the natural English voice."))
def _fetch_voice(call: Call) -> None:
    from ludo_access.cli.fetching import fetch_voice

    with wiring.looking(call) as (desk, audio):
        tell = partial(wiring.tell, desk=desk, audio=audio)
        tell(fetch_voice(desk.settings, tell))


@_subcommand(
    mark("typed: doctor"), mark("ludo doctor checks the terminal, the data file, voices and sound.")
)
def _doctor(call: Call) -> None:
    with wiring.looking(call) as (desk, audio):
        found = doctor.examine(desk, audio)
        wiring.tell(found.told, desk, audio, aloud=found.delivery == Delivery.ALOUD)
