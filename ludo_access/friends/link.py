"""Keeps one friend connected through magic-wormhole, on Twisted's own thread.

A copy that is killed while it waits leaves a dead claim on the server, which spoils that
nameplate for a quarter of an hour. So the two try a chain of slots in order, and meet at the
first that is sound.
"""

import threading
import time
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import wormhole
from twisted.internet import reactor
from twisted.logger import globalLogBeginner
from wormhole.errors import ServerError, WrongPasswordError

from ludo_access.friends import codes
from ludo_access.friends.events import (
    Connected,
    Dropped,
    GaveUp,
    LinkEvent,
    Received,
    ServerReached,
    Trouble,
)
from ludo_access.friends.messages import MOST_BYTES, PROTOCOL, Bye, Message, Ping, encode

APP_ID = "ludo-access/friends"
PING_SECONDS = 10
# Soon enough that a copy which was killed and started again is met within half a minute.
SILENCE_SECONDS = 23
_CONNECT_SECONDS = 15
_DEAD_CLAIM_SECONDS = 4  # A live side answers its half of the key exchange by then.
_RESCAN_SECONDS = 12  # An earlier slot may have healed, and the friend may be waiting there.
_JOIN_SECONDS = 15
_RETRY_SECONDS = (0.5, 1, 2, 4, 8)
_CLOSING_SECONDS = 3
_SLOTS = 100
_MOST_GUESSES = 3  # At an invitation's code. Each half-made exchange may have been one.


@cache
def _start_reactor() -> None:
    # Twisted would print what it logs over the game. Whatever ends a wormhole reaches its link.
    globalLogBeginner.beginLoggingTo([lambda _event: None], redirectStandardIO=False)
    threading.Thread(target=reactor.run, args=(False,), daemon=True).start()


class Link:
    """Finds a friend by a code or a secret, and again after every drop, until it is closed.

    `report` is called on Twisted's thread. Only `__init__`, `reconnect` and `close` are for others.
    """

    def __init__(
        self, relay: str, report: Callable[[LinkEvent], None], code: str, secret: str, is_host: bool
    ) -> None:
        self._relay, self._report = relay, report
        self._code, self._secret, self._is_host = code, secret, is_host
        self._attempt: _Attempt | None = None
        self._slot = self._failures = self._guesses = 0
        self._has_reached_server = self._is_connected = self._is_closed = False
        self._timers: dict[str, Any] = {}
        _start_reactor()
        reactor.callFromThread(self._try, 0)

    def reconnect(self) -> None:
        """Give up this connection, and wait for the next."""
        reactor.callFromThread(self._on_lost)

    def close(self) -> None:
        """Say goodbye, and wait a moment for the server to free the mailbox."""
        freed = threading.Event()
        reactor.callFromThread(self._close, freed.set)
        freed.wait(_CLOSING_SECONDS)

    def _close(self, on_freed: Callable[[], None]) -> None:
        self._is_closed = True
        attempt = self._attempt
        if attempt and self._is_connected:
            self._send(attempt, Bye())
        self._abandon()
        if attempt and attempt.is_online:
            attempt.on_closed = on_freed
        else:
            on_freed()

    def _try(self, slot: int) -> None:
        self._abandon()
        if self._is_closed:
            return
        if slot == _SLOTS:  # The server refuses them all, and must not be pestered.
            self._set_timer("step", _RESCAN_SECONDS, partial(self._try, 0))
            return
        self._slot = slot
        if self._secret:
            code = codes.wormhole_code_for_friends(self._secret, slot)
        else:
            code = codes.wormhole_code_for_invitation(self._code, slot)
        self._attempt = _Attempt(self, self._relay, code)
        self._set_timer("step", _CONNECT_SECONDS, partial(self._on_lost, "timed out"))

    def _abandon(self) -> None:
        for name in list(self._timers):
            self._cancel_timer(name)
        if self._attempt:
            self._attempt.wormhole.close()
        if self._is_connected:
            self._report(Dropped())
        self._attempt, self._is_connected = None, False

    def _give_up(self, trouble: Trouble, detail: str = "") -> None:
        self._is_closed = True
        self._abandon()
        self._report(GaveUp(trouble, detail))

    def _on_welcome(self) -> None:
        if not self._has_reached_server:
            self._report(ServerReached())
        self._has_reached_server, self._failures = True, 0
        self._cancel_timer("step")
        if not self._secret and not self._is_host:  # A code that nobody holds is never refused.
            self._set_timer("step", _JOIN_SECONDS, partial(self._give_up, Trouble.SPENT_CODE))
        elif self._slot > 0:
            self._set_timer("step", _RESCAN_SECONDS, partial(self._try, 0))

    def _on_other_side_seen(self) -> None:
        self._set_timer("step", _DEAD_CLAIM_SECONDS, self._on_dead_claim)

    def _on_dead_claim(self) -> None:
        self._guesses += 1
        if not self._secret and self._guesses >= _MOST_GUESSES:
            self._give_up(Trouble.SPENT_CODE)
        else:
            self._try(self._slot + 1)

    def _on_versions(self, versions: object) -> None:
        attempt = self._attempt
        assert attempt
        match versions:
            case {"protocols": [*spoken]} if PROTOCOL in spoken:
                self._on_connected(attempt)
            case {"protocols": [*_, int(newest)]} if 0 < newest < 1000:
                self._give_up(Trouble.OTHER_PROTOCOL, str(newest))
            case _:
                self._give_up(Trouble.OTHER_PROTOCOL, "?")

    def _on_connected(self, attempt: "_Attempt") -> None:
        self._secret = self._secret or attempt.wormhole.derive_key("friendship", 32).hex()
        self._is_connected = True
        session = attempt.wormhole.derive_key("session", 16).hex()
        self._set_timer("step", SILENCE_SECONDS, self._on_lost)
        self._set_timer("ping", PING_SECONDS, partial(self._send, attempt, Ping()))
        self._report(
            Connected(self._secret, session, partial(reactor.callFromThread, self._send, attempt))
        )

    def _on_message(self, data: bytes) -> None:
        self._set_timer("step", SILENCE_SECONDS, self._on_lost)
        self._report(Received(data[: MOST_BYTES + 1], time.monotonic()))

    def _on_ended(self, cause: object) -> None:
        is_crowded = isinstance(cause, ServerError) and "crowded" in str(cause)
        if isinstance(cause, WrongPasswordError) and not self._secret:
            self._give_up(Trouble.SPENT_CODE)
        elif is_crowded or isinstance(cause, WrongPasswordError):
            self._try(self._slot + 1)
        else:
            self._on_lost(str(cause))

    def _on_lost(self, cause: str = "") -> None:
        if not self._has_reached_server:
            self._give_up(Trouble.NO_SERVER, cause)
            return
        self._abandon()
        wait = _RETRY_SECONDS[min(self._failures, len(_RETRY_SECONDS) - 1)]
        self._failures += 1
        self._set_timer("step", wait, partial(self._try, 0))

    def _send(self, attempt: "_Attempt", message: Message) -> None:
        if attempt is self._attempt:
            attempt.wormhole.send_message(encode(message))
            self._set_timer("ping", PING_SECONDS, partial(self._send, attempt, Ping()))

    def _set_timer(self, name: str, seconds: float, action: Callable[[], None]) -> None:
        self._cancel_timer(name)
        self._timers[name] = reactor.callLater(seconds, action)

    def _cancel_timer(self, name: str) -> None:
        timer = self._timers.pop(name, None)
        if timer and timer.active():
            timer.cancel()


