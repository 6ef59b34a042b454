"""Commands that make the player better: the review, retries, puzzles and the daily game."""

from datetime import date
from functools import partial

from ludo_access.coach import skill
from ludo_access.dialog.answers import Answer, Item
from ludo_access.dialog.asking import replacing_the_game
from ludo_access.dialog.commands.games import GAME_NUMBERS, each_saved_game
from ludo_access.dialog.commands.playing import is_over
from ludo_access.dialog.commands.registry import OpenQuestion, command
from ludo_access.dialog.context import Context
from ludo_access.dialog.places import COACH, GAMES, LIKELY, OTHER_GAMES, offer, sublist
from ludo_access.game.game import Game
from ludo_access.language import mark, tr
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.narration.skill import daily_result
from ludo_access.reading.arguments import Arguments, Numbers, Takes
from ludo_access.reading.refusal import Refusal
from ludo_access.reading.understanding import Cost
from ludo_access.reading.vocabulary import number_in
from ludo_access.storage import training


def _review(game: Game, context: Context) -> Announcement:
    from ludo_access.coach.review import review  # Loads numpy.
    from ludo_access.narration.review import review_of

    if not game.plays:
        return lines(tr("There is nothing to review before the first move."))
    found = {seat: review(game, seat) for seat in game.humans}
    mistakes = [mistake.number for each in found.values() for mistake in each.mistakes]
    context.hand.keep_mistakes(game, mistakes)
    return review_of(game, found)


def _review_saved(number: int, context: Context) -> Announcement:
    return _review(context.desk.saver.load(number).game, context)


@command(
    mark("typed: review"),
    mark(
        "review tells whether luck or play decided, your costliest habit, and your mistakes. "
        "review 3 reviews game 3."
    ),
    cost=Cost.FREE,
    keys=mark("key words: mistakes | did i do wrong | went wrong | how did i play, (game)"),
    takes=Takes(most=1, numbers=Numbers.PICKS),
    menu=[
        offer(LIKELY, mark("Review"), when=is_over),
        offer(COACH, mark("Review")),
        sublist(
            GAMES, mark("Review a saved game"), each_saved_game(_review_saved, finished_too=True)
        ),
    ],
)
def review(context: Context, arguments: Arguments) -> Announcement:
    if arguments.words:
        return _review_saved(number_in(arguments.text, GAME_NUMBERS), context)
    return _review(context.game, context)


def _has_mistakes(context: Context) -> bool:
    return context.hand.mistakes > 0


def _retry(number: int, context: Context) -> Announcement:
    told = lines(tr("Back at mistake {number}, as practice.", number=number))
    return told + context.hand.retry(number)


def _mistake_items(context: Context) -> list[Item]:
    return [
        Item(tr("Mistake {number}", number=number), replacing_the_game(partial(_retry, number)))
        for number in range(1, context.hand.mistakes + 1)
    ]


@command(
    mark("typed: retry"),
    mark("retry 2, after a review, puts you back at mistake 2, as practice."),
    cost=Cost.HIGH,
    keys=mark("key words: (mistake)"),
    takes=Takes(most=1, numbers=Numbers.PICKS),
    question=OpenQuestion.ENDS,
    menu=[sublist(LIKELY, mark("Retry a mistake"), _mistake_items, when=_has_mistakes)],
)
def retry(context: Context, arguments: Arguments) -> Announcement:
    if not _has_mistakes(context):
        raise Refusal(tr("There is no mistake to retry. A review finds them."))
    numbers = range(1, context.hand.mistakes + 1)
    return _retry(number_in(arguments.text, numbers) if arguments.words else 1, context)


def _set_puzzle(context: Context) -> Answer:
    return Answer(context.hand.set_puzzle(), again=Item(tr("Puzzle"), _set_puzzle))


@command(
    mark("typed: puzzle"),
    mark("puzzle sets one choice to solve, often a mistake of your own. Your game waits."),
    cost=Cost.HIGH,
    keys=mark(
        "key words: give me a/another puzzle | play/try/do a/another puzzle | a/another/next/new "
        "puzzle"
    ),
    question=OpenQuestion.ENDS,
    menu=[offer(COACH, mark("Puzzle"))],
)
def puzzle(context: Context, _arguments: Arguments) -> Answer:
    return _set_puzzle(context)


@command(
    mark("typed: daily"),
    mark("daily is a short game against the expert, with the same dice for everyone today."),
    cost=Cost.HIGH,
    keys=mark(
        "key words: play/start the daily | play/start daily | game of the day | today s game, "
        "(game | challenge)"
    ),
    question=OpenQuestion.ENDS,
    menu=[offer(OTHER_GAMES, mark("Daily game"), guard=replacing_the_game)],
)
def daily(context: Context, _arguments: Arguments) -> Announcement:
    saver, today = context.desk.saver, date.today()
    saver.catch_up()
    first = saver.first_daily(today)
    if not first and not training.has_tried_daily(context.database, today):
        told = lines(tr("The daily game. Your first try counts."))
        return told + context.hand.begin(Game.daily(today, practice=False))
    if first and not first.game.is_over:
        return context.hand.resume(first)
    told = []
    if first:
        rating = skill.unaided(first.game, skill.choices(first.game, first.game.humans[0]))
        told = lines(daily_result(first.game, rating))
    return told + context.hand.begin(Game.daily(today, practice=True))
