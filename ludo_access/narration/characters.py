"""The rivals as characters. What each one says is in its own section of `words.toml`."""

from typing import NamedTuple

from ludo_access.language import mark, noun


class Character(NamedTuple):
    name: str
    introduction: str


CHARACTERS = {
    "puppy": Character(
        # Translators: a rival as a player. Give it the same forms as a color.
        mark("the puppy"),
        mark("The puppy wanders, and captures only when it must."),
    ),
    "hare": Character(
        mark("the hare"), mark("The hare races its leading piece, and never looks back.")
    ),
    "tortoise": Character(
        mark("the tortoise"), mark("The tortoise keeps to shelter, and takes no risks.")
    ),
    "fox": Character(mark("the fox"), mark("The fox gives chase, and captures whenever it can.")),
    "owl": Character(mark("the owl"), mark("The owl weighs every move, and seldom errs.")),
}


def name_of(level: str) -> str:
    """Return the name of any computer: "the fox", or "classic"."""
    return noun(CHARACTERS[level].name if level in CHARACTERS else level)