class _Attempt:
    """One wormhole. It passes the library's calls to its link, unless that has moved on."""

    def __init__(self, link: Link, relay: str, code: str) -> None:
        self._link = link
        self.is_online = False
        self.on_closed: Callable[[], None] = lambda: None
        self.wormhole = wormhole.create(
            APP_ID,
            relay,
            reactor,
            versions={"protocols": [PROTOCOL]},
            delegate=self,
            on_status_update=self._on_status,
        )
        self.wormhole.set_code(code)

    def _pass_on(self, handler: Callable[..., None], *values: object) -> None:
        def call() -> None:
            if self._link._attempt is self:
                handler(*values)

        reactor.callLater(0, call)  # The library's state machines cannot be entered again now.

    def _on_status(self, status: Any) -> None:
        # The library would reconnect by itself, but to a mailbox that the server may have lost.
        was_online = self.is_online
        self.is_online = type(status.mailbox_connection).__name__ == "Connected"
        if was_online and not self.is_online:
            self._pass_on(self._link._on_lost)

    def wormhole_got_welcome(self, _welcome: object) -> None:
        self._pass_on(self._link._on_welcome)

    def wormhole_got_code(self, _code: str) -> None:
        pass

    def wormhole_got_unverified_key(self, _key: bytes) -> None:
        self._pass_on(self._link._on_other_side_seen)

    def wormhole_got_verifier(self, _verifier: bytes) -> None:
        pass

    def wormhole_got_versions(self, versions: object) -> None:
        self._pass_on(self._link._on_versions, versions)

    def wormhole_got_message(self, data: bytes) -> None:
        self._pass_on(self._link._on_message, data)

    def wormhole_closed(self, result: object) -> None:
        self.on_closed()
        self._pass_on(self._link._on_ended, result)
