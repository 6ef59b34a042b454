"""The two ways in which a request can come to nothing. Each holds its sentences."""


class Refusal(Exception):
    """Input that cannot be acted on. The message names the cause and what would work."""


class Failure(Exception):
    """A right call that could not be carried out. The message names the cause."""
