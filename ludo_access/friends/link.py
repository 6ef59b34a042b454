"""Keeps one friend connected, on Twisted's own thread, by making one attempt after another.

A copy that is killed while it waits leaves a dead claim on the server, which spoils that
nameplate for a quarter of an hour. So two friends try a chain of slots in order, and meet at the
first that is sound.
"""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any

from twisted.internet import reactor
from twisted.logger import globalLogBeginner

from ludo_access.friends.attempt import Attempt
from ludo_access.friends.events import Cause, Dropped, LinkEvent, Trouble
from ludo_access.friends.servers import Servers

_RESCAN_SECONDS = (5, 10, 20, 60, 240)  # Each try also keeps a spoiled slot from healing unnoticed.
# A claim can be spoiled without a word from the server, so even slot 0 is claimed again.
_RECLAIM_SECONDS = (10, 240)
_RETRY_SECONDS = (0.5, 1, 2, 4, 8)
_QUIET_FAILURES = 4
_OFFLINE_SECONDS = 60
_CLOSING_SECONDS = 3
_SLOTS = 100
_HOPELESS = (Cause.REFUSAL, Cause.OTHER_PROTOCOL, Cause.MISBEHAVIOR)


@cache
def _start_reactor() -> None:
    # Twisted would print what it logs over the game. Whatever ends a wormhole reaches its link.
    globalLogBeginner.beginLoggingTo([lambda _event: None], redirectStandardIO=False)
    threading.Thread(target=reactor.run, args=(False,), daemon=True).start()


class Link:
    """Finds a friend, and again after every drop, until it is closed or its trouble is final.

    `report` is called on Twisted's thread. Only `__init__` and `close` are for other threads.
    """

    def __init__(
        self,
        servers: Servers,
        report: Callable[[LinkEvent], None],
        code: str,
        secret: str,
        is_patient: bool = False,
    ) -> None:
        """A patient link goes on trying even if the servers cannot be reached at first."""
        self._is_patient = is_patient
        self._servers, self._report, self._code, self._secret = servers, report, code, secret
        self._next_try: Any = None
        self._has_reached_servers = self._is_closed = False
        self._start_afresh()
        _start_reactor()
        reactor.callFromThread(self._try, 0)

    def close(self) -> Callable[[], object]:
        """Say goodbye. Returns a function that waits a moment for that to be sent."""
        sent = threading.Event()
        reactor.callFromThread(self._close, sent)
        return partial(sent.wait, _CLOSING_SECONDS)

    def _close(self, sent: threading.Event) -> None:
        self._is_closed = True
        if self._next_try and self._next_try.active():
            self._next_try.cancel()
        self._attempt.close().addBoth(lambda _result: sent.set())

    def _start_afresh(self) -> None:
        self._failures = self._rescans = 0

    def _try(self, slot: int) -> None:
        self._attempt = Attempt(self._servers, self._report, self._code, self._secret)
        patience = _nth_or_last(_RESCAN_SECONDS if slot else _RECLAIM_SECONDS, self._rescans)
        self._attempt.start(slot, patience).addCallback(self._on_ended, slot)

    def _on_ended(self, ending: Trouble | Dropped, slot: int) -> None:
        self._secret = self._attempt.secret
        self._has_reached_servers |= self._attempt.has_reached_servers
        may_retry = self._secret and (self._has_reached_servers or self._is_patient)
        wait, next_slot = 0.0, 0
        if self._is_closed:
            return
        if isinstance(ending, Dropped):
            self._start_afresh()
            self._report(ending)
        elif not may_retry or ending.cause in _HOPELESS:
            self._report(ending)
            return
        elif ending.cause in (Cause.WRONG_CODE, Cause.STOPPED) and slot + 1 < _SLOTS:
            next_slot = slot + 1
        elif ending.cause == Cause.NOBODY_THERE:  # The friend may be at a slot that has healed.
            self._rescans += 1
        else:
            wait = _nth_or_last(_RETRY_SECONDS, self._failures)
            self._failures += 1
            if self._failures > _QUIET_FAILURES and not self._has_reached_servers:
                wait = _OFFLINE_SECONDS
            if self._failures == _QUIET_FAILURES:
                self._report(replace(ending, is_final=False))
        self._next_try = reactor.callLater(wait, self._try, next_slot)


def _nth_or_last(waits: tuple[float, ...], index: int) -> float:
    return waits[min(index, len(waits) - 1)]
