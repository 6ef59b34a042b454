"""A guest's side of a meeting. It follows the host's game, and checks every step of it."""

from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile

from ludo_access.ai.levels import SEATABLE
from ludo_access.engine.errors import NotationError
from ludo_access.engine.position import Position
from ludo_access.friends import codes
from ludo_access.friends.messages import BadMessageError, Hello, Message, Plays, TableState
from ludo_access.game.dice import Dice
from ludo_access.game.game import FRIENDS, Game, Play
from ludo_access.game.record import words_for
from ludo_access.game.table import Seat, Seats
from ludo_access.language import mark, tr
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.playing.meeting import Meeting, Peer, apply_remote_plays, offered_name, stored_game
from ludo_access.playing.modes.friends.modes import FriendsMode
from ludo_access.playing.modes.mode import Mode
from ludo_access.playing.services import Services
from ludo_access.storage import friends, people
from ludo_access.storage.friends import Friend
from ludo_access.storage.games import SavedGame

_LONGEST_SEED = 20  # Digits.


class Guest(Meeting):
    is_host = False
    most_messages = 80  # The host passes on the whole table's talk.

    def __init__(
        self, services: Services, show: Callable[[Mode], object], player: Seat, host: Peer
    ) -> None:
        """`show` puts a game's mode in play."""
        super().__init__(services, player, [host])
        self._host, self._show = host, show
        self._mode: FriendsMode | None = None  # Once it has been shown.
        self._table: TableState | None = None  # The latest on this connection.
        self._host_seat = 0
        self._plays_sent = 0
        self._seed_told = ""  # Of the last game, from which the next one's dice follow.
        self.saved = stored_game(services, host.friend.seed) if host.friend else None
        self.wants_new_game = not self.saved or self.saved.game.is_over

    @property
    def can_play(self) -> bool:
        return self._table is not None

    @property
    def _has_table(self) -> bool:
        return self._table is not None

    @property
    def absent_seats(self) -> list[int]:
        if not self._table:
            return [self._host_seat]
        return [index for index, seat in enumerate(self._table.seats) if not seat.is_here]

    def share(self) -> None:
        assert self.saved
        game = self.saved.game
        if self._table and len(game.plays) > self._plays_sent:
            news = words_for(game.plays[self._plays_sent :])
            self._host.send(Plays(str(game.dice.seed), self._plays_sent, news))
            self._plays_sent = len(game.plays)

    def _last_game(self, peer: Peer) -> tuple[str, str]:
        record = words_for(self.saved.game.plays) if self.saved else ""
        self._seed_told = peer.friend.seed if peer.friend else ""  # Even if that game is lost.
        return self._seed_told, record

    def _speaks_for(self, peer: Peer, seat: int) -> bool:
        return seat != self.own_seat and seat in range(self._seat_count)

    @property
    def _seat_count(self) -> int:
        return len(self.saved.game.seats) if self.saved else 0

    def _on_hello(self, peer: Peer, hello: Hello) -> Announcement:
        text = mark("{who} is back.") if peer.has_been_here else mark("{who} is here.")
        return lines(tr(text, who=peer.name))

    def _on_lost(self, peer: Peer) -> list[str]:
        self._table = None
        is_playing = self._mode and not self._mode.session.game.is_over
        return [tr("The game is saved, and goes on when you are both here.")] if is_playing else []

    def _on_game_message(self, peer: Peer, message: Message) -> Announcement:
        if isinstance(message, TableState):
            return self._on_table(message)
        mode = self._mode
        if not isinstance(message, Plays) or not mode or not self._table:
            raise BadMessageError("not for a host to send now")
        game = mode.session.game
        is_next = (message.seed, message.first) == (str(game.dice.seed), len(game.plays))
        if not is_next or not message.record.strip():
            raise BadMessageError("out of turn")
        longer = apply_remote_plays(game, message.record, lambda seat: seat != self.own_seat)
        self._plays_sent = len(longer.plays)
        return mode.receive(longer)

    def _on_table(self, table: TableState) -> Announcement:
        theirs = _checked_game(table)
        is_current = self.saved and str(self.saved.game.dice.seed) == table.seed
        if self._table and is_current:
            return self._on_change_of_seats(table, theirs)
        if self._table and not self.wants_new_game:
            raise BadMessageError("a new game that was not asked for")
        saved = self.saved if is_current else stored_game(self.services, table.seed)
        if saved:
            return self._on_known_game(table, theirs, saved)
        if theirs.is_over and self.wants_new_game:  # It was played without us. The next follows.
            if self._has_agreed_dice(theirs):
                self._seed_told = table.seed
            return []
        return self._on_new_game(table, theirs)

    def _on_change_of_seats(self, table: TableState, theirs: Game) -> Announcement:
        """Follow who has come or gone. A play of ours may still be on its way to the host."""
        assert self.saved and self._table
        game, before = self.saved.game, self._table
        news = theirs.plays[len(game.plays) :]
        agrees = _plays_in_common(game, theirs) == min(len(game.plays), len(theirs.plays))
        if table == before or not agrees or any(p.before.seat == self.own_seat for p in news):
            raise BadMessageError("not this game")
        game.seats = _reseated(game, table, theirs)
        self._table = table
        if not self._mode:  # The game is over, and the next is awaited.
            return []
        self._plays_sent = max(self._plays_sent, len(theirs.plays))
        self._mode.session.save()
        told: Announcement = []
        for seat, (old, new) in enumerate(zip(before.seats, table.seats, strict=True)):
            who = self._mode.session.cast.who(seat)
            if new.level and not old.level:
                told += lines(tr("The computer plays for {who} now.", who=who))
            elif (old.level and not new.level) or (new.is_here and not old.is_here):
                told += lines(tr("{who} is back.", who=who))
            elif old.is_here and not new.is_here:
                told += lines(tr("{who} has left for now.", who=who))
        return told + (self._mode.receive(theirs) if news else [])

    def _on_known_game(self, table: TableState, theirs: Game, saved: SavedGame) -> Announcement:
        """Take up a stored game as the host has it. If ours differs, it gives way, and says so."""
        game, told = saved.game, []
        game.seats = _reseated(game, table, theirs)
        agreed = _plays_in_common(game, theirs)
        is_set_back = agreed < len(game.plays)
        ours = [play for play in theirs.plays[agreed:] if play.before.seat == table.your_seat]
        if ours:
            told += lines(tr("The computer played for you while you were away."))
        if _has_chosen_for_us(ours) or (is_set_back and (game.is_over or not ours)):
            game.practice = True
            told = lines(tr("The two copies differed, so this game is now practice."))
        if is_set_back:
            del game.plays[agreed:]
            game.pending_roll = None
        was_over = game.is_over
        if saved is not self.saved and not theirs.is_over:
            self.wants_new_game = False
        is_shown = self._mode is not None and self._mode.session.saved is saved
        self._take_up(table, saved)
        if was_over:
            return told
        if not is_shown:
            missed_nothing = len(theirs.plays) == agreed
            game.pending_roll = game.pending_roll if missed_nothing else None
            told = self._put_in_play(saved).resume() + told
        assert self._mode
        self._mode.session.save()
        return told + self._mode.catch_up(theirs)

    def _on_new_game(self, table: TableState, theirs: Game) -> Announcement:
        # With more guests, the dice may come from another's secret.
        is_only_guest = sum(seat.is_person for seat in theirs.seats) == 2
        if is_only_guest and not self._has_agreed_dice(theirs):
            theirs.practice = True
        if _has_chosen_for_us([p for p in theirs.plays if p.before.seat == table.your_seat]):
            theirs.practice = True
        saved = SavedGame(replace(theirs, seats=self._named_seats(table, theirs), plays=[]))
        self.services.saver.save(saved)  # First, or a kill could leave a friend's game missing.
        self._take_up(table, saved)
        self.wants_new_game = False
        mode = self._put_in_play(saved)
        return mode.begin() + mode.catch_up(theirs)

    def _has_agreed_dice(self, game: Game) -> bool:
        assert self._host.friend
        return game.dice.seed == codes.next_seed(self._host.friend.secret, self._seed_told)

    def _take_up(self, table: TableState, saved: SavedGame) -> None:
        self.saved, self._table, self._host_seat = saved, table, table.host_seat
        self._plays_sent, self._seed_told = len(table.record.split()), table.seed
        self._host.note_game(self.services.database, saved.game)

    def _put_in_play(self, saved: SavedGame) -> FriendsMode:
        self._mode = FriendsMode(self.services, saved)
        self._mode.session.meeting = self
        self._show(self._mode)
        return self._mode

    def _named_seats(self, table: TableState, theirs: Game) -> Seats:
        """The seats with the names that their people have here, where a namesake gets a number."""
        host, database = self._host.friend, self.services.database
        assert host
        offered = [offered_name(state.name) for state in table.seats]
        seats = []
        for index, (seat, state) in enumerate(zip(theirs.seats, table.seats, strict=True)):
            known = Seat()
            if index == table.your_seat:
                known = self.player
            elif index == table.host_seat:
                known = host.seat
            elif state.name and seat.is_person:
                friend_id = codes.derived(host.id, state.person)
                known = friends.seat_for(database, friend_id, offered[index])
                friends.remember(database, Friend(friend_id, known))
            seats.append(replace(seat, name=known.name, person=known.person))
        return people.current(database, tuple(seats))


