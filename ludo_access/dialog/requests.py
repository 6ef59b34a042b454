"""Turns a key or a typed line into a request. The surest reading is tried first, a guess last."""

import re
from collections.abc import Sequence
from functools import cache, cached_property, partial
from itertools import chain

from ludo_access.dialog import not_understood, table_talk
from ludo_access.dialog.commands import (
    COMMANDS,
    helping,
    invitation_codes,
    playing,
    settings,
    talking,
)
from ludo_access.dialog.commands.named_moves import EFFECTS
from ludo_access.dialog.commands.people import known_names
from ludo_access.dialog.commands.registry import Command, command_named
from ludo_access.dialog.context import Context
from ludo_access.dialog.guessing import Guesses, is_ordinary
from ludo_access.dialog.inputs import Input, Press
from ludo_access.dialog.menu_tree import every_item
from ludo_access.dialog.responses import (
    MenuItem,
    PromptEffect,
    Question,
    Request,
    Response,
    ResponseLike,
)
from ludo_access.language import current_language, mark, opening, tr
from ludo_access.narration.announcement import cells, quoted
from ludo_access.narration.play.choices import SELECTION_CELLS
from ludo_access.playing.telling import turns
from ludo_access.reading.arguments import Arguments, Numbers, Word
from ludo_access.reading.key_words import patterns_of
from ludo_access.reading.normalized import COMMAS, NormalizedLine, check_line, normalized_text
from ludo_access.reading.parser import Cost, LineParser, Parse, plain_answer
from ludo_access.reading.refusal import Refusal, SuggestedCommand, Suggestion
from ludo_access.reading.vocabulary import find_exact, meaning, shown, spellings

# What a line comes to: a request to act on, or else a refusal, which may be a `Suggestion`.
Decision = Request | Refusal
_WAYS_OUT = ("cancel", "quit", "menu")  # Of a question that takes any text.


def bare_command(name: str) -> Request:
    """A command with no arguments."""
    command = command_named(name)
    return Request(command.run_bare, command.prompt_effect)


def moving(piece: int) -> Request:
    return Request(partial(playing.move_piece, piece), PromptEffect.CANCELS_ALL)


REQUEST_BY_PRESS: dict[Input, Request] = {
    Press.ROLL: bare_command("roll"),
    Press.HELP: bare_command("help"),
    Press.QUIT: Request(playing.leave_the_program, PromptEffect.CLOSES_ALL),
    Press.SWITCH_SPEECH: Request(settings.switch_speech, PromptEffect.KEEPS_ALL),
    Press.SWITCH_VIEW: Request(settings.switch_view, PromptEffect.KEEPS_ALL),
}


def suggested(guess: SuggestedCommand, context: Context) -> Request:
    """The request of an offer that the player has taken."""
    if guess.message:
        return _with_text(command_named("say"), guess.message)
    request = _with_free_text(guess.line, context) or _Interpreter(guess.line, context).certain()
    return request or _request_in(guess.line, context, None, ())


def suggested_item(guess: SuggestedCommand) -> MenuItem:
    return MenuItem(opening(guess.words), lambda c: suggested(guess, c).action(c))


def read_line(
    line: str, context: Context, question: Question | None, listed: Sequence[MenuItem]
) -> Decision:
    """Decide whether to act on a line, offer what it may mean, or refuse it. Nothing is run.

    The labels of `listed`, the list that was open, may be said too.
    """
    try:
        return _request_in(line, context, question, listed)
    except Refusal as refusal:
        return refusal


def _request_in(
    line: str, context: Context, question: Question | None, listed: Sequence[MenuItem]
) -> Request:
    check_line(line)
    typed = NormalizedLine(line).typed
    if not typed:
        return bare_command("repeat")
    if question and (answer := plain_answer(line, question.accepts)):
        return _answering(question, answer)
    if typed.lstrip("/・ ").startswith("?") and not (question and question.accepts_any_text):
        line = "help " + typed.lstrip("/・? ")
    interpreter = _Interpreter(line, context)
    if not question and (request := _with_free_text(table_talk.as_command(line, context), context)):
        return interpreter.label(listed) or request
    if question and question.accepts_any_text:
        return interpreter.way_out() or _answering(question, Arguments(line=line))
    if not question and talking.is_heard(context):
        if request := interpreter.label(listed) or interpreter.plain_command():
            return request
        raise table_talk.offer_to_send(line, interpreter.offers(), context)
    if not question and (offer := invitation_codes.offer_to_join(line)):
        raise offer
    request = (
        interpreter.prompt(question)
        or interpreter.certain()
        or interpreter.label(listed)
        or interpreter.unsure()
    )
    if request:
        return request
    if question:
        return _answering(question, Arguments(line=typed, is_plain=False))
    raise interpreter.refusal()


