"""Which game is in play, and which wait behind a puzzle, a review, a lesson or a wait."""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from ludo_access.game.dice import Dice
from ludo_access.game.game import DAILY, FRIENDS, PLAYING_ON, Game
from ludo_access.game.ladder import LADDER
from ludo_access.game.practice import back_at
from ludo_access.language import tr
from ludo_access.narration.announcement import BRIEF, Announcement, lines
from ludo_access.playing.lookout import Lookout
from ludo_access.playing.modes.daily import DailyMode, expire
from ludo_access.playing.modes.friends import FriendsMode, WaitingMode
from ludo_access.playing.modes.ladder import LadderMode
from ludo_access.playing.modes.mode import Mode
from ludo_access.playing.modes.playing_on import PlayingOnMode
from ludo_access.playing.modes.puzzle import PuzzleMode
from ludo_access.playing.modes.review import ReviewMode
from ludo_access.playing.modes.tutorial import TutorialMode
from ludo_access.playing.services import Services
from ludo_access.playing.session import Session
from ludo_access.playing.telling import turns
from ludo_access.reading.refusal import Refusal
from ludo_access.settings.setting_types import check_relay, check_transit
from ludo_access.storage import people
from ludo_access.storage.games import SavedGame

if TYPE_CHECKING:
    from ludo_access.playing.meeting.meeting import Meeting
    from ludo_access.playing.meeting.sitting import Sitting

_MODES_BY_NAME = {
    DAILY: DailyMode,
    FRIENDS: FriendsMode,
    LADDER: LadderMode,
    PLAYING_ON: PlayingOnMode,
}


class LeavesFriendsError(Exception):
    """Opening that would leave a table with friends, so nothing was done. Ask the player first."""


