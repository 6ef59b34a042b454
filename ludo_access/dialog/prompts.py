"""The stack of prompts: all that the conversation is waiting for, with the latest on top.

The game's own prompt is always at the bottom. A question, a suggestion, or a list of the menu is
pushed over it. Here the player has chosen Slower in the menu, and opened the question's answers:

    MenuList         No, Yes                 <- it is said, and gets the next input
    TrialPrompt      "Keep it? Yes or no:"
    MenuList         Voice and sounds
    MenuList         the top list
    GamePrompt       "Roll:"

A prompt that has left the stack can never act. It leaves when:

- a request closes it, as its `PromptEffect` says. `Conversation._carry_out` has the order.
- Escape dismisses it, or the game that it is about changes.
- it is a suggestion, and the menu opens or news comes, or it is a trial, and its time runs out.
"""

from collections.abc import Callable, Sequence

from ludo_access.dialog import requests
from ludo_access.dialog.context import Context
from ludo_access.dialog.inputs import Input, MovePiece, Press, Typed
from ludo_access.dialog.menu_tree import top_list
from ludo_access.dialog.requests import Decision
from ludo_access.dialog.responses import YES_OR_NO, MenuItem, PromptEffect, Question, Request
from ludo_access.game.game import Game
from ludo_access.language import current_language, tr, using_language
from ludo_access.narration.announcement import Announcement, Sentence, line, lines
from ludo_access.playing.telling import turns
from ludo_access.reading.parser import plain_answer
from ludo_access.reading.refusal import SuggestedCommand
from ludo_access.reading.vocabulary import is_yes


class Prompt:
    """Something that waits for input. By default it defers to the prompt below it."""

    below: "Prompt"
    is_about_the_game = gives_way_to_news = False

    def __init__(self, stack: "PromptStack") -> None:
        self.stack = stack
        # The items of its list, if typing has just closed that. The line may be one of the labels.
        self.closed_list: list[MenuItem] = []
        self._game_state = stack.context().game_state if self.is_about_the_game else None

    def asks(self) -> Sentence:
        """What is said and shown while this prompt is on top."""
        return self.below.asks()

    def items(self) -> list[MenuItem]:
        """The list that Down opens over this prompt."""
        return self.below.items()

    def handle(self, given: Input) -> Decision | None:
        """Turn an input into a request or a refusal. None means that it needs no more doing."""
        return self.below.handle(given)

    def dismiss(self, quietly: bool) -> Announcement:
        """Called whenever it leaves the stack. `quietly` means that it was answered or replaced."""
        return []

    def gives_way_to(self, effect: PromptEffect) -> bool:
        """Whether it closes before such a request runs, and not only once that has succeeded."""
        return False

    def has_ended(self) -> bool:
        return self.is_about_the_game and self._game_state != self.stack.context().game_state


class GamePrompt(Prompt):
    """The bottom of the stack: the roll, the choice of a move, or the end of the game."""

    _again: tuple[MenuItem, Game, str] | None = None

    def asks(self) -> Sentence:
        return turns.prompt(self.stack.context().session)

    def items(self) -> list[MenuItem]:
        context, again = self.stack.context(), []
        if self._again:
            item, game, language = self._again
            again = [item] if game is context.game and language == current_language() else []
        return top_list(context, again)

    def offer_again(self, item: MenuItem | None, game: Game) -> None:
        """Keep an item near the top of the menu, for as long as the game and the language stay."""
        self._again = (item, game, current_language()) if item else None

    def handle(self, given: Input) -> Decision | None:
        match given:
            case Typed(text):
                return requests.read_line(text, self.stack.context(), None, self.closed_list)
            case MovePiece(number):
                return requests.moving(number)
        return requests.REQUEST_BY_PRESS.get(given)


class QuestionPrompt(Prompt):
    """A command's question. Other commands still work, and most of them close it."""

    def __init__(self, stack: "PromptStack", question: Question) -> None:
        self.question, self.is_about_the_game = question, question.is_about_the_game
        super().__init__(stack)

    def asks(self) -> Sentence:
        return Sentence(self.question.prompt)

    def items(self) -> list[MenuItem]:
        cancel = MenuItem(tr("Cancel"), requests.bare_command("cancel").action)
        return [*self.question.choices, cancel]

    def handle(self, given: Input) -> Decision | None:
        if not isinstance(given, Typed):
            return self.stack.bottom.handle(given)
        labels = [*self.closed_list, *self.question.choices]
        return requests.read_line(given.line, self.stack.context(), self.question, labels)

    def dismiss(self, quietly: bool) -> Announcement:
        return [] if quietly else lines(tr("The question is cancelled."))


