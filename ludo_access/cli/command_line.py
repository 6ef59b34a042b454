"""The flags with their help, and the values on a command line. A wrong one gets one message."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ludo_access.engine.errors import NotationError
from ludo_access.engine.position import Position
from ludo_access.engine.rules import Rules
from ludo_access.game.dice import random_seed
from ludo_access.game.people import NAME_LIMIT
from ludo_access.game.text import tidied
from ludo_access.language import language_name, languages, mark, noun, one_of, tr
from ludo_access.narration.announcement import quoted
from ludo_access.reading import vocabulary
from ludo_access.reading.normalized import COMMAS
from ludo_access.reading.numbers import in_digits
from ludo_access.reading.refusal import Refusal
from ludo_access.reading.vocabulary import (
    LEVEL_WORDS,
    RIVAL_WORDS,
    choose,
    folded,
    number_in,
    shown,
)


class Flag(NamedTuple):
    help: str
    value: str = ""  # What its value is called. A switch has none.


TABLE_FLAGS = {
    "--players": Flag(mark("A new game for 2, 3 or 4 players."), value="N"),
    "--humans": Flag(mark("How many of the players are humans."), value="N"),
    "--names": Flag(mark("The humans' names."), value="A,B"),
    "--seats": Flag(mark("Who sits where: a name, me, or a level for a computer."), value="A,B"),
    "--rivals": Flag(mark("The rivals to play: {rivals}."), value="A,B"),
    "--level": Flag(mark("The computer's level: {levels}."), value="LEVEL"),
    "--pieces": Flag(mark("From 1 to 4 pieces each."), value="N"),
    "--rules": Flag(mark("House rules. In the game, help house-rules lists them."), value="A,B"),
    "--quick": Flag(mark("A four-minute game for two.")),
}
FLAGS = TABLE_FLAGS | {
    "--friends": Flag(mark("How many distant friends to invite, from 1 to 3."), value="N"),
    "--new": Flag(mark("A new game at your usual table, whatever was played last.")),
    "--seed": Flag(mark("Repeatable dice and computer play."), value="N"),
    "--dice": Flag(mark("A practice game in which these rolls come first."), value="6,3,1"),
    "--position": Flag(mark("A practice game that starts there."), value="POSITION"),
    "--verbosity": Flag(mark("How much is said: minimal, brief, normal or full."), value="LEVEL"),
    "--view": Flag(mark("The view: text, or board."), value="VIEW"),
    "--levels": Flag(mark("From 2 to 4 levels: {levels}, or random."), value="A,B"),
    "--games": Flag(mark("How many games to play. 1000 if not given."), value="N"),
    "--jobs": Flag(mark("How many processes to use."), value="N"),
    "--json": Flag(mark("Write JSON instead of sentences.")),
    "--speech": Flag(mark("Speak everything.")),
    "--no-speech": Flag(mark("Do not speak.")),
    "--offer-speech": Flag(mark("If no key has ever been pressed, say how to switch speech on.")),
    "--sounds": Flag(mark("Play sound cues.")),
    "--no-sounds": Flag(mark("Play no sound cues.")),
    "--lang": Flag(mark("The language: {languages}."), value="CODE"),
    "--version": Flag(mark("Tell the version.")),
    "--help": Flag(mark("Give this help.")),
}
AUDIO_FLAGS = ("--speech", "--no-speech", "--sounds", "--no-sounds")
COMMON_FLAGS = ("--lang", "--version", "--help")
NEW_GAME_FLAGS = (*TABLE_FLAGS, "--new", "--seed", "--dice", "--position")


def help_for(flag: str) -> str:
    if flag != "--lang":
        return tr(
            FLAGS[flag].help,
            levels=one_of(map(shown, LEVEL_WORDS)),
            rivals=one_of(map(shown, RIVAL_WORDS)),
        )
    named = (noun("{code} for {name}", code=code, name=language_name(code)) for code in languages())
    return tr(FLAGS[flag].help, languages=one_of(named))


_MOST_DICE = 10_000
_LONGEST_SEED = 99  # Digits.


class CommandLine(NamedTuple):
    """A command line, with each value still as it was typed."""

    words: list[str]
    flags: dict[str, str]

    def has_any(self, *flags: str) -> bool:
        return any(flag in self.flags for flag in flags)

    def switch(self, flag: str) -> bool | None:
        """Whether a switch is on. It is None if neither it nor its opposite was given."""
        return self.flags[flag] == flag if flag in self.flags else None

    def number(self, flag: str, allowed: range, default: int) -> int:
        if flag not in self.flags:
            return default
        try:
            return number_in(in_digits(folded(self.flags[flag]).strip()), allowed)
        except Refusal as refusal:
            raise about_flag(flag, refusal) from None

    def values(self, flag: str) -> list[str]:
        return folded(self.flags.get(flag, "")).replace("、", " ").replace(",", " ").split()

    def choices(self, flag: str, messages: Sequence[str]) -> list[str]:
        try:
            return [choose(word, messages) for word in self.values(flag)]
        except Refusal as refusal:
            raise about_flag(flag, refusal) from None

    def choice(self, flag: str, messages: Sequence[str]) -> str | None:
        found = self.choices(flag, messages)
        if flag in self.flags and len(found) != 1:
            raise Refusal(tr("{flag} takes one value.", flag=flag), help_for(flag))
        return found[0] if found else None

    def seed(self) -> int:
        if "--seed" not in self.flags:
            return random_seed()
        text = in_digits(folded(self.flags["--seed"]).strip())
        if not text.removeprefix("-").isdecimal() or len(text) > _LONGEST_SEED:
            raise Refusal(tr("--seed takes a whole number, not {word}.", word=quoted(text) or '""'))
        return int(text)

    def dice(self) -> tuple[int, ...]:
        if "--dice" not in self.flags:
            return ()
        rolls = [in_digits(word) for word in self.values("--dice")]
        if not 0 < len(rolls) <= _MOST_DICE or not set(rolls) <= set("123456"):
            text = mark("--dice takes up to {limit} rolls from 1 to 6, as in --dice 6,3,1.")
            raise Refusal(tr(text, limit=_MOST_DICE))
        return tuple(map(int, rolls))

    def rules(self, base: Rules) -> Rules:
        named = self.choices("--rules", (*vocabulary.RULE_WORDS, "standard"))
        return Rules.named({*base.names, *named} - {"standard"})

    def parted(self, flag: str) -> tuple[str, ...]:
        return tuple(map(tidied, re.split(f"[{COMMAS}]", self.flags[flag])))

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


def about_flag(flag: str, refusal: Refusal) -> Refusal:
    return Refusal(tr("{flag}: {text}", flag=flag, text=refusal.args[0]))


def read_position(notation: str) -> Position:
    try:
        return Position.parse(notation)
    except NotationError as error:
        reason = tr(error.fault.value, value=quoted(error.value))
        raise Refusal(tr("That is not a possible position."), reason) from None
