"""Names the two servers, connects to them, and tells why that failed."""

import os
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import certifi
from twisted.internet import error, reactor
from twisted.internet.endpoints import HostnameEndpoint, wrapClientTLS
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.ssl import optionsForClientTLS
from wormhole._interfaces import ITorManager
from wormhole.cli import public_relay
from wormhole.errors import ServerConnectionError, ServerError, WelcomeError, WrongPasswordError
from zope.interface import directlyProvides

from ludo_access.friends.events import Cause, Trouble

_TRANSIT_PORT = 4001


class Servers(NamedTuple):
    mailbox: str  # It introduces two copies.
    transit: str  # It passes their encrypted bytes along.

    @classmethod
    def chosen(cls, mailbox: str, transit: str) -> "Servers":
        """Fill in the defaults. A mailbox of one's own never leads to the public relay."""
        if mailbox in ("", public_relay.RENDEZVOUS_RELAY):
            return cls(public_relay.RENDEZVOUS_RELAY, transit or public_relay.TRANSIT_RELAY)
        host = urlsplit(mailbox).hostname or ""
        bracketed = f"[{host}]" if ":" in host else host
        return cls(mailbox, transit or f"tcp:{bracketed}:{_TRANSIT_PORT}")

    @property
    def hosts(self) -> list[str]:
        return list(dict.fromkeys([self.mailbox_address[0], self.transit_address[0]]))

    @property
    def mailbox_address(self) -> tuple[str, int]:
        url = urlsplit(self.mailbox)
        return url.hostname or "", url.port or (443 if url.scheme == "wss" else 80)

    @property
    def transit_address(self) -> tuple[str, int]:
        url = urlsplit(self.transit.replace("tcp:", "//", 1))
        return url.hostname or "", url.port or _TRANSIT_PORT


class MailboxDialer:
    """Opens the connection to the mailbox server, through the hook that the library has for Tor.

    The library's own way fails on an IPv6 address, allows a slow network too little time, and
    notices a stalled connection only after 90 seconds.
    """

    def __init__(self, ping_seconds: float) -> None:
        self._ping_seconds = ping_seconds
        directlyProvides(self, ITorManager)

    def stream_via(self, host: str, port: int, tls: bool) -> "MailboxDialer":
        self._endpoint = HostnameEndpoint(reactor, host, port)
        if tls:
            # OpenSSL finds no certificates of its own on Windows, nor on most Macs.
            os.environ.setdefault("SSL_CERT_FILE", certifi.where())
            self._endpoint = wrapClientTLS(optionsForClientTLS(host), self._endpoint)
        return self

    def connect(self, factory: Any) -> Any:
        factory.setProtocolOptions(
            openHandshakeTimeout=0,
            autoPingInterval=self._ping_seconds,
            autoPingTimeout=self._ping_seconds,
        )
        return self._endpoint.connect(factory)


async def knock(host: str, port: int) -> None:
    """Raise unless something listens there. Dilation itself would wait in silence."""
    protocol = await HostnameEndpoint(reactor, host, port).connect(Factory.forProtocol(Protocol))
    protocol.transport.loseConnection()


def trouble_from(failure: object) -> Trouble | None:
    """The cause of an error that the libraries raised, if it names one."""
    reason = failure.reason if isinstance(failure, ServerConnectionError) else failure
    if isinstance(failure, WrongPasswordError) or "crowded" in str(failure):
        return Trouble(Cause.WRONG_CODE)
    if isinstance(failure, WelcomeError | ServerError):
        return Trouble(Cause.REFUSAL, str(failure))
    if not isinstance(failure, ServerConnectionError):
        return None
    if isinstance(reason, error.DNSLookupError | ValueError):
        return Trouble(Cause.UNKNOWN_NAME)
    if isinstance(reason, error.ConnectionRefusedError):
        return Trouble(Cause.REFUSED_PORT)
    if isinstance(reason, error.ConnectError):
        return Trouble(Cause.SILENT_PORT)
    return Trouble(Cause.BAD_CERTIFICATE if "certificate" in str(reason) else Cause.NO_MAILBOX)
