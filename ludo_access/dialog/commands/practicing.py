"""Commands that make the player better: the review, retries and puzzles."""

from functools import partial

from ludo_access.dialog.answers import Answer, Item
from ludo_access.dialog.asking import replacing_the_game
from ludo_access.dialog.commands.games import GAME_NUMBERS, each_saved_game
from ludo_access.dialog.commands.playing import is_over
from ludo_access.dialog.commands.registry import OpenQuestion, command
from ludo_access.dialog.context import Context
from ludo_access.dialog.places import COACH, GAMES, LIKELY, offer, sublist
from ludo_access.game.game import Game
from ludo_access.language import mark, tr
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.reading.arguments import Arguments, Numbers, Takes
from ludo_access.reading.refusal import Refusal
from ludo_access.reading.understanding import Cost
from ludo_access.reading.vocabulary import number_in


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
