"""One choice to solve after another, as puzzles or in a review. They are never stored."""

from dataclasses import replace
from datetime import timedelta

from ludo_access.coach import advice, puzzles
from ludo_access.engine.moves import Move
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.table import Seat, Seats
from ludo_access.language import mark, tr
from ludo_access.narration.announcement import Announcement, line, lines
from ludo_access.narration.cast import called
from ludo_access.narration.coaching import hints, scene
from ludo_access.narration.questions import status
from ludo_access.playing.modes.daily import dates_now
from ludo_access.playing.modes.mode import Mode
from ludo_access.playing.services import Services
from ludo_access.playing.session import Policy
from ludo_access.playing.telling import turns
from ludo_access.storage import mistakes
from ludo_access.storage.games import SavedGame

_THEMES_BETWEEN = 2  # Before a theme returns.


def _fresh_mistake(services: Services, people: list[int]) -> mistakes.Mistake | None:
    """A mistake that is due, was not just heard, and is unlike the last puzzles."""
    for mistake in mistakes.due(services.database, people, dates_now().today):
        if mistake.puzzle in services.spent_puzzles:
            continue
        is_fresh = puzzles.theme(mistake.puzzle) not in services.settings.puzzle_themes
        if is_fresh and puzzles.is_explained(mistake.puzzle):
            return mistake
    return None


class PosingMode(Mode):
    """Stands in front of the game in play. Each `begin` poses a choice, and `choose` judges it."""

    policy = Policy(
        is_stored=False,
        is_reviewed=False,
        is_lesson=True,
        has_fixed_level=True,
        is_puzzle=True,
        way_out=mark("Leave the puzzle"),
    )

    def __init__(self, services: Services) -> None:
        placeholder = Game.at(services.remembered_table, Dice(0))  # Until `begin` poses a choice.
        super().__init__(services, SavedGame(placeholder))
        self.services = services

    def pose(self, puzzle: puzzles.Puzzle, seats: Seats) -> Announcement:
        """Put a choice on the board, set its scene, and tell the roll and the moves."""
        session, (position, roll) = self.session, puzzle
        game = Game(position, Dice(0), seats, practice=True, pending_roll=roll)
        session.saved, session.has_hinted, session.is_answered = SavedGame(game), False, False
        self.services.spent_puzzles.add(puzzle)
        return [scene.scene(game), *turns.choice(session)]

    def put_off(self, mistake: mistakes.Mistake) -> None:
        """Keep a mistake from being set as a puzzle until tomorrow."""
        mistakes.put_off(self.services.database, mistake, dates_now().today + timedelta(days=1))

    def rematch(self) -> None:
        return None


class PuzzleMode(PosingMode):
    def __init__(self, services: Services, table: Seats, has_game_waiting: bool) -> None:
        super().__init__(services)
        self._names = {seat.person: seat.name for seat in table if seat.is_local}
        self._has_game_waiting = has_game_waiting

    def begin(self) -> Announcement:
        """Pose a mistake that someone at the table made, or else a new position."""
        settings = self.services.settings
        heading = tr("Next puzzle.") if self.session.game.pending else tr("A puzzle.")
        number, stale = settings.puzzles_set + 1, settings.puzzle_themes
        self._mistake = _fresh_mistake(self.services, list(self._names))
        if self._mistake:
            puzzle = self._mistake.puzzle
            self.put_off(self._mistake)
        else:
            puzzle = puzzles.generate(number, settings.puzzle_difficulty, stale)
        themes = [*stale, puzzles.theme(puzzle)][-_THEMES_BETWEEN:]
        settings.remember(puzzles_set=number, puzzle_themes=themes)
        position, _ = puzzle
        seats = [Seat("expert") for _ in position.steps]
        seats[position.seat] = Seat()
        told = self.pose(puzzle, tuple(seats))
        rules, color = status.rules_in_force(position), scene.own_color(self.session.game)
        return [line(heading, *self._source(), *rules, color), *told]

    def choose(self, move: Move) -> Announcement:
        game, settings = self.session.game, self.services.settings
        assert game.pending
        is_best = advice.against_best(*game.pending, move).gap == 0
        is_solved = is_best and len(game.plays) not in game.helped
        settings.remember(
            puzzles_answered=settings.puzzles_answered + 1,
            puzzles_solved=settings.puzzles_solved + (1 if is_solved else 0),
        )
        if not self._mistake:
            difficulty = settings.puzzle_difficulty + (1 if is_solved else -1)
            settings.remember(puzzle_difficulty=min(max(difficulty, 0), puzzles.HARDEST))
        elif is_solved:
            self.put_off(replace(self._mistake, solved=self._mistake.solved + 1))
        verdict = hints.verdict_on(self.session.cast, *game.pending, move)
        return [verdict, *self.begin(), *self._way_out_tip()]

    def _way_out_tip(self) -> Announcement:
        if not self._has_game_waiting or not self.services.is_first_time("way out of puzzles"):
            return []
        if self.services.has_keys:
            return lines(tr("Your game waits. To go back, choose Leave the puzzle in the menu."))
        return lines(tr("Your game waits. To go back, type cancel."))

    def _source(self) -> list[str]:
        if not self._mistake:
            return []
        name = self._names[self._mistake.person]
        if name and len(self._names) > 1:
            return [tr("It is from one of {name}'s games.", name=called(name))]
        return [tr("It is from one of your games.")]
