"""Commands that make the player better: the review, retries, puzzles and the daily game."""

from dataclasses import replace
from datetime import date

from ludo_access.coach import skill
from ludo_access.dialog.commands.games import GAME_NUMBERS, saved_games
from ludo_access.dialog.commands.registry import OpenQuestion, command
from ludo_access.dialog.menu import COACH, GAMES, LIKELY, NEW, Item, offer, sublist
from ludo_access.dialog.modes import Retry
from ludo_access.dialog.puzzle import Puzzle
from ludo_access.dialog.session import Session
from ludo_access.game.game import Game
from ludo_access.language import mark, tr
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.narration.skill import daily_result
from ludo_access.reading.vocabulary import Refusal, number_in
from ludo_access.storage import training
from ludo_access.storage.games import SavedGame


@command(
    mark("typed: review"),
    mark(
        "review tells whether luck or play decided, your costliest habit, and your mistakes. "
        "review 3 reviews game 3."
    ),
    1,
    menu=[
        offer(LIKELY, mark("Review"), when=lambda s: s.game.is_over),
        offer(COACH, mark("Review")),
        sublist(GAMES, mark("Review a saved game"), saved_games),
    ],
)
def review(session: Session, words: list[str]) -> Announcement:
    from ludo_access.coach.review import review  # Loads numpy.
    from ludo_access.narration.review import review_of

    saved = session.saver.load(number_in(words[0], GAME_NUMBERS)) if words else session.saved
    if not (game := saved.game).plays:
        return lines(tr("There is nothing to review before the first move."))
    found = {seat: review(game, seat) for seat in game.humans}
    mistakes = (mistake for each in found.values() for mistake in each.mistakes)
    session.mistakes = [game.back_at(mistake.number) for mistake in mistakes]
    return review_of(game, found)


def _mistakes(session: Session, name: str) -> list[Item]:
    numbers = range(1, len(session.mistakes) + 1)
    return [Item(tr("Mistake {number}", number=n), f"{name} {n}") for n in numbers]


@command(
    mark("typed: retry"),
    mark("retry 2, after a review, puts you back at mistake 2, as practice."),
    1,
    question=OpenQuestion.ENDS,
    menu=[sublist(LIKELY, mark("Retry a mistake"), _mistakes, lambda s: s.mistakes)],
)
def retry(session: Session, words: list[str]) -> Announcement:
    if not session.mistakes:
        raise Refusal(tr("There is no mistake to retry. A review finds them."))
    number = number_in(words[0], range(1, len(session.mistakes) + 1)) if words else 1
    game = replace(then := session.mistakes[number - 1], plays=[*then.plays], helped=set())
    session.set_game(SavedGame(game), Retry(len(game.plays)))
    session.save()
    return lines(tr("Back at mistake {number}, as practice.", number=number)) + session.choice()


@command(
    mark("typed: puzzle"),
    mark("puzzle sets one choice to solve, often a mistake of your own. Your game waits."),
    question=OpenQuestion.ENDS,
    menu=[offer(COACH, mark("Puzzle"))],
)
def puzzle(session: Session, _words: list[str]) -> Announcement:
    if isinstance(session.mode, Puzzle):
        return session.mode.pose(session)
    return Puzzle(session.game, session.in_hand[0]).pose(session)


@command(
    mark("typed: daily"),
    mark("daily is a short game against the expert, with the same dice for everyone today."),
    question=OpenQuestion.ENDS,
    menu=[offer(NEW, mark("Daily game"))],
)
def daily(session: Session, _words: list[str]) -> Announcement:
    session.saver.catch_up()
    today = date.today()
    if (number := training.daily_number(session.database, today)) is None:
        told = lines(tr("The daily game. Your first try counts."))
        return told + session.begin(Game.daily(today, practice=False))
    first = session.saver.load(number)
    if not first.game.is_over:
        return session.resume(first)
    judged = skill.unaided(first.game, skill.choices(first.game, first.game.humans[0]))
    return lines(daily_result(first.game, judged)) + session.begin(Game.daily(today, practice=True))
