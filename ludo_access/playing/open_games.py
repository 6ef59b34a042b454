"""Which game is in play, and which wait behind a puzzle or a lesson."""

from dataclasses import replace
from typing import TYPE_CHECKING

from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.language import tr
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.playing.modes.daily import DailyMode
from ludo_access.playing.modes.friends.modes import FriendsMode, WaitingMode
from ludo_access.playing.modes.ladder import LadderMode
from ludo_access.playing.modes.mode import Mode
from ludo_access.playing.modes.playing_on import PlayingOnMode
from ludo_access.playing.modes.puzzle import PuzzleMode, note_heard
from ludo_access.playing.modes.retry import RetryMode
from ludo_access.playing.modes.tutorial import TutorialMode
from ludo_access.playing.services import Services
from ludo_access.reading.refusal import Refusal
from ludo_access.storage import games, people
from ludo_access.storage.games import SavedGame

if TYPE_CHECKING:
    from ludo_access.playing.meeting import Meeting

_STORED_MODES = {
    mode.name: mode for mode in (Mode, DailyMode, FriendsMode, LadderMode, PlayingOnMode, RetryMode)
}


class OpenGames:
    """The games that are open: one in play, and any that wait behind a puzzle or a lesson."""

    def __init__(self, services: Services) -> None:
        self.services = services
        self._modes: list[Mode] = []  # The last is in play.
        self._mistakes: list[Game] = []
        self._reviewed: Game | None = None  # The game that those are from.
        self.earlier: SavedGame | None = None  # The game under way that was last set aside.

    @property
    def mode(self) -> Mode:
        return self._modes[-1]

    @property
    def meeting(self) -> "Meeting | None":
        return next((mode.meeting for mode in self._modes if mode.meeting), None)

    @property
    def own_mode(self) -> Mode:
        """The player's own play, as against a puzzle or a lesson that stands in front of it."""
        if self._modes and self._modes[0].is_stored:
            return self._modes[0]
        unplayed = SavedGame(Game.at(self.services.remembered_table, Dice(0)))
        return self._mode_for(self._last_played() or unplayed)

    @property
    def own_game(self) -> Game:
        return self._with_current_names(self.own_mode.game)

    @property
    def game_to_review(self) -> Game:
        return self._with_current_names(self.mode.game_to_review or self.own_mode.game)

    @property
    def is_resumable(self) -> bool:
        return self._modes[0].is_stored and not self._modes[0].game.is_over

    @property
    def is_under_way(self) -> bool:
        """Whether another game would set aside one that has been played in."""
        return any(mode.is_under_way for mode in self._modes)

    @property
    def mistakes(self) -> int:
        """How many the last review found."""
        return len(self._mistakes)

    def begin(self, game: Game) -> Announcement:
        self._mistakes = []
        return self.switch_to(self._mode_for(SavedGame(game))).begin()

    def rematch(self) -> Announcement:
        if self.meeting and self._modes[0].meeting and self._modes[0].is_stored:
            return self.meeting.ask_for_new_game()
        self.refresh_names()
        game = self.mode.rematch() or self.own_mode.rematch()
        assert game
        return self.begin(game)

    def resume(self, saved: SavedGame) -> Announcement:
        return self.switch_to(self._mode_for(saved)).resume()

    def resume_earlier(self) -> Announcement:
        """Go back to the game that was set aside, as another window may since have left it."""
        saved = self.earlier
        assert saved
        if saved.number is not None:
            saved = self.services.saver.load(saved.number)
        return self.resume(saved)

    def keep_mistakes(self, game: Game, play_numbers: list[int]) -> None:
        self._reviewed = game
        self._mistakes = [game.back_at(number) for number in play_numbers]
        note_heard(self.services, [each.pending for each in self._mistakes if each.pending])

    def retry(self, mistake: int) -> Announcement:
        """Go back to a mistake of the last review, counting from 1."""
        then = self._mistakes[mistake - 1]
        mode = RetryMode(
            self.services, SavedGame(replace(then, plays=list(then.plays), helped=set()))
        )
        mode.reviewed = self._reviewed
        return self.switch_to(mode).begin()

    def next_puzzle(self) -> Announcement:
        if self._modes and self.mode.can_skip:
            return self.mode.skip()
        puzzles = PuzzleMode(self.services, self.own_game.seats, has_game_waiting=bool(self._modes))
        return self._open([*self._modes, puzzles]).begin()

    def start_tutorial(self) -> Announcement:
        waiting = [mode for mode in self._modes if mode.is_stored]
        return self._open([*waiting, TutorialMode(self.services)]).begin()

    def wait_for(self, meeting: "Meeting", game: Game) -> Announcement:
        """Begin a meeting. The game in play waits behind it, unless it is with other friends."""
        waiting = [mode for mode in self._modes if mode.is_stored and not mode.meeting]
        return self._open([*waiting, WaitingMode(self.services, meeting, game)]).begin()

    def close(self) -> None:
        """Say goodbye to any friends, as the run ends."""
        if self.meeting:
            self.meeting.close()

    def end_meeting(self) -> Announcement:
        """Close the links. A wait is left, and a game with friends stays, to be looked at."""
        if not (meeting := self.meeting):
            return []
        meeting.close()
        is_waiting = any(mode.meeting and not mode.is_stored for mode in self._modes)
        for mode in self._modes:
            mode.meeting = None
        if not is_waiting:
            return []
        self._modes = [*(mode for mode in self._modes if mode.is_stored), self._modes[-1]]
        return self.leave()

    def leave(self) -> Announcement:
        """Leave a puzzle or a lesson for the game that waits, the last one, or a new one."""
        if len(self._modes) == 1:
            last = self._last_played()
            if last and not last.game.is_over:
                return self.resume(last)
            return self.begin(Game.at(self.services.remembered_table))
        mode = self._open(self._modes[:-1])
        if mode.game.pending:
            return (
                lines(tr("Back to your game, and the roll that was waiting.")) + mode.tell_choice()
            )
        return [] if mode.game.is_over else lines(tr("Back to your game."))

    def catch_up_with_other_window(self) -> Announcement:
        saved = self.mode.saved
        assert saved.number is not None
        try:
            stored = self.services.saver.load(saved.number)
        except Refusal as refusal:
            saved.number = None  # Keep the game in play, under a new number.
            return lines(*refusal.args)
        told = lines(tr("This game was played on in another window, so that was not done."))
        return told + self.resume(stored)

    def refresh_names(self) -> None:
        for mode in self._modes:
            mode.game.seats = people.current(self.services.database, mode.game.seats)

    def _with_current_names(self, game: Game) -> Game:
        return replace(game, seats=people.current(self.services.database, game.seats))

    def _mode_for(self, saved: SavedGame) -> Mode:
        return _STORED_MODES.get(saved.game.mode, Mode)(self.services, saved)

    def switch_to(self, mode: Mode) -> Mode:
        """Close the open games for this one, and remember the way back."""
        saved = mode.saved
        if self.earlier and (saved is self.earlier or saved.is_stored_as(self.earlier)):
            self.earlier = None
        for old in self._modes:
            is_set_aside = old.is_under_way and not saved.is_stored_as(old.saved)
            if is_set_aside and not (old.is_detour and self.earlier):
                self.earlier = old.saved
        return self._open([mode])

    def _open(self, modes: list[Mode]) -> Mode:
        self.services.saver.catch_up()
        meeting, self._modes = self.meeting, modes
        if meeting and meeting is not self.meeting:
            meeting.close()
        self.services.settings.override(self.mode.overrides)
        self.refresh_names()
        return self.mode

    @property
    def last_game(self) -> Game | None:
        """The last in which somebody rolled."""
        numbers = games.recent_numbers(self.services.database, 1)
        saved = self._loaded(numbers[0] if numbers else None)
        return saved.game if saved else None

    def _last_played(self) -> SavedGame | None:
        return self._loaded(games.latest_number(self.services.database))

    def _loaded(self, number: int | None) -> SavedGame | None:
        try:
            return None if number is None else self.services.saver.load(number)
        except Refusal:  # It says that it is damaged when it is resumed.
            return None
