"""Retries the writes that failed, and repeats them all when the data file has been replaced."""

from collections.abc import Callable, Hashable


class WriteQueue:
    """The latest write of this run for each thing, such as a game or a setting.

    A write returns whether it was stored, and must be safe to repeat. Writes are stored in the
    order in which they were made, so one that fails holds back those after it.
    """

    def __init__(self) -> None:
        self._writes: dict[Hashable, Callable[[], bool]] = {}
        self.pending: list[Hashable] = []

    def add(self, key: Hashable, write: Callable[[], bool]) -> None:
        """Make a write now if possible. It replaces any earlier one with the same key."""
        self._writes.pop(key, None)
        self._writes[key] = write
        self.pending = [*(each for each in self.pending if each != key), key]
        self.flush()

    def flush(self) -> None:
        # A write can lead to `repeat_all`. It must then stay in the new list, in its place.
        while pending := self.pending:
            if not self._writes[pending[0]]():
                return
            del pending[0]

    def repeat_all(self) -> None:
        self.pending = list(self._writes)
