"""What the engine refuses. Each is a ValueError."""

from enum import Enum

mark = str  # Flags a message for the catalogs; the engine itself knows no language.


class Fault(Enum):
    """Why notation was refused. The values are the English messages, and the catalogs' keys."""

    TOO_LONG = mark("A position has at most {value} characters.")
    FIELD = mark("{value} is not a field. Write fields like red=18,yard and turn=red.")
    REPEATED = mark("{value} is given twice. Give it once.")
    STEP = mark("{value} is not a step. Use 0 to 56, yard or goal.")
    COUNTER = mark("{value} is not possible. Use 1 or 2, or leave it out.")
    RULE = mark("{value} is not a house rule. Type help house-rules in the game for the list.")
    TABLE = mark("The colors must be red and yellow; red, green and yellow; or all four.")
    PIECE_COUNT = mark("Every color needs the same number of pieces, from 1 to 4.")
    TURN = mark("The turn must name a color in play, as in turn=red.")
    SHARED_SQUARE = mark("{value} shares an unsafe square with another color. Move one of them.")
    TWO_WINNERS = mark("Only one color can have all its pieces in the goal.")
    ALL_FINISHED = mark("At least one color must still have a piece to bring home.")
    FINISHED_TURN = mark("{value} has finished, so it cannot have the turn.")
    TEAMS_OF_FOUR = mark("Teams need four players.")
    TEAMS_PLAY_ON = mark("Teams and play-on cannot go together. Choose one.")


class NotationError(ValueError):
    """Text that is not a possible position."""

    def __init__(self, fault: Fault, value: str = "") -> None:
        super().__init__(fault, value)
        self.fault = fault
        self.value = value

    def __str__(self) -> str:
        return self.fault.value.format(value=self.value)


class IllegalMoveError(ValueError):
    """A move that the rules do not allow in this position."""


class InvalidRollError(ValueError):
    """A roll that is not a whole number from 1 to 6."""
