"""One typed line in, one announcement out. Keys and pipes both come through here."""

from os.path import commonprefix

from ludo_access.console import tutorial, vocabulary
from ludo_access.console.commands import COMMANDS, Command
from ludo_access.console.commands.games import NEW_WORDS
from ludo_access.console.commands.helping import TOPICS
from ludo_access.console.commands.settings import SETTING_WORDS, SETTINGS, language_words
from ludo_access.console.session import Session, storage_notices
from ludo_access.console.vocabulary import (
    Refusal,
    as_heard,
    find,
    folded,
    meaning,
    nearest,
    shown,
    words_of,
)
from ludo_access.narration.announcement import Announcement, Cue, Sentence, line, lines, quoted
from ludo_access.narration.language import current_language, tr
from ludo_access.storage.games import ChangedElsewhereError

_KEEP_THE_QUESTION = ("help", "repeat", "set", "faster", "slower")
_END_THE_QUESTION = ("new", "cancel", "quit")


def respond(session: Session, text: str) -> Announcement:
    try:
        told = _carry_out(session, words_of(text))
    except Refusal as refusal:
        first, *rest = refusal.args
        told = [[Sentence(first, Cue.ERROR), *line(*rest)]]
    except ChangedElsewhereError:
        told = _take_up_stored_game(session)
    return with_notices(session, told)


def with_notices(session: Session, told: Announcement) -> Announcement:
    # A repeat is no news, so it must not be owed to a listener again.
    session.latest = [[each._replace(vital=False) for each in sentences] for sentences in told]
    return storage_notices(session.database) + session.sound.take_notices() + told


def _carry_out(session: Session, words: list[str]) -> Announcement:
    if not words:
        return session.latest
    if not words[0].isascii() and not find(words[0], COMMANDS):
        words = vocabulary.unjoined(words[0], _every_word()) + words[1:]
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
    name, game = meaning(command.words), session.game
    if len(words) - 1 > command.most_arguments:
        extra = quoted(" ".join(words[1 + command.most_arguments :]))
        raise Refusal(tr("Leave out the extra words: {words}.", words=extra), tr(command.help))
    question, before = session.question, (len(game.plays), game.pending_roll)
    told = command.run(session, words[1:])
    if question and session.question is question and name not in _KEEP_THE_QUESTION:
        session.question = None
        told = told if name in _END_THE_QUESTION else lines(tr("The question is cancelled.")) + told
    return told + tutorial.follow_up(session, name, before != (len(game.plays), game.pending_roll))


def _every_word() -> list[str]:
    values = (
        value for each in SETTINGS.values() for value in each.values if isinstance(value, str)
    )
    named = [*vocabulary.RULES, *vocabulary.COLORS, *language_words(), *NEW_WORDS]
    return [*COMMANDS, *TOPICS, *SETTING_WORDS, *values, *named]


def _unknown(word: str) -> Refusal:
    cause = tr("{word} is not a command.", word=quoted(word))
    if setting := find(word, SETTING_WORDS):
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
    session.is_unsaved = False
    told = lines(tr("This game was played on in another window, so that was not done."))
    try:
        return told + session.resume(session.load(session.saved.number))
    except Refusal as refusal:
        session.saved.number = None  # Keep the game in hand, under a new number.
        return lines(*refusal.args)


def _candidates(words: list[str]) -> list[str]:
    message = find(words[0], COMMANDS) if words else None
    name = meaning(message) if message else ""
    settings = {setting.words: setting.values for setting in SETTINGS.values()}
    if name == "set" and len(words) == 2 and (setting := find(words[1], settings)):
        values = language_words() if meaning(setting) == "language" else settings[setting]
        return [value for value in values if isinstance(value, str)]
    if name == "new":
        return [*vocabulary.RULES, *vocabulary.LEVELS, vocabulary.PIECE, *NEW_WORDS]
    after_command = {"set": [*settings], "help": [*TOPICS, *COMMANDS]}
    after_command |= {each: [*vocabulary.COLORS] for each in ("pieces", "where", "why")}
    return after_command.get(name, []) if words else [*COMMANDS]


def completions(typed: str) -> tuple[str, list[str]]:
    """What Tab can add to the typed text, and every word that it could become."""
    *before, partial = folded(typed).lstrip(" /").split(" ")
    matches = sorted(
        {
            spelling
            for message in _candidates([word for word in before if word])
            for language in ("en", current_language())
            for spelling in vocabulary.spellings(message, language)[:1]
            if as_heard(spelling).startswith(as_heard(partial))
        }
    )
    return commonprefix(matches)[len(partial) :], matches
