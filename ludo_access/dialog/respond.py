"""One typed line in, one announcement out. Keys and pipes both come through here."""

import unicodedata

from ludo_access.dialog import phrasing
from ludo_access.dialog.commands import COMMANDS, Command
from ludo_access.dialog.commands.registry import OpenQuestion
from ludo_access.dialog.menu import Then
from ludo_access.dialog.notices import storage_notices
from ludo_access.dialog.seating import COMMAS
from ludo_access.dialog.session import Session
from ludo_access.dialog.settings import SETTINGS
from ludo_access.language import mark, tr
from ludo_access.narration.announcement import Announcement, Cue, Sentence, line, lines, quoted
from ludo_access.reading.numbers import with_numbers
from ludo_access.reading.vocabulary import (
    COLOR_WORDS,
    PIECE,
    YES_NO,
    Refusal,
    Word,
    as_typed,
    find,
    find_exact,
    nearest,
    shown,
    words_of,
)
from ludo_access.storage.games import ChangedElsewhereError


def respond(session: Session, text: str) -> Announcement:
    try:
        told = _carry_out(session, words_of(text))
    except Refusal as refusal:
        first, *rest = refusal.args
        told = [[Sentence(first, Cue.ERROR), *line(*rest)]]
    except ChangedElsewhereError:
        told = _take_up_stored_game(session)
    return with_notices(session, told)


def choose_selected(session: Session) -> Announcement:
    """Do what is selected in the menu."""
    assert session.menu
    item = session.menu.selected
    if item.opens:
        session.menu.enter(item.opens)
        return []
    if item.then == Then.BACK:
        session.go_back()
    elif item.then != Then.STAY:
        session.menu = None
    if item.then == Then.ASK_AGAIN:
        session.last_asked = item
    if item.deed:
        return with_notices(session, item.deed())
    return respond(session, item.typed) if item.typed else []


def follow_up(session: Session) -> Announcement:
    """The slow part of the last reply, if it has one."""
    work, session.afterwards = session.afterwards, None
    if not work:
        return []
    before, told = session.latest, with_notices(session, work())
    session.latest = before + session.latest
    return told


def with_notices(session: Session, told: Announcement) -> Announcement:
    session.saver.catch_up()
    # A repeat is no news, so it must not be owed to a listener again.
    session.latest = [[each._replace(vital=False) for each in sentences] for sentences in told]
    return storage_notices(session.database) + session.sound.take_notices() + told


def _carry_out(session: Session, typed: list[Word]) -> Announcement:
    if not typed:
        return session.repeated()
    question, whole_line = session.question, typed[0].line
    typed = phrasing.plainly(typed)
    message, words = find(typed[0], COMMANDS), with_numbers(typed)
    answer: list[str] = [*words]
    leaves = message and not typed[1:] and COMMANDS[message].name in ("cancel", "quit", "menu")
    if question and question.takes_any_text and not leaves:
        message, answer = None, [whole_line]
    if question and (not message or words[0].isdecimal() or find(words[0], YES_NO)):
        session.question = None
        try:
            return question.answer(answer)
        except Refusal as refusal:
            session.question = question
            if not message:
                raise Refusal(*refusal.args, tr("Or type cancel.")) from None
    words = phrasing.with_sound_alikes(words)
    if words[0].isdecimal() and not find_exact(typed[0], COMMANDS):
        if message:
            text = mark("{word} could mean two things. Type {number} to move, or {command}.")
            heard = quoted(as_typed(words[0]))
            raise Refusal(tr(text, word=heard, number=words[0], command=shown(message)))
        return _run(session, phrasing.command_named("move"), ["move", *words])
    if not (message := message or find(words[0], COMMANDS)):
        raise _unknown(words[0])
    if COMMANDS[message].name == "move" and len(words) == 1 and find(words[0], [PIECE]):
        # A language may have one word for piece and pieces.
        return _run(session, phrasing.command_named("pieces"), [*words])
    if COLOR_WORDS[0] in COMMANDS[message].next_words([]):  # A name can stand for a color.
        words[1:] = phrasing.with_names(words[1:], [seat.name for seat in session.game.seats])
    session.arguments_as_typed = " ".join(whole_line[words[0].end :].lstrip(COMMAS).split())
    return _run(session, COMMANDS[message], [*words])


def _run(session: Session, command: Command, words: list[str]) -> Announcement:
    game = session.game
    if len(words) - 1 > command.most_arguments:
        extra = quoted(" ".join(words[1 + command.most_arguments :]))
        raise Refusal(tr("Leave out the extra words: {words}.", words=extra), tr(command.help))
    question, before = session.question, (len(game.plays), game.pending_roll)
    told = command.run(session, words[1:])
    if question and session.question is question and command.question != OpenQuestion.STAYS:
        session.question = None
        if command.question == OpenQuestion.IS_CANCELLED:
            told = lines(tr("The question is cancelled.")) + told
    has_played = before != (len(game.plays), game.pending_roll)
    return told + session.mode.after_command(session, command.name, has_played)


def _unknown(word: str) -> Refusal:
    cause = tr("{word} is not a command.", word=quoted(word))
    if setting := find(word, SETTINGS):
        whole = f"{shown(find('set', COMMANDS) or '')} {shown(setting)}"
        return Refusal(cause, tr("Did you mean {guess}?", guess=whole))
    if guess := nearest(word, COMMANDS):
        advice = [tr("Did you mean {guess}?", guess=guess)]
    else:
        advice = [tr("Type help for the commands.")]
    # An input method converts what it can of an English word, and leaves the rest.
    if {"W", "Na"} <= {unicodedata.east_asian_width(each) for each in word if each.isalpha()}:
        advice.append(tr("To type English commands, switch the input method off."))
    return Refusal(cause, *advice)


def _take_up_stored_game(session: Session) -> Announcement:
    assert session.saved.number is not None
    told = lines(tr("This game was played on in another window, so that was not done."))
    try:
        return told + session.resume(session.saver.load(session.saved.number))
    except Refusal as refusal:
        session.saved.number = None  # Keep the game in hand, under a new number.
        return lines(*refusal.args)
