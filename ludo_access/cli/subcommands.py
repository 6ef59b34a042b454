"""The subcommands. Each names the function that runs it, so that it loads only what it needs."""

from pkgutil import resolve_name
from typing import NamedTuple

from ludo_access.cli.command_line import (
    AUDIO_FLAGS,
    COMMON_FLAGS,
    NEW_GAME_FLAGS,
    TABLE_FLAGS,
    CommandLine,
)
from ludo_access.language import mark


class Subcommand(NamedTuple):
    words: str  # Empty for plain `ludo`.
    summary: str
    function: str  # As `module:name`, within this package.
    own_flags: tuple[str, ...] = ()
    takes_words: bool = False

    @property
    def flags(self) -> tuple[str, ...]:
        return (*self.own_flags, *AUDIO_FLAGS, *COMMON_FLAGS)

    def run(self, command_line: CommandLine) -> None:
        resolve_name(f"{__package__}.{self.function}")(command_line)


_DECLARED = (
    Subcommand(
        "",
        mark("ludo plays Ludo. It resumes an unfinished game, or goes on up the ladder."),
        "first_game:run_play",
        own_flags=(*NEW_GAME_FLAGS, "--verbosity", "--view", "--offer-speech"),
    ),
    Subcommand(
        mark("typed: tutorial"),
        mark("ludo tutorial teaches the game in about three minutes."),
        "first_game:run_tutorial",
        own_flags=("--view",),
    ),
    Subcommand(
        mark("typed: puzzle"),
        mark("ludo puzzle sets one puzzle after another."),
        "first_game:run_puzzle",
        own_flags=("--view",),
    ),
    Subcommand(
        mark("typed: daily"),
        mark("ludo daily plays the daily game, and ludo daily DATE plays that date's."),
        "first_game:run_daily",
        own_flags=("--verbosity", "--view"),
        takes_words=True,
    ),
    Subcommand(
        mark("typed: ladder"),
        mark("ludo ladder plays the next rival."),
        "first_game:run_ladder",
        own_flags=("--verbosity", "--view"),
    ),
    Subcommand(
        mark("typed: invite"),
        mark("ludo invite tells a code for a distant friend. ludo invite Ben meets Ben again."),
        "first_game:run_invite",
        own_flags=("--friends", *TABLE_FLAGS, "--verbosity", "--view"),
        takes_words=True,
    ),
    Subcommand(
        mark("typed: join"),
        mark("ludo join CODE takes a seat at a friend's table. ludo join Ben needs no code."),
        "first_game:run_join",
        own_flags=("--names", "--verbosity", "--view"),
        takes_words=True,
    ),
    Subcommand(
        mark("typed: watch"),
        mark("ludo watch shows the board of the game played last, live."),
        "watching:run_watch",
    ),
    Subcommand(
        mark("typed: analyze"),
        mark("ludo analyze POSITION tells what each roll would allow."),
        "reports:run_analyze",
        own_flags=("--level", "--json"),
        takes_words=True,
    ),
    Subcommand(
        mark("typed: simulate"),
        mark("ludo simulate --levels A,B plays computer against computer."),
        "reports:run_simulate",
        own_flags=("--levels", "--games", "--seed", "--jobs", "--pieces", "--rules", "--json"),
    ),
    Subcommand(
        mark("typed: stats"),
        mark("ludo stats tells your record, and ludo stats Ann tells Ann's."),
        "inspecting:run_stats",
        own_flags=("--json",),
        takes_words=True,
    ),
    Subcommand(
        mark("typed: voices"), mark("ludo voices lists the voices."), "inspecting:run_voices"
    ),
    Subcommand(
        mark("typed: fetch-voice"),
        mark("ludo fetch-voice gets the natural English voice."),
        "fetching:run_fetch_voice",
    ),
    Subcommand(
        mark("typed: doctor"),
        mark("ludo doctor checks the terminal, the data file, voices and sound."),
        "inspecting:run_doctor",
    ),
)
SUBCOMMANDS = {each.words: each for each in _DECLARED}  # By what is typed for each.
