"""All that a front end can say to the conversation. Only `Typed` is ever parsed."""

from dataclasses import dataclass
from enum import Enum, auto


class Press(Enum):
    """What a key or a click asks for, where it needs no detail."""

    ROLL = auto()
    HELP = auto()
    QUIT = auto()
    SWITCH_SPEECH = auto()
    SWITCH_VIEW = auto()
    EARLIER = auto()
    LATER = auto()
    NEXT_ITEM = auto()
    PREVIOUS_ITEM = auto()
    NEXT_MOVE = auto()  # As NEXT_ITEM, but at a choice it keeps to the moves.
    PREVIOUS_MOVE = auto()
    FIRST_ITEM = auto()
    LAST_ITEM = auto()
    ALONG_THE_TRACK = auto()
    BACK_ALONG_THE_TRACK = auto()
    CHOOSE = auto()
    DISMISS = auto()  # The top prompt: a list of the menu, a question or a suggestion.
    CLOSE_MENU = auto()  # A line is being typed.
    PASTE_OF_LINES = auto()
    PAUSE_OVER = auto()  # No key has come for as long as the reply said.
    WAKE = auto()  # Audio or a friend may have something to tell.
    HANG_UP = auto()  # The front end has ended without `quit`.


@dataclass(frozen=True)
class Typed:
    line: str


@dataclass(frozen=True)
class MovePiece:
    number: int


@dataclass(frozen=True)
class PickItem:
    number: int  # In the open list, from 1.


@dataclass(frozen=True)
class Jump:
    """A letter in the menu. With the one before it, it may turn out to begin a command."""

    letter: str
    after: str = ""


@dataclass(frozen=True)
class Complete:
    text: str


Input = Press | Typed | MovePiece | PickItem | Jump | Complete
