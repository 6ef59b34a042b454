"""The wait for friends, and the game with them."""

from ludo_access.game.game import Game
from ludo_access.game.table import Decider
from ludo_access.language import mark, tr
from ludo_access.narration.announcement import Announcement, line, lines, sanitized
from ludo_access.narration.questions import status
from ludo_access.playing.modes.mode import Mode
from ludo_access.playing.session import Policy
from ludo_access.playing.telling import turns
from ludo_access.reading.refusal import Refusal

_MOST_RETOLD = 12  # Missed plays. Of more, only the count and the lead are told.


class WaitingMode(Mode):
    """Stands in front of the game in play until the friends have come."""

    policy = Policy(
        is_stored=False, is_reviewed=False, has_fixed_level=True, way_out=mark("Stop waiting")
    )

    def begin(self) -> Announcement:
        services, meeting, told = self.session.services, self.session.meeting, []
        assert meeting
        if not services.settings.knows_what_is_sent:
            services.settings.remember(knows_what_is_sent=True)
            text = mark("Only names, moves and chat are sent, encrypted, through {server}.")
            told = lines(tr(text, server=sanitized(services.relay_host)))
        meeting.start()
        wait = tr("Getting a code.") if meeting.open_codes else meeting.waiting_for_peers
        return told + lines(wait)

    def rematch(self) -> Game:
        assert self.session.meeting
        raise Refusal(self.session.meeting.waiting_for_peers)


class FriendsMode(Mode):
    """A game in which other copies play some seats. The meeting brings it their plays."""

    policy = Policy(
        has_fixed_level=True,
        needs_meeting=True,
        undo_refusal=mark("A game with friends has no undo."),
    )

    def rematch(self) -> Game:
        raise Refusal(turns.how_to_meet())

    def receive(self, longer: Game) -> Announcement:
        """Store and tell the plays that another copy has made, which have been validated."""
        game = self.session.game
        if plays := longer.plays[len(game.plays) :]:
            return self.tell(self.session.add_plays(plays))
        return (
            self.start_play() if game.seats[game.position.seat].decider == Decider.COMPUTER else []
        )

    def catch_up(self, longer: Game) -> Announcement:
        """As `receive`, but for all that was missed, so it is told briefly."""
        game = self.session.game
        missed = longer.plays[len(game.plays) :]
        if len(missed) <= _MOST_RETOLD:
            return self.receive(longer)
        self.session.add_plays(missed)
        told = [line(tr("You missed {rolls} rolls.", rolls=len(missed)), status.lead(game))]
        return told + (self.after_play() if game.is_over else [])
