"""Each command's spellings and help stand beside its handler."""

from collections.abc import Callable
from typing import NamedTuple

from ludo_access.console.session import Session
from ludo_access.narration.announcement import Announcement

Handler = Callable[[Session, list[str]], Announcement]


class Command(NamedTuple):
    words: str
    help: str
    most_arguments: int
    run: Handler


COMMANDS: dict[str, Command] = {}


def command(words: str, help_text: str, most_arguments: int = 0) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        COMMANDS[words] = Command(words, help_text, most_arguments, handler)
        return handler

    return register
