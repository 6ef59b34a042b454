"""One game in play: it changes the game, and stores each change before anyone is told of it."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Protocol

from ludo_access.ai.levels import RIVALS
from ludo_access.coach import puzzles, skill
from ludo_access.engine.moves import Move
from ludo_access.game.game import GENERAL_HELP, Game, Play, autoroll
from ludo_access.game.ladder import LADDER
from ludo_access.game.results import Judgment, Tally
from ludo_access.game.table import Seat
from ludo_access.language import tr
from ludo_access.narration.announcement import NORMAL, Announcement
from ludo_access.narration.cast import Cast
from ludo_access.playing.history import HISTORY, Passage
from ludo_access.playing.services import Services
from ludo_access.reading.refusal import Refusal
from ludo_access.storage import stats
from ludo_access.storage.games import SavedGame


class Awaits(Enum):
    """What has to come next."""

    ROLL = auto()
    CHOICE = auto()
    FRIEND = auto()  # Another copy of the game is to act.
    RETURN = auto()  # A computer plays for the person here, until they come back.
    COMMAND = auto()  # The game cannot go on, but questions and other games can.
    ANSWER = auto()
    NEW_GAME = auto()
    NOTHING = auto()  # The conversation has ended.


@dataclass(frozen=True)
class Policy:
    """What a kind of play allows. The defaults are those of an ordinary game."""

    is_stored: bool = True
    is_reviewed: bool = True  # Otherwise `review` looks at the player's own game.
    is_lesson: bool = False  # It is told at normal verbosity, and never rolls by itself.
    has_fixed_level: bool = False
    needs_meeting: bool = False  # Without its friends it can only be looked at.
    is_puzzle: bool = False  # It poses choices. Beginning it again goes on to the next one.
    undo_refusal: str = ""  # The message that says why it has no undo.
    way_out: str = ""  # The menu's label for leaving it, if it is not stored.


class FriendsTable(Protocol):
    """What a game needs from the table of distant friends at which it is played."""

    @property
    def can_play(self) -> bool: ...
    @property
    def is_away(self) -> bool: ...
    @property
    def absent_seats(self) -> list[int]: ...
    def note_help(self, seat: int) -> None: ...
    def share(self) -> None: ...


class Session:
    """A game in play. All play forward, and so every ending, goes through `_advance`.

    The methods that change the game return a `Passage`, which is the play to be told.
    """

    def __init__(self, services: Services, saved: SavedGame, policy: Policy) -> None:
        self.services, self.saved, self.policy = services, saved, policy
        self.sitting: FriendsTable | None = None  # While its friends are being met.
        self.tell_wait: Callable[[], Announcement] | None = None  # If it is the wait for friends.
        self.history: deque[Passage] = deque(maxlen=HISTORY)
        self.is_resumed = saved.number is not None
        self.has_warned = False  # The tutor has, at the choice that waits now.
        self.has_hinted = False  # Likewise.
        self.is_answered = False  # A review has judged that choice, and waits to go on.
        self.rival_scores: dict[str, Tally] = {}  # As they stood before this game.
        if not self.game.is_shared and any(seat.level in RIVALS for seat in self.game.seats):
            person = self.game.seats[self.viewer].person
            self.rival_scores = stats.rival_scores(services.database, person)

    @property
    def game(self) -> Game:
        return self.saved.game

    @property
    def cast(self) -> Cast:
        return Cast.of(self.game)

    @property
    def viewer(self) -> int:
        """The human whose side questions are answered from."""
        seat = self.game.position.seat
        return seat if self.game.is_local(seat) else self.game.local_seats[0]

    @property
    def verbosity(self) -> str:
        return NORMAL if self.policy.is_lesson else self.services.settings.verbosity

    @property
    def autorolls(self) -> bool:
        return self.services.settings.autoroll and not (self.policy.is_lesson or self.sitting)

    @property
    def is_waiting(self) -> bool:
        """Whether this is the wait for friends, whose game is only to be looked at."""
        return self.tell_wait is not None

    @property
    def awaits(self) -> Awaits:
        game = self.game
        if game.is_over:
            return Awaits.NEW_GAME
        if self.is_waiting:
            return Awaits.FRIEND
        if self.sitting:
            if not (game.is_local(game.position.seat) and self.sitting.can_play):
                return Awaits.RETURN if self.sitting.is_away else Awaits.FRIEND
        elif self.policy.needs_meeting:
            return Awaits.COMMAND
        return Awaits.CHOICE if game.pending_roll else Awaits.ROLL

    @property
    def is_under_way(self) -> bool:
        """Whether there is play in it that the player would want to come back to."""
        return self.policy.is_stored and not self.game.is_over and bool(self.game.rolls)

    @property
    def climber(self) -> Seat | None:
        """Who climbs the ladder with this game, if anyone does."""
        return self.game.seats[0] if self.game.mode == LADDER else None

    @property
    def has_rolled_this_turn(self) -> bool:
        plays = self.game.plays
        return bool(plays) and plays[-1].before.seat == self.game.position.seat

    def roll(self) -> Passage:
        return self._advance(self.game.roll, self.autorolls)

    def choose(self, move: Move) -> Passage:
        return self._advance(partial(self.game.choose, move), self.autorolls)

    def resign(self, seat: int) -> Passage:
        return self._advance(partial(self.game.resign, seat))

    def play_computers(self) -> Passage:
        return self._advance(self.game.play_computers)

    def add_plays(self, plays: list[Play]) -> Passage:
        """Add the plays of another copy, which the caller has validated."""
        self.game.pending_roll = None
        return self._advance(partial(self.game.plays.extend, plays))

    def undo(self) -> Passage:
        if self.policy.undo_refusal:
            raise Refusal(tr(self.policy.undo_refusal))
        if not self.game.undo():
            raise Refusal(tr("There is no choice to take back yet."))
        return self._commit(Passage(choice=self.game.pending, is_undo=True))

    def note_help(self, names_a_move: bool) -> None:
        """Remember that the coach spoke. Once it names a move, that choice shows no skill."""
        if not self.game.is_over:
            self.game.helped.add(len(self.game.plays) if names_a_move else GENERAL_HELP)
            if self.sitting:
                self.sitting.note_help(self.viewer)
            self.save()

    def save(self) -> None:
        if not self.policy.is_stored:
            return
        self.services.saver.save(self.saved)
        if self.game.is_over and self.services.settings.is_newcomer:
            self.services.settings.remember(is_newcomer=False)
        if self.sitting:
            self.sitting.share()

    def _advance(self, change: Callable[[], None], autorolls: bool = False) -> Passage:
        """Make a change, let the computers answer it, and store it all, with any result."""
        game = self.game
        first, pending_roll = len(game.plays), game.pending_roll
        try:
            change()
            game.play_computers()
            if autorolls:
                autoroll(game, first)
            if game.is_over and not game.practice:
                self.saved.judged = judge(game)
        except KeyboardInterrupt:  # A game is never stored in the midst of a computer's turn.
            del game.plays[first:]
            game.pending_roll, game.resigned_by = pending_roll, None
            raise
        plays = tuple(game.plays[first:])
        return self._commit(Passage(plays, game.pending, first_roll_told=pending_roll is not None))

    def _commit(self, passage: Passage) -> Passage:
        self.save()
        self.has_warned = self.has_hinted = False
        if passage.plays or passage.choice:
            self.history.append(passage)
        return passage


def judge(game: Game) -> dict[int, Judgment]:
    """Rate the choices of a finished game, by seat, for each person here who had any."""
    judged = {}
    for seat in game.local_seats:
        if made := list(skill.choices(game, seat)):
            judged[seat] = Judgment(skill.unaided(game, made), puzzles.from_mistakes(made))
    return judged
