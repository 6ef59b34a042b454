"""A review's moments, each set as a puzzle. The answer stays until the player goes on."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from ludo_access.coach.review import Review
from ludo_access.coach.skill import JudgedChoice
from ludo_access.engine.moves import Move
from ludo_access.game.game import Game
from ludo_access.language import mark
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.narration.coaching import review as words
from ludo_access.playing.modes.puzzle import PosingMode
from ludo_access.playing.services import Services
from ludo_access.storage import people
from ludo_access.storage.mistakes import Mistake


class ReviewMode(PosingMode):
    policy = replace(PosingMode.policy, way_out=mark("Leave the review"))

    def __init__(
        self,
        services: Services,
        game: Game,
        by_seat: Mapping[int, Review],
        leave: Callable[[], Announcement],
    ) -> None:
        """`leave` closes this mode, after the last moment."""
        super().__init__(services)
        self.reviewed = replace(game, plays=list(game.plays))  # The game itself may go on.
        self._by_seat, self._leave = by_seat, leave
        mistakes = (mistake for found in by_seat.values() for mistake in found.mistakes)
        self.moments = sorted(mistakes, key=lambda mistake: mistake.number)
        self.number = 0  # Of the moment that was set last, counting from 1.

    @property
    def moment(self) -> JudgedChoice:
        return self.moments[self.number - 1]

    def begin(self) -> Announcement:
        """Set the next moment, or after the last, sum up and leave."""
        seats = people.current(self.services.database, self.reviewed.seats)
        self.reviewed.seats = seats
        if self.number == len(self.moments):
            return words.closing(self.reviewed, self._by_seat) + self._leave()
        self.number += 1
        position, roll, *_ = self.moment.play
        self.put_off(Mistake(seats[position.seat].person, position, roll))
        return lines(words.heading(position, self.number)) + self.pose((position, roll), seats)

    def choose(self, move: Move) -> Announcement:
        self.session.is_answered = True
        return words.answer(self.session.cast, self.moment.play, move)
