"""What a link reports. These stand apart from it, so that naming them loads no network code."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from ludo_access.friends.messages import Message


class Trouble(Enum):
    NO_SERVER = auto()
    SPENT_CODE = auto()
    OTHER_PROTOCOL = auto()
    FLOOD = auto()


@dataclass(frozen=True)
class ServerReached:
    pass


@dataclass(frozen=True)
class Connected:
    secret: str  # By which the two meet from now on.
    session: str  # Known to both, and new for each connection.
    send: Callable[[Message], None]  # Safe from any thread. It does nothing after a drop.


@dataclass(frozen=True)
class Received:
    data: bytes
    at: float  # By `time.monotonic`.


@dataclass(frozen=True)
class Dropped:
    """The connection is gone, and the link is looking for the friend again."""


@dataclass(frozen=True)
class GaveUp:
    trouble: Trouble
    detail: str = ""


LinkEvent = ServerReached | Connected | Received | Dropped | GaveUp
