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
        self.earlier: SavedGame | None = None  # The game under way that was last set aside.

    @property
    def mode(self) -> Mode:
        return self._held[-1]

    @property
    def has_waiting(self) -> bool:
        return len(self._held) > 1

    @property
    def can_leave(self) -> bool:
        """With no game waiting, one puzzle only leads to the next."""
        return self.has_waiting or isinstance(self.mode, Tutorial)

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
    def is_resumable(self) -> bool:
        return self._held[0].is_stored and not self._held[0].game.is_over

    @property
    def is_under_way(self) -> bool:
        """Whether another game would set aside one that has been played in."""
        return bool(self._held) and self.is_resumable and bool(self._held[0].game.rolls)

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
        self._mistakes = [game.back_at(number) for number in play_numbers]

    def retry(self, mistake: int) -> Announcement:
        """Mistakes count from 1. Each can be tried again and again."""
        then = self._mistakes[mistake - 1]
        game = replace(then, plays=list(then.plays), helped=set())
        return self._take(SavedGame(game)).begin()

    def set_puzzle(self) -> Announcement:
        puzzle = Puzzle(self.desk, self.own_game.seats)
        waiting = [mode for mode in self._held if not isinstance(mode, Puzzle)]
        return self._hold([*waiting, puzzle]).begin()

    def teach(self) -> Announcement:
        waiting = [mode for mode in self._held if mode.is_stored]
        return self._hold([*waiting, Tutorial(self.desk)]).begin()

    def choose(self, move: Move) -> Announcement:
        told = self.mode.choose(move)
        return told + self.leave() if self.mode.is_done else told

    def leave(self) -> Announcement:
        """Leave a puzzle or a lesson for the game that waits."""
        if not self.can_leave:
            return self.set_puzzle()
        if not self.has_waiting:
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
        if self.earlier and (saved is self.earlier or saved.is_stored_as(self.earlier)):
            self.earlier = None
        if self.is_under_way and not saved.is_stored_as(self._held[0].saved):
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
