"""One try at reaching a friend: one wormhole, from the mailbox server to an open channel.

The mailbox server only introduces the two copies. All else goes through Dilation, which pings, and
bridges a short break.
"""

import re
import time
from collections.abc import Callable
from functools import cache, partial
from itertools import product
from typing import Any

import wormhole
from twisted.internet import reactor
from twisted.internet.defer import Deferred, ensureDeferred
from twisted.internet.protocol import Factory
from twisted.protocols.basic import Int32StringReceiver
from wormhole import _status
from wormhole._wordlist import byte_to_even_word, byte_to_odd_word

from ludo_access.friends import codes
from ludo_access.friends.events import (
    Cause,
    Connected,
    Dropped,
    Invited,
    LinkEvent,
    Notice,
    Received,
    Trouble,
)
from ludo_access.friends.messages import MOST_BYTES, PROTOCOL, Message, encode
from ludo_access.friends.servers import MailboxDialer, Servers, knock, trouble_from
from ludo_access.version import VERSION

APP_ID = "ludo-access/friends"
RELEASE = VERSION.rpartition(".")[0]
_VERSION_OF_PROTOCOL_1 = "0.4"  # Which did not send its own.
_CHANNEL = "ludo"
PING_SECONDS = 10.0  # Dilation gives a connection up after two of these.
_BRIDGE_SECONDS = 4  # For Dilation to mend a break by itself.
_SERVER_SECONDS = 15
_JOIN_SECONDS = 15
_EXCHANGE_SECONDS = 20  # For the key exchange of an invitation, which has only one try.
_DEAD_CLAIM_SECONDS = 7  # The same between friends. It takes 4 s with 2 s of delay each way.
_TRANSIT_SECONDS, _TRANSIT_TRIPS = 12, 8  # For Dilation's handshake: that, and so many round trips.
_OFFLINE_SECONDS = 120  # The server keeps an invitation for longer than this.


