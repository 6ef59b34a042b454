"""One choice to solve. The game in hand waits, untouched."""

from ludo_access.coach import advice, puzzles
from ludo_access.dialog.menu import Item
from ludo_access.dialog.modes import Mode
from ludo_access.dialog.session import InHand, Session
from ludo_access.engine.moves import Move
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.people import key_of
from ludo_access.game.table import Seat
from ludo_access.language import tr
from ludo_access.narration import coach, standing
from ludo_access.narration.announcement import NORMAL, Announcement, line
from ludo_access.storage import training
from ludo_access.storage.games import SavedGame

_PUZZLES_BETWEEN = 2  # Before a mistake returns.


class Puzzle(Mode):
    is_stored = False
    has_fixed_level = True

    def __init__(self, table: Game, waiting: InHand | None) -> None:
        """The mistakes are those of the people at that table. With no game waiting, it goes on."""
        super().__init__()
        self._table, self.waiting = table, waiting
        self._mistake: training.Mistake | None = None

    def pose(self, session: Session) -> Announcement:
        settings, count = session.settings, session.settings.puzzles_set + 1
        keys = {key_of(self._table.seats[seat].name) for seat in self._table.humans}
        self._mistake = mistake = training.due_mistake(session.database, keys, count)
        if mistake:
            position, roll = mistake.position, mistake.roll
            training.put_off(session.database, mistake, count + _PUZZLES_BETWEEN + 1)
        else:
            position, roll = puzzles.from_self_play(count, settings.puzzle_difficulty)
        settings.remember(puzzles_set=count)
        seats = (Seat(None if s == position.seat else "expert") for s in range(len(position.steps)))
        game = Game(position, Dice(0), tuple(seats), practice=True, pending_roll=roll)
        session.set_game(SavedGame(game), self)
        heading = tr("A puzzle from one of your games.") if mistake else tr("A puzzle.")
        return [line(heading, *standing.rules_in_force(position)), *session.choice()]

    def verbosity(self, session: Session) -> str:
        return NORMAL

    def offered(self, session: Session, items: list[Item]) -> list[Item]:
        moves = sum(item.is_move for item in items)
        leaving = [Item(tr("Leave the puzzle"), "cancel")] * bool(self.waiting)
        return [*items[:moves], *leaving, *items[moves:]]

    def rematch(self, session: Session) -> Game:
        return self._table.rematch()

    def choose(self, session: Session, move: Move) -> Announcement:
        game, settings = session.game, session.settings
        assert game.pending
        is_solved = not (advice.against_best(*game.pending, move).gap or game.helped)
        if mistake := self._mistake:
            due = settings.puzzles_set + _PUZZLES_BETWEEN + 1
            training.put_off(
                session.database, mistake._replace(solved=mistake.solved + is_solved), due
            )
        else:
            difficulty = settings.puzzle_difficulty + (1 if is_solved else -1)
            settings.remember(puzzle_difficulty=min(max(difficulty, 0), puzzles.HARDEST))
        return [coach.verdict_on(session.cast, *game.pending, move), *self.cancel(session)]

    def cancel(self, session: Session) -> Announcement:
        if not self.waiting:
            return self.pose(session)
        told = session.go_back_to(self.waiting)
        session.last_asked = Item(tr("Puzzle"), "puzzle")
        return told
