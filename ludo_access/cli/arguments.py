"""Reads the command line. A wrong call gets one plain message, in the player's language."""

import argparse
import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ludo_access.dialog.seating import COMMAS, tidy
from ludo_access.engine.errors import NotationError
from ludo_access.engine.position import Position
from ludo_access.engine.rules import Rules
from ludo_access.game.people import NAME_LIMIT
from ludo_access.language import (
    language_for,
    language_name,
    languages,
    mark,
    noun,
    one_of,
    tr,
)
from ludo_access.narration.announcement import Announcement, lines, quoted
from ludo_access.reading import vocabulary
from ludo_access.reading.numbers import in_digits
from ludo_access.reading.vocabulary import (
    Refusal,
    choose,
    find,
    folded,
    meaning,
    nearest,
    number_in,
)

_MOST_DICE = 10_000
# Flag: what its value is called, or nothing for a switch, and its help.
FLAGS = {
    "--players": ("N", mark("A new game for 2, 3 or 4 players.")),
    "--humans": ("N", mark("How many of the players are humans.")),
    "--names": ("A,B", mark("The humans' names.")),
    "--seats": ("A,B", mark("Who sits where: a name, me, or a level for a computer.")),
    "--level": ("LEVEL", mark("The computer's level: {levels}.")),
    "--pieces": ("N", mark("From 1 to 4 pieces each.")),
    "--rules": ("A,B", mark("House rules. In the game, help house-rules lists them.")),
    "--quick": ("", mark("A four-minute game for two.")),
    "--new": ("", mark("A new game, even if the last is unfinished.")),
    "--seed": ("N", mark("Repeatable dice and computer play.")),
    "--dice": ("6,3,1", mark("A practice game in which these rolls come first.")),
    "--position": ("POSITION", mark("A practice game that starts there.")),
    "--verbosity": ("LEVEL", mark("How much is said: minimal, brief, normal or full.")),
    "--levels": ("A,B", mark("From 2 to 4 levels: {levels}, or random.")),
    "--games": ("N", mark("How many games to play. 1000 if not given.")),
    "--jobs": ("N", mark("How many processes to use.")),
    "--json": ("", mark("Write JSON instead of sentences.")),
    "--speech": ("", mark("Speak everything.")),
    "--no-speech": ("", mark("Do not speak.")),
    "--sounds": ("", mark("Play sound cues.")),
    "--no-sounds": ("", mark("Play no sound cues.")),
    "--lang": ("CODE", mark("The language: {languages}.")),
    "--version": ("", mark("Tell the version.")),
    "--help": ("", mark("Give this help.")),
}
TABLE_FLAGS = (
    "--players",
    "--humans",
    "--names",
    "--seats",
    "--level",
    "--pieces",
    "--rules",
    "--quick",
)
_AUDIO = ("--speech", "--no-speech", "--sounds", "--no-sounds")
_EVERYWHERE = ("--lang", "--version", "--help")
SUBCOMMANDS = {
    "": (
        mark("ludo plays Ludo. It resumes the last game if that is unfinished."),
        (*TABLE_FLAGS, "--new", "--seed", "--dice", "--position", "--verbosity", *_AUDIO),
    ),
    "tutorial": (mark("ludo tutorial teaches the game in about three minutes."), _AUDIO),
    "puzzle": (mark("ludo puzzle sets one puzzle after another."), _AUDIO),
    "daily": (mark("ludo daily plays the daily game."), ("--verbosity", *_AUDIO)),
    "analyze": (
        mark("ludo analyze POSITION tells what each roll would allow."),
        ("--level", "--json", *_AUDIO),
    ),
    "simulate": (
        mark("ludo simulate --levels A,B plays computer against computer."),
        ("--levels", "--games", "--seed", "--jobs", "--pieces", "--rules", "--json", *_AUDIO),
    ),
    "stats": (
        mark("ludo stats tells your record, and ludo stats Ann tells Ann's."),
        ("--json", *_AUDIO),
    ),
    "voices": (mark("ludo voices lists the voices."), _AUDIO),
    "fetch-voice": (mark("ludo fetch-voice gets the natural English voice."), _AUDIO),
    "doctor": (mark("ludo doctor checks the terminal, the data file, voices and sound."), _AUDIO),
}
_SUBCOMMAND_WORDS = (
    mark("typed: tutorial"),
    mark("typed: analyze"),
    mark("typed: simulate"),
    mark("typed: stats"),
    mark("typed: voices"),
    mark("typed: fetch-voice"),
    mark("typed: doctor"),
    mark("typed: puzzle"),
    mark("typed: daily"),
)