def _checked_game(table: TableState) -> Game:
    """The game that a table describes, with no names yet, if it can be a real one."""
    try:
        start = Position.parse(table.start)
    except NotationError as error:
        raise BadMessageError("no position") from error
    players = len(start.steps)
    opening = Position.opening(players, len(start.steps[0]), start.rules).fresh_turn(start.seat)
    two_seats = {table.host_seat, table.your_seat}
    is_sound = (
        start == opening
        and table.seed.isascii()
        and table.seed.isdecimal()
        and len(table.seed) <= _LONGEST_SEED
        and table.seed == str(int(table.seed))
        and len(table.seats) == players
        and len(two_seats & {*range(players)}) == 2
        and all(seat.level in ("", *SEATABLE) for seat in table.seats)
        and not any(table.seats[seat].level for seat in two_seats)
    )
    if not is_sound:
        raise BadMessageError("no possible table")
    seats = tuple(
        Seat(seat.level or None, had_stand_in=seat.had_stand_in, is_remote=index != table.your_seat)
        for index, seat in enumerate(table.seats)
    )
    game = Game(start, Dice(int(table.seed)), seats, quick=table.quick, mode=FRIENDS)
    return apply_remote_plays(game, table.record, lambda _seat: True)


def _reseated(game: Game, table: TableState, theirs: Game) -> Seats:
    """Our seats, with any stand-ins as the host has them. Nothing else may have changed."""
    if (game.start, game.local_seats) != (theirs.start, (table.your_seat,)):
        raise BadMessageError("another table")
    seats = []
    for index, (ours, now) in enumerate(zip(game.seats, theirs.seats, strict=True)):
        if ours.is_person != now.is_person or (not ours.is_person and ours.level != now.level):
            raise BadMessageError("another player")
        has_stood_in = any(play.level and play.before.seat == index for play in game.plays)
        had_stand_in = now.had_stand_in or (ours.is_person and has_stood_in)
        seats.append(replace(ours, level=now.level, had_stand_in=had_stand_in))
    return tuple(seats)


def _has_chosen_for_us(unknown_plays: list[Play]) -> bool:
    """Whether a choice that this copy never made is said to be its player's own."""
    return any(len(play.options) > 1 and not play.level for play in unknown_plays)


def _plays_in_common(game: Game, other: Game) -> int:
    pairs = zip(game.plays, other.plays, strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
