"""The host's side of a meeting. Its game is the one that counts, and it plays the computers."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from ludo_access.friends import codes
from ludo_access.friends.messages import (
    Again,
    BadMessageError,
    Hello,
    Message,
    Plays,
    SeatState,
    TableState,
    TableTalk,
)
from ludo_access.game.dice import Dice
from ludo_access.game.game import FRIENDS, Game
from ludo_access.game.record import words_for
from ludo_access.game.table import Seat, Table
from ludo_access.language import tr
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.playing.meeting import Meeting, Peer, apply_remote_plays, stored_game
from ludo_access.playing.modes.friends.modes import FriendsMode
from ludo_access.playing.modes.mode import Mode
from ludo_access.playing.services import Services
from ludo_access.storage import friends, people
from ludo_access.storage.friends import Friend
from ludo_access.storage.games import SavedGame


class Host(Meeting):
    is_host = True
    most_messages = 20

    def __init__(
        self,
        services: Services,
        show: Callable[[Mode], object],
        plan: Game,
        guests: dict[int, Peer],
    ) -> None:
        """`plan` is the next game, with the guests by seat. `show` puts a game's mode in play."""
        super().__init__(services, plan.seats[plan.local_seats[0]], list(guests.values()))
        self.plan, self._show = plan, show
        self._seat_of = {peer: seat for seat, peer in guests.items()}
        self._mode: FriendsMode | None = None
        self._is_shown = False
        self._seed_left = ""  # Of the game before, in which a move may still be on its way.
        self._sent: dict[Peer, TableState] = {}  # What each guest knows.
        self._last_seeds: dict[Peer, str] = {}  # As the guests tell them, in case ours is lost.
        self._ready: set[Peer] = set()  # For a new game.
        self.wants_new_game = True

    @classmethod
    def inviting(cls, services: Services, show: Callable[[Mode], object], plan: Game) -> "Host":
        """A meeting with a new code for each remote seat of the plan."""
        guests: dict[int, Peer] = {}
        for index, seat in enumerate(plan.seats):
            while seat.is_remote and index not in guests:
                code = codes.new_code()
                if not any(code[:3] == other.code[:3] for other in guests.values()):
                    guests[index] = Peer(code=code)
        return cls(services, show, plan, guests)

    @classmethod
    def again(cls, services: Services, show: Callable[[Mode], object], friend: Friend) -> "Host":
        """A meeting at the table of the last game with this friend."""
        last = stored_game(services, friend.seed)
        seats = friend.player, replace(friend.seat, is_remote=True)
        plan = last.game.rematch() if last else Game.at(Table(seats))
        guests = _guests(plan.seats, friends.everyone(services.database))
        host = cls(services, show, plan, guests)
        if last:
            host._take_up(last)
            host.wants_new_game = last.game.is_over
        return host

    @property
    def own_seat(self) -> int:
        return self.plan.local_seats[0]

    @property
    def absent_seats(self) -> list[int]:
        assert self.saved
        here = {seat for peer, seat in self._seat_of.items() if peer.has_said_hello}
        seats = enumerate(self.saved.game.seats)
        distant = (i for i, seat in seats if seat.is_remote or i in self._seat_of.values())
        return [seat for seat in distant if seat not in here]

    def share(self) -> None:
        for peer in self.peers:
            if self.saved and peer.has_said_hello:
                self._update(peer, self._table_for(peer, self.saved.game))

    def ask_for_new_game(self) -> Announcement:
        told = super().ask_for_new_game()
        return self._begin_if_ready() or told

    def _update(self, peer: Peer, table: TableState) -> None:
        """Send only the new plays, unless something else has changed too."""
        known, self._sent[peer] = self._sent.get(peer), table
        if known is None or replace(known, record=table.record) != table:
            peer.send(table)
        elif news := table.record.removeprefix(known.record).strip():
            peer.send(Plays(table.seed, len(known.record.split()), news))

    def _table_for(self, peer: Peer, game: Game) -> TableState:
        assert peer.friend
        seats = [
            SeatState(
                "" if index == self._seat_of[peer] else seat.level or "",  # Even after the end.
                seat.name,
                codes.derived(peer.friend.id, f"{seat.person % 2**64:016x}") if seat.name else "",
                seat.had_stand_in,
                index not in self.absent_seats,
            )
            for index, seat in enumerate(game.seats)
        ]
        return TableState(
            str(game.dice.seed),
            str(game.start),
            game.quick,
            seats,
            self.own_seat,
            self._seat_of[peer],
            words_for(game.plays),
        )

    def _last_game(self, peer: Peer) -> tuple[str, str]:
        return "", ""  # The table follows.

    def _speaks_for(self, peer: Peer, seat: int) -> bool:
        return seat == self._seat_of[peer]

    def _on_hello(self, peer: Peer, hello: Hello) -> Announcement:
        self._last_seeds[peer] = hello.seed
        self._sent.pop(peer, None)
        if hello.wants_new_game or not self._mode:
            self._ready.add(peer)
        text = tr("{who} is back.", who=peer.name)
        told = lines(text if peer.has_been_here else tr("{who} is here.", who=peer.name))
        if self._mode and not self._mode.session.game.is_over:
            if hello.seed != str(self._mode.session.game.dice.seed):
                self._ready.discard(peer)  # They have not heard of this game yet.
            told += self._welcome_back(self._mode, peer, hello)
        self.share()
        return told + self._begin_if_ready()

    def _welcome_back(self, mode: FriendsMode, peer: Peer, hello: Hello) -> Announcement:
        """Hand the seat back, and take any plays that the friend had stored but could not send."""
        game, seat = mode.session.game, self._seat_of[peer]
        if game.seats[seat].is_away:
            game.hand_back(seat, is_remote=True)
        known, longer = words_for(game.plays), game
        if hello.seed == str(game.dice.seed) and hello.record.startswith(known):
            try:
                longer = self._played_by(peer, hello.record.removeprefix(known))
            except BadMessageError:  # This copy has lost plays, and cannot take a guest's word.
                peer.faults += 1
        peer.note_game(self.services.database, game)
        told = []
        if not self._is_shown:
            self._is_shown = True
            self._show(mode)
            told = mode.resume()
        told += mode.receive(longer)
        mode.session.save()
        return told

    def _on_game_message(self, peer: Peer, message: Message) -> Announcement:
        mode = self._mode
        if not isinstance(message, Plays) or not mode or not message.record.strip():
            raise BadMessageError("not for a guest to send")
        if self._seed_left and message.seed == self._seed_left:
            peer.count_message(time.monotonic(), self.most_messages)
            return []
        game = mode.session.game
        if (message.seed, message.first) != (str(game.dice.seed), len(game.plays)):
            raise BadMessageError("out of turn")
        longer = self._played_by(peer, message.record)
        self._sent[peer] = replace(self._sent[peer], record=words_for(longer.plays))
        return mode.receive(longer)

    def _played_by(self, peer: Peer, record: str) -> Game:
        assert self.saved
        if any(each.isalpha() for each in record):  # A guest is no computer.
            raise BadMessageError("not a person's choice")
        return apply_remote_plays(self.saved.game, record, lambda seat: seat == self._seat_of[peer])

    def _on_talk(self, peer: Peer, message: TableTalk) -> Announcement:
        if isinstance(message, Again) and peer in self._ready:
            raise BadMessageError("repeated")
        told = super()._on_talk(peer, message)
        if not isinstance(message, Again):
            return told
        self._ready.add(peer)
        return self._begin_if_ready() or told

    def _on_lost(self, peer: Peer) -> list[str]:
        self._ready.discard(peer)
        self.share()
        if not self._is_shown or not self.saved or self.saved.game.is_over:
            return []
        return [tr("You can wait, or let the computer stand in, from the menu.")]

    def _begin_if_ready(self) -> Announcement:
        """Begin a new game, once all who are here want one, and every seat's name is known."""
        here = [peer for peer in self.peers if peer.has_said_hello]
        if not self.wants_new_game or not here or not self._ready >= {*here} or self.open_codes:
            return []
        game = self.saved.game.rematch() if self.saved else self.plan
        seats = list(game.seats)
        for peer, seat in self._seat_of.items():
            assert peer.friend
            if peer in here or not self.saved:
                seats[seat] = replace(peer.friend.seat, is_remote=True)
        first = here[0]
        assert first.friend
        self._seed_left = str(self.saved.game.dice.seed) if self.saved else ""
        last_seed = self._seed_left or self._last_seeds[first]
        game = replace(
            game,
            seats=people.enrolled(self.services.database, tuple(seats)),
            dice=Dice(codes.next_seed(first.friend.secret, last_seed)),
            mode=FRIENDS,
        )
        self.wants_new_game, self._ready, self._is_shown = False, set(), True
        mode = self._take_up(SavedGame(game))
        # The game is stored first, or a kill could leave a friend's last game missing.
        self.services.saver.save(mode.session.saved)
        for peer in self.peers:
            peer.note_game(self.services.database, game)
        self._show(mode)
        return mode.begin()

    def _take_up(self, saved: SavedGame) -> FriendsMode:
        self.saved, self._mode = saved, FriendsMode(self.services, saved)
        self._mode.session.meeting = self
        return self._mode


def _guests(seats: Sequence[Seat], known: list[Friend]) -> dict[int, Peer]:
    guests = {friend.seat.person: friend for friend in known if not friend.is_host}
    return {
        index: Peer(guests[seat.person])
        for index, seat in enumerate(seats)
        if seat.person in guests and not seat.is_local
    }