class Call(NamedTuple):
    """A command line, with each value still as it was typed."""

    subcommand: str
    words: list[str]
    flags: dict[str, str]

    def number(self, flag: str, allowed: range, default: int) -> int:
        if flag not in self.flags:
            return default
        try:
            return number_in(in_digits(folded(self.flags[flag]).strip()), allowed)
        except Refusal as refusal:
            raise _about(flag, refusal) from None

    def listed(self, flag: str) -> list[str]:
        return folded(self.flags.get(flag, "")).replace("、", " ").replace(",", " ").split()

    def choices(self, flag: str, messages: Sequence[str]) -> list[str]:
        try:
            return [choose(word, messages) for word in self.listed(flag)]
        except Refusal as refusal:
            raise _about(flag, refusal) from None

    def choice(self, flag: str, messages: Sequence[str]) -> str | None:
        found = self.choices(flag, messages)
        if flag in self.flags and len(found) != 1:
            raise Refusal(tr("{flag} takes one value.", flag=flag), _help(flag))
        return found[0] if found else None

    def seed(self) -> int | None:
        text = in_digits(folded(self.flags.get("--seed", "")).strip())
        if "--seed" in self.flags and not (text.removeprefix("-").isdecimal() and len(text) < 100):
            raise Refusal(tr("--seed takes a whole number, not {word}.", word=quoted(text) or '""'))
        return int(text) if text else None

    def dice(self) -> tuple[int, ...]:
        rolls = [*map(in_digits, self.listed("--dice"))]
        if "--dice" in self.flags and not (
            0 < len(rolls) <= _MOST_DICE and {*rolls} <= {*"123456"}
        ):
            text = mark("--dice takes up to {limit} rolls from 1 to 6, as in --dice 6,3,1.")
            raise Refusal(tr(text, limit=_MOST_DICE))
        return tuple(map(int, rolls))

    def rules(self, base: Rules) -> Rules:
        named = self.choices("--rules", (*vocabulary.RULE_WORDS, "standard"))
        return Rules.named({*base.names, *named} - {"standard"})

    def parted(self, flag: str) -> tuple[str, ...]:
        return tuple(map(tidy, re.split(f"[{COMMAS}]", self.flags[flag])))

    def names(self) -> tuple[str, ...]:
        if "--names" not in self.flags:
            return ()
        names = self.parted("--names")
        if not all(names) or max(map(len, names)) > NAME_LIMIT:
            text = mark("Each name needs 1 to {limit} characters, as in --names Ann,Ben.")
            raise Refusal(tr(text, limit=NAME_LIMIT))
        if len({folded(name) for name in names}) < len(names):
            raise Refusal(tr("Two humans have the same name. Give each their own."))
        return names


def _help(flag: str) -> str:
    levels = one_of(map(vocabulary.shown, vocabulary.LEVEL_WORDS))
    named = (noun("{code} for {name}", code=code, name=language_name(code)) for code in languages())
    return tr(FLAGS[flag][1], levels=levels, languages=one_of(named) if flag == "--lang" else "")


def _about(flag: str, refusal: Refusal) -> Refusal:
    return Refusal(tr("{flag}: {text}", flag=flag, text=refusal.args[0]))


def read_position(notation: str) -> Position:
    try:
        return Position.parse(notation)
    except NotationError as error:
        reason = tr(error.fault.value, value=quoted(error.value))
        raise Refusal(tr("That is not a possible position."), reason) from None


def _normalized(argv: Sequence[str]) -> list[str]:
    def flag(word: str) -> str:
        name, equals, value = word.replace("＝", "=", 1).partition("=")
        plain = unicodedata.normalize("NFKC", name).casefold().translate(str.maketrans("ー−", "--"))
        return plain + equals + value if plain in FLAGS else "--help" if plain == "-h" else word

    return [flag(word) for word in argv]


def language_of(argv: Sequence[str]) -> str | None:
    """Read before the rest, so that a wrong call is explained in the right language."""
    words = [part for word in _normalized(argv) for part in word.split("=", 1)]
    given = [folded(value).strip() for flag, value in pairwise(words) if flag == "--lang"]
    return given[-1] if given else None


def parse(argv: Sequence[str]) -> Call:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    for flag, (value, _) in FLAGS.items():
        # A switch and its opposite share a place, so that the last one given wins.
        place = flag.replace("--no-", "--")
        if value:
            parser.add_argument(flag, dest=place)
        else:
            parser.add_argument(flag, dest=place, action="store_const", const=flag)
    try:
        values, words = parser.parse_known_args(_normalized(argv))
    except argparse.ArgumentError as error:
        flag = str(error.argument_name)
        if FLAGS[flag][0]:
            raise Refusal(tr("{flag} needs a value.", flag=flag), _help(flag)) from None
        raise Refusal(tr("{flag} takes no value.", flag=flag)) from None
    flags = {flag: value for flag, value in vars(values).items() if value is not None}
    name = folded(words[0]).strip() if words else ""
    if name and name not in SUBCOMMANDS and (message := find(name, _SUBCOMMAND_WORDS)):
        name = meaning(message)
    call = Call(name, words[1:], flags)
    _refuse_strays(call, words)
    if (language := language_of(argv)) is not None and not language_for(language):
        raise _about("--lang", vocabulary.not_among(language, one_of(languages())))
    return call


def _refuse_strays(call: Call, words: list[str]) -> None:
    strays = [word for word in words if word.startswith("-")]
    if call.subcommand not in SUBCOMMANDS:
        strays += words[:1]
    elif call.subcommand not in ("analyze", "stats"):
        strays += call.words
    if strays:
        guess = nearest(folded(quoted(strays[0])), [*FLAGS, *filter(None, SUBCOMMANDS)])
        advice = tr("Did you mean {guess}?", guess=guess) if guess else tr("See ludo --help.")
        raise Refusal(
            tr("{word} is not a flag or a subcommand here.", word=quoted(strays[0])), advice
        )
    for flag in call.flags:
        if flag not in (*SUBCOMMANDS[call.subcommand][1], *_EVERYWHERE):
            name = f"ludo {call.subcommand}".strip()
            raise Refusal(
                tr("{flag} does not go with {name}. See {name} --help.", flag=flag, name=name)
            )


def _with_value(flag: str) -> str:
    return f"{flag} {FLAGS[flag][0]}".strip()


def usage(subcommand: str) -> Announcement:
    summary, flags = SUBCOMMANDS[subcommand]
    described = [
        tr("{flag}: {text}", flag=_with_value(flag), text=_help(flag))
        for flag in (*flags, *_EVERYWHERE)
    ]
    others = [tr(text) for name, (text, _) in SUBCOMMANDS.items() if name and not subcommand]
    return lines(tr(summary), *described, *others)