class Attempt:
    """It has one deadline, which each step moves on. Missing that ends it, with the step's cause.

    With a secret it meets that friend at a slot, with a code it joins, and with neither it invites.
    """

    def __init__(
        self, servers: Servers, report: Callable[[LinkEvent], None], code: str, secret: str
    ) -> None:
        self._servers, self._report, self._code, self.secret = servers, report, code, secret
        self.has_reached_servers = False
        self._wormhole: Any = None
        self._channel: _Channel | None = None
        self._deadline: Any = None
        self._cause, self._expiry = Cause.SILENT_PORT, 0.0
        self._is_online = self._is_waiting = self._has_ended = False

    def start(self, slot: int, patience: float) -> Any:
        """Returns a Deferred of how it ended. `patience` is how long to wait alone at the slot."""
        self._task = ensureDeferred(self._run(slot, patience))
        return self._task.addBoth(self._end)

    def close(self) -> Any:
        """Say goodbye. Returns a Deferred that fires once the servers have let go."""
        if self._channel and not self._has_ended:
            self._has_ended = True
            self._channel.transport.loseConnection()
        self._task.cancel()
        return self._wormhole.close()

    async def _run(self, slot: int, patience: float) -> Trouble | Dropped:
        round_trip = await self._reach_servers()
        self._is_waiting = True
        if refusal := await self._claim(slot, patience):
            return refusal
        await self._wormhole.get_unverified_key()

        began, self._is_waiting = time.monotonic(), False
        self._expect(_DEAD_CLAIM_SECONDS if self.secret else _EXCHANGE_SECONDS, Cause.STOPPED)
        match await self._wormhole.get_versions():
            case {"protocols": [*spoken]} if PROTOCOL in spoken:
                round_trip = max(round_trip, time.monotonic() - began)
                self._expect(_TRANSIT_SECONDS + _TRANSIT_TRIPS * round_trip, Cause.STOPPED)
                return await self._dilate()
            case {"version": str(theirs)} if re.fullmatch("[0-9.]{1,9}", theirs):
                return Trouble(Cause.OTHER_PROTOCOL, theirs)
        return Trouble(Cause.OTHER_PROTOCOL, _VERSION_OF_PROTOCOL_1)

    async def _reach_servers(self) -> float:
        """Connect to the mailbox server, and return how long that took."""
        began = time.monotonic()
        self._expect(_SERVER_SECONDS, Cause.SILENT_PORT)
        is_inviting = not (self.secret or self._code)
        self._wormhole = wormhole.create(
            APP_ID,
            self._servers.mailbox,
            reactor,
            versions={"protocols": [PROTOCOL], "version": RELEASE},
            dilation=True,
            tor=MailboxDialer(PING_SECONDS if is_inviting else 3 * PING_SECONDS),
            on_status_update=self._on_mailbox_status,
        )
        notice = (await self._wormhole.get_welcome()).get("motd")
        seconds = time.monotonic() - began
        if isinstance(notice, str):
            self._report(Notice(notice))
        self._expect(_SERVER_SECONDS, Cause.NO_TRANSIT)
        await knock(*self._servers.transit_address)
        self.has_reached_servers = True
        return seconds

    async def _claim(self, slot: int, patience: float) -> Trouble | None:
        """Give the wormhole its code, and set how long to wait for the other copy."""
        if self.secret:
            self._wormhole.set_code(codes.wormhole_code_for_friends(self.secret, slot))
            self._expect(patience, Cause.NOBODY_THERE)
        elif self._code:
            nameplate, password = codes.nameplate_and_password(self._code)
            if password not in range(len(_passwords())):
                return Trouble(Cause.NOBODY_THERE)
            self._wormhole.set_code(f"{nameplate}-{_passwords()[password]}")
            self._expect(_JOIN_SECONDS, Cause.NOBODY_THERE)  # A server never refuses a code.
        else:
            self._expect(_SERVER_SECONDS, Cause.SERVER_LOST)
            self._wormhole.allocate_code(2)
            allocated, _, words = (await self._wormhole.get_code()).partition("-")
            if int(allocated) >= codes.NAMEPLATES:
                return Trouble(Cause.REFUSAL, "no free nameplate")
            self._report(Invited(codes.invitation(int(allocated), _passwords().index(words))))
            self._expect(None, Cause.SERVER_LOST)
        return None

    async def _dilate(self) -> Dropped:
        """Open a channel each way, and keep them until the friend leaves or falls silent."""
        dilated = self._wormhole.dilate(
            self._servers.transit,
            no_listen=True,
            on_status_update=self._on_dilation_status,
            ping_interval=PING_SECONDS,
            expected_subprotocols=[_CHANNEL],
        )
        self._farewell = Deferred()
        factory = Factory.forProtocol(partial(_Channel, self))
        self._channel = channel = await dilated.connector_for(_CHANNEL).connect(factory)
        channel.transport.registerProducer(channel, streaming=True)
        self.secret = self.secret or self._wormhole.derive_key("friendship", 32).hex()
        session = self._wormhole.derive_key("session", 16).hex()
        self._report(Connected(self.secret, session, partial(reactor.callFromThread, channel.send)))
        await dilated.listener_for(_CHANNEL).listen(factory)
        ending: Dropped = await self._farewell
        return ending

    def _on_mailbox_status(self, status: Any) -> None:
        was_online = self._is_online
        self._is_online = isinstance(status.mailbox_connection, _status.Connected)
        if self._is_online and self._cause == Cause.SILENT_PORT:
            self._cause = Cause.NO_MAILBOX
        if not self._is_waiting or self._has_ended or self._is_online == was_online:
            return
        if self.secret or self._code:  # The library would not renew a claim that the server lost.
            self._expect(0, Cause.SERVER_LOST)
        elif self._is_online:
            self._expect(None, Cause.SERVER_LOST)
            self._report(Invited(""))
        else:
            self._expect(_OFFLINE_SECONDS, Cause.SERVER_LOST)
            self._report(Trouble(Cause.SERVER_LOST, is_final=False))

    def _on_dilation_status(self, status: Any) -> None:
        """Only one side of a Dilation pings, so the other has to watch the clock."""
        match status.peer_connection:
            case _status.ConnectingPeer():
                self._cause = Cause.NO_TRANSIT
            case _status.ConnectedPeer(expires_at=expiry) if expiry != self._expiry:
                self._expiry = expiry  # The library repeats a stale status after a break.
                self._expect(max(expiry - reactor.seconds(), 0) + _BRIDGE_SECONDS, Cause.STOPPED)

    def _expect(self, seconds: float | None, cause: Cause) -> None:
        """End this try for that cause, unless something moves the deadline first."""
        if self._deadline and self._deadline.active():
            self._deadline.cancel()
        self._cause = cause
        if seconds is not None and not self._has_ended:
            self._deadline = reactor.callLater(seconds, lambda: self._task.cancel())

    def _end(self, result: Any) -> Trouble | Dropped:
        self._has_ended = True
        self._expect(None, self._cause)
        self._wormhole.close().addErrback(lambda _error: None)
        if isinstance(result, Trouble | Dropped):
            return result
        if self._channel:
            return Dropped(said_goodbye=False)
        return trouble_from(result.value) or Trouble(self._cause)


class _Channel(Int32StringReceiver):  # type: ignore[misc]
    """One direction of a connection. As a producer, it is paused when Dilation has a break."""

    MAX_LENGTH = MOST_BYTES

    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt

    def send(self, message: Message) -> None:
        if not self._attempt._has_ended:
            self.sendString(encode(message))

    def stringReceived(self, data: bytes) -> None:
        if not self._attempt._has_ended:
            self._attempt._report(Received(data, time.monotonic()))

    def lengthLimitExceeded(self, _length: int) -> None:
        self._end(Trouble(Cause.MISBEHAVIOR))  # Nothing after it could be read.

    def connectionLost(self, _reason: object = None) -> None:
        self._end(Dropped(said_goodbye=True))

    def pauseProducing(self) -> None:
        self._attempt._expect(_BRIDGE_SECONDS, Cause.STOPPED)

    def resumeProducing(self) -> None:
        self._attempt._expect(2 * PING_SECONDS + _BRIDGE_SECONDS, Cause.STOPPED)

    def _end(self, ending: Trouble | Dropped) -> None:
        if not self._attempt._has_ended:
            self._attempt._has_ended = True
            reactor.callLater(0, self._attempt._farewell.callback, ending)


@cache
def _passwords() -> list[str]:
    """Every pair of words that the library may choose, in the order of their two bytes."""
    firsts, seconds = (
        [word.lower() for _, word in sorted(words.items())]
        for words in (byte_to_odd_word, byte_to_even_word)
    )
    return list(map("-".join, product(firsts, seconds)))
