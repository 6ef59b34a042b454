"""One typed line in, one announcement out. Keys and pipes both come through here."""

from os.path import commonprefix

from ludo_access.console import tutorial, vocabulary
from ludo_access.console.commands import COMMANDS, Command
from ludo_access.console.commands.helping import TOPICS
from ludo_access.console.commands.settings import SETTINGS, language_words
from ludo_access.console.session import Session, storage_notices
from ludo_access.console.vocabulary import Refusal, find, folded, meaning, nearest, words_of
from ludo_access.narration.announcement import Announcement, Cue, Sentence, line, lines, quoted
from ludo_access.narration.language import current_language, tr
from ludo_access.storage.games import ChangedElsewhereError

_KEEP_THE_QUESTION = ("help", "repeat", "set", "faster", "slower")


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
    question, message = session.question, find(words[0], COMMANDS)
    if question and not message:
        session.question = None
        try:
            return question.answer(words)
        except Refusal:
            session.question = question
            raise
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
        raise Refusal(tr("{words} is too much for this command.", words=extra), tr(command.help))
    if name not in _KEEP_THE_QUESTION:
        session.question = None
    before = len(game.plays), game.pending_roll
    told = command.run(session, words[1:])
    return told + tutorial.follow_up(session, name, before != (len(game.plays), game.pending_roll))


def _unknown(word: str) -> Refusal:
    cause = tr("{word} is not a command.", word=quoted(word))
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
        return [*vocabulary.RULES, *vocabulary.LEVELS, vocabulary.PIECE, "standard"]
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
            if folded(spelling).startswith(partial)
        }
    )
    return commonprefix(matches)[len(partial) :], matches
