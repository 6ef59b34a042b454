"""A command is one declaration, beside its handler."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ludo_access.dialog.context import Context
from ludo_access.dialog.responses import Action, Condition, Handler, PromptEffect, ResponseLike
from ludo_access.reading.arguments import NO_ARGUMENTS, NOTHING, ArgumentSpec, Word
from ludo_access.reading.parser import Cost, Grammar
from ludo_access.reading.vocabulary import meaning

# From the arguments so far, to the messages that spell what may come next.
Completer = Callable[[list[str]], Iterable[str]]
ROOM_FOR_NAMES = 200  # Arguments. A name may have many words.


@dataclass(frozen=True)
class Alias:
    """More key words for a command: for some moments only, or with a handler of their own."""

    key_words: str  # Their name in `words.toml`.
    when: Condition | None = None
    run: Handler | None = None
    cost: Cost | None = None
    accepts: ArgumentSpec = NOTHING


@dataclass(frozen=True)
class Command:
    grammar: Grammar
    help: str
    aliases: Sequence[Alias]
    next_words: Completer
    prompt_effect: PromptEffect
    run: Handler
    takes_text: Condition | None  # While this holds, what follows its word is not parsed.
    only_when: Condition | None  # At other times its word is left to the other commands.

    @property
    def words(self) -> str:
        return self.grammar.spellings

    @property
    def name(self) -> str:
        return meaning(self.words)

    def run_bare(self, context: Context) -> ResponseLike:
        return self.run(context, NO_ARGUMENTS)

    def grammars(self, context: Context) -> dict[Grammar, Handler]:
        """What can be asked of it just now. At a question, its arguments alone are not enough."""
        if self.only_when and not self.only_when(context):
            return {}
        own = self.grammar._replace(is_implied_by=None) if context.is_asking else self.grammar
        grammars = {own: self.run}
        for alias in self.aliases:
            if alias.when is None or alias.when(context):
                grammar = Grammar("", alias.key_words, alias.cost or own.cost, alias.accepts)
                grammars[grammar] = alias.run or self.run
        return grammars


COMMANDS: dict[str, Command] = {}  # By what is typed for each.


def command_named(name: str) -> Command:
    return next(each for each in COMMANDS.values() if each.name == name)


def bare(name: str) -> Action:
    """The action that runs a command with no arguments."""
    return command_named(name).run_bare


def command(
    words: str,
    help_text: str,
    *,
    cost: Cost,
    aliases: Sequence[Alias] = (),
    accepts: ArgumentSpec = NOTHING,
    is_implied_by: Callable[[Sequence[Word]], bool] | None = None,
    completes: Completer | None = None,
    takes_text: Condition | None = None,
    only_when: Condition | None = None,
    prompt_effect: PromptEffect = PromptEffect.CANCELS_ALL,
) -> Callable[[Handler], Handler]:
    """Declare the command that the decorated function handles.

    Its key words are the entry in `words.toml` that has its name.
    Tab completes the words that it accepts, unless `completes` knows better.
    """
    grammar = Grammar(words, meaning(words), cost, accepts, is_implied_by)
    next_words = completes or (lambda _: grammar.accepts.known_words())

    def register(handler: Handler) -> Handler:
        COMMANDS[words] = Command(
            grammar, help_text, aliases, next_words, prompt_effect, handler, takes_text, only_when
        )
        return handler

    return register
