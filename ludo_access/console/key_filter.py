"""Separates deliberate keys from those that are held, doubled, or part of dictated text."""

import math
from collections.abc import Callable
from enum import Enum, auto
from itertools import count

from ludo_access.console.keyboard import (
    BURST_SECONDS,
    CONTROL_C,
    MOUSE_REPORTS,
    PASTE,
    Key,
    Keyboard,
)

# Keyboards wait up to a second before the first repeat, then repeat every 30 to 100 ms.
_FIRST_REPEAT_SECONDS, _REPEAT_SECONDS = 1.1, 0.12
_DOUBLED_SECONDS = 0.18  # Deliberate taps are a quarter of a second apart.
# Stepping through a list is harmless and often brisk. Faster than any finger, it is a program.
_DOUBLED_STEP_SECONDS, _PROGRAM_SECONDS = 0.09, 0.02
_NEIGHBOR_SECONDS = 0.15  # Under the guard, another key this soon was struck by the same finger.


class KeyEffect(Enum):
    """What a key would do just now."""

    TYPES = auto()
    STEPS = auto()
    ACTS = auto()


class KeyFilter:
    """Passes on the keys that are meant, each with its effect.

    `guard` gives the seconds for which a key that acted or stepped is then ignored. `click_name`
    gives the name under which a mouse report is filtered as a key that acts, or "" to pass it on.
    """

    def __init__(
        self,
        keyboard: Keyboard,
        effect_of: Callable[[str], KeyEffect],
        guard: Callable[[], float] = lambda: 0.0,
        click_name: Callable[[str], str] = lambda _report: "",
    ) -> None:
        self._keyboard, self._effect_of, self._guard = keyboard, effect_of, guard
        self._click_name = click_name
        self._counted_at: dict[str, float] = {}
        self._may_be_held = False  # The key came again after a pause like a keyboard's own.
        self._repeats = 0  # How often it has come since, at a keyboard's rate.
        self._last, self._is_held = Key("", -math.inf), False

    def next_key(self) -> tuple[Key, KeyEffect]:
        while True:
            key = self._keyboard.take()
            effect = self._effect_of(key.name)
            if effect != KeyEffect.TYPES and len(key.name) == 1 and self._opens_text(key):
                effect = KeyEffect.TYPES
            if key.name == PASTE:
                self._counted_at.clear()  # As after typing.
            if key.name in MOUSE_REPORTS and (name := self._click_name(key.data)):
                if self._is_meant(Key(name, key.at), KeyEffect.ACTS):
                    return key, effect
            elif not key.is_keystroke or key.name == CONTROL_C or self._is_meant(key, effect):
                return key, effect

    def _is_meant(self, key: Key, effect: KeyEffect) -> bool:
        return not self._is_repeat(key, effect) and not self._is_guarded(key, effect)

    def _opens_text(self, key: Key) -> bool:
        for ahead in count():
            following = self._keyboard.peek(ahead, key.at + BURST_SECONDS)
            if following is None or following.name != key.name:
                break
        return following is not None and len(following.name) == 1

    def _is_repeat(self, key: Key, effect: KeyEffect) -> bool:
        gap = key.at - self._last.at if key.name == self._last.name else math.inf
        self._last = key
        if gap >= _DOUBLED_SECONDS:
            self._may_be_held, self._repeats = gap < _FIRST_REPEAT_SECONDS, 0
            # Only a key that acts is worth the wait: NVDA gives a step 100 ms to answer.
            self._is_held = (
                self._may_be_held and effect == KeyEffect.ACTS and self._keeps_coming(key)
            )
            return self._is_held
        if effect == KeyEffect.STEPS:
            return self._is_held or self._is_repeated_step(gap)
        return self._is_held or effect == KeyEffect.ACTS

    def _is_repeated_step(self, gap: float) -> bool:
        """Whether to drop a quick step. A held key's first repeat took one, so the rest do not."""
        if self._may_be_held and BURST_SECONDS < gap < _REPEAT_SECONDS:
            self._repeats += 1
            self._is_held = self._repeats > 1  # Just one is a doubled tap.
            return True
        self._may_be_held &= gap < _REPEAT_SECONDS
        return _PROGRAM_SECONDS < gap < _DOUBLED_STEP_SECONDS

    def _is_guarded(self, key: Key, effect: KeyEffect) -> bool:
        """Whether it comes too soon after the same key last counted, or right on top of another."""
        if effect == KeyEffect.TYPES:
            self._counted_at.clear()  # So the Enter that ends a typed line always counts.
            return False
        guard, latest = self._guard(), max(self._counted_at.values(), default=-math.inf)
        is_a_neighbor = key.at - latest < min(guard, _NEIGHBOR_SECONDS)
        if is_a_neighbor or key.at - self._counted_at.get(key.name, -math.inf) < guard:
            return True
        self._counted_at[key.name] = key.at
        return False

    def _keeps_coming(self, key: Key) -> bool:
        """Whether two more follow at a keyboard's rate. Just one more is a doubled tap."""
        latest = key
        for ahead in range(2):
            following = self._keyboard.peek(ahead, latest.at + _REPEAT_SECONDS)
            if following is None or following.name != key.name:
                return False
            latest = following
        return True