class TrialPrompt(QuestionPrompt):
    """Asks whether to keep the setting on trial, which is undone unless a Yes has stored it."""

    def __init__(self, stack: "PromptStack", question: Question) -> None:
        super().__init__(stack, question)
        self._settings = stack.context().settings
        self._tried = self._settings.on_trial  # Each trial puts a new dict there.

    def items(self) -> list[MenuItem]:
        return list(self.question.choices)  # No is the way out.

    def handle(self, given: Input) -> Decision | None:
        # These two mean No: it takes no action, since closing this prompt undoes the setting.
        if given in (Typed(""), Press.ROLL):
            return Request(lambda _context: [], PromptEffect.ANSWERS)
        return super().handle(given)

    def dismiss(self, quietly: bool) -> Announcement:
        if self.has_ended():
            return []
        self._settings.on_trial = {}
        assert self.question.setting_on_trial
        with using_language(self._settings.language):
            return [line(tr("Changed back."), self.question.setting_on_trial(self.stack.context()))]

    def gives_way_to(self, effect: PromptEffect) -> bool:
        return effect in (PromptEffect.CLOSES_ALL, PromptEffect.CANCELS_ALL)

    def has_ended(self) -> bool:
        """Whether the setting has since been stored, or another has been put on trial."""
        return not self._tried or self._tried is not self._settings.on_trial


class SuggestionPrompt(Prompt):
    """What a line may have meant. Yes or Enter takes the first guess, and Down lists the others."""

    def __init__(self, stack: "PromptStack", guesses: Sequence[SuggestedCommand]) -> None:
        """A message for friends can be sent whatever they do meanwhile."""
        self.is_about_the_game = self.gives_way_to_news = not guesses[0].message
        super().__init__(stack)
        self.guesses = guesses

    def items(self) -> list[MenuItem]:
        return [*map(requests.suggested_item, self.guesses[1:]), *self.below.items()]

    def handle(self, given: Input) -> Decision | None:
        if isinstance(given, Typed):
            answer = plain_answer(given.line, YES_OR_NO)
            if not given.line.strip() or (answer and is_yes(answer.words)):
                if self.guesses[0].message:
                    return requests.suggested(self.guesses[0], self.stack.context())
                given = Typed(self.guesses[0].line)
            elif answer:
                return requests.bare_command("turn")
        return self.below.handle(given)

    def dismiss(self, quietly: bool) -> Announcement:
        return [] if quietly else lines(tr("The question is cancelled."))

    def gives_way_to(self, effect: PromptEffect) -> bool:
        return True


class PromptStack:
    """The open prompts. The game's stays at the bottom, while others are pushed and closed."""

    def __init__(self, context: Callable[[], Context]) -> None:
        self.context = context
        self.bottom = GamePrompt(self)
        self.prompts: list[Prompt] = [self.bottom]

    @property
    def top(self) -> Prompt:
        return self.prompts[-1]

    @property
    def question(self) -> QuestionPrompt | None:
        """The open question. There is one at most."""
        return next((each for each in self.prompts if isinstance(each, QuestionPrompt)), None)

    def push(self, prompt: Prompt) -> None:
        prompt.below = self.top
        self.prompts.append(prompt)

    def ask(self, question: Question) -> None:
        kind = TrialPrompt if question.setting_on_trial else QuestionPrompt
        self.push(kind(self, question))

    def close(self, prompt: Prompt | None, quietly: bool = True) -> Announcement:
        """Pop a prompt and all that are over it. The game's own prompt stays."""
        told: Announcement = []
        while prompt in self.prompts and self.top is not self.bottom:
            told += self.prompts.pop().dismiss(quietly)
        return told

    def close_while(self, condition: Callable[[Prompt], bool]) -> Announcement:
        told: Announcement = []
        while self.top is not self.bottom and condition(self.top):
            told += self.close(self.top)
        return told

    def close_ended(self) -> Announcement:
        return self.close(next((each for each in self.prompts if each.has_ended()), None), False)
