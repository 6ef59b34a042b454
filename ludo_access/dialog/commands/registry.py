"""A command is one declaration, beside its handler."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from ludo_access.dialog.answers import Handler, Result
from ludo_access.dialog.context import Context
from ludo_access.dialog.places import Condition, Offer, Offered
from ludo_access.reading.arguments import NO_ARGUMENTS, Takes, Word
from ludo_access.reading.understanding import Cost, Sense
from ludo_access.reading.vocabulary import meaning

# From the arguments so far, to the messages that spell what may come next.
Completer = Callable[[list[str]], Iterable[str]]
ROOM_FOR_NAMES = 200  # Arguments. A name may have many words.


class OpenQuestion(Enum):
    """What a command does to a question that waits for its answer."""

    STAYS = auto()
    ENDS = auto()
    IS_CANCELLED = auto()  # And the player is told so.


class Also(NamedTuple):
    """More key words for a command: for some moments only, or with a handler of their own."""

    keys: str
    when: Condition | None = None
    run: Handler | None = None
    cost: Cost | None = None


class Command(NamedTuple):
    sense: Sense
    help: str
    also: Sequence[Also]
    next_words: Completer
    question: OpenQuestion
    menu: Sequence[Offer]
    run: Handler

    @property
    def words(self) -> str:
        return self.sense.words

    @property
    def name(self) -> str:
        return meaning(self.words)

    def run_plain(self, context: Context) -> Result:
        return self.run(context, NO_ARGUMENTS)

    def offered(self, context: Context) -> Offered:
        for offer in self.menu:
            yield from offer(context, self.run_plain)

    def senses(self, context: Context) -> dict[Sense, Handler]:
        """What can be asked of it just now. At a question, its arguments alone are not enough."""
        own = self.sense._replace(is_implied_by=None) if context.is_asking else self.sense
        senses = {own: self.run}
        for also in self.also:
            if also.when is None or also.when(context):
                senses[Sense(keys=also.keys, cost=also.cost or own.cost)] = also.run or self.run
        return senses


COMMANDS: dict[str, Command] = {}  # By what is typed for each.


def command_named(name: str) -> Command:
    return next(each for each in COMMANDS.values() if each.name == name)


def command(
    words: str,
    help_text: str,
    *,
    cost: Cost,
    menu: Sequence[Offer],
    keys: str = "",
    also: Sequence[Also] = (),
    takes: Takes | None = None,
    implied_by: Callable[[Sequence[Word]], bool] | None = None,
    completes: Completer | None = None,
    question: OpenQuestion = OpenQuestion.IS_CANCELLED,
) -> Callable[[Handler], Handler]:
    """Declare the command that the decorated function handles.

    Tab completes the words that it accepts, unless `completes` knows better.
    """
    sense = Sense(words, keys, cost, takes or Takes(), implied_by)
    next_words = completes or (lambda _: sense.takes.words())

    def register(handler: Handler) -> Handler:
        COMMANDS[words] = Command(sense, help_text, also, next_words, question, menu, handler)
        return handler

    return register
