"""All that a front end is given. The game is right whatever the front end does with it."""

from enum import Enum, auto
from typing import NamedTuple

from ludo_access.audio.preferences import Preferences
from ludo_access.engine.position import Position
from ludo_access.game.game import Play
from ludo_access.narration.announcement import Announcement, Sentence


class Awaits(Enum):
    ROLL = auto()
    CHOICE = auto()
    ANSWER = auto()
    NEW_GAME = auto()
    NOTHING = auto()  # The conversation has ended.


class OpenList(NamedTuple):
    """The list of the menu that the player is in."""

    labels: tuple[str, ...]
    selected: int | None  # None until the first step into it.
    is_top: bool


class Reply(NamedTuple):
    lines: tuple[tuple[Sentence, ...], ...]
    prompt: Sentence
    awaits: Awaits
    menu: OpenList | None
    position: Position
    plays: tuple[Play, ...]  # The whole game so far.
    language: str
    hearing: Preferences
    in_color: bool
    pause: float | None  # Seconds after it has been heard, at which to send PAUSE_OVER.
    scans: bool
    key_guard: float  # Seconds.
    to_type: str = ""  # To add to the line being typed.

    @property
    def announcement(self) -> Announcement:
        return [list(line) for line in self.lines]
