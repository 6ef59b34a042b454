"""The ways in which a request can come to nothing. Each holds its sentences."""

from ludo_access.language import tr


class Refusal(Exception):
    """Input that cannot be acted on. The message names the cause and what would work."""


class Suggestion(Refusal):
    """A refusal that offers the line which was probably meant. A yes takes it."""

    def __init__(self, cause: str, guess: str, line: str) -> None:
        super().__init__(cause, tr("Did you mean {guess}?", guess=guess))
        self.line = line


class Failure(Exception):
    """A right call that could not be carried out. The message names the cause."""
