"""A typed line into an order. The surest reading is tried first, and a guess last."""

import unicodedata
from collections.abc import Sequence
from functools import cache, partial

from ludo_access.dialog import orders
from ludo_access.dialog.answers import Answer, Item, Question, Result
from ludo_access.dialog.commands import COMMANDS, helping
from ludo_access.dialog.commands.people import known_names
from ludo_access.dialog.commands.registry import OpenQuestion
from ludo_access.dialog.context import Context
from ludo_access.dialog.menu_tree import items_by_name
from ludo_access.dialog.orders import Order
from ludo_access.language import current_language, mark, tr
from ludo_access.narration.announcement import quoted
from ludo_access.reading.arguments import Arguments, Word
from ludo_access.reading.heard import Heard, check_line, plain_text
from ludo_access.reading.key_words import keys_of
from ludo_access.reading.refusal import Refusal, Suggestion
from ludo_access.reading.slips import is_one_slip, nearest, one_slip_from
from ludo_access.reading.understanding import Cost, Reading, Understanding, plain_answer
from ludo_access.reading.vocabulary import meaning, shown, spellings
from ludo_access.settings.values import SETTINGS

_WAYS_OUT = ("cancel", "quit", "menu")  # Of a question that takes any text.
_MOST_WORDS_IN_A_SLIP = 3


def order_for(
    line: str, context: Context, question: Question | None, listed: Sequence[Item]
) -> Order:
    """What a line asks for. The labels of `listed`, the list that was open, may be said too."""
    check_line(line)
    typed = Heard(line).typed
    if not typed:
        return orders.plain("repeat")
    if question and (answer := plain_answer(line, question.takes)):
        return _answering(question, answer)
    if typed.lstrip("/・ ").startswith("?") and not (question and question.takes_any_text):
        line = "help " + typed.lstrip("/・? ")
    reader = _Line(line, context)
    if question and question.takes_any_text:
        return reader.way_out() or _answering(question, Arguments(line=line))
    order = reader.plain() or reader.label(listed) or reader.prompt(question) or reader.unsure()
    if order:
        return order
    if question:
        return _answering(question, Arguments(line=typed, is_order=False))
    raise reader.refusal()


def _answering(question: Question, arguments: Arguments) -> Order:
    def answer(context: Context) -> Result:
        try:
            return question.answer(context, arguments)
        except Refusal as refusal:
            raise Refusal(*refusal.args, tr("Or type cancel.")) from None

    return Order(answer, OpenQuestion.ENDS)


def _choosing(item: Item, _context: Context) -> Result:
    return Answer([], sublist=item)


