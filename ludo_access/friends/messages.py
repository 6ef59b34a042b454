"""What two copies say to each other, and the reader that trusts none of it.

docs/protocol.md describes each message. Here only its form is checked, and not yet the rules.
"""

import json
from dataclasses import astuple, dataclass, fields
from typing import Any, get_args, get_origin

from ludo_access.narration.announcement import is_text

PROTOCOL = 1
MOST_BYTES = 40_000  # Room for the record of 10,000 rolls.
CHAT_LIMIT = 200  # Characters.
PROOFS = 16


class BadMessageError(ValueError):
    """A message that is malformed, or that the rules or the turn do not allow."""


@dataclass(frozen=True)
class Hello:
    """The first message each way, on every connection."""

    name: str
    is_host: bool
    seed: str  # Of the last game between the two, or empty.
    record: str
    wants_new_game: bool
    proofs: list[str]  # That the two are friends already, though they meet by a code.


@dataclass(frozen=True)
class SeatState:
    level: str  # Empty while a person plays it.
    name: str
    person: str  # Tells people apart, whatever their names.
    had_stand_in: bool
    is_here: bool


@dataclass(frozen=True)
class TableState:
    """The whole game, as the host has it."""

    seed: str
    start: str
    quick: bool
    seats: list[SeatState]
    host_seat: int
    your_seat: int
    record: str


@dataclass(frozen=True)
class Plays:
    seed: str
    first: int  # The number of plays before these.
    record: str


@dataclass(frozen=True)
class Chat:
    seat: int
    text: str


@dataclass(frozen=True)
class ReadyPhrase:
    seat: int
    phrase: str


@dataclass(frozen=True)
class Helped:
    seat: int


@dataclass(frozen=True)
class Again:
    seat: int


@dataclass(frozen=True)
class Ping:
    pass


@dataclass(frozen=True)
class Bye:
    pass


TableTalk = Chat | ReadyPhrase | Helped | Again  # The host passes these on.
Message = Hello | TableState | Plays | TableTalk | Ping | Bye
_KINDS = {kind.__name__: kind for kind in get_args(Message)}


def encode(message: Message) -> bytes:
    listed = [type(message).__name__, *astuple(message)]
    return json.dumps(listed, ensure_ascii=False, separators=(",", ":")).encode()


def decode(data: bytes) -> Message:
    """The message in these bytes, or a BadMessageError."""
    if len(data) > MOST_BYTES:
        raise BadMessageError("too long")
    try:
        listed = json.loads(data.decode())
    except (ValueError, RecursionError) as error:
        raise BadMessageError("not JSON") from error
    match listed:
        case [str(name), *values] if name in _KINDS:
            message: Message = _checked(values, _KINDS[name])
            return message
    raise BadMessageError("no known kind")


def _checked(value: object, kind: Any) -> Any:
    """A JSON value as the declared type. A dataclass comes as the list of its fields."""
    if kind in (str, int, bool):
        if type(value) is not kind or (isinstance(value, str) and not all(map(is_text, value))):
            raise BadMessageError(f"not a plain {kind.__name__}")
        return value
    if not isinstance(value, list):
        raise BadMessageError("not a list")
    if get_origin(kind) is list:
        return [_checked(each, get_args(kind)[0]) for each in value]
    if len(value) != len(fields(kind)):
        raise BadMessageError(f"not the fields of {kind.__name__}")
    return kind(*(_checked(each, f.type) for each, f in zip(value, fields(kind), strict=True)))
