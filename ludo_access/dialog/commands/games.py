"""Commands about whole games: saved ones, stats and dice."""

from contextlib import suppress
from functools import partial

from ludo_access.dialog.commands.people import anyone_is_known, each_person, person_named
from ludo_access.dialog.commands.registry import OpenQuestion, command
from ludo_access.dialog.menu import GAMES, PEOPLE, Item, Then, offer, question, sublist
from ludo_access.dialog.modes import Mode
from ludo_access.dialog.session import Question, Session
from ludo_access.language import mark, tr
from ludo_access.narration import records, standing
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.reading.vocabulary import (
    Refusal,
    find,
    number_in,
)
from ludo_access.storage import games, people, totals, training
from ludo_access.storage.database import Database

GAME_NUMBERS = range(1, 10**9)
_LISTED, _IN_THE_MENU = 5, 30
_RESET = mark("typed: reset")


def saved_games(session: Session, name: str, unfinished: bool = False) -> list[Item]:
    items = []
    for number in games.recent_numbers(session.database, _IN_THE_MENU):
        with suppress(Refusal):  # The list of games tells of a damaged one.
            saved = session.saver.load(number)
            if not (unfinished and saved.game.is_over):
                label = standing.saved_label(saved.game, number, saved.played_on)
                items.append(Item(label, f"{name} {number}"))
    return items


@command(
    mark("typed: games"),
    mark("games lists the five games played last. games 20 lists twenty."),
    1,
    menu=[question(GAMES, mark("List of saved games"))],
)
def list_games(session: Session, words: list[str]) -> Announcement:
    count, told = number_in(words[0], range(1, 101)) if words else _LISTED, []
    for number in games.recent_numbers(session.database, count):
        try:
            saved = session.saver.load(number)
            told.append(standing.saved_game(saved.game, number, saved.played_on))
        except Refusal as refusal:
            told += lines(*refusal.args)
    return told or lines(tr("No games are saved."))


@command(
    mark("typed: resume"),
    mark("resume 3 continues game 3. resume alone goes to the other recent game."),
    1,
    menu=[sublist(GAMES, mark("Resume a saved game"), partial(saved_games, unfinished=True))],
)
def resume(session: Session, words: list[str]) -> Announcement:
    session.saver.catch_up()
    if words:
        saved = session.saver.load(number_in(words[0], GAME_NUMBERS))
        if saved.game.is_over:
            text = mark("Game {number} is finished. Type review {number} to look back at it.")
            raise Refusal(tr(text, number=saved.number))
        return session.resume(saved)
    for number in games.recent_numbers(session.database, _LISTED):
        with suppress(Refusal):
            if (
                number != session.saved.number
                and not (saved := session.saver.load(number)).game.is_over
            ):
                return session.resume(saved)
    raise Refusal(tr("No other recent game is unfinished. Type games for the list, or new."))


@command(
    mark("typed: stats"),
    mark(
        "stats tells your record, and stats Ann tells Ann's. stats reset clears all, after asking."
    ),
    200,
    then=[_RESET],
    menu=[
        question(GAMES, mark("Stats")),
        sublist(
            PEOPLE,
            mark("One person's record"),
            partial(each_person, then=Then.ASK_AGAIN),
            anyone_is_known,
        ),
        offer(GAMES, mark("Clear stats"), "reset"),
    ],
)
def stats(session: Session, words: list[str]) -> Announcement:
    def confirm(is_yes: bool) -> Announcement:
        if not is_yes:
            return lines(tr("Your stats are kept."))
        if not totals.reset_stats(session.database):
            return lines(tr("The data file cannot be written, so your stats are kept."))
        return lines(tr("Your stats are cleared."))

    if len(words) == 1 and find(words[0], [_RESET]):
        session.question = Question.yes_or_no(tr("Clear stats, yes or no:"), confirm)
        return lines(tr("This clears all wins, streaks, captures and skill. Saved games stay."))
    return told_stats(session.database, session.arguments_as_typed if words else "")


def told_stats(database: Database, name: str) -> Announcement:
    """One person's, or with no name, everything."""
    skills = training.skills(database)
    if name:
        return records.person(person_named(database, name), skills)
    return records.stats(totals.stats(database), people.everyone(database), skills)


@command(
    mark("typed: dice"),
    mark("dice tells how often each face came, and whether that is ordinary."),
    menu=[question(GAMES, mark("Dice counts"))],
)
def dice(session: Session, _words: list[str]) -> Announcement:
    return records.dice(session.game, totals.face_counts(session.database))


@command(
    mark("typed: cancel"),
    mark("cancel leaves a question unanswered."),
    question=OpenQuestion.ENDS,
    menu=[],
)
def cancel(session: Session, _words: list[str]) -> Announcement:
    told = Mode().cancel(session) if session.question else session.mode.cancel(session)
    return told or standing.turn(session.game)
