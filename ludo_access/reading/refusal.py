"""The exceptions by which a request fails. Their arguments are sentences for the player."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from ludo_access.engine.rules import Rules
from ludo_access.language import tr


class Refusal(Exception):
    """Input that cannot be acted on. The message names the cause and what would work."""


class SuggestedCommand(NamedTuple):
    """A command that a line may have meant."""

    words: str  # As the player hears it.
    line: str  # The command, as it could be typed.
    message: str = ""  # If it is to send this text to friends.


class Suggestion(Refusal):
    """A refusal that offers what was probably meant. A yes takes the first offer."""

    def __init__(self, offers: Sequence[SuggestedCommand], *sentences: str) -> None:
        super().__init__(*sentences)
        self.offers = offers

    @classmethod
    def of_word(cls, cause: str, guess: str, line: str) -> Self:
        """Suggest a correction for one mistyped word."""
        return cls([SuggestedCommand(guess, line)], cause, tr("Did you mean {guess}?", guess=guess))


class Failure(Exception):
    """A valid request that could not be carried out. The message names the cause."""


def refuse_unplayable(rules: Rules, players: int) -> None:
    if fault := rules.fault_for(players):
        raise Refusal(tr(fault.value))
