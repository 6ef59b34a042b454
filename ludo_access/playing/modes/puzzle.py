"""One choice to solve. It is never stored."""

from ludo_access.coach import advice, puzzles
from ludo_access.engine.moves import Move
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.people import key_of
from ludo_access.game.table import Seat, Seats
from ludo_access.language import mark, tr
from ludo_access.narration import coach, standing
from ludo_access.narration.announcement import NORMAL, Announcement, line
from ludo_access.playing.desk import Desk
from ludo_access.playing.modes.ordinary import Mode
from ludo_access.storage import training
from ludo_access.storage.games import SavedGame

_PUZZLES_BETWEEN = 2  # Before a mistake returns.


class Puzzle(Mode):
    is_stored = False
    has_fixed_level = True
    allows_undo = False
    way_out = mark("Leave the puzzle")

    def __init__(self, desk: Desk, table: Seats) -> None:
        """Set a mistake that someone at that table made, or else a new position."""
        number = desk.settings.puzzles_set + 1
        keys = {key_of(seat.name) for seat in table if seat.is_human}
        self._mistake = training.due_mistake(desk.database, keys, number)
        self._is_answered = False
        if self._mistake:
            position, roll = self._mistake.position, self._mistake.roll
        else:
            position, roll = puzzles.from_self_play(number, desk.settings.puzzle_difficulty)
        seats = [Seat("expert") for _ in position.steps]
        seats[position.seat] = Seat()
        game = Game(position, Dice(0), tuple(seats), practice=True, pending_roll=roll)
        super().__init__(desk, SavedGame(game))

    @property
    def verbosity(self) -> str:
        return NORMAL

    @property
    def is_done(self) -> bool:
        return self._is_answered

    def begin(self) -> Announcement:
        settings = self.desk.settings
        settings.remember(puzzles_set=settings.puzzles_set + 1)
        if self._mistake:
            self._put_off(self._mistake)
        heading = tr("A puzzle from one of your games.") if self._mistake else tr("A puzzle.")
        return [line(heading, *standing.rules_in_force(self.game.start)), *self.choice()]

    def choose(self, move: Move) -> Announcement:
        game = self.game
        assert game.pending
        is_best = advice.against_best(*game.pending, move).gap == 0
        is_solved = is_best and not game.helped
        if not self._mistake:
            self._change_difficulty(1 if is_solved else -1)
        elif is_solved:
            self._put_off(self._mistake._replace(solved=self._mistake.solved + 1))
        self._is_answered = True
        return [coach.verdict_on(self.cast, *game.pending, move)]

    def _put_off(self, mistake: training.Mistake) -> None:
        due = self.desk.settings.puzzles_set + _PUZZLES_BETWEEN + 1
        training.put_off(self.desk.database, mistake, due)

    def _change_difficulty(self, by: int) -> None:
        difficulty = self.desk.settings.puzzle_difficulty + by
        self.desk.settings.remember(puzzle_difficulty=min(max(difficulty, 0), puzzles.HARDEST))
