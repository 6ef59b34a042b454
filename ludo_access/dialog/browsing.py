"""Ways to look round by ear that change nothing: past replies, and the pieces along the track."""

from collections import deque
from collections.abc import Callable
from functools import partial

from ludo_access.engine.position import Position
from ludo_access.language import tr
from ludo_access.narration.announcement import BRIEF, Announcement, is_drawn, lines
from ludo_access.narration.questions import whereabouts
from ludo_access.playing.history import HISTORY, marked_as_past
from ludo_access.playing.modes.mode import Mode


class PastReplies:
    def __init__(self) -> None:
        self._replies: deque[Callable[[], Announcement]] = deque(maxlen=HISTORY)
        self._latest: Announcement = []
        self._distance = 0

    def begin_with_play(self, mode: Mode) -> None:
        """A resumed game's turns come before this launch's replies. They are told when wanted."""
        if mode.saved.counted:
            self._replies.extend(partial(each.told, mode.cast, BRIEF) for each in mode.history)

    def add(self, told: Announcement) -> None:
        """Keep a reply for Page Up, unless it is a repeat or a drawing."""
        self._distance = 0
        prose = [line for line in told if not is_drawn(line)]
        if prose and prose != self._latest:
            self._latest = prose
            self._replies.append(prose.copy)

    def page(self, direction: int) -> Announcement:
        wanted = self._distance + direction
        if not 1 <= wanted <= len(self._replies):
            return lines(tr("Nothing earlier.") if direction > 0 else tr("Nothing later."))
        self._distance = wanted
        return marked_as_past(self._replies[-wanted](), wanted)


class TrackWalk:
    """A walk from piece to piece round the ring. It begins afresh whenever something has moved."""

    def __init__(self) -> None:
        self._position: Position | None = None
        self._index = 0

    def step(self, mode: Mode, direction: int) -> Announcement:
        position = mode.game.position
        stops = whereabouts.stops(mode.cast, position, mode.viewer)
        if not stops:
            return lines(tr("No piece is on the ring."))
        if position != self._position or len(stops) == 1:
            self._position = position
            self._index = next((i for i, stop in enumerate(stops) if stop.is_own), 0)
            return lines(whereabouts.walk_start(stops[self._index]))
        origin = stops[self._index]
        self._index = (self._index + direction) % len(stops)
        return lines(whereabouts.walk_step(origin, stops[self._index], is_forward=direction > 0))
