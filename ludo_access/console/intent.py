"""Tells the keys that are meant from those that are held, doubled, or part of dictated text."""

import math
from collections.abc import Callable
from enum import Enum, auto
from itertools import count

from ludo_access.console.keyboard import Key, Keyboard

# Keyboards wait up to a second before the first repeat, then repeat every 30 to 100 ms.
_FIRST_REPEAT_SECONDS, _REPEAT_SECONDS = 1.1, 0.12
_DOUBLED_SECONDS = 0.18  # Deliberate taps are a quarter of a second apart.
# Stepping through a list is harmless and often brisk. Faster than any finger, it is a program.
_DOUBLED_STEP_SECONDS, _PROGRAM_SECONDS = 0.09, 0.02
_BURST_SECONDS = 0.005  # Dictation types its characters closer together than this.


class Role(Enum):
    """What a key would do just now."""

    TYPES = auto()
    STEPS = auto()
    ACTS = auto()


class Intent:
    def __init__(self, keyboard: Keyboard, role_of: Callable[[str], Role]) -> None:
        self._keyboard, self._role_of = keyboard, role_of
        self._last, self._is_held = Key("", -math.inf), False

    def next_key(self) -> tuple[Key, Role]:
        while True:
            key = self._keyboard.take()
            role = self._role_of(key.name)
            if role != Role.TYPES and len(key.name) == 1 and self._opens_text(key):
                role = Role.TYPES
            if not self._is_repeat(key, role):
                return key, role

    def _opens_text(self, key: Key) -> bool:
        for ahead in count():
            following = self._keyboard.peek(ahead, key.at + _BURST_SECONDS)
            if following is None or following.name != key.name:
                break
        return following is not None and len(following.name) == 1

    def _is_repeat(self, key: Key, role: Role) -> bool:
        if key.name.startswith("<"):  # Not a key that was struck.
            return False
        gap = key.at - self._last.at if key.name == self._last.name else math.inf
        self._last = key
        if gap >= _DOUBLED_SECONDS:
            may_be_held = role != Role.TYPES and gap < _FIRST_REPEAT_SECONDS
            self._is_held = may_be_held and self._keeps_coming(key)
            return self._is_held
        if role == Role.STEPS:
            return self._is_held or _PROGRAM_SECONDS < gap < _DOUBLED_STEP_SECONDS
        return self._is_held or role == Role.ACTS

    def _keeps_coming(self, key: Key) -> bool:
        """A first repeat is known only by what follows it. Just one more is a doubled tap."""
        latest = key
        for ahead in range(2):
            following = self._keyboard.peek(ahead, latest.at + _REPEAT_SECONDS)
            if following is None or following.name != key.name:
                return False
            latest = following
        return True
