"""What two copies say to each other, and the reader that trusts none of it.

docs/protocol.md describes each message. Here only its form is checked, and `checks` has the rules.
"""

import hashlib
import json
from dataclasses import dataclass, fields
from types import UnionType
from typing import Any, NamedTuple, get_args, get_origin

from ludo_access.friends.tables import Chat, SharedGame, SharedTable
from ludo_access.game.text import is_text

PROTOCOL = 2
MOST_BYTES = 40_000  # Room for the record of 10,000 rolls.
CHAT_LIMIT = 200  # Characters.
NO_GAME = -1


class BadMessageError(ValueError):
    """A message that is malformed, or that the rules or the turn do not allow."""


@dataclass(frozen=True)
class Hello:
    """The first message each way, on every connection."""

    id: str
    name: str
    has_invited: bool  # Whether the sender gave the code by which the two became friends.
    since: int  # When it began to wait, in milliseconds since 1970.


@dataclass(frozen=True)
class Holding:
    """The digests of the finished games and the messages that the sender holds already."""

    digests: tuple[str, ...]
    is_last: bool


@dataclass(frozen=True)
class State:
    """A part of a table that the receiver may lack."""

    sender: int  # This and the next are seats.
    receiver: int
    table: SharedTable


class Status(NamedTuple):
    """What is true of a seat just now. It is never stored."""

    is_here: bool = False
    stand_in: str = ""  # The level of the computer that plays for its person.
    wish: int = NO_GAME  # The number of the game that its person would like to begin.
    gives_up: int = NO_GAME  # Likewise, of the game that they give up.
    helps: int = 0  # How often they have asked the coach.
    nudges: int = 0  # How often they have called whoever is on turn.
    absences: int = 0  # How often they have asked for a stand-in.
    returns: int = 0  # How often they have asked for their seat back.


@dataclass(frozen=True)
class Presence:
    """Where the sender sits. The first one on a connection says that it has sent all its tables."""

    name: str  # One that a player who came without a name has since given.
    is_attended: bool  # Otherwise its player is in a game of their own.
    table: str  # The id, or nothing if the receiver is not at that table.
    is_settled: bool  # It will not move to another table, so the receiver should come to this one.
    statuses: tuple[Status, ...]  # By seat. Of a guest's, only its own counts.


Message = Hello | Holding | State | Presence
_KINDS = {kind.__name__: kind for kind in get_args(Message)}


def digest(item: SharedGame | Chat, table_id: str) -> str:
    return hashlib.sha256(to_json([table_id, item]).encode()).hexdigest()[:16]


def encode(message: Message) -> bytes:
    values = (getattr(message, field.name) for field in fields(message))
    return to_json([type(message).__name__, *values]).encode()


def decode(data: bytes) -> Message:
    """The message in these bytes, or a BadMessageError."""
    if len(data) > MOST_BYTES:
        raise BadMessageError("too long")
    match _parsed(data):
        case [str(name), *values] if name in _KINDS:
            message: Message = _checked(values, _KINDS[name])
            return message
    raise BadMessageError("no known kind")


def to_json(value: object) -> str:
    return _ENCODER.encode(value)


def table_from_json(text: str) -> SharedTable:
    table: SharedTable = _checked(_parsed(text.encode()), SharedTable)
    return table


_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=sorted)


def _parsed(data: bytes) -> object:
    try:
        return json.loads(data.decode())
    except (ValueError, RecursionError) as error:
        raise BadMessageError("not JSON") from error


def _checked(value: object, kind: Any) -> Any:
    """A JSON value as the declared type. A class comes as the list of its fields."""
    if kind in (str, int, bool):
        if type(value) is not kind or (isinstance(value, str) and not all(map(is_text, {*value}))):
            raise BadMessageError(f"not a plain {kind.__name__}")
        return value
    if isinstance(kind, UnionType):
        return None if value is None else _checked(value, get_args(kind)[0])
    if not isinstance(value, list):
        raise BadMessageError("not a list")
    if collection := get_origin(kind):
        return collection(_checked(each, get_args(kind)[0]) for each in value)
    if len(value) != len(kind.__annotations__):
        raise BadMessageError(f"not the fields of {kind.__name__}")
    return kind(*map(_checked, value, kind.__annotations__.values()))
