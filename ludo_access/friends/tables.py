"""The table that every member's copy stores, and the pure function that merges two copies of it.

Nothing is ever removed or edited: a record only grows, and the finished games and the messages are
sets. So a state that arrives twice, late or out of order does no harm.
"""

from collections.abc import Iterable
from os.path import commonprefix
from typing import NamedTuple

from ludo_access.friends.codes import derived

KEPT_MESSAGES = 100  # The latest of each member.


class Member(NamedTuple):
    """Whoever has a seat."""

    level: str = ""  # Of a computer. Empty for a person.
    is_guest: bool = False  # Otherwise the host's copy plays the seat.
    id: str = ""  # The person's, at every table. Empty until they have come.
    name: str = ""  # Only an offer: a copy that knows the id keeps its own name for them.


class SharedGame(NamedTuple):
    number: int  # From 0. The dice and the first color follow from it.
    late: tuple[int, ...] = ()  # The seats whose people were not there at the start.
    record: str = ""

    def plays_in_common(self, other: "SharedGame") -> int:
        return len(commonprefix([self.record.split(), other.record.split()]))

    def extends(self, other: "SharedGame") -> bool:
        is_same_game = (self.number, self.late) == (other.number, other.late)
        return is_same_game and self.plays_in_common(other) == len(other.record.split())


class Chat(NamedTuple):
    """One member's message to the table."""

    at: int  # Milliseconds since 1970. It rises with each of its author's, so it numbers them.
    seat: int
    text: str
    is_phrase: bool = False  # Then the text names a ready phrase, which each copy translates.
    heard_by: frozenset[int] = frozenset()  # The seats whose copies have told it.

    @property
    def unheard(self) -> "Chat":
        """The message as it was written, by which it is told apart from others."""
        return self._replace(heard_by=frozenset())


class SharedTable(NamedTuple):
    """An immutable group of friends with their games and chat. A change returns a new table."""

    id: str  # It is also the seed of the first game.
    start: str  # The position at which the first game begins.
    quick: bool
    host: int  # The seat of the member whose copy passes states on, and plays the computers.
    members: tuple[Member, ...]
    used_at: int  # Seconds since 1970, when it was opened or its last game began.
    games_begun: int = 0
    playing: SharedGame | None = None  # The last game, unless that is finished.
    finished: frozenset[SharedGame] = frozenset()
    chat: frozenset[Chat] = frozenset()

    def seed(self, number: int) -> str:
        """The dice of a game. Every member can work them out, so nobody picks them."""
        return derived(self.id, f"dice {number}") if number else self.id

    def game(self, number: int) -> SharedGame | None:
        if self.playing and self.playing.number == number:
            return self.playing
        return min((game for game in self.finished if game.number == number), default=None)

    @property
    def outline(self) -> "SharedTable":
        """The table without its games and messages."""
        return self._replace(playing=None, finished=frozenset(), chat=frozenset())

    def with_game(self, game: SharedGame, is_over: bool) -> "SharedTable":
        """Add a game, or more of one. A record that does not extend the table's changes nothing."""
        part = self.outline._replace(games_begun=game.number + 1)
        if is_over:
            return merge(self, part._replace(finished=frozenset([game])))
        return merge(self, part._replace(playing=game))

    def with_chat(self, messages: Iterable[Chat]) -> "SharedTable":
        return self._replace(chat=_joined([*self.chat, *messages]))

    def with_member(self, seat: int, member_id: str, name: str) -> "SharedTable":
        """Say who has a seat, unless that is known."""
        members = list(self.members)
        if not members[seat].id:
            members[seat] = members[seat]._replace(id=member_id, name=name)
        return self._replace(members=tuple(members))


def merge(hosts: SharedTable, guests: SharedTable) -> SharedTable:
    """Join the host's and a guest's copy of a table, or parts of them.

    A record that extends the other wins, whoever holds it. Where two fork, the host's stands,
    unless the guest's is finished.
    """
    games_begun = max(hosts.games_begun, guests.games_begun)
    finished = hosts.finished | guests.finished
    last = games_begun - 1
    playing = None
    if not any(game.number == last for game in finished):
        for game in hosts.playing, guests.playing:
            if game and game.number == last and (not playing or game.extends(playing)):
                playing = game
    merged = hosts._replace(
        used_at=max(hosts.used_at, guests.used_at),
        games_begun=games_begun,
        playing=playing,
        finished=finished,
    )
    for seat, member in enumerate(guests.members):
        if member.id:
            merged = merged.with_member(seat, member.id, member.name)
    return merged.with_chat(guests.chat) if guests.chat else merged


def next_to_play(tables: Iterable[SharedTable]) -> SharedTable | None:
    """The table at which two friends sit down. Both copies choose alike, once they have merged."""
    return max(tables, key=lambda each: (bool(each.playing), each.used_at, each.id), default=None)


def _joined(messages: Iterable[Chat]) -> frozenset[Chat]:
    """Each message once, with all who have heard it, and only the latest of each member."""
    listeners: dict[Chat, frozenset[int]] = {}
    for message in messages:
        listeners[message.unheard] = listeners.get(message.unheard, frozenset()) | message.heard_by
    by_seat: dict[int, list[Chat]] = {}
    for message in sorted(listeners):
        by_seat.setdefault(message.seat, []).append(message._replace(heard_by=listeners[message]))
    return frozenset(each for written in by_seat.values() for each in written[-KEPT_MESSAGES:])
