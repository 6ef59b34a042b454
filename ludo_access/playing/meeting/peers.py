"""The other copies in a meeting: the links to them, and what comes over those."""

import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from ludo_access.friends.attempt import RELEASE
from ludo_access.friends.events import Cause, Connected, LinkEvent, Trouble
from ludo_access.friends.exchange import Exchange
from ludo_access.friends.link import Link
from ludo_access.friends.messages import Presence
from ludo_access.friends.servers import Servers
from ludo_access.game.table import Seat
from ludo_access.language import noun, tr
from ludo_access.narration import friends as words
from ludo_access.narration.announcement import Announcement, line
from ludo_access.narration.cast import called
from ludo_access.narration.troubles import trouble_sentences
from ludo_access.playing.services import Services
from ludo_access.storage import people
from ludo_access.storage.friends import Friend

_MOST_QUEUED = 10_000  # Events, while this copy is too busy to read them.


@dataclass(eq=False)
class Peer:
    """One other copy: a remembered friend, the holder of a code, or whoever will take a seat."""

    player: Seat  # Who meets it here.
    friend: Friend | None = None  # Unknown until it has said hello.
    code: str = ""  # Typed or given out. It is cleared once the two have caught up.
    seat: int | None = None  # That an invitation is for.
    is_awaited: bool = True  # The player has asked for this one, so no game begins without them.
    link: Link = field(init=False)
    connection: Connected | None = None
    exchange: Exchange | None = None
    faults: int = 0
    news: str = ""  # The message that last told where they are, while they are not at the table.

    @property
    def presence(self) -> Presence | None:
        return self.exchange.presence if self.exchange else None

    @property
    def has_come(self) -> bool:
        """Whether they are connected, and it is for the player to go to them."""
        return self.news in (words.HAS_COME, words.IS_WAITING)

    @property
    def has_invited(self) -> bool:
        """Whether this copy gave the other its code."""
        return self.friend.was_invited if self.friend else self.seat is not None


class Peers:
    """Links report on their own thread, so their events wait here for the game's."""

    def __init__(self, services: Services) -> None:
        self._services, self._peers = services, list[Peer]()
        self.servers = Servers.chosen(services.relay, services.transit)
        self.since = time.time_ns() // 10**6
        self.events: deque[tuple[Peer, LinkEvent]] = deque()

    def __iter__(self) -> Iterator[Peer]:
        return iter(list(self._peers))

    def __len__(self) -> int:
        return len(self._peers)

    def add(self, peer: Peer) -> None:
        secret, report = peer.friend.secret if peer.friend else "", partial(self._queue, peer)
        self._peers.append(peer)
        peer.link = Link(self.servers, report, peer.code, secret, is_patient=not peer.is_awaited)

    def remove(self, peer: Peer) -> None:
        self._peers.remove(peer)
        peer.link.close()

    def close(self) -> None:
        for wait in [peer.link.close() for peer in self]:
            wait()

    @property
    def invitations(self) -> list[Peer]:
        """The seats that this copy has invited to, and that nobody has taken yet."""
        return [peer for peer in self if peer.has_invited and not peer.friend]

    @property
    def open_codes(self) -> list[str]:
        return [peer.code for peer in self.invitations if peer.code]

    def tell_codes(self) -> Announcement:
        """Tell the open codes, once all of them have come."""
        if not self.invitations or not all(peer.code for peer in self.invitations):
            return []
        invited = [peer for peer in self if peer.seat is not None]
        numbered = enumerate(invited, 1) if len(invited) > 1 else [(0, invited[0])]
        told = [[words.code_sentence(peer.code, n)] for n, peer in numbered if not peer.friend]
        how = tr("Your friend chooses Join with a code, under New game.")
        return [*told, line(how, tr("Keep this game open until then."))]

    def name(self, peer: Peer) -> str:
        seats = people.current(self._services.database, (peer.friend.seat,)) if peer.friend else ()
        return called(seats[0].name) if seats and seats[0].name else noun("your friend")

    def explain(self, peer: Peer, trouble: Trouble) -> list[str]:
        return trouble_sentences(trouble, self.servers, self.name(peer), peer.has_invited, RELEASE)

    def _queue(self, peer: Peer, event: LinkEvent) -> None:
        if len(self.events) < _MOST_QUEUED:
            self.events.append((peer, event))
        elif len(self.events) == _MOST_QUEUED:
            self.events.append((peer, Trouble(Cause.MISBEHAVIOR)))
        self._services.on_news()
