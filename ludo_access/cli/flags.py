"""Every flag, with its help."""

from typing import NamedTuple

from ludo_access.language import language_name, languages, mark, noun, one_of, tr
from ludo_access.reading.vocabulary import LEVEL_WORDS, RIVAL_WORDS, shown


class Flag(NamedTuple):
    help: str
    value: str = ""  # What its value is called. A switch has none.


FLAGS = {
    "--players": Flag(mark("A new game for 2, 3 or 4 players."), value="N"),
    "--humans": Flag(mark("How many of the players are humans."), value="N"),
    "--names": Flag(mark("The humans' names."), value="A,B"),
    "--seats": Flag(mark("Who sits where: a name, me, or a level for a computer."), value="A,B"),
    "--rivals": Flag(mark("The rivals to play: {rivals}."), value="A,B"),
    "--level": Flag(mark("The computer's level: {levels}."), value="LEVEL"),
    "--pieces": Flag(mark("From 1 to 4 pieces each."), value="N"),
    "--rules": Flag(mark("House rules. In the game, help house-rules lists them."), value="A,B"),
    "--quick": Flag(mark("A four-minute game for two.")),
    "--new": Flag(mark("A new game, even if the last is unfinished.")),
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
    "--sounds": Flag(mark("Play sound cues.")),
    "--no-sounds": Flag(mark("Play no sound cues.")),
    "--lang": Flag(mark("The language: {languages}."), value="CODE"),
    "--version": Flag(mark("Tell the version.")),
    "--help": Flag(mark("Give this help.")),
}
TABLE_FLAGS = (
    "--players",
    "--humans",
    "--names",
    "--seats",
    "--rivals",
    "--level",
    "--pieces",
    "--rules",
    "--quick",
)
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
