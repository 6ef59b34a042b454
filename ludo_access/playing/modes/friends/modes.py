"""The wait for friends, and the game with them."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from ludo_access.engine.moves import Move
from ludo_access.game.game import FRIENDS, Game
from ludo_access.game.table import Decider
from ludo_access.language import mark, tr
from ludo_access.narration import friends as words
from ludo_access.narration.announcement import Announcement, Sentence, line, lines, sanitized
from ludo_access.narration.play import choices
from ludo_access.narration.questions import status
from ludo_access.playing.modes.mode import Awaits, Mode
from ludo_access.playing.services import Services
from ludo_access.reading.refusal import Refusal
from ludo_access.storage import people
from ludo_access.storage.games import SavedGame

if TYPE_CHECKING:
    from ludo_access.playing.meeting import Meeting

_MOST_RETOLD = 12  # Missed plays. Of more, only the count and the lead are told.


def _waiting(services: Services) -> Sentence:
    return Sentence(
        services.for_keys(tr("Waiting. Down for menu:"), tr("Waiting. Space for menu:"))
    )


class WaitingMode(Mode):
    """Stands in front of the game in play until the friends have come. It is never stored."""

    is_stored = False
    has_fixed_level = True
    allows_undo = False
    way_out = mark("Stop waiting")
    meeting: "Meeting"

    def __init__(self, services: Services, meeting: "Meeting", game: Game) -> None:
        """The game is only to be looked at."""
        super().__init__(services, SavedGame(game))
        self.meeting = meeting

    @property
    def awaits(self) -> Awaits:
        return Awaits.FRIEND

    @property
    def text_to_copy(self) -> str:
        return ", ".join(map(words.written_code, self.meeting.open_codes))

    @property
    def game_to_review(self) -> None:
        return None

    def prompt(self) -> Sentence:
        return _waiting(self.services)

    def begin(self) -> Announcement:
        told = []
        if not self.services.settings.knows_what_is_sent:
            self.services.settings.remember(knows_what_is_sent=True)
            text = mark("Only names, moves and chat are sent, encrypted, through {server}.")
            told = lines(tr(text, server=sanitized(self.services.relay_host)))
        self.meeting.start()
        return told + lines(tr("Getting a code.") if self.meeting.open_codes else self._wait())

    def tell_turn(self) -> Announcement:
        return self.meeting.tell_codes() or lines(self._wait())

    def roll(self) -> Announcement:
        return self.tell_turn()

    def rematch(self) -> Game:
        raise Refusal(self._wait())

    def take_over(self, seat: int) -> Announcement:
        raise Refusal(self._wait())

    def _wait(self) -> str:
        names = dict.fromkeys(peer.name for peer in self.meeting.peers)
        return words.waiting_for(list(names))


class FriendsMode(Mode):
    """A game in which other copies play some seats. Without a meeting it can only be looked at."""

    name = FRIENDS
    has_fixed_level = True
    allows_undo = False

    @property
    def autorolls(self) -> bool:
        return False

    @property
    def awaits(self) -> Awaits:
        if self.game.is_over:
            return Awaits.NEW_GAME
        if not self.meeting:
            return Awaits.COMMAND
        is_here = self.game.is_local(self.game.position.seat)
        return super().awaits if is_here and self.meeting.can_play else Awaits.FRIEND

    @property
    def can_begin_another(self) -> bool:
        return self.meeting is not None

    @property
    def replaceable_seats(self) -> list[int]:
        if not self.meeting or not self.meeting.is_host or self.game.is_over:
            return []
        absent = (s for s in self.meeting.absent_seats if not self.game.seats[s].is_away)
        return [
            *absent,
            *(seat for seat in super().replaceable_seats if seat != self.meeting.own_seat),
        ]

    @property
    def returnable_seats(self) -> list[int]:
        """Only people at this keyboard: a friend gets the seat back by connecting."""
        if not self.meeting or not self.meeting.is_host:
            return []
        return [seat for seat in super().returnable_seats if seat not in self.meeting.absent_seats]

    def prompt(self) -> Sentence:
        if self.awaits == Awaits.COMMAND:
            usual = tr("Not connected. Down for menu:")
            return Sentence(self.services.for_keys(usual, tr("Not connected. Press Space:")))
        if self.awaits != Awaits.FRIEND:
            return super().prompt()
        assert self.meeting
        if self.game.position.seat in self.meeting.absent_seats or not self.meeting.can_play:
            return _waiting(self.services)
        seat = self.game.position.seat
        prompt = choices.friends_prompt(self.cast, seat)
        is_news = self.game.seats[seat].is_person and not self.has_rolled_this_turn
        return prompt if is_news else replace(prompt, spoken="")

    def resume(self) -> Announcement:
        told = super().resume()
        return told if self.meeting else [told[0], line(self._how_to_meet())]

    def tell_turn(self) -> Announcement:
        if self.awaits == Awaits.COMMAND:
            return lines(self._how_to_meet())
        if self.meeting and self.meeting.absent_seats and self.awaits == Awaits.FRIEND:
            absent = [self.cast.who(seat) for seat in self.meeting.absent_seats]
            return status.turn(self.game) + lines(words.waiting_for(absent))
        return status.turn(self.game)

    def roll(self) -> Announcement:
        return super().roll() if self.awaits == Awaits.ROLL else self.tell_turn()

    def choose(self, move: Move) -> Announcement:
        return super().choose(move) if self.awaits == Awaits.CHOICE else self.tell_turn()

    def undo(self) -> Announcement:
        raise Refusal(tr("A game with friends has no undo."))

    def rematch(self) -> Game:
        raise Refusal(self._how_to_meet())

    def note_help(self, names_a_move: bool) -> None:
        super().note_help(names_a_move)
        if self.meeting and not self.game.is_over:
            self.meeting.tell_of_help(self.viewer)

    def save(self) -> None:
        super().save()
        if self.meeting:
            self.meeting.share()

    def receive(self, longer: Game) -> Announcement:
        """Store and tell the plays that another copy has made, which have been checked."""
        if len(longer.plays) == len(self.game.plays):
            return self._let_computers_start() if self._is_a_computers_turn else []
        self.game.pending_roll = None
        return self._act(self._adding_plays_of(longer), autorolls=False)

    def catch_up(self, longer: Game) -> Announcement:
        """As `receive`, but for all that was missed, so it is told briefly."""
        missed = len(longer.plays) - len(self.game.plays)
        if missed <= _MOST_RETOLD:
            return self.receive(longer)
        self.receive(longer)
        told = [line(tr("You missed {rolls} rolls.", rolls=missed), status.lead(self.game))]
        return told + (self._after_play() if self.game.is_over else [])

    @property
    def _is_a_computers_turn(self) -> bool:
        decider = self.game.seats[self.game.position.seat].decider
        return not self.game.is_over and decider == Decider.COMPUTER

    def _adding_plays_of(self, longer: Game) -> Callable[[], None]:
        return lambda: self.game.plays.extend(longer.plays[len(self.game.plays) :])

    def _how_to_meet(self) -> str:
        return tr(
            "To go on, choose Play with your friend in the menu, or type invite and the name."
        )

    def _family_score(self) -> Announcement:
        if not self._is_counted:
            return []
        if len(self.game.local_seats) > 1:
            return super()._family_score()
        you, told = self.game.seats[self.viewer], []
        for index, seat in enumerate(self.game.seats):
            if seat.is_remote and seat.name:
                ahead, behind = people.score(self.services.database, you.name, seat.name)
                if ahead or behind:
                    told += lines(words.score(self.cast.who(index), ahead, behind))
        return told
