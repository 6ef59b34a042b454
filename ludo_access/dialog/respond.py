"""One typed line in, one announcement out. Keys and pipes both come through here."""

from ludo_access.dialog import vocabulary
from ludo_access.dialog.commands import COMMANDS, Command
from ludo_access.dialog.commands.registry import OpenQuestion
from ludo_access.dialog.completion import every_word
from ludo_access.dialog.menu import Then
from ludo_access.dialog.notices import storage_notices
from ludo_access.dialog.session import Session
from ludo_access.dialog.settings import SETTINGS
from ludo_access.dialog.vocabulary import (
    Refusal,
    find,
    nearest,
    shown,
    words_of,
)
from ludo_access.narration.announcement import Announcement, Cue, Sentence, line, lines, quoted
from ludo_access.narration.language import tr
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


def with_notices(session: Session, told: Announcement) -> Announcement:
    session.saver.catch_up()
    # A repeat is no news, so it must not be owed to a listener again.
    session.latest = [[each._replace(vital=False) for each in sentences] for sentences in told]
    return storage_notices(session.database) + session.sound.take_notices() + told


def _carry_out(session: Session, words: list[str]) -> Announcement:
    if not words:
        return session.latest
    if not words[0].isascii() and not find(words[0], COMMANDS):
        words = vocabulary.unjoined(words[0], every_word()) + words[1:]
    question, message = session.question, find(words[0], COMMANDS)
    if question and not message:
        session.question = None
        try:
            return question.answer(words)
        except Refusal as refusal:
            session.question = question
            raise Refusal(*refusal.args, tr("Or type cancel.")) from None
    if words[0].isdecimal():
        message, words = find("move", COMMANDS), ["move", *words]
    elif len(words) == 1 and find(words[0], [vocabulary.PIECE]):
        message = find("pieces", COMMANDS)  # Japanese has one word for piece and pieces.
    if message is None:
        raise _unknown(words[0])
    return _run(session, COMMANDS[message], words)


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
    if any("ぁ" <= character <= "ゖ" for character in word):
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
