"""One game: its start, its dice and the record of every roll since."""

from dataclasses import dataclass, field, replace
from datetime import date
from itertools import groupby
from random import Random
from typing import NamedTuple

from ludo_access.ai.levels import BY_STRENGTH, DEFAULT_LEVEL, choose_move
from ludo_access.engine.board import GOAL
from ludo_access.engine.events import Outcome, outcome_of
from ludo_access.engine.moves import Move, after_move, distinct, moves_for
from ludo_access.engine.neighbors import progress_by_side, steps_left
from ludo_access.engine.position import Position
from ludo_access.game.dice import Dice, random_seed
from ludo_access.game.table import QUICK_TABLE, Decider, Seats, Table, at_level, with_seat

# The names of the modes. They are stored, so they never change.
DAILY, PLAYING_ON, RETRY, FRIENDS = "daily", "playing-on", "retry", "friends"
_BEFORE_THE_START = -1  # As the number of a play.
GENERAL_HELP = -1  # In `helped`: the coach was asked, but named no move to make.


class Play(NamedTuple):
    """One roll of the record."""

    before: Position
    roll: int
    move: Move | None
    level: str | None = None  # The level that chose, where the computer had a choice.

    @property
    def options(self) -> list[Move]:
        return distinct(moves_for(self.before, self.roll))

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.before, self.roll, self.move)