class _Line:
    def __init__(self, line: str, context: Context) -> None:
        self._context = context
        self._owners = {
            sense: (command, handler)
            for command in COMMANDS.values()
            for sense, handler in command.senses(context).items()
        }
        self._found = Understanding(line, list(self._owners), cache(self._names))
        self._heard = self._found.heard

    def plain(self) -> Order | None:
        """What the line plainly asks. Of two meanings it takes the harmless one, or refuses."""
        readings = self._found.plain()
        if not readings:
            return None
        first, *others = readings
        rivals = [each for each in others if self._owners[each.sense] != self._owners[first.sense]]
        if rivals and first.sense.cost > Cost.SLIGHT:
            text = mark("{word} could mean two things just now. Type {one}, or {other}.")
            one, other = self._clear_word(first), self._clear_word(rivals[0])
            raise Refusal(tr(text, word=quoted(self._heard.typed), one=one, other=other))
        return self._order(first, self._found.arguments(first))

    def way_out(self) -> Order | None:
        for reading in self._found.plain():
            if self._owners[reading.sense][0].name in _WAYS_OUT:
                return self._order(reading, self._found.arguments(reading))
        return None

    def label(self, listed: Sequence[Item]) -> Order | None:
        """The menu item whose label was said. Said as a question, it only opens lists."""
        for item in [*listed, *items_by_name(self._context)]:
            if plain_text(item.label) != self._heard.text:
                continue
            if item.opens:
                return Order(partial(_choosing, item), OpenQuestion.STAYS)
            if item.deed and not self._found.is_question:
                return Order(item.deed, OpenQuestion.ENDS)
        return None

    def prompt(self, question: Question | None) -> Order | None:
        """What to do when the prompt is said back: tell what it wants, or roll if it says to."""
        game = self._context.game
        prompt = question.prompt if question else self._context.mode.prompt().text
        if plain_text(prompt) != self._heard.text:
            return None
        if question:
            return orders.plain("repeat")
        if game.is_over:
            return orders.plain("menu")
        if game.pending_roll:
            return orders.plain("moves")
        held = self._found.held_back()
        says_roll = held and self._owners[held.sense][0].name == "roll"
        return orders.plain("roll" if says_roll and not self._found.is_question else "turn")

    def unsure(self) -> Order | None:
        found = self._found
        if reading := found.with_new_names():
            return self._order(reading, found.arguments(reading))
        if reading := found.guess():
            return self._order(reading, found.guessed_arguments(reading))
        if reading := found.garbled():
            return self._order(reading, found.arguments(reading))
        held = found.held_back()
        if held and held.is_complete and found.is_question:
            words = self._owners[held.sense][0].words
            return Order(partial(helping.about, None, words), OpenQuestion.STAYS)
        return None

    def refusal(self) -> Refusal:
        """The refusal, which names the word at fault and suggests what is near it, or the menu."""
        held = self._found.held_back()
        strange = self._found.strange_words(held)
        word = quoted(strange[0].as_typed if strange else self._heard.typed)
        if held or len(self._heard.typed_words) > 1:
            cause = tr("Nothing was done, as this was not understood: {word}.", word=word)
        else:
            cause = tr("{word} is not a command.", word=word)
        if len(strange) == 1 and (guess := self._meant_by(strange[0])):
            return Suggestion(cause, guess, self._heard.with_typed(strange[0].span, guess))
        has_keys = self._context.desk.has_keys
        advice = [tr("The Down key opens the menu.") if has_keys else tr("Type menu or help.")]
        # An input method converts what it can of an English word, and leaves the rest.
        if {"W", "Na"} <= {unicodedata.east_asian_width(each) for each in word if each.isalpha()}:
            advice.append(tr("To type English commands, switch the input method off."))
        return Refusal(cause, *advice)

    def _meant_by(self, word: Word) -> str | None:
        """The command to suggest for a word. A costly one must be only one letter off."""
        if word.span.start > 0 or len(self._heard.typed_words) > _MOST_WORDS_IN_A_SLIP:
            return None
        cheap = [each.words for each in COMMANDS.values() if each.sense.cost <= Cost.SLIGHT]
        settings = [each for each in SETTINGS if is_one_slip(word, shown(each))]
        words = one_slip_from(word, [*cheap, *COMMANDS, *settings]) or nearest(word, cheap)
        return shown(words) if words else None

    def _order(self, reading: Reading, arguments: Arguments) -> Order:
        command, handler = self._owners[reading.sense]
        if extra := arguments.words[reading.sense.takes.most :]:
            words = quoted(" ".join(word.as_typed for word in extra))
            raise Refusal(tr("Leave out the extra words: {words}.", words=words), tr(command.help))
        return Order(lambda context: handler(context, arguments), command.question)

    def _clear_word(self, reading: Reading) -> str:
        """Another word for the same sense than the one that was typed."""
        sense, language = reading.sense, current_language()
        if sense.words:
            ways = [*spellings(sense.words, language), meaning(sense.words)]
        else:
            ways = [phrase.text for phrase in keys_of(sense.keys, language).patterns[0][0]]
        return next(way for way in ways if plain_text(way) not in self._heard.text.split())

    def _names(self) -> list[str]:
        seated = [seat.name for seat in self._context.game.seats if seat.name]
        return [*seated, *known_names(self._context.database)]