def _with_free_text(line: str, context: Context) -> Request | None:
    """A command such as say, with the rest of the line just as it was typed."""
    word, *rest = re.split(f"[\\s{COMMAS}:：]+", line.strip().lstrip("/"), maxsplit=1)
    takers = [
        words for words, each in COMMANDS.items() if each.takes_text and each.takes_text(context)
    ]
    if not rest or table_talk.is_said_to_the_game(rest[0]):
        return None
    if not (found := find_exact(word, takers)):
        return None
    return _with_text(COMMANDS[found], rest[0])


def _with_text(command: Command, text: str) -> Request:
    arguments = Arguments(line=text, is_text=True)
    return Request(lambda context: command.run(context, arguments), command.prompt_effect)


def _answering(question: Question, arguments: Arguments) -> Request:
    def answer(context: Context) -> ResponseLike:
        try:
            return question.answer(context, arguments)
        except Refusal as refusal:
            raise Refusal(*refusal.args, tr("Or type cancel.")) from None

    return Request(answer, PromptEffect.ANSWERS)


def _opening(item: MenuItem, _context: Context) -> Response:
    return Response([], sublist=item)


class _Interpreter:
    def __init__(self, line: str, context: Context) -> None:
        self._context = context
        self._owners = {
            grammar: (command, handler)
            for command in COMMANDS.values()
            for grammar, handler in command.grammars(context).items()
        }
        self._parser = LineParser(line, list(self._owners), cache(self._names))
        self._normalized = self._parser.normalized

    def certain(self) -> Request | None:
        """What the line plainly asks. Of two meanings it takes the harmless one, or refuses."""
        parses = self._parser.certain()
        if not parses:
            return None
        first, *others = parses
        rivals = [
            each for each in others if self._owners[each.grammar] != self._owners[first.grammar]
        ]
        if rivals and first.grammar.cost > Cost.SLIGHT:
            text = mark("{word} could mean two things just now. Type {one}, or {other}.")
            one, other = self._clear_word(first), self._clear_word(rivals[0])
            raise Refusal(tr(text, word=quoted(self._normalized.typed), one=one, other=other))
        return self._request(first, self._parser.arguments(first))

    def plain_command(self) -> Request | None:
        """What the line plainly asks, unless it could as well be meant for a friend."""
        if parses := self._parser.certain():
            return (
                self.certain() if table_talk.is_for_the_game(parses[0], self._normalized) else None
            )
        parse = self._parser.with_new_names()
        is_renaming = parse and parse.grammar.cost < Cost.HIGH
        if parse and is_renaming and table_talk.is_for_the_game(parse, self._normalized):
            is_talk = self._is_only_talk(parse.remainder.unknown)
            return None if is_talk else self._request(parse, self._parser.arguments(parse))
        return None

    def offers(self) -> list[SuggestedCommand]:
        """The commands that the line may have meant, each as a line that is plainly that."""
        found = []
        for parse in self._parser.certain()[:1]:
            words = [
                shown(self._owners[parse.grammar][0].words),
                self._parser.arguments(parse).text,
            ]
            found.append(SuggestedCommand(" ".join(words).strip(), " ".join(words).strip()))
        refusal = self.refusal()
        return [*(refusal.offers if isinstance(refusal, Suggestion) else found)]

    def way_out(self) -> Request | None:
        for parse in self._parser.certain():
            if self._owners[parse.grammar][0].name in _WAYS_OUT:
                return self._request(parse, self._parser.arguments(parse))
        return None

    def label(self, listed: Sequence[MenuItem]) -> Request | None:
        """The menu item whose label was said. Said as a question, it only opens lists."""
        could_be_one = cells(self._normalized.text) <= SELECTION_CELLS
        for item in chain(listed, every_item(self._context) if could_be_one else ()):
            if normalized_text(item.label) != self._normalized.text:
                continue
            if item.opens:
                return Request(partial(_opening, item), PromptEffect.KEEPS_ALL)
            if item.action and not self._normalized.is_question:
                effect = PromptEffect.ANSWERS if item in listed else PromptEffect.CLOSES_ALL
                return Request(item.action, effect)
        return None

    def prompt(self, question: Question | None) -> Request | None:
        """What to do when the prompt is said back: tell what it wants, or roll if it says to."""
        game = self._context.game
        prompt = question.prompt if question else turns.prompt(self._context.session).text
        if normalized_text(prompt) != self._normalized.text:
            return None
        if question:
            return bare_command("repeat")
        if game.is_over:
            return bare_command("menu")
        if game.pending_roll:
            return bare_command("moves")
        held = self._parser.held_back()
        says_roll = held and self._owners[held.grammar][0].name == "roll"
        return bare_command("roll" if says_roll and not self._normalized.is_question else "turn")

    def unsure(self) -> Request | None:
        """What the line asks for although not every word is understood, if that is sure enough."""
        parser = self._parser
        parse = parser.with_new_names()
        if parse and not self._is_only_talk(parse.remainder.unknown):
            return self._request(parse, parser.arguments(parse))
        if (parse := parser.garbled()) and self._has_a_strange_argument(parse):
            return self._request(parse, parser.arguments(parse))
        held = parser.held_back()
        if held and held.is_complete and self._normalized.is_question:
            command = self._owners[held.grammar][0]
            if command.name == "move":
                return _Interpreter(f"where {parser.arguments(held).text}", self._context).certain()
            return Request(partial(helping.about, None, command.words), PromptEffect.KEEPS_ALL)
        return self._sure_guess()

    def _is_only_talk(self, names: Sequence[Word]) -> bool:
        """Whether words that would be taken for new names are the rest of a sentence."""
        starts = {span.start for span in self._normalized.typed_words}
        run_on = (each for each in names if each.span.start not in starts)
        if any(cells(each) > not_understood.LONGEST_WORD for each in run_on):
            return True
        return sum(map(is_ordinary, names)) > max(len(names) // 2, 1)

    def _has_a_strange_argument(self, parse: Parse) -> bool:
        """Whether it is a command with a wrong argument, which the command can best explain."""
        words, unknown = parse.remainder.words, parse.remainder.unknown
        typed_words, accepts = self._normalized.typed_words, parse.grammar.accepts
        has_a_value = accepts.numbers == Numbers.ANY and any(map(str.isdecimal, "".join(words)))
        if has_a_value and parse.grammar.cost > Cost.FREE:  # An offer would lose it.
            return True
        if not accepts.most or any(each.span not in typed_words for each in unknown):
            return False
        is_strange = bool(unknown) and not any(map(is_ordinary, unknown))
        if parse.grammar.cost == Cost.FREE:  # It can do without a word that it does not know.
            return is_strange and len(words) == len(unknown)
        offered = [each.line.split()[0] for each in self._guesses.offers[:1]]
        is_short = len(typed_words) <= not_understood.MOST_WORDS_IN_A_SLIP
        return is_strange or (is_short and offered != [self._name_of(parse)])

    def _sure_guess(self) -> Request | None:
        """A harmless request, where the key words leave no doubt or the examples leave little."""
        if self._guesses.is_empty:
            return None
        parser, parse = self._parser, self._parser.guess()
        name = self._name_of(parse) if parse else ""
        line = self._guesses.sure_line(name)
        if line and line != name:
            request = _Interpreter(line, self._context).certain_and_free()
            if request or not parse:
                return request
        if not parse:
            return None
        strange = parser.strange_words(parse)
        is_about_it = parse.grammar.cost == Cost.FREE or self._guesses.best_has(strange)
        if not strange or (line == name and is_about_it):
            return self._request(parse, parser.guessed_arguments(parse))
        return None

    def certain_and_free(self) -> Request | None:
        is_free = all(each.grammar.cost == Cost.FREE for each in self._parser.certain()[:1])
        return self.certain() if is_free else None

    @cached_property
    def _guesses(self) -> Guesses:
        weights: dict[str, float] = {}
        for parse in self._parser.parses:
            name, weight = self._name_of(parse), parse.match.weight
            if parse.grammar.cost == Cost.SLIGHT:
                weight *= 2  # Opposites, such as faster and slower, have most letters in common.
            weights[name] = max(weight, weights.get(name, 0))
        return Guesses(self._normalized, self._context, weights)

    def _name_of(self, parse: Parse) -> str:
        """As a guess names it."""
        name = parse.grammar.key_words
        return name if name in EFFECTS else self._owners[parse.grammar][0].name

    def refusal(self) -> Refusal:
        return not_understood.refusal(self._parser, self._guesses, self._context)

    def _request(self, parse: Parse, arguments: Arguments) -> Request:
        command, handler = self._owners[parse.grammar]
        if extra := arguments.words[parse.grammar.accepts.most :]:
            words = quoted(" ".join(word.as_typed for word in extra))
            raise Refusal(tr("Leave out the extra words: {words}.", words=words), tr(command.help))
        return Request(lambda context: handler(context, arguments), command.prompt_effect)

    def _clear_word(self, parse: Parse) -> str:
        """Another word for the same command than the one that was typed."""
        grammar, language = parse.grammar, current_language()
        if grammar.spellings:
            ways = [*spellings(grammar.spellings, language), meaning(grammar.spellings)]
        else:
            ways = [phrase.text for phrase in patterns_of(grammar.key_words, language)[0][0]]
        return next(
            way for way in ways if normalized_text(way) not in self._normalized.text.split()
        )

    def _names(self) -> list[str]:
        seated = [seat.name for seat in self._context.game.seats if seat.name]
        return [*seated, *known_names(self._context.database)]