@dataclass
class Game:
    """A game's history, from which its position follows. It neither saves nor narrates.

    A roll adds to `plays`, or waits in `pending_roll` until `choose`. `undo` removes plays.
    """

    start: Position
    dice: Dice
    seats: Seats
    practice: bool = False
    quick: bool = False  # Played at the quick game's pace.
    plays: list[Play] = field(default_factory=list)
    pending_roll: int | None = None  # Rolled, and waiting for a human's choice.
    helped: set[int] = field(default_factory=set)  # The plays that the coach advised on.
    day: date | None = None  # Of a daily game.
    mode: str = ""  # The name of the kind of play. The ordinary game has none.
    origin: Position | None = None  # The start of the first game that this one was made from.
    retried: int | None = None  # The number of the play that a retry went back to.
    resigned_by: int | None = None  # The seat that gave it up.
    # The levels that play seats at this keyboard for a while, at a friends' table. Not stored.
    stand_ins: dict[int, str] = field(default_factory=dict, compare=False)

    @classmethod
    def at(cls, table: Table, dice: Dice | None = None, quick: bool = False) -> "Game":
        return cls(table.opening(), dice or Dice(random_seed()), table.seats, quick=quick)

    @classmethod
    def daily(cls, day: date, practice: bool) -> "Game":
        """A day's game. Friends compare results, so its table and seed must never change."""
        seats, dice = at_level(QUICK_TABLE.seats, "expert"), Dice(int(f"{day:%Y%m%d}"))
        return cls(QUICK_TABLE.opening(), dice, seats, practice, quick=True, day=day, mode=DAILY)

    def rematch(self) -> "Game":
        """A new game at the same table, in which the next color starts."""
        game = Game.at(self.table, quick=self.quick)
        game.start = game.start.fresh_turn((self.first_start.seat + 1) % len(self.seats))
        return game

    @property
    def first_start(self) -> Position:
        return self.origin or self.start

    @property
    def table(self) -> Table:
        """The table as the players chose it, whatever playing on has added to the rules."""
        seats = tuple(
            replace(seat, had_stand_in=seat.is_away, is_late=False) for seat in self.seats
        )
        return Table(seats, len(self.first_start.steps[0]), self.first_start.rules)

    @property
    def position(self) -> Position:
        if not self.plays:
            return self.start
        last = self.plays[-1]
        return after_move(last.before, last.roll, last.move)

    @property
    def is_over(self) -> bool:
        return self.resigned_by is not None or self.position.is_over

    @property
    def can_be_given_up(self) -> bool:
        """Whether it has one person, or two distant friends. Nobody else's game would end."""
        people = sum(seat.is_person for seat in self.seats)
        return people == 1 or (people == 2 and self.mode == FRIENDS)

    @property
    def ranking(self) -> list[tuple[int, ...]]:
        """The sides in order: those that have finished, then the others by how near they are."""
        position = self.position
        last_goal = {
            play.before.seat: number
            for number, play in enumerate(self.plays)
            if play.move and play.move.to == GOAL
        }

        def rank(side: tuple[int, ...]) -> tuple[bool, int, int, int]:
            left = sum(steps_left(position, seat) for seat in side)
            first_seat = side[0]
            finished_at = 0
            if left == 0:
                finished_at = last_goal.get(first_seat, _BEFORE_THE_START)
            return self.resigned_by in side, left, finished_at, first_seat

        return sorted(progress_by_side(position), key=rank)

    @property
    def winners(self) -> tuple[int, ...]:
        """The side that came first. Nobody, while the game goes on."""
        if self.resigned_by is not None or (self.is_over and self.start.rules.play_on):
            return self.ranking[0]
        return self.position.winners

    @property
    def pending(self) -> tuple[Position, int] | None:
        return (self.position, self.pending_roll) if self.pending_roll else None

    @property
    def pending_moves(self) -> list[Move]:
        return moves_for(self.position, self.pending_roll) if self.pending_roll else []

    @property
    def rolls(self) -> list[tuple[int, int]]:
        """Every roll so far as (seat, face), a pending one included."""
        rolls = [(play.before.seat, play.roll) for play in self.plays]
        if self.pending_roll:
            rolls.append((self.position.seat, self.pending_roll))
        return rolls

    @property
    def local_seats(self) -> tuple[int, ...]:
        """The seats that are played at this keyboard. If there is just one, it is "you"."""
        return tuple(index for index, seat in enumerate(self.seats) if seat.is_local)

    @property
    def computer_seats(self) -> tuple[int, ...]:
        """The seats that a computer plays, a stand-in included."""
        return tuple(index for index, seat in enumerate(self.seats) if seat.level)

    @property
    def level(self) -> str:
        """The level of the easiest computer now at the table."""
        levels = (seat.level for seat in self.seats if seat.level)
        return min(levels, key=BY_STRENGTH.index, default=DEFAULT_LEVEL)

    @property
    def easiest_level(self) -> str:
        """The level a result counts for, so that changing it late earns nothing."""
        used = {play.level for play in self.plays if play.level} or {self.level}
        return min(used, key=BY_STRENGTH.index)

    @property
    def is_a_computers_turn(self) -> bool:
        """Whether a computer of this copy is to play."""
        seat = self.position.seat
        is_computer = self.seats[seat].decider == Decider.COMPUTER or seat in self.stand_ins
        return is_computer and not self.is_over

    def is_local(self, seat: int) -> bool:
        return self.seats[seat].is_local

    def turns(self) -> list[list[Play]]:
        return [list(turn) for _, turn in groupby(self.plays, lambda play: play.before.seat)]

    def roll(self) -> None:
        """Roll for the seat on turn and move, unless a human has to choose."""
        position, number = self.position, len(self.plays)
        roll = self.dice.roll(number)
        options = distinct(moves_for(position, roll))
        level = self.seats[position.seat].level or self.stand_ins.get(position.seat)
        if len(options) < 2:
            forced = options[0] if options else None
            self.plays.append(Play(position, roll, forced))
        elif level is None:
            self.pending_roll = roll
        else:
            move = choose_move(position, roll, level, Random(f"{self.dice.seed} {number}"))
            self.plays.append(Play(position, roll, move, level))

    def choose(self, move: Move) -> None:
        assert self.pending_roll is not None and move in self.pending_moves
        self.plays.append(Play(self.position, self.pending_roll, move))
        self.pending_roll = None

    def resign(self, seat: int) -> None:
        self.resigned_by, self.pending_roll = seat, None

    def play_computers(self) -> None:
        """Play on until a person here, or another copy of the game, is to act."""
        while self.is_a_computers_turn:
            self.roll()

    def take_over(self, seat: int, level: str) -> None:
        """Let a computer stand in. A roll that was waiting is rolled again, with the same face."""
        stand_in = replace(self.seats[seat], level=level, had_stand_in=True, is_remote=False)
        self.seats = with_seat(self.seats, seat, stand_in)
        if self.position.seat == seat:
            self.pending_roll = None

    def hand_back(self, seat: int, is_remote: bool = False) -> None:
        """End a stand-in's play. If it made no choice, the game is still the person's own."""
        has_chosen = is_remote or any(p.level and p.before.seat == seat for p in self.plays)
        back = replace(self.seats[seat], level=None, had_stand_in=has_chosen, is_remote=is_remote)
        self.seats = with_seat(self.seats, seat, back)

    @property
    def is_shared(self) -> bool:
        """Whether several people sat down to it, even if some have left."""
        return sum(seat.is_person for seat in self.seats) > 1

    @property
    def last_choice(self) -> int | None:
        """The number of the last play that was chosen by a human who is here."""
        for index, play in reversed(list(enumerate(self.plays))):
            if self.is_local(play.before.seat) and not play.level and len(play.options) > 1:
                return index
        return None

    def undo(self) -> bool:
        """Go back to the last choice that a human made. False if there was none."""
        index = self.last_choice
        if index is None:
            return False
        self.pending_roll, self.practice = self.plays[index].roll, True
        self.resigned_by = None
        del self.plays[index:]
        return True


AUTOROLL_ROUNDS = 4


def autoroll(game: Game, first: int) -> None:
    """Roll until a choice, the capture of a human's piece, or some rounds after play `first`."""
    while not game.is_over and not game.pending_roll and game.is_local(game.position.seat):
        so_far = game.plays[first:]
        if _has_lost_a_piece(game, so_far):
            return
        if _human_turns(game, so_far) > AUTOROLL_ROUNDS * len(game.local_seats):
            return
        game.roll()
        game.play_computers()


def _has_lost_a_piece(game: Game, plays: list[Play]) -> bool:
    victims = (victim for play in plays if play.move for victim in play.move.captures)
    return any(game.is_local(victim.seat) for victim in victims)


def _human_turns(game: Game, plays: list[Play]) -> int:
    """Count the humans' turns in these plays, and the one that is about to be played."""
    seats = [play.before.seat for play in plays] + [game.position.seat]
    turns = [seat for seat, _ in groupby(seats)]
    return len([seat for seat in turns if game.is_local(seat)])
