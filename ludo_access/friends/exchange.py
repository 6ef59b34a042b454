"""Brings the two ends of one connection to hold the same tables, and keeps them so.

Each side sends `Hello`, then `Holding`, then a `State` for all that the other lacks, and then its
`Presence`. After that it sends a `State` or a `Presence` whenever one changes.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from ludo_access.friends import checks
from ludo_access.friends.messages import (
    NO_GAME,
    BadMessageError,
    Hello,
    Holding,
    Message,
    Presence,
    State,
    Status,
    digest,
)
from ludo_access.friends.tables import Chat, SharedGame, SharedTable

_WINDOW_SECONDS = 10
_MOST_FROM_A_GUEST, _MOST_FROM_THE_HOST = 20, 80  # In that time. The host passes on all the talk.
_MOST_TO_CATCH_UP = 5000
_DIGESTS_AT_ONCE, _MESSAGES_AT_ONCE = 2000, 30  # Either fits within the limit on size.

_Item = TypeVar("_Item")


class RecentEvents:
    """Counts how often something has happened in the last ten seconds."""

    def __init__(self) -> None:
        self._times: deque[float] = deque()

    def add(self, now: float) -> int:
        self._times.append(now)
        while self._times[0] < now - _WINDOW_SECONDS:
            self._times.popleft()
        return len(self._times)


class Exchange:
    """What the other copy has said on this connection, and what it has been sent."""

    def __init__(self, send: Callable[[Message], None], hello: Hello) -> None:
        self._send = send
        self.hello: Hello | None = None
        self.presence: Presence | None = None  # Once there is one, this copy has caught up.
        self.last_game: dict[str, SharedGame] = {}  # By table: the game in play as it last came.
        self._offered: dict[str, tuple[str, SharedGame | Chat]] = {}  # With its table, by digest.
        self._knows_what_is_held = False
        # By table: what it holds, or has been sent.
        self._known: dict[str, set[SharedGame | Chat]] = defaultdict(set)
        self._sent: dict[str, SharedTable] = {}
        self._presence_sent: Presence | None = None
        self._received = 0
        self._talk = RecentEvents()
        self._most_talk = _MOST_FROM_A_GUEST
        send(hello)

    @property
    def statuses(self) -> tuple[Status, ...]:
        return self.presence.statuses if self.presence else ()

    def sits_at(self, table: SharedTable) -> bool:
        if not self.presence or not self.presence.is_attended or self.presence.table != table.id:
            return False
        return len(self.statuses) == len(table.members)

    def receive(self, message: Message, at: float) -> None:
        """Check a message's form and its place in the order, and note all but a state's content."""
        self._received += 1
        if not self.presence and self._received > _MOST_TO_CATCH_UP:
            raise BadMessageError("a flood")
        match message:
            case Hello() if not self.hello:
                checks.check_person(message.id, message.name)
                self.hello = message
            case Holding() if self.hello and not self._knows_what_is_held:
                for table_id, item in filter(None, map(self._offered.get, message.digests)):
                    self._known[table_id].add(item)
                self._knows_what_is_held = message.is_last
            case State() if self._knows_what_is_held:
                checks.check_state(message)
            case Presence() if self._knows_what_is_held:
                checks.check_presence(message)
                self.count_talk(at)
                self.presence = message
            case _:
                raise BadMessageError("out of order")

    def merge(self, ours: SharedTable, state: State, at: float) -> SharedTable:
        """Our table with the state merged in. The caller stores it, before anything is shared."""
        theirs, is_from_host = state.table, state.sender == ours.host
        # The host may be passing on what it has got back from another guest.
        has_other_guests = is_from_host and sum(each.is_guest for each in ours.members) > 1
        own = self._presence_sent.statuses[state.receiver :] if self._presence_sent else ()
        given_up = own[0].gives_up if own else NO_GAME
        result = checks.merged(ours, state, not self.presence or has_other_guests, given_up)
        if is_from_host:
            self._most_talk = _MOST_FROM_THE_HOST
        last, game = self.last_game.get(ours.id), theirs.playing
        is_echo = game is not None and _is_further(game, last)
        if checks.new_messages(ours, result) or (result == ours and not is_echo):
            self.count_talk(at)
        if game:
            self.last_game[ours.id] = game
        self._known[ours.id].update(theirs.finished, theirs.chat)
        return result

    def count_talk(self, at: float) -> None:
        """Count a message that brings no play, of which there may be only so many."""
        if self.presence and self._talk.add(at) > self._most_talk:
            raise BadMessageError("a flood")

    def offer(self, tables: Iterable[SharedTable]) -> None:
        """Answer a hello with what this copy holds of the tables that the two share."""
        for table in tables:
            items: list[SharedGame | Chat] = [*table.finished, *table.chat]
            for item in items:
                self._offered[digest(item, table.id)] = table.id, item
        for batch in _batches(list(self._offered), _DIGESTS_AT_ONCE):
            self._send(Holding(tuple(batch), is_last=False))
        self._send(Holding((), is_last=True))

    def share(self, states: Iterable[State], presence: Presence) -> None:
        """Send whatever has changed in these whole tables, and in where this copy sits."""
        if not self._knows_what_is_held:
            return
        if self._presence_sent:  # So that a stand-in is known before its moves are.
            self._share_presence(presence)
        for state in states:
            for part in self._unsent_parts(state.table):
                self._send(State(state.sender, state.receiver, part))
        self._share_presence(presence)

    def _share_presence(self, presence: Presence) -> None:
        if presence != self._presence_sent:
            self._presence_sent = presence
            self._send(presence)

    def _unsent_parts(self, table: SharedTable) -> Iterator[SharedTable]:
        """A game in play goes even to the copy that it came from, which confirms its moves."""
        sent, outline = self._sent.get(table.id), table.outline
        if sent == table:
            return
        known, self._sent[table.id] = self._known[table.id], table
        games = sorted(table.finished - known)
        for game in games:
            yield outline._replace(finished=frozenset([game]))
        has_changed = not sent or (sent.playing, sent.outline) != (table.playing, outline)
        if has_changed and (table.playing or not games):
            yield outline._replace(playing=table.playing)
        for batch in _batches(sorted(table.chat - known), _MESSAGES_AT_ONCE):
            yield outline._replace(chat=frozenset(batch))
        known.update(games, table.chat)


def _is_further(game: SharedGame, last: SharedGame | None) -> bool:
    return not last or game.number > last.number or (game != last and game.extends(last))


def _batches(items: Sequence[_Item], size: int) -> Iterator[Sequence[_Item]]:
    return (items[first : first + size] for first in range(0, len(items), size))
