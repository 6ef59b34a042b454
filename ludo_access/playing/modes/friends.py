"""The wait for friends, and the game with them."""

from itertools import groupby

from ludo_access.game.game import Game, Play
from ludo_access.language import mark, tr
from ludo_access.narration.announcement import Announcement, line
from ludo_access.narration.questions import status
from ludo_access.playing.history import Passage
from ludo_access.playing.modes.mode import Mode
from ludo_access.playing.session import Policy
from ludo_access.playing.telling import turns
from ludo_access.reading.refusal import Refusal

_MOST_RETOLD = 8  # Missed turns. Of more, only the count of rolls and the lead are told.


class WaitingMode(Mode):
    """Stands in front of the game in play until the friends have come."""

    policy = Policy(
        is_stored=False, is_reviewed=False, has_fixed_level=True, way_out=mark("Stop waiting")
    )

    def begin(self) -> Announcement:
        return turns.whose_turn(self.session)

    def rematch(self) -> Game:
        raise Refusal(*(sentence.text for sentence in self.begin()[0]))


class FriendsMode(Mode):
    """A game in which other copies play some seats. The meeting brings it their plays."""

    policy = Policy(
        has_fixed_level=True,
        needs_meeting=True,
        undo_refusal=mark("A game with friends has no undo."),
    )

    def begin(self) -> Announcement:
        """By the time that a guest hears of a game, the host may have played in it."""
        passage = Passage(tuple(self.session.game.plays))
        told = super().begin()
        if passage.plays:
            self.session.history.append(passage)
            told += turns.play(self.session, passage)
        return told

    def rematch(self) -> Game:
        raise Refusal(turns.how_to_meet())

    def receive(self, plays: list[Play]) -> Announcement:
        """Store and tell another copy's validated plays, and store any change of seats."""
        game = self.session.game
        if len(list(groupby(play.before.seat for play in plays))) > _MOST_RETOLD:
            self.session.add_plays(plays)
            told = [line(tr("You missed {rolls} rolls.", rolls=len(plays)), status.lead(game))]
            return told + (self.after_play() if game.is_over else [])
        if plays:
            return self.tell(self.session.add_plays(plays))
        if game.is_a_computers_turn:
            return self.start_play()
        self.session.save()
        return []
