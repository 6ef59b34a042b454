"""What is to be done, whether a key named it or a line was typed."""

import unicodedata
from functools import partial
from typing import NamedTuple

from ludo_access.dialog import phrasing
from ludo_access.dialog.answers import Deed, Question, Result
from ludo_access.dialog.commands import COMMANDS, Command, playing, settings
from ludo_access.dialog.commands.registry import OpenQuestion, command_named
from ludo_access.dialog.context import Context
from ludo_access.dialog.inputs import Press
from ludo_access.language import mark, tr
from ludo_access.narration.announcement import quoted
from ludo_access.reading.arguments import Arguments
from ludo_access.reading.numbers import with_numbers
from ludo_access.reading.refusal import Refusal
from ludo_access.reading.seating import COMMAS
from ludo_access.reading.vocabulary import (
    COLOR_WORDS,
    PIECE,
    Word,
    as_typed,
    find,
    find_exact,
    nearest,
    shown,
    words_of,
)
from ludo_access.settings.values import SETTINGS


class Order(NamedTuple):
    deed: Deed
    question: OpenQuestion


def _plain(name: str) -> Order:
    command = command_named(name)
    return Order(command.run_plain, command.question)


CANCEL = _plain("cancel")
OF_KEYS = {
    Press.ROLL: _plain("roll"),
    Press.HELP: _plain("help"),
    Press.QUIT: _plain("quit"),
    Press.SWITCH_SPEECH: Order(settings.switch_speech, OpenQuestion.STAYS),
}


def moving(piece: int) -> Order:
    return Order(partial(playing.move_piece, piece), OpenQuestion.IS_CANCELLED)


def typed(line: str, context: Context, question: Question | None) -> Order:
    """An open question has first refusal of a line."""
    written = words_of(line)
    if not written:
        return _plain("repeat")
    written = phrasing.plainly(written)
    message, words = find(written[0], COMMANDS), with_numbers(written)
    if question and _answers(question, message, words):
        return Order(partial(_answer, question, Arguments(words, line)), OpenQuestion.ENDS)
    words = phrasing.with_sound_alikes(words)
    if words[0].isdecimal() and not find_exact(written[0], COMMANDS):
        if message:
            text = mark("{word} could mean two things. Type {number} to move, or {command}.")
            heard = quoted(as_typed(words[0]))
            raise Refusal(tr(text, word=heard, number=words[0], command=shown(message)))
        return _with_arguments(command_named("move"), Arguments(words))
    message = message or find(words[0], COMMANDS)
    if not message:
        raise _unknown(words[0])
    command, rest = COMMANDS[message], words[1:]
    if command.name == "move" and not rest and find(words[0], [PIECE]):
        return _plain("pieces")  # A language may have one word for piece and pieces.
    if COLOR_WORDS[0] in command.next_words([]):  # A name can stand for a color.
        rest = phrasing.with_names(rest, [seat.name for seat in context.game.seats])
    after_command = " ".join(line[words[0].end :].lstrip(COMMAS).split())
    return _with_arguments(command, Arguments(rest, after_command))


def _answers(question: Question, message: str | None, words: list[Word]) -> bool:
    if not message or words[0].isdecimal() or find(words[0], question.words):
        return True
    leaves = len(words) == 1 and COMMANDS[message].name in ("cancel", "quit", "menu")
    return question.takes_any_text and not leaves


def _answer(question: Question, arguments: Arguments, context: Context) -> Result:
    try:
        return question.answer(context, arguments)
    except Refusal as refusal:
        raise Refusal(*refusal.args, tr("Or type cancel.")) from None


def _with_arguments(command: Command, arguments: Arguments) -> Order:
    if extra := arguments.words[command.most_arguments :]:
        words = quoted(" ".join(extra))
        raise Refusal(tr("Leave out the extra words: {words}.", words=words), tr(command.help))
    return Order(lambda context: command.run(context, arguments), command.question)


def _unknown(word: str) -> Refusal:
    cause = tr("{word} is not a command.", word=quoted(word))
    if setting := find(word, SETTINGS):
        whole = f"{shown(command_named('set').words)} {shown(setting)}"
        return Refusal(cause, tr("Did you mean {guess}?", guess=whole))
    if guess := nearest(word, COMMANDS):
        advice = [tr("Did you mean {guess}?", guess=guess)]
    else:
        advice = [tr("Type help for the commands.")]
    # An input method converts what it can of an English word, and leaves the rest.
    if {"W", "Na"} <= {unicodedata.east_asian_width(each) for each in word if each.isalpha()}:
        advice.append(tr("To type English commands, switch the input method off."))
    return Refusal(cause, *advice)