class OpenGames:
    """A stack of modes. The last is in play, and only the first can be a stored game.

    A meeting with friends is attended while its wait or its game is open. Otherwise it goes on
    behind the player's own game.
    """

    def __init__(self, services: Services) -> None:
        self.services = services
        self._modes: list[Mode] = []
        self.meeting: Meeting | None = None
        self.lookout = Lookout(services)
        self.earlier: SavedGame | None = None  # The game under way that was last set aside.
        self.review: ReviewMode | None = None  # The last one, whose moments can be retried.
        self._walked: ReviewMode | None = None  # The one that was last put in play.

    @property
    def mode(self) -> Mode:
        return self._modes[-1]

    @property
    def sessions(self) -> list[Session]:
        return [mode.session for mode in self._modes]

    @property
    def sitting(self) -> "Sitting | None":
        """This copy's place at a table, if a meeting has got as far as a game."""
        is_at_a_table = any(each.sitting for each in self.sessions)
        return self.meeting.sitting if self.meeting and is_at_a_table else None

    @property
    def table_session(self) -> Session:
        """The game with friends, even behind a puzzle or a review, or else the game in play."""
        return next((each for each in self.sessions if each.sitting), self.mode.session)

    @property
    def own_mode(self) -> Mode:
        """The player's own play, as against a puzzle or a lesson that stands in front of it."""
        if self._modes and self._modes[0].policy.is_stored:
            return self._modes[0]
        unplayed = SavedGame(Game.at(self.services.remembered_table, Dice(0)))
        return self._mode_for(self._latest() or unplayed)

    @property
    def own_game(self) -> Game:
        return self._with_current_names(self.own_mode.session.game)

    @property
    def game_to_review(self) -> Game:
        if self._walked and self.mode is self._walked:
            return self._with_current_names(self._walked.reviewed)
        if not self.mode.policy.is_reviewed:
            return self.own_game
        return self._with_current_names(self.mode.session.game)

    def begin(self, game: Game) -> Announcement:
        game.seats = people.current(self.services.database, game.seats)
        mode = self.switch_to(self._mode_for(SavedGame(game)))
        self.review = None
        return mode.begin()

    def rematch(self) -> Announcement:
        if self.meeting and self.sitting:
            self.sitting.roster.change(wish=self.sitting.table.shared.games_begun)
            if self.sitting.roster.is_new_game_wished:
                return self.meeting.update()
            waiting = tr("The next game begins once everyone has chosen Play again.")
            return self.meeting.update() + lines(waiting)
        game = self.mode.rematch() or self.own_mode.rematch()
        assert game
        return self.begin(game)

    def resume(self, saved: SavedGame) -> Announcement:
        mode = self.switch_to(self._mode_for(saved))
        return expire(saved.game) + mode.resume()

    def retry(self, moment: int) -> Announcement:
        """Set a moment of the last review, counting from 1."""
        assert self.review
        self._walked, self.review.number = self.review, moment - 1
        return self._open([*self._behind_a_puzzle(), self.review]).begin()

    def play_from_moment(self) -> Announcement:
        """Make a practice game of the moment that the review has set."""
        assert self._walked
        game = back_at(self.game_to_review, self._walked.moment.number)
        session = self.switch_to(self._mode_for(SavedGame(game))).session
        session.save()
        told = lines(tr("Play goes on from this moment, as practice."))
        return told + turns.stand_ins(session) + turns.choice(session)

    def start_puzzles(self) -> Announcement:
        kept, seats = self._behind_a_puzzle(), self.own_game.seats
        return self._open([*kept, PuzzleMode(self.services, seats, bool(kept))]).begin()

    def _behind_a_puzzle(self) -> list[Mode]:
        """The modes that stay open behind a puzzle or a review."""
        return [m for m in self._modes if not (m.session.is_waiting or m.policy.is_puzzle)]

    def start_tutorial(self) -> Announcement:
        waiting = [mode for mode in self._modes if mode.policy.is_stored]
        return self._open([*waiting, TutorialMode(self.services)]).begin()

    def new_meeting(self) -> "Meeting":
        """Replace any meeting with one that has no links yet."""
        from ludo_access.playing.meeting.meeting import Meeting  # This loads the network code.

        if self.services.relay:
            check_relay(self.services.relay)
        if self.services.transit:
            check_transit(self.services.transit)
        if self.sitting:
            raise LeavesFriendsError
        self.close_meeting()
        self.meeting = Meeting(self.services, self.switch_to)
        return self.meeting

    def wait_for(self, meeting: "Meeting", game: Game) -> Announcement:
        """Attend the meeting. The player's own game waits behind it."""
        wait = WaitingMode(self.services, SavedGame(game))
        wait.session.tell_wait = meeting.tell_wait
        own = [m for m in self._modes if m.policy.is_stored and not m.policy.needs_meeting]
        self._open([*own, wait])
        told = meeting.update()
        return told + (wait.begin() if self.mode is wait and not told else [])

    def take_news(self) -> Announcement:
        """Act on what has come from friends. A Failure ends the meeting."""
        if self.lookout.take_readiness() and not self.meeting:
            with suppress(Refusal):  # A wrong address is told when the player asks to meet.
                self.new_meeting().look_for_friends()
        told = self.meeting.take_news() if self.meeting else []
        if self.meeting and not self.meeting.peers and not self.meeting.is_attended:
            self.close_meeting()
        return told

    def close_meeting(self) -> None:
        """Say goodbye to any friends. A game with them stays open, to be looked at."""
        meeting, self.meeting = self.meeting, None
        if meeting:
            meeting.peers.close()
        for session in self.sessions:
            session.sitting = None

    def end_meeting(self) -> Announcement:
        """As `close_meeting`, and leave a wait for the game behind it."""
        self.close_meeting()
        if not self.mode.session.is_waiting:
            return []
        self.lookout.start()
        return self.leave()

    def leave(self) -> Announcement:
        """Leave a mode that is not stored, for the game behind it, the last or a new one."""
        if len(self._modes) == 1:
            last = self._latest()
            if last and not last.game.is_over and not (self.meeting and last.game.mode == FRIENDS):
                return self.resume(last)
            return self.begin(Game.at(self.services.remembered_table))
        session = self._open(self._modes[:-1]).session
        if session.game.pending:
            told = lines(tr("Back to your game, and the roll that was waiting."))
            return told + turns.choice(session)
        return [] if session.game.is_over else lines(tr("Back to your game."))

    def catch_up_with_other_window(self) -> Announcement:
        ours = self.mode.session.saved
        assert ours.number is not None
        if self.sitting:
            self.close_meeting()
        try:
            theirs = self.services.saver.load(ours.number)
        except Refusal as refusal:
            self.mode.session.saved = SavedGame(ours.game)  # Play on, under a new number.
            return lines(*refusal.args)
        told = lines(tr("This game was played on in another window, so that was not done."))
        return told + self.resume(theirs)

    def refresh_names(self) -> None:
        for session in self.sessions:
            session.game.seats = people.current(self.services.database, session.game.seats)

    def switch_to(self, mode: Mode) -> Mode:
        """Close the open games for this one, and remember the way back."""
        closed, uid = self.sessions, mode.session.saved.uid
        self._open([mode])
        if self.earlier and self.earlier.uid == uid:
            self.earlier = None
        for old in closed:
            is_detour = old.game.retried is not None and self.earlier is not None
            if old.is_under_way and old.saved.uid != uid and not is_detour:
                self.earlier = old.saved
        return mode

    def _open(self, modes: list[Mode]) -> Mode:
        """Replace the stack. Every way of changing games ends here."""
        if self.sitting and not any(mode.session.sitting for mode in modes):
            raise LeavesFriendsError
        self._modes, game = modes, modes[-1].session.game
        # In a short game, people who share a table each want to roll for themselves.
        pace = {"autoroll": not game.is_shared, "verbosity": BRIEF} if game.quick else {}
        self.services.settings.override(pace)
        self.refresh_names()
        if self.meeting:
            self.meeting.attend(self.sitting is not None or self.mode.session.is_waiting)
        return self.mode

    def _mode_for(self, saved: SavedGame) -> Mode:
        return _MODES_BY_NAME.get(saved.game.mode, Mode)(self.services, saved)

    def _with_current_names(self, game: Game) -> Game:
        return replace(game, seats=people.current(self.services.database, game.seats))

    def _latest(self) -> SavedGame | None:
        with suppress(Refusal):  # It says that it is damaged when it is resumed.
            return self.services.saver.latest()
        return None
