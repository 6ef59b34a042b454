"""All that a front end is given. The game is right whatever the front end does with it."""

from dataclasses import dataclass

from ludo_access.audio.client import AudioSettings
from ludo_access.narration.announcement import Announcement, Sentence, in_words
from ludo_access.narration.picture.board_state import BoardState
from ludo_access.playing.session import Awaits as Awaits
from ludo_access.settings.values import BOARD, Settings


@dataclass(frozen=True)
class OpenList:
    """The list of the menu that the player is in."""

    labels: tuple[str, ...]
    selected: int | None  # None until the first step into it.
    is_top: bool
    selected_piece: int | None  # Where the selected item is a move.


@dataclass(frozen=True)
class ViewSettings:
    is_board: bool
    has_motion: bool
    high_contrast: bool
    in_color: bool  # Of text.

    @classmethod
    def of(cls, settings: Settings) -> "ViewSettings":
        return cls(settings.view == BOARD, settings.motion, settings.contrast, settings.color)


@dataclass(frozen=True)
class Reply:
    """An immutable snapshot of all that there is to show and say after one input."""

    lines: tuple[tuple[Sentence, ...], ...]  # With the wordless sounds among them.
    prompt: Sentence
    awaits: Awaits
    can_dismiss: bool  # Whether `Press.DISMISS` would close something.
    menu: OpenList | None
    state: BoardState  # The position, the plays and the players.
    language: str
    audio_settings: AudioSettings
    view_settings: ViewSettings
    pause: float | None  # Seconds after it has been heard, at which to send PAUSE_OVER.
    scans: bool
    key_guard: float  # Seconds.
    is_meeting: bool  # News may come from friends.
    words_while_waiting: tuple[str, ...]  # The commands that can end a wait for a friend just now.
    to_type: str = ""  # To add to the line being typed.

    @property
    def written(self) -> Announcement:
        return in_words(self.lines)

    @property
    def heard(self) -> Announcement:
        return [list(line) for line in self.lines]
