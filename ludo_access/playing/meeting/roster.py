"""Who is at a table just now and what each of them asks. None of this is stored.

Each copy sends the status of its own seats, and the host passes them all on. A request, such as a
nudge, is a count that has risen since the statuses were last looked at.
"""

import time
from typing import Literal

from ludo_access.friends.exchange import Exchange, RecentEvents
from ludo_access.friends.messages import Status
from ludo_access.game.game import Game
from ludo_access.language import mark, tr
from ludo_access.narration import friends as words
from ludo_access.narration.announcement import Announcement, Cue, Sentence, lines
from ludo_access.playing.meeting.shelf import Shelf
from ludo_access.reading.refusal import Refusal
from ludo_access.storage.tables import KeptTable

_MOST_REQUESTS = 5  # In ten seconds, and as many notes of help. With the talk, that is no flood.

Request = Literal["helps", "nudges", "absences", "returns"]


class Roster:
    """Each seat's live status. `tell_requests` reports the changes since it was last called."""

    def __init__(self, shelf: Shelf, table_id: str) -> None:
        self._shelf, self.table_id = shelf, table_id
        self.present: dict[int, Exchange] = {}  # The copies that sit here too, by seat.
        self.stand_ins: dict[int, str] = {}  # The levels that the host has playing, by seat.
        self._own = {i: Status(is_here=True) for i, s in enumerate(self.table.seats) if s.is_local}
        self._before = self.statuses
        self._was_away = False
        self._has_been_here: set[int] = set()
        self._requests, self._helps = RecentEvents(), RecentEvents()
        self._helped_at: object = None

    @property
    def table(self) -> KeptTable:
        return self._shelf.tables[self.table_id]

    @property
    def statuses(self) -> tuple[Status, ...]:
        """What is true of each seat, from the copy that knows it."""
        table = self.table
        known = {seat: each.statuses[seat] for seat, each in self.present.items()}
        stand_ins = self.stand_ins
        if host := self.present.get(table.shared.host):
            known = dict(enumerate(host.statuses))
            stand_ins = {seat: status.stand_in for seat, status in known.items()}
        return tuple(
            (known | self._own).get(seat, Status())._replace(stand_in=stand_ins.get(seat, ""))
            for seat in range(len(table.seats))
        )

    @property
    def absent_seats(self) -> list[int]:
        """The seats of the friends who are not here. Without the host, only that is known."""
        table = self.table
        if not table.is_hosted_here and not self.present:
            return [table.shared.host]
        pairs = enumerate(zip(table.seats, self.statuses, strict=True))
        return [index for index, (seat, status) in pairs if seat.is_person and not status.is_here]

    @property
    def is_stood_in_for(self) -> bool:
        """A host that has not yet seen this copy come is about to hand the seat back."""
        own, host = self.table.own_seat, self.present.get(self.table.shared.host)
        return bool(self.statuses[own].stand_in) and (not host or host.statuses[own].is_here)

    @property
    def arrivals(self) -> set[int]:
        return {seat for seat in self.present if not self._before[seat].is_here}

    @property
    def has_wish(self) -> bool:
        return self._wishes(self._own[self.table.own_seat])

    @property
    def is_new_game_wished(self) -> bool:
        """Whether there is someone to play with, and all who are here want a new game."""
        others = (self.statuses[seat] for seat in self._seats_with_copies)
        wishes = (self._wishes(status) for status in others if status.is_here)
        return self.has_wish and bool(self.present) and all(wishes)

    @property
    def waiting_for(self) -> str:
        """Who is missing, or else who has not asked for a game."""
        table, statuses = self.table, self.statuses
        slow = [i for i in self._seats_with_copies if not self._wishes(statuses[i])]
        seats = self.absent_seats or slow or [table.shared.host]
        if unknown := sum(not table.seats[seat].person for seat in seats):
            return words.waiting_for_more(unknown)
        return words.waiting_for([self._who(seat) for seat in seats])

    def change(self, **fields: int) -> None:
        """Change the status of the seat that speaks for this copy."""
        if self._requests.add(time.monotonic()) > _MOST_REQUESTS:
            raise Refusal(tr("That is a lot at once. Wait a moment, and try again."))
        seat = self.table.own_seat
        self._own[seat] = self._own[seat]._replace(**fields)  # type: ignore[arg-type]

    def ask(self, request: Request) -> None:
        self.change(**{request: getattr(self._own[self.table.own_seat], request) + 1})

    def asked(self, request: Request) -> set[int]:
        """The seats that have made this request since the last look."""
        pairs = enumerate(zip(self._before, self.statuses, strict=True))
        return {
            seat
            for seat, (old, new) in pairs
            if old.is_here and getattr(new, request) > getattr(old, request)
        }

    def note_help(self, seat: int, moment: object) -> None:
        """Let the table know that the coach was asked, once for each moment of a game."""
        if self._helped_at != moment and self._helps.add(time.monotonic()) <= _MOST_REQUESTS:
            self._own[seat] = self._own[seat]._replace(helps=self._own[seat].helps + 1)
        self._helped_at = moment

    def tell_comings(self, present: dict[int, Exchange], is_lost: bool) -> Announcement:
        """Note who is here now. `is_lost` says that any who has gone did so without a goodbye."""
        self.present = present
        statuses, table, told = self.statuses, self.table, []
        for seat in self._seats_with_copies:
            was_here, is_here = self._before[seat].is_here, statuses[seat].is_here
            if is_here and not was_here:
                is_back = seat in self._has_been_here
                self._has_been_here.add(seat)
                text = mark("{who} is back.") if is_back else mark("{who} is here.")
                told += lines(tr(text, who=self._who(seat)))
            elif was_here and not is_here and table.shared.host in (seat, table.own_seat):
                is_playing = table.shared.playing is not None and not statuses[seat].stand_in
                told.append(words.gone(self._who(seat), is_lost, is_playing, table.is_hosted_here))
            elif was_here and not is_here and present:
                told += lines(tr("{who} has left for now.", who=self._who(seat)))
        if told and not table.shared.games_begun and self.absent_seats:
            told += lines(self.waiting_for)
            if table.is_hosted_here and present:
                told += lines(tr("To begin without them, choose Start in the menu."))
        return told

    def tell_requests(self, game: Game | None) -> Announcement:
        """Tell what the others have asked since the last look, and end that look."""
        told: Announcement = []
        statuses, is_playing = self.statuses, game is not None and not game.is_over
        for seat, (old, new) in enumerate(zip(self._before, statuses, strict=True)):
            if not game or seat in self._own or old == new:
                continue
            who = self._who(seat)
            if seat in self.asked("helps"):
                told += lines(tr("{who} asks the coach.", who=who))
            if seat in self.asked("nudges") and game.is_local(game.position.seat):
                told.append([Sentence(tr("{who} is calling you.", who=who), Cue.CHAT, vital=True)])
            if self._wishes(new) and not self._wishes(old):
                told += lines(tr("{who} would like to play again.", who=who))
            elif self._wishes(old) and new.is_here and not self._wishes(new):
                told += lines(tr("{who} no longer asks for a new game.", who=who))
            is_news = is_playing and self._before[self.table.shared.host].is_here
            is_ordered_here = self.table.is_hosted_here and seat not in self.asked("absences")
            if is_news and new.stand_in and not old.stand_in and not is_ordered_here:
                told += words.stand_ins([who])
            elif is_news and old.stand_in and not new.stand_in and old.is_here and new.is_here:
                told += lines(tr("{who} is back in the game.", who=who))
        if is_playing and self._was_away != self.is_stood_in_for and self.present:
            told += words.own_stand_in(self.is_stood_in_for)
        self._before, self._was_away = statuses, self.is_stood_in_for
        return told

    @property
    def _seats_with_copies(self) -> list[int]:
        """The others who have a copy of the game, as against those at the host's keyboard."""
        shared, own = self.table.shared, self.table.own_seat
        members = enumerate(shared.members)
        return [i for i, each in members if (each.is_guest or i == shared.host) and i != own]

    def _who(self, seat: int) -> str:
        return self._shelf.who(self.table, seat)

    def _wishes(self, status: Status) -> bool:
        return status.is_here and status.wish == self.table.shared.games_begun
