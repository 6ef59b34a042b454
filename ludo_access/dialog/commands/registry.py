"""A command is one declaration, beside its handler."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from ludo_access.dialog.menu import Offer, Offered
from ludo_access.dialog.session import Session
from ludo_access.narration.announcement import Announcement
from ludo_access.reading.vocabulary import meaning

Handler = Callable[[Session, list[str]], Announcement]
# From the arguments so far, to the messages that spell what may come next.
Completer = Callable[[list[str]], Iterable[str]]


class OpenQuestion(Enum):
    """What a command does to a question that waits for its answer."""

    STAYS = auto()
    ENDS = auto()
    IS_CANCELLED = auto()  # And the player is told so.


@dataclass(frozen=True)
class Command:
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

    def offered(self, session: Session) -> Offered:
        return [pair for offer in self.menu for pair in offer(session, self.name)]


COMMANDS: dict[str, Command] = {}  # By what is typed for each.


def command(
    words: str,
    help_text: str,
    most_arguments: int = 0,
    then: Completer | Iterable[str] = (),
    question: OpenQuestion = OpenQuestion.IS_CANCELLED,
    *,
    menu: Sequence[Offer],
) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        next_words = then if callable(then) else lambda _: then
        COMMANDS[words] = Command(
            words, help_text, most_arguments, next_words, question, menu, handler
        )
        return handler

    return register
