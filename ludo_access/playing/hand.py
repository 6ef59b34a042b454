"""Which game is in hand, and which wait behind a puzzle or a lesson."""

from contextlib import suppress
from dataclasses import replace

from ludo_access.engine.moves import Move
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.table import Table
from ludo_access.language import tr
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.playing.desk import Desk
from ludo_access.playing.modes.daily import Daily
from ludo_access.playing.modes.ladder import Ladder
from ludo_access.playing.modes.ordinary import Mode
from ludo_access.playing.modes.playing_on import PlayingOn
from ludo_access.playing.modes.puzzle import Puzzle
from ludo_access.playing.modes.retry import Retry
from ludo_access.playing.modes.tutorial import Tutorial
from ludo_access.reading.refusal import Refusal
from ludo_access.storage import games, people
from ludo_access.storage.games import SavedGame

_STORED_MODES = {mode.name: mode for mode in (Mode, Daily, Ladder, PlayingOn, Retry)}


class Hand:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self._held: list[Mode] = []  # The last is in play, and the others wait behind it.
        self._mistakes: list[Game] = []
        self._reviewed: Game | None = None  # The game that those are from.
        self._retried: Game | None = None  # The game that the retry in hand is from.
        self.earlier: SavedGame | None = None  # The game under way that was last set aside.

    @property
    def mode(self) -> Mode:
        return self._held[-1]

    @property
    def has_waiting(self) -> bool:
        return len(self._held) > 1

    @property
    def can_leave(self) -> bool:
        return not self.mode.is_stored

    @property
    def own_game(self) -> Game:
        """The player's own game, as against a puzzle or a lesson that stands in front of it."""
        if self._held and self._held[0].is_stored:
            game = self._held[0].game
        else:
            last = self.last_played()
            game = last.game if last else Game.at(self.desk.settings.table, Dice(0))
        return replace(game, seats=people.current(self.desk.database, game.seats))

    @property
    def game_to_review(self) -> Game:
        """Between retries it is still the game that they are from, so the numbers stay."""
        if self._retried and isinstance(self.mode, Retry) and not self.mode.is_played_on:
            seats = people.current(self.desk.database, self._retried.seats)
            return replace(self._retried, seats=seats)
        return self.own_game if self.is_at_a_puzzle else self.mode.game

    @property
    def is_resumable(self) -> bool:
        return self._held[0].is_stored and not self._held[0].game.is_over

    @property
    def is_under_way(self) -> bool:
        """Whether another game would set aside one that has been played in."""
        if not self._held or not self.is_resumable:
            return False
        own = self._held[0]
        return own.is_played_on if isinstance(own, Retry) else bool(own.game.rolls)

    @property
    def is_at_a_puzzle(self) -> bool:
        return bool(self._held) and isinstance(self.mode, Puzzle)

    @property
    def remembered_table(self) -> Table:
        table = self.desk.settings.table
        return replace(table, seats=people.current(self.desk.database, table.seats))

    @property
    def mistakes(self) -> int:
        """How many the last review found."""
        return len(self._mistakes)

    def begin(self, game: Game) -> Announcement:
        self._mistakes = []
        return self._take(SavedGame(game)).begin()

    def rematch(self) -> Announcement:
        """After the tutorial, it is a first game at the remembered table."""
        if isinstance(self.mode, Tutorial):
            return self.begin(Game.at(self.remembered_table))
        if isinstance(self._held[0], Ladder):
            return self.begin(self._held[0].rematch())
        return self.begin(self.own_game.rematch())

    def resume(self, saved: SavedGame) -> Announcement:
        return self._take(saved).resume()

    def resume_earlier(self) -> Announcement:
        """As it is stored now, since another window may have played on in it."""
        saved = self.earlier
        assert saved
        if saved.number is not None:
            saved = self.desk.saver.load(saved.number)
        return self.resume(saved)

    def keep_mistakes(self, game: Game, play_numbers: list[int]) -> None:
        self._reviewed = game
        self._mistakes = [game.back_at(number) for number in play_numbers]
        self.desk.spent_puzzles.update(each.pending for each in self._mistakes if each.pending)

    def retry(self, mistake: int) -> Announcement:
        """Mistakes count from 1. Each can be tried again and again."""
        then = self._mistakes[mistake - 1]
        game = replace(then, plays=list(then.plays), helped=set())
        mode = self._take(SavedGame(game))
        self._retried = self._reviewed
        return mode.begin()

    def set_puzzle(self) -> Announcement:
        puzzle = Puzzle(self.desk, self.own_game.seats, follows_another=self.is_at_a_puzzle)
        waiting = [mode for mode in self._held if not isinstance(mode, Puzzle)]
        return self._hold([*waiting, puzzle]).begin()

    def teach(self) -> Announcement:
        waiting = [mode for mode in self._held if mode.is_stored]
        return self._hold([*waiting, Tutorial(self.desk)]).begin()

    def choose(self, move: Move) -> Announcement:
        told = self.mode.choose(move)
        if self.is_at_a_puzzle:
            return told + self.set_puzzle() + self._way_out_of_puzzles()
        return told

    def _way_out_of_puzzles(self) -> Announcement:
        if not self.has_waiting or not self.desk.take_way_out_tip():
            return []
        if self.desk.has_keys:
            return lines(tr("Your game waits. To go back, choose Leave the puzzle in the menu."))
        return lines(tr("Your game waits. To go back, type cancel."))

    def leave(self) -> Announcement:
        """Leave a puzzle or a lesson for the game that waits, or for a new one."""
        if not self.has_waiting:
            last = self.last_played() if self.is_at_a_puzzle else None
            if last and not last.game.is_over:
                return self.resume(last)
            return self.begin(Game.at(self.remembered_table))
        mode = self._hold(self._held[:-1])
        if mode.game.pending:
            return lines(tr("Back to your game, and the roll that was waiting.")) + mode.choice()
        return [] if mode.game.is_over else lines(tr("Back to your game."))

    def catch_up_with_other_window(self) -> Announcement:
        saved = self.mode.saved
        assert saved.number is not None
        try:
            stored = self.desk.saver.load(saved.number)
        except Refusal as refusal:
            saved.number = None  # Keep the game in hand, under a new number.
            return lines(*refusal.args)
        told = lines(tr("This game was played on in another window, so that was not done."))
        return told + self.resume(stored)

    def refresh_names(self) -> None:
        game = self.mode.game
        game.seats = people.current(self.desk.database, game.seats)

    def _take(self, saved: SavedGame) -> Mode:
        self._retried = None
        if self.earlier and (saved is self.earlier or saved.is_stored_as(self.earlier)):
            self.earlier = None
        if self.is_under_way and not saved.is_stored_as(self._held[0].saved):
            is_only_a_retry = isinstance(self._held[0], Retry)
            if not (self.earlier and is_only_a_retry):  # The way back is to the real game.
                self.earlier = self._held[0].saved
        mode = _STORED_MODES.get(saved.game.mode, Mode)
        return self._hold([mode(self.desk, saved)])

    def _hold(self, modes: list[Mode]) -> Mode:
        self.desk.saver.catch_up()
        self._held = modes
        self.desk.settings.follow(self.mode.pace)
        self.refresh_names()
        return self.mode

    def last_played(self) -> SavedGame | None:
        for number in games.recent_numbers(self.desk.database, 1):
            with suppress(Refusal):  # It says that it is damaged when it is resumed.
                return self.desk.saver.load(number)
        return None
