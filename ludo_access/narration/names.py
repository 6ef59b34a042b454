"""Names that would mislead a listener."""

from collections.abc import Iterable

from ludo_access.ai.levels import LEVELS, PLAYING_LEVELS
from ludo_access.engine.board import COLORS
from ludo_access.game.people import key_of
from ludo_access.language import mark, translation

ME = mark("typed: me")
_TAKEN = {
    mark("{name} is a color."): [f"typed: {color}" for color in COLORS],
    mark("{name} is how the game speaks of the player."): ["you", ME],
    mark("{name} is a level of the computer."): [LEVELS[level].words for level in PLAYING_LEVELS],
}


def why_misleading(name: str, languages: Iterable[str]) -> str | None:
    """The message that tells why, if the name is one of the game's own words."""
    for code in languages:
        for reason, messages in _TAKEN.items():
            if any(key_of(name) in _words(message, code) for message in messages):
                return reason
    return None


def _words(message: str, language: str) -> list[str]:
    plain_form = translation(message, language).partition("|")[0]
    return key_of(plain_form.removeprefix("typed:")).split()
