"""Commands that make the player better: the review, retries and puzzles."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from ludo_access.dialog.commands.games import GAME_NUMBERS, saved_game_items
from ludo_access.dialog.commands.registry import ROOM_FOR_NAMES, command
from ludo_access.dialog.context import Context
from ludo_access.dialog.responses import (
    MenuItem,
    PromptEffect,
    Question,
    Response,
    ResponseLike,
    replacing_the_game,
)
from ludo_access.game.game import Game
from ludo_access.game.people import key_of
from ludo_access.language import mark, one_of, opening, tr
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.narration.cast import Cast
from ludo_access.reading.arguments import Arguments, ArgumentSpec, Numbers, WordKind
from ludo_access.reading.parser import Cost
from ludo_access.reading.refusal import Refusal
from ludo_access.reading.vocabulary import COLOR_WORDS, find_exact, meaning, not_among, number_in

if TYPE_CHECKING:
    from ludo_access.coach.review import Review

_EVERYONE = mark("typed: everyone everybody all both")
_WHOSE_WORDS = (*COLOR_WORDS, _EVERYONE)


def _reviews(game: Game, seats: Sequence[int], context: Context) -> dict[int, "Review"]:
    from ludo_access.coach.review import review  # Loads numpy.

    if game.dice == context.game.dice:
        context.session.note_help(names_a_move=False)
    return {seat: review(game, seat) for seat in seats}


def _review_seats(game: Game, seats: Sequence[int], context: Context) -> Announcement:
    from ludo_access.narration.coaching.review import review_of

    found = _reviews(game, seats, context)
    mistakes = [mistake.number for each in found.values() for mistake in each.mistakes]
    context.open_games.keep_mistakes(game, mistakes)
    return review_of(game, found)


def _seats_meant(game: Game, typed: str) -> Sequence[int]:
    """The humans that a name, a color or a word for everyone stands for."""
    cast, word = Cast.of(game), find_exact(typed, _WHOSE_WORDS)
    named = [seat for seat in game.local_seats if key_of(game.seats[seat].name) == key_of(typed)]
    colored = [seat for seat in game.local_seats if word and cast.colors[seat] == meaning(word)]
    if named or colored:
        return named or colored
    if word == _EVERYONE:
        return game.local_seats
    raise not_among(
        typed, one_of(cast.names[seat] or cast.color(seat) for seat in game.local_seats)
    )


def _review_briefly(game: Game, context: Context) -> Response:
    """Give each of several people a line, and ask who wants more."""
    from ludo_access.narration.coaching.review import overview_of

    def answer(context: Context, arguments: Arguments) -> Announcement:
        typed = arguments.text if arguments.words else arguments.line
        return _review_seats(game, _seats_meant(game, typed), context)

    names = {seat: Cast.of(game).who(seat) for seat in game.local_seats}
    choices = [
        MenuItem(opening(name), partial(_review_seats, game, [seat]))
        for seat, name in names.items()
    ]
    told = overview_of(game, _reviews(game, game.local_seats, context))
    told += lines(tr("For more, choose {names}.", names=one_of(names.values())))
    accepts = ArgumentSpec(most=1, known_words=lambda: _WHOSE_WORDS)
    return Response(told, Question(tr("For whom:"), answer, choices, accepts))


def _review(game: Game, whose: str, context: Context) -> ResponseLike:
    if not game.plays:
        return lines(tr("There is nothing to review before the first move."))
    seats = _seats_meant(game, whose) if whose else game.local_seats
    if len(seats) > 1:
        return _review_briefly(game, context)
    return _review_seats(game, seats, context)


def _review_saved(number: int, context: Context) -> ResponseLike:
    return _review(context.services.saver.load(number).game, "", context)


reviewable_items = partial(saved_game_items, _review_saved, finished_too=True)


@command(
    mark("typed: review"),
    mark(
        "review tells whether luck or play decided, your costliest habit, and your mistakes. "
        "review 3 reviews game 3, and review Ann reviews Ann's play."
    ),
    cost=Cost.FREE,
    accepts=ArgumentSpec(
        most=ROOM_FOR_NAMES, known_words=lambda: _WHOSE_WORDS, numbers=Numbers.PICKS, names=True
    ),
)
def review(context: Context, arguments: Arguments) -> ResponseLike:
    numbers = [word for word in arguments.words if word.kind == WordKind.NUMBER]
    whose = " ".join(word for word in arguments.words if word.kind != WordKind.NUMBER)
    if numbers:
        game = context.services.saver.load(number_in(" ".join(numbers), GAME_NUMBERS)).game
    else:
        game = context.open_games.game_to_review
    return _review(game, whose, context)


def has_mistakes(context: Context) -> bool:
    return bool(context.open_games.mistakes)


def _retry(number: int, context: Context) -> Announcement:
    told = lines(tr("Back at mistake {number}, as practice.", number=number))
    return told + context.open_games.retry(number)


def mistake_items(context: Context) -> list[MenuItem]:
    return [
        MenuItem(tr("Mistake {number}", number=number), replacing_the_game(partial(_retry, number)))
        for number in range(1, len(context.open_games.mistakes) + 1)
    ]


@command(
    mark("typed: retry"),
    mark("retry 2, after a review, puts you back at mistake 2, as practice."),
    cost=Cost.HIGH,
    accepts=ArgumentSpec(most=1, numbers=Numbers.PICKS),
    prompt_effect=PromptEffect.CLOSES_ALL,
)
def retry(context: Context, arguments: Arguments) -> Announcement:
    if not has_mistakes(context):
        raise Refusal(tr("There is no mistake to retry. A review finds them."))
    numbers = range(1, len(context.open_games.mistakes) + 1)
    return _retry(number_in(arguments.text, numbers) if arguments.words else 1, context)


def _set_puzzle(context: Context) -> Response:
    return Response(
        context.open_games.next_puzzle(), again=MenuItem(tr("Another puzzle"), _set_puzzle)
    )


@command(
    mark("typed: puzzle"),
    mark(
        "puzzle sets choices to solve, some from your own games. skip passes one over, and cancel "
        "goes back to your game."
    ),
    cost=Cost.HIGH,
    prompt_effect=PromptEffect.CLOSES_ALL,
)
def puzzle(context: Context, _arguments: Arguments) -> Response:
    return _set_puzzle(context)
