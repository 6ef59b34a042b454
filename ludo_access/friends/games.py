"""Converts between a game in play and the record of it that a table shares."""

from dataclasses import replace

from ludo_access.engine.position import Position
from ludo_access.friends.tables import SharedGame, SharedTable
from ludo_access.game.dice import Dice
from ludo_access.game.game import FRIENDS, Game
from ludo_access.game.record import record_of, replay
from ludo_access.game.table import Seat, Seats


def shared_game(game: Game, number: int) -> SharedGame:
    """The game as it is shared. A roll that waits for a choice is this copy's own."""
    late = tuple(index for index, seat in enumerate(game.seats) if seat.is_late)
    return SharedGame(number, late, record_of(replace(game, pending_roll=None)))


def replayed(table: SharedTable, shared: SharedGame, seats: Seats = ()) -> Game:
    """Play a record through the rules and the table's dice, or raise a ValueError."""
    first = Position.parse(table.start)
    start = first.fresh_turn((first.seat + shared.number) % len(table.members))
    # Anyone may have had a stand-in. The record alone tells who did.
    seats = tuple(
        replace(seat, had_stand_in=seat.is_person, is_late=index in shared.late)
        for index, seat in enumerate(seats or (Seat(each.level or None) for each in table.members))
    )
    dice = Dice(int(table.seed(shared.number)))
    game = Game(start, dice, seats, quick=table.quick, mode=FRIENDS)
    replay(game, shared.record)
    if shared_game(game, shared.number) != shared:
        raise ValueError("not whole plays")
    if any(play.roll != dice.roll(number) for number, play in enumerate(game.plays)):
        raise ValueError("not the table's dice")
    return game
