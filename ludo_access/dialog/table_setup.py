"""Sets the table that was asked for, after asking what the request leaves open."""

from dataclasses import replace
from functools import partial

from ludo_access.dialog.context import Context
from ludo_access.dialog.responses import MenuItem, Question, Response, ResponseLike
from ludo_access.engine.board import PIECES, TABLES
from ludo_access.engine.rules import STANDARD, Rules
from ludo_access.game.game import Game
from ludo_access.game.table import QUICK_TABLE, Seat, Seats, Table
from ludo_access.language import tr, trn
from ludo_access.narration.announcement import Announcement, line, lines
from ludo_access.reading.arguments import Arguments, ArgumentSpec, Numbers
from ludo_access.reading.refusal import refuse_unplayable
from ludo_access.reading.seating import seated_with
from ludo_access.reading.table_request import TableRequest
from ludo_access.reading.vocabulary import number_in
from ludo_access.settings.values import BOARD

_PLAYERS = range(min(TABLES), max(TABLES) + 1)


def set_table(request: TableRequest, context: Context) -> ResponseLike:
    if request.seats:
        return _begin(request, request.seats, context)
    numbers = request.numbers
    if not numbers and "teams" in request.rules:
        numbers = ["4"]
    if request.rivals:
        numbers = numbers + [str(1 + len(request.rivals)), "1"][len(numbers) :]
    if request.is_quick:
        numbers = numbers + ["2", "1"][len(numbers) :]
    return _with_numbers(request, numbers, context)


def _with_numbers(request: TableRequest, numbers: list[str], context: Context) -> ResponseLike:
    """Begin once both the players and the humans are counted."""
    if not numbers:
        told = lines(tr("New game. How many players, counting the computer? Or type new quick."))
        return Response(told, _how_many(tr("Players, from 2 to 4:"), _PLAYERS, request, numbers))
    players = number_in(numbers[0], _PLAYERS)
    possible = range(1, players + 1)
    if len(numbers) == 1:
        prompt = tr("Humans, from 1 to {most}:", most=players)
        told = lines(tr("How many of them are humans?"))
        return Response(told, _how_many(prompt, possible, request, numbers))
    humans = _humans(number_in(" ".join(numbers[1:]), possible), context)
    seats = seated_with(humans, request.rivals, players, request.level or context.settings.level)
    return _begin(request, seats, context)


def _how_many(prompt: str, allowed: range, request: TableRequest, so_far: list[str]) -> Question:
    def answer(context: Context, arguments: Arguments) -> ResponseLike:
        said = list(map(str, arguments.words)) or [arguments.line]
        return _with_numbers(request, so_far + said, context)

    choices = [
        MenuItem(
            trn("{count} player", "{count} players", number),
            partial(_with_numbers, request, [*so_far, str(number)]),
        )
        for number in allowed
    ]
    return Question(prompt, answer, choices, ArgumentSpec(most=2, numbers=Numbers.ANY))


def _humans(count: int, context: Context) -> Seats:
    """The humans' seats: those of the last game, if they are as many."""
    last = tuple(seat for seat in context.open_games.own_game.table.seats if seat.is_local)
    return last if len(last) == count else (Seat(),) * count


def table_for(request: TableRequest, seats: Seats, last: Table) -> Table:
    base = QUICK_TABLE if request.is_quick else last
    if request.is_standard:
        base = Table(pieces=PIECES, rules=STANDARD)
    if request.rules:
        kept = base.rules.names if request.is_quick else ()
        rules = Rules.named([*kept, *request.rules])
    elif len(seats) < max(_PLAYERS):
        rules = replace(base.rules, teams=False)  # It was only remembered from a table of four.
    else:
        rules = base.rules
    refuse_unplayable(rules, len(seats))
    return Table(seats, request.pieces or base.pieces, rules)


def _begin(request: TableRequest, seats: Seats, context: Context) -> Announcement:
    settings = context.settings
    table = table_for(request, seats, settings.table)
    game = Game.at(table, quick=request.is_quick)
    told = context.open_games.begin(game)
    if request.is_quick:
        return told + _offer_of_the_board(context)
    settings.remember_table(replace(table, seats=game.seats))  # Its people now have ids.
    if request.level:
        settings.remember(level=request.level)
    keeps_rules = table.rules != STANDARD and not (request.rules or request.is_standard)
    if keeps_rules or (table.pieces != PIECES and not request.pieces):  # They were not asked for.
        told.insert(1, line(tr("Type new standard for the standard rules.")))
    return told + _offer_of_the_board(context)


def _offer_of_the_board(context: Context) -> Announcement:
    """Mention the board, the first time that several people sit down."""
    settings = context.settings
    is_wanted = context.services.has_keys and context.game.is_shared and settings.view != BOARD
    if not is_wanted or settings.knows_the_board:
        return []
    settings.remember(knows_the_board=True)
    return lines(tr("For those who can see, F3 shows the board, or ludo watch in a second window."))
