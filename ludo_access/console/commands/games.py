"""Commands about whole games: new ones, saved ones, stats and dice."""

from contextlib import suppress

from ludo_access.console import vocabulary
from ludo_access.console.commands.coaching import GAME_NUMBERS
from ludo_access.console.commands.registry import command
from ludo_access.console.session import Question, Session, random_seed
from ludo_access.console.vocabulary import (
    Refusal,
    choose,
    find,
    is_number,
    meaning,
    nearest,
    number_in,
)
from ludo_access.engine.board import PIECES
from ludo_access.engine.rules import STANDARD, Rules
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.table import QUICK_TABLE, Table
from ludo_access.narration import records, standing
from ludo_access.narration.announcement import Announcement, lines, quoted
from ludo_access.narration.language import mark, tr
from ludo_access.storage import games, totals

PLAYERS = range(2, 5)
_LISTED = 5
_STANDARD, _QUICK = NEW_WORDS = mark("typed: standard"), mark("typed: quick")
_RESET = mark("typed: reset")


def _read_table(session: Session, words: list[str]) -> tuple[list[str], Table, str | None]:
    """Split the words after `new` into bare numbers, the table so far, and a level."""
    table, level, numbers, rules, rest = session.settings.table, None, [], [], list(words)
    while rest:
        word = rest.pop(0)
        if is_number(word):
            numbers.append(word)
        elif find(word, [vocabulary.PIECE]):
            # Both "pieces 2" and "2 pieces" are natural.
            follows = bool(rest) and is_number(rest[0])
            if not follows and not numbers:
                raise Refusal(tr("Say how many pieces, as in new 2 1 pieces 2."))
            count = rest.pop(0) if follows else numbers.pop()
            table = table._replace(pieces=number_in(count, range(1, PIECES + 1)))
        elif find(word, [_STANDARD]):
            table = table._replace(pieces=PIECES, rules=STANDARD)
        elif message := find(word, vocabulary.LEVELS):
            level = meaning(message)
        elif message := find(word, vocabulary.RULES):
            rules.append(message)
        elif rest and any(rule.startswith(f"{word}-") for rule in vocabulary.RULES):
            rest[0] = f"{word}-{rest[0]}"  # Nobody hears the hyphen in head-start.
        else:
            text = mark("{word} is not a number, a level or a house rule. Type help new.")
            guess = nearest(word, [*vocabulary.RULES, *vocabulary.LEVELS, _STANDARD])
            advice = [tr("Did you mean {guess}?", guess=guess)] if guess else []
            raise Refusal(tr(text, word=quoted(word)), *advice)
    if len(numbers) > 2:
        raise Refusal(tr("Give two numbers at most: players, then humans."))
    return numbers, table._replace(rules=Rules.named(rules)) if rules else table, level


@command(
    mark("typed: new"),
    mark(
        "new starts a game, and keeps the old one. new 2 1 means 2 players, 1 of them human. "
        "Add house rules, a level or pieces 2 if you like; they are remembered. "
        "new standard goes back to the standard rules. new quick is a three-minute game."
    ),
    20,
)
def new(session: Session, words: list[str]) -> Announcement:
    if len(words) == 1 and find(words[0], [_QUICK]):
        settings = session.settings
        settings.use_quick_pace()
        return session.begin(Game(QUICK_TABLE.opening(), Dice(random_seed()), 1, settings.level))
    numbers, table, level = _read_table(session, words)

    def ask_or_begin(answers: list[str]) -> Announcement:
        if not answers:
            session.question = Question(tr("Players, 2 to 4:"), ask_or_begin)
            return lines(
                tr("New game. How many players, counting the computer? Or type new quick.")
            )
        players = number_in(answers[0], PLAYERS)
        if len(answers) == 1:
            prompt = tr("Humans, 1 to {most}:", most=players)
            session.question = Question(prompt, lambda more: ask_or_begin(answers + more))
            return lines(tr("How many of them are humans?"))
        humans = number_in(" ".join(answers[1:]), range(1, players + 1))
        chosen, settings = table._replace(players=players, humans=humans), session.settings
        settings.remember_table(chosen)
        if level:
            settings.remember(level=level)
        names = session.game.names if session.game.humans == humans else ()
        told = session.begin(
            Game(chosen.opening(), Dice(random_seed()), humans, settings.level, names)
        )
        if chosen != Table(players, humans):
            told.insert(1, *lines(tr("Type new standard for the standard rules.")))
        return told

    return ask_or_begin(numbers)


@command(
    mark("typed: games"), mark("games lists the five games played last. games 20 lists twenty."), 1
)
def list_games(session: Session, words: list[str]) -> Announcement:
    count, told = number_in(words[0], range(1, 101)) if words else _LISTED, []
    for number in games.recent_numbers(session.database, count):
        try:
            saved = session.load(number)
            told.append(standing.saved_game(saved.game, number, saved.played_on))
        except Refusal as refusal:
            told += lines(*refusal.args)
    return told or lines(tr("No games are saved."))


@command(
    mark("typed: resume"),
    mark("resume 3 continues game 3. resume alone goes to the other recent game."),
    1,
)
def resume(session: Session, words: list[str]) -> Announcement:
    session.catch_up()
    if words:
        saved = session.load(number_in(words[0], GAME_NUMBERS))
        if saved.game.is_over:
            text = mark("Game {number} is finished. Type review {number} to look back at it.")
            raise Refusal(tr(text, number=saved.number))
        return session.resume(saved)
    for number in games.recent_numbers(session.database, _LISTED):
        with suppress(Refusal):
            if number != session.saved.number and not (saved := session.load(number)).game.is_over:
                return session.resume(saved)
    raise Refusal(tr("No other recent game is unfinished. Type games for the list, or new."))


@command(
    mark("typed: stats"), mark("stats tells your record. stats reset clears it, after asking."), 1
)
def stats(session: Session, words: list[str]) -> Announcement:
    def confirm(answer: list[str]) -> Announcement:
        if choose(" ".join(answer), vocabulary.YES_NO) == "no":
            return lines(tr("Your stats are kept."))
        if not totals.reset_stats(session.database):
            return lines(tr("The data file cannot be written, so your stats are kept."))
        return lines(tr("Your stats are cleared."))

    if words and choose(words[0], [_RESET]):
        session.question = Question(tr("Clear stats, yes or no:"), confirm)
        return lines(tr("This clears all wins, streaks and captures. Saved games stay."))
    return records.stats(totals.stats(session.database))


@command(
    mark("typed: dice"), mark("dice tells how often each face came, and whether that is ordinary.")
)
def dice(session: Session, _words: list[str]) -> Announcement:
    return records.dice(session.game, totals.face_counts(session.database))


@command(mark("typed: cancel"), mark("cancel leaves a question unanswered."))
def cancel(_session: Session, _words: list[str]) -> Announcement:
    return lines(tr("The game goes on as it was."))
