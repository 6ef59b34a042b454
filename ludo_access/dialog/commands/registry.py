"""A command is one declaration, beside its handler."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from ludo_access.dialog.answers import Handler, Result
from ludo_access.dialog.context import Context
from ludo_access.dialog.places import Offer, Offered
from ludo_access.reading.arguments import NO_ARGUMENTS
from ludo_access.reading.vocabulary import meaning

# From the arguments so far, to the messages that spell what may come next.
Completer = Callable[[list[str]], Iterable[str]]
ROOM_FOR_NAMES = 200  # Arguments. A name may have many words.


class OpenQuestion(Enum):
    """What a command does to a question that waits for its answer."""

    STAYS = auto()
    ENDS = auto()
    IS_CANCELLED = auto()  # And the player is told so.


class Command(NamedTuple):
    words: str
    help: str
    most_arguments: int
    next_words: Completer
    question: OpenQuestion
    menu: Sequence[Offer]
    run: Handler

    @property
    def name(self) -> str:
        return meaning(self.words)

    def run_plain(self, context: Context) -> Result:
        return self.run(context, NO_ARGUMENTS)

    def offered(self, context: Context) -> Offered:
        for offer in self.menu:
            yield from offer(context, self.run_plain)


COMMANDS: dict[str, Command] = {}  # By what is typed for each.


def command_named(name: str) -> Command:
    return next(each for each in COMMANDS.values() if each.name == name)


def command(
    words: str,
    help_text: str,
    *,
    menu: Sequence[Offer],
    most_arguments: int = 0,
    then: Completer | Iterable[str] = (),
    question: OpenQuestion = OpenQuestion.IS_CANCELLED,
) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        next_words = then if callable(then) else lambda _: then
        COMMANDS[words] = Command(
            words, help_text, most_arguments, next_words, question, menu, handler
        )
        return handler

    return register
