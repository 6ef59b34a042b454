"""What a link reports. These stand apart from it, so that naming them loads no network code."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from ludo_access.friends.messages import Message


class Cause(Enum):
    """Why a try at connecting has ended."""

    UNKNOWN_NAME = auto()
    REFUSED_PORT = auto()
    SILENT_PORT = auto()
    BAD_CERTIFICATE = auto()
    NO_MAILBOX = auto()  # Something else answers, such as a sign-in page.
    REFUSAL = auto()  # By the mailbox server, in its own words.
    SERVER_LOST = auto()
    NO_TRANSIT = auto()
    NOBODY_THERE = auto()
    WRONG_CODE = auto()
    STOPPED = auto()  # The other copy was there, and has stopped answering.
    OTHER_PROTOCOL = auto()
    OTHER_WINDOW = auto()  # This and the next are found from what the other copy says.
    MISBEHAVIOR = auto()


@dataclass(frozen=True)
class Notice:
    """What the mailbox server's operator wants its users to hear."""

    text: str


@dataclass(frozen=True)
class Invited:
    code: str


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

    said_goodbye: bool


@dataclass(frozen=True)
class Trouble:
    cause: Cause
    detail: str = ""  # The server's words, or the other copy's version.
    is_final: bool = True  # Otherwise the link goes on trying.


LinkEvent = Notice | Invited | Connected | Received | Dropped | Trouble
