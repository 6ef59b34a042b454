"""Commands that make the player better: the review and puzzles."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ludo_access.coach.review import review as review_seat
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
    yes_or_no,
)
from ludo_access.game.game import Game
from ludo_access.game.people import key_of
from ludo_access.language import mark, one_of, opening, tr
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.narration.cast import Cast
from ludo_access.narration.coaching import review as words
from ludo_access.playing.modes.review import ReviewMode
from ludo_access.reading.arguments import Arguments, ArgumentSpec, Numbers, WordKind
from ludo_access.reading.parser import Cost
from ludo_access.reading.refusal import Refusal
from ludo_access.reading.vocabulary import COLOR_WORDS, find_exact, meaning, not_among, number_in
from ludo_access.storage import games

_EVERYONE = mark("typed: everyone everybody all both")
_WHOSE_WORDS = (*COLOR_WORDS, _EVERYONE)
_GAMES_SEARCHED = 30  # For the last finished one.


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


def _ask_whose(game: Game) -> Question:
    def answer(context: Context, arguments: Arguments) -> ResponseLike:
        return _review(game, arguments.text if arguments.words else arguments.line, context)

    cast = Cast.of(game)
    choices = [
        MenuItem(opening(cast.who(seat)), partial(_review_seats, game, [seat]))
        for seat in game.local_seats
    ]
    accepts = ArgumentSpec(most=1, known_words=lambda: _WHOSE_WORDS)
    return Question(tr("For whom:"), answer, choices, accepts)


def _review_seats(game: Game, seats: Sequence[int], context: Context) -> Response:
    """Tell the opening, and offer the first moment. Until then the game in play stays in front."""
    open_games = context.open_games
    for session in open_games.sessions:
        if session.game.dice == game.dice:
            session.note_help(names_a_move=False)
    by_seat = {seat: review_seat(game, seat) for seat in seats}
    open_games.review = ReviewMode(context.services, game, by_seat, open_games.leave)
    told = words.opening(game, by_seat)
    if not has_moments(context):
        return Response(told)
    first = MenuItem(tr("Go to the first moment"), partial(_retry, 1))
    question = yes_or_no(tr("Look now? Yes or no:"), partial(_retry, 1))
    return Response(told, replace(question, choices=[first]))


def _review(game: Game, whose: str, context: Context) -> Response:
    if not game.plays:
        return Response(lines(tr("There is nothing to review before the first move.")))
    seats = _seats_meant(game, whose) if whose else game.local_seats
    response = _review_seats(game, seats, context)
    if whose or len(seats) == 1:
        return response
    return Response(response.told + lines(tr("For more, choose a name.")), _ask_whose(game))


def _last_finished(context: Context) -> Game | None:
    recent = games.summaries(context.database, _GAMES_SEARCHED)
    number = next((each.number for each in recent if each.is_over), None)
    return context.services.saver.load(number).game if number else None


def _review_saved(number: int, context: Context) -> ResponseLike:
    return _review(context.services.saver.load(number).game, "", context)


reviewable_items = partial(saved_game_items, _review_saved, finished_too=True)


@command(
    mark("typed: review"),
    mark(
        "review tells what went well, and lets you choose again at the moments worth a look. "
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
        return _review(game, whose, context)
    game = context.open_games.game_to_review
    has_moved = any(play.move and game.is_local(play.before.seat) for play in game.plays)
    if has_moved or game.is_over or not (last := _last_finished(context)):
        return _review(game, whose, context)
    response = _review(last, whose, context)
    return replace(response, told=lines(tr("This is your last finished game.")) + response.told)


def _moment_numbers(context: Context) -> range:
    last = context.open_games.review
    return range(1, len(last.moments) + 1 if last else 1)


def has_moments(context: Context) -> bool:
    return bool(_moment_numbers(context))


def _retry(number: int, context: Context) -> Announcement:
    return context.open_games.retry(number)


def moment_items(context: Context) -> list[MenuItem]:
    return [
        MenuItem(tr("Moment {number}", number=number), partial(_retry, number))
        for number in _moment_numbers(context)
    ]


def is_answered(context: Context) -> bool:
    return context.session.is_answered


def is_unanswered(context: Context) -> bool:
    return context.mode.policy.is_puzzle and not is_answered(context)


def go_on(context: Context) -> Announcement:
    return context.mode.begin()


PLAY_ON = replacing_the_game(lambda context: context.open_games.play_from_moment())


@command(
    mark("typed: retry"),
    mark("retry 2, after a review, goes straight to moment 2."),
    cost=Cost.HIGH,
    accepts=ArgumentSpec(most=1, numbers=Numbers.PICKS),
    prompt_effect=PromptEffect.CLOSES_ALL,
)
def retry(context: Context, arguments: Arguments) -> Announcement:
    if not (numbers := _moment_numbers(context)):
        raise Refusal(tr("There is no moment to retry. A review finds them."))
    return _retry(number_in(arguments.text, numbers) if arguments.words else 1, context)


def _set_puzzle(context: Context) -> Response:
    return Response(
        context.open_games.start_puzzles(), again=MenuItem(tr("Another puzzle"), _set_puzzle)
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
