"""What follows a command's word."""

from collections.abc import Sequence
from typing import NamedTuple

from ludo_access.reading.vocabulary import Word


class Arguments(NamedTuple):
    words: Sequence[Word] = ()
    as_typed: str = ""  # With the letter case and the commas, which names need.

    @property
    def text(self) -> str:
        return " ".join(self.words)


NO_ARGUMENTS = Arguments()
