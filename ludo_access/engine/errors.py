"""What the engine refuses. Each is a ValueError."""

from enum import Enum


class Fault(Enum):
    """Why notation was refused. The values are the English messages, and the catalogs' keys."""

    TOO_LONG = "A position has at most {value} characters."
    FIELD = "{value} is not a field. Write fields like red=18,yard and turn=red."
    REPEATED = "{value} is given twice. Give it once."
    STEP = "{value} is not a step. Use 0 to 56, yard or goal."
    COUNTER = "{value} is not possible. Use 1 or 2, or leave it out."
    RULE = "{value} is not a house rule. Type help house-rules in the game for the list."
    TABLE = "The colors must be red and yellow; red, green and yellow; or all four."
    PIECE_COUNT = "Every color needs the same number of pieces, from 1 to 4."
    TURN = "The turn must name a color in play, as in turn=red."
    SHARED_SQUARE = "{value} shares an unsafe square with another color. Move one of them."
    TWO_WINNERS = "Only one color can have all its pieces in the goal."


class NotationError(ValueError):
    """Text that is not a possible position."""

    def __init__(self, fault: Fault, value: str = "") -> None:
        super().__init__(fault, value)
        self.fault, self.value = fault, value

    def __str__(self) -> str:
        return self.fault.value.format(value=self.value)


class IllegalMoveError(ValueError):
    """A move that the rules do not allow in this position."""


class InvalidRollError(ValueError):
    """A roll that is not a whole number from 1 to 6."""
