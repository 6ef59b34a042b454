"""This copy's shared tables. Every change to one is stored before it is sent or told."""

import time
from collections.abc import Iterable
from dataclasses import replace
from secrets import token_hex

from ludo_access.friends import codes
from ludo_access.friends.games import replayed
from ludo_access.friends.messages import State
from ludo_access.friends.tables import Member, SharedGame, SharedTable
from ludo_access.game.game import Game
from ludo_access.game.people import key_of
from ludo_access.game.record import record_of
from ludo_access.game.table import Seat, Seats, Table, with_seat
from ludo_access.game.text import tidied
from ludo_access.language import languages, tr, translation
from ludo_access.narration import friends as words
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.narration.cast import Cast, called
from ludo_access.playing.services import Services
from ludo_access.playing.session import judge
from ludo_access.storage import friends, people, tables
from ludo_access.storage.friends import Friend
from ludo_access.storage.games import SavedGame
from ludo_access.storage.tables import KeptTable


class Shelf:
    """A cache of the shared tables, loaded once for each meeting. `put` replaces and saves one."""

    def __init__(self, services: Services) -> None:
        self.services, self._database = services, services.database
        self.tables = {each.shared.id: each for each in map(_sound, tables.load(self._database))}
        # The game that each table had in play before this meeting, to tell what was missed.
        self.last_seen = {key: each.shared.playing for key, each in self.tables.items()}

    def member_id(self, player: Seat) -> str:
        """The id by which someone who plays here is known at every table."""
        settings = self.services.settings
        if not settings.copy_id:
            settings.remember(copy_id=token_hex(16))
        return codes.derived(settings.copy_id, f"member {player.person}")

    def sent_name(self, player: Seat) -> str:
        (player,) = people.current(self._database, (player,))
        return words.sent_name(player.name or self.services.settings.name_for_friends)

    def name_if_nameless(self, person: Seat, offered: str) -> Announcement:
        """Give a friend who came without a name the one that they have now chosen."""
        (person,) = people.current(self._database, (person,))
        name, stem = words.heard_name(tidied(offered)), person.name.rstrip("0123456789 ")
        is_nameless = any(translation("Friend", code) == stem for code in languages())
        taken = {key_of(each.name) for each in people.everyone(self._database)} | {""}
        if not is_nameless or not key_of(offered) or key_of(name) in taken:
            return []
        people.rename(self._database, person.person, name)
        return lines(tr("{old} is now called {new}.", old=called(person.name), new=called(name)))

    def person_for(self, member_id: str, offered: str) -> Seat:
        name = words.heard_name(tidied(offered) if key_of(offered) else "")
        return friends.person_for(self._database, member_id, name)

    def who(self, table: KeptTable, seat: int) -> str:
        """What a member is called now."""
        return Cast.of(Game.at(Table(self.current_seats(table.shared.id)))).who(seat)

    def current_seats(self, table_id: str) -> Seats:
        return people.current(self._database, self.tables[table_id].seats)

    def shared_with(self, friend: Friend) -> dict[str, State]:
        """The whole of each table that one of the two hosts and the other is a guest at, by id."""
        return {
            table_id: State(table.own_seat, seat, table.shared)
            for table_id, table in self.tables.items()
            if (seat := seat_of(friend, table)) is not None
        }

    def table_of(self, game: Game) -> str:
        """The id of the table whose last game this is, or nothing."""
        tables = (each.shared for each in self.tables.values() if each.shared.games_begun)
        seed = str(game.dice.seed)
        return next((each.id for each in tables if each.seed(each.games_begun - 1) == seed), "")

    def open(self, table_id: str, plan: Game) -> KeptTable:
        """Make a table for the plan's seats and rules, with this copy as its host."""
        members = tuple(Member(seat.level or "", seat.is_remote) for seat in plan.seats)
        shared = SharedTable(
            table_id, str(plan.start), plan.quick, plan.local_seats[0], members, self.now()
        )
        return self.put(KeptTable(shared, plan.seats))

    def now(self) -> int:
        """The time, but later than any table's, since friends' clocks differ."""
        return max([int(time.time()), *(each.shared.used_at + 1 for each in self.tables.values())])

    def unknown(self, friend: Friend, state: State) -> KeptTable:
        """What this copy has of a table that is new to it or that it has lost, not yet stored."""
        shared = tables.with_stored_games(self._database, state.table.outline)
        seats = []
        for index, member in enumerate(shared.members):
            is_remote = member.is_guest if state.receiver == shared.host else True
            if index == state.receiver:
                seats.append(friend.player)
            elif index == state.sender:
                seats.append(replace(friend.seat, is_remote=True))
            else:
                name = "" if is_remote else tidied(member.name)
                seats.append(Seat(member.level or None, name, is_remote=is_remote))
        return _sound(KeptTable(shared, people.current(self._database, tuple(seats))))

    def seat(self, table: KeptTable, seat: int, friend: Friend, member: Member) -> KeptTable:
        """Give an empty seat to a friend."""
        seats = with_seat(table.seats, seat, replace(friend.seat, is_remote=True))
        return self.put(KeptTable(table.shared.with_member(seat, member.id, member.name), seats))

    def put(self, table: KeptTable) -> KeptTable:
        """Keep a table, and store its members and messages. Its games are stored apart."""
        before = self.tables.get(table.shared.id)
        if not before or before.shared.members != table.shared.members:
            table = self.with_members_known(table)
        self.tables[table.shared.id] = table
        if not before or _without_games(before) != _without_games(table):
            tables.save(self._database, table)
        return table

    def with_members_known(self, table: KeptTable) -> KeptTable:
        """Give the people here their ids, and give each distant member a person here."""
        shared, seats = table
        for index, (member, seat) in enumerate(zip(shared.members, seats, strict=True)):
            if seat.is_local and (seat.name or index == table.own_seat):
                shared = shared.with_member(index, self.member_id(seat), self.sent_name(seat))
            elif member.id and seat.person:
                friends.recognize(self._database, member.id, seat)
            elif member.id and seat.is_remote:
                person = self.person_for(member.id, member.name)
                seats = with_seat(seats, index, replace(person, is_remote=True))
        return KeptTable(shared, seats)

    def saved_game(self, table: KeptTable, shared: SharedGame) -> SavedGame:
        """The stored form of one of a table's games, brought up to its record but not yet saved."""
        game = replayed(table.shared, shared, table.seats)
        saved = self.services.saver.with_friends(game)
        if not saved or (saved.game.is_over and record_of(saved.game) != shared.record):
            return SavedGame(game)
        if saved.game.plays != game.plays:
            saved.game.plays, saved.game.pending_roll = game.plays, None
        if game.resigned_by is not None:
            saved.game.resign(game.resigned_by)
        saved.game.seats = tuple(
            replace(new, level=old.level, had_stand_in=True, is_remote=old.is_remote)
            if old.is_away
            else new
            for old, new in zip(saved.game.seats, game.seats, strict=True)
        )
        return saved

    def store_games(self, table: KeptTable, games: Iterable[SharedGame]) -> None:
        """Store games that have come from a friend while they were not in play here."""
        for shared in sorted(games):
            saved = self.saved_game(table, shared)
            if saved.game.is_over and saved.number is not None:
                saved.judged = judge(saved.game)
            self.services.saver.save(saved)


def seat_of(friend: Friend, table: KeptTable) -> int | None:
    if table.seats[table.own_seat].person != friend.player.person:
        return None
    for index, seat in enumerate(table.seats):
        is_linked = seat.is_remote and table.shared.host in (index, table.own_seat)
        if is_linked and seat.person == friend.seat.person:
            return index
    return None


def _without_games(table: KeptTable) -> object:
    return table.shared.outline, table.shared.chat, [seat.person for seat in table.seats]


def _sound(table: KeptTable) -> KeptTable:
    """Drop a game in play whose record is damaged, so that a friend's takes its place."""
    try:
        if table.shared.playing:
            replayed(table.shared, table.shared.playing)
    except ValueError:
        return table._replace(shared=table.shared._replace(playing=None))
    return table
