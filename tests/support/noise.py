"""Random input, most of it near to what the game understands."""

from ludo_access.dialog.commands import COMMANDS
from ludo_access.dialog.commands.helping import TOPICS
from ludo_access.reading import vocabulary
from ludo_access.reading.vocabulary import meaning, spellings
from ludo_access.settings.values import SETTINGS

_ARGUMENTS = [
    *vocabulary.COLOR_WORDS, *vocabulary.LEVEL_WORDS, *vocabulary.VERBOSITY_WORDS,
    *vocabulary.RULE_WORDS, *TOPICS,
    *(vocabulary.ON, vocabulary.OFF) * 4, *vocabulary.YES_NO,
    vocabulary.PIECE, "standard", "reset", "more",
    "me", "Ann", "はな",
]  # fmt: skip
_JUNK = [
    "-1",
    "0",
    "²",
    "٣",
    "9" * 30,
    "{x}",
    "%s",
    "'",
    "\x00",
    "\x1b[A",
    "😀",
    "é",
    "ー",
    "/",
    ",",
]
_RARE = ("quit", "tutorial", "new", "rematch", "review", "voices", "sounds")


class Typed(str):
    meant = ""


def random_command(rng, language):
    def spelled(message):
        return rng.choice(spellings(message, rng.choice(("en", language))))

    def argument():
        return rng.choice(
            [spelled(rng.choice(_ARGUMENTS)), str(rng.randint(1, 5)), rng.choice(_JUNK)]
        )

    message, chance = rng.choice(list(COMMANDS)), rng.random()
    while meaning(message) == "quit" or (meaning(message) in _RARE and rng.random() < 0.7):
        message = rng.choice(list(COMMANDS))
    meant, words = meaning(message), [spelled(message)]
    if meant == "set":
        words.append(spelled(rng.choice([*SETTINGS])))
    words += [argument() for _ in range(rng.choice((0, 0, 1, 1, 2)))]
    if chance < 0.2:
        meant, words = "roll", ["r"]
    elif chance < 0.4:
        meant, words = "move", [str(rng.randint(1, 4))]
    elif chance < 0.45:
        meant, words = "", ["#" + rng.choice(_JUNK), argument()]
    typed = Typed(" ".join(words))
    typed.meant = meant
    return typed
