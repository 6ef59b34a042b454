"""The ways in which a request can come to nothing. Each holds its sentences."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from ludo_access.language import tr


class Refusal(Exception):
    """Input that cannot be acted on. The message names the cause and what would work."""


class SuggestedCommand(NamedTuple):
    """What a line may have meant."""

    words: str  # As the player hears it.
    line: str  # Says it plainly.


class Suggestion(Refusal):
    """A refusal that offers what was probably meant. A yes takes the first offer."""

    def __init__(self, offers: Sequence[SuggestedCommand], *sentences: str) -> None:
        super().__init__(*sentences)
        self.offers = offers

    @classmethod
    def of_word(cls, cause: str, guess: str, line: str) -> Self:
        """For a word that is a slip for another."""
        return cls([SuggestedCommand(guess, line)], cause, tr("Did you mean {guess}?", guess=guess))


class Failure(Exception):
    """A right call that could not be carried out. The message names the cause."""
