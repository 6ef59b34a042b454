"""This copy's place at one shared table: it puts the table's game in play, and tells what changes.

The table is the truth. A move made here is added to it, and a merge is followed by `update`, which
brings the game in play up to it. The host also begins each game, and decides on stand-ins.
"""

import time
from collections.abc import Callable
from dataclasses import replace

from ludo_access.engine.board import GOAL
from ludo_access.friends.games import replayed, shared_game
from ludo_access.friends.tables import SharedGame
from ludo_access.game.game import Game
from ludo_access.narration import friends as words
from ludo_access.narration.announcement import Announcement
from ludo_access.playing.meeting.roster import Roster
from ludo_access.playing.meeting.shelf import Shelf
from ludo_access.playing.modes.friends import FriendsMode
from ludo_access.playing.services import Services
from ludo_access.storage.tables import KeptTable

PATIENCE_SECONDS = 60  # With a friend who is connected, before the menu offers a stand-in.


class Sitting:
    """Keeps the local game in step with one table. `mode` is replaced as each game begins."""

    def __init__(
        self,
        services: Services,
        shelf: Shelf,
        table_id: str,
        show: Callable[[FriendsMode], object],
        send: Callable[[], None],
    ) -> None:
        """`show` puts a game's mode in play, and `send` passes on whatever has changed."""
        self._services, self._shelf, self._show, self._send = services, shelf, show, send
        self.roster = Roster(shelf, table_id)
        self.mode: FriendsMode | None = None
        self._number = 0  # Of the game in that mode.
        self._moved_at = time.monotonic()
        if not self.table.shared.playing:  # Coming to a table is asking for a game.
            self.roster.change(wish=self.table.shared.games_begun)

    @property
    def table(self) -> KeptTable:
        return self.roster.table

    @property
    def absent_seats(self) -> list[int]:
        return self.roster.absent_seats

    @property
    def is_away(self) -> bool:
        """Whether a computer plays for the person here, who can take the seat back."""
        return self.roster.is_stood_in_for

    @property
    def silent_seats(self) -> list[int]:
        """The seat on turn, if its friend has made no move for a while."""
        if not self.mode or time.monotonic() - self._moved_at < PATIENCE_SECONDS:
            return []
        return [
            seat for seat in self.roster.present if seat == self.mode.session.game.position.seat
        ]

    @property
    def can_play(self) -> bool:
        """Whether a move may be made here now.

        A guest never ends a game on a choice that the host has not confirmed. The host might have
        let a stand-in choose otherwise, and the game would have two endings.
        """
        table = self.table
        if table.is_hosted_here:
            return True
        host, playing = self.roster.present.get(table.shared.host), table.shared.playing
        if not host or not playing or not self.mode or self.is_away:
            return False
        game, confirmed = self.mode.session.game, host.last_game.get(table.shared.id)
        if sum(step != GOAL for step in game.position.steps[table.own_seat]) > 1:
            return True
        unconfirmed = game.plays[playing.plays_in_common(confirmed) if confirmed else 0 :]
        return all(len(play.options) < 2 for play in unconfirmed)

    def note_help(self, seat: int) -> None:
        assert self.mode
        self.roster.note_help(seat, (self._number, len(self.mode.session.game.plays)))

    def share(self) -> None:
        """Add to the table what has been played and stored here, and send it."""
        assert self.mode
        game, table = self.mode.session.game, self.table
        shared = table.shared.with_game(shared_game(game, self._number), game.is_over)
        self._shelf.put(table._replace(shared=shared))
        if table.is_hosted_here:
            away = {i: seat.level for i, seat in enumerate(game.seats) if seat.is_away}
            self.roster.stand_ins = {i: level or "" for i, level in away.items()} | game.stand_ins
        self._moved_at = time.monotonic()
        self._send()

    def is_in_play(self, game: SharedGame) -> bool:
        """Whether `update` will store this game, as the one that is being played here."""
        is_playing = self.mode is not None and not self.mode.session.game.is_over
        return is_playing and game == self.table.shared.game(self._number)

    def update(self, may_begin: bool) -> Announcement:
        """Follow the table, and act on what those who sit at it have asked since the last time."""
        roster, told = self.roster, []
        if self.mode and not self.mode.session.game.is_over:
            told += self._follow(self.mode)
        if self.mode and not self.mode.session.game.is_over:
            told += self._accept_surrender(self.mode)
        if may_begin and self.table.is_hosted_here and roster.is_new_game_wished:
            self._begin_game()
        playing = self.table.shared.playing
        if roster.present and playing and not (self.mode and playing.number == self._number):
            told += self._take_up(playing)
        return told + roster.tell_requests(self.mode.session.game if self.mode else None)

    def can_stand_in_for(self, seat: int) -> bool:
        """Whether another person would still be playing. Otherwise the game would play itself."""
        people = {index for index, each in enumerate(self.table.seats) if each.is_person}
        away = {index for index, status in enumerate(self.roster.statuses) if status.stand_in}
        return seat not in away and bool(people - away - {seat})

    def _begin_game(self) -> None:
        table = self.table
        away = [seat for seat in self.roster.stand_ins if seat != table.own_seat]
        late = {*self.absent_seats, *(seat for seat in away if table.seats[seat].is_local)}
        game = SharedGame(table.shared.games_begun, tuple(sorted(late)))
        shared = table.shared.with_game(game, is_over=False)._replace(used_at=self._shelf.now())
        self._shelf.put(table._replace(shared=shared))

    def _take_up(self, shared: SharedGame) -> Announcement:
        """Put a game in play, with an introduction that suits how much of it is known here."""
        table, seen = self.table, self._shelf.last_seen.get(self.table.shared.id)
        self.mode = mode = FriendsMode(self._services, self._shelf.saved_game(table, shared))
        mode.session.sitting, self._number, game = self, shared.number, mode.session.game
        seen = seen if seen and seen.number == shared.number else None
        is_host = table.is_hosted_here
        is_new = not seen and not any(is_host or game.is_local(p.before.seat) for p in game.plays)
        for seat in shared.late if is_host and is_new else ():
            game.take_over(seat, self._services.settings.level)
        self._reseat(game, arrivals={*self.roster.present})
        self._show(mode)
        away = (i for i, seat in enumerate(game.seats) if seat.is_away)
        told = words.stand_ins(map(mode.session.cast.who, away))
        if is_new:
            return told + mode.begin()
        told += words.overruling(game, seen or shared._replace(record=""), shared, is_host)
        return mode.resume() + told + mode.receive([])

    def _follow(self, mode: FriendsMode) -> Announcement:
        """Bring the game in play up to the table's record of it, and to who plays each seat."""
        game, shared = mode.session.game, self.table.shared.game(self._number)
        ours, seats = shared_game(game, self._number), (game.seats, dict(game.stand_ins))
        self._reseat(game, self.roster.arrivals)
        if not shared or shared == ours:
            return mode.receive([]) if seats != (game.seats, game.stand_ins) else []
        longer, agreed = (
            replayed(self.table.shared, shared, game.seats),
            shared.plays_in_common(ours),
        )
        is_expected = self.table.is_hosted_here or self.is_away
        told = words.overruling(longer, ours, shared, is_expected)
        game.seats, game.plays = longer.seats, game.plays[:agreed]
        told += mode.receive(longer.plays[agreed:])
        if longer.resigned_by is not None:
            told += mode.tell(mode.session.resign(longer.resigned_by))
        return told

    def _accept_surrender(self, mode: FriendsMode) -> Announcement:
        """Only the copy on turn ends a game that is given up, so no move can cross that."""
        game = mode.session.game
        is_on_turn = game.is_local(game.position.seat) and self.can_play
        for seat, status in enumerate(self.roster.statuses):
            if status.gives_up == self._number and is_on_turn and game.can_be_given_up:
                return mode.tell(mode.session.resign(seat))
        return []

    def _reseat(self, game: Game, arrivals: set[int]) -> None:
        """Name those who have joined, and hand each seat over to its stand-in or back."""
        table, roster, level = self.table, self.roster, self._services.settings.level
        seats = list(game.seats)
        for index, (member, status) in enumerate(zip(table.seats, roster.statuses, strict=True)):
            if member.person and not seats[index].person:
                seats[index] = replace(seats[index], name=member.name, person=member.person)
            if (
                not table.is_hosted_here
                and member.is_remote
                and member.is_person
                and roster.present
            ):
                seats[index] = replace(seats[index], level=status.stand_in or None)
        game.seats = tuple(seats)
        if not table.is_hosted_here:
            return
        for seat in arrivals | roster.asked("returns"):
            game.stand_ins.pop(seat, None)
            if game.seats[seat].is_away:
                game.hand_back(seat, is_remote=True)
        for seat in filter(self.can_stand_in_for, roster.asked("absences")):
            if seat == table.own_seat:
                game.stand_ins[seat], game.pending_roll = level, None
            else:
                game.take_over(seat, level)
