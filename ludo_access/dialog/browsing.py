"""Ways to look round by ear that change nothing: past replies, and the pieces along the track."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ludo_access.engine.position import Position
from ludo_access.language import tr
from ludo_access.narration.announcement import BRIEF, Announcement, in_words, is_drawn, lines
from ludo_access.narration.questions import whereabouts
from ludo_access.playing.history import HISTORY, marked_as_past
from ludo_access.playing.session import Session


class PastReplies:
    def __init__(self) -> None:
        self._replies: deque[Callable[[], Announcement]] = deque(maxlen=HISTORY)
        self._latest_prose: Announcement = []
        self._distance = 0
        self.latest: Announcement = []  # To repeat.

    def begin_with_play(self, session: Session) -> None:
        """A resumed game's turns come before this launch's replies. They are told when wanted."""
        if session.is_resumed:
            self._replies.extend(partial(p.told, session.cast, BRIEF) for p in session.history)

    def add(self, told: Announcement) -> None:
        """Keep a reply to repeat, and for Page Up, unless it is a repeat or a drawing."""
        self._distance = 0
        # A repeat is not news, so it is never spoken again after an interruption.
        self.latest = [
            [replace(each, vital=False, strokes=None) for each in line] for line in in_words(told)
        ]
        prose = [line for line in self.latest if not is_drawn(line)]
        if prose and prose != self._latest_prose:
            self._latest_prose = prose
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

    def step(self, session: Session, is_forward: bool) -> Announcement:
        position = session.game.position
        stops = whereabouts.stops(session.cast, position, session.viewer)
        if not stops:
            return lines(tr("No piece is on the ring."))
        if position != self._position or len(stops) == 1:
            self._position = position
            self._index = next((i for i, stop in enumerate(stops) if stop.is_own), 0)
            return lines(whereabouts.walk_start(stops[self._index]))
        origin = stops[self._index]
        self._index = (self._index + (1 if is_forward else -1)) % len(stops)
        return lines(whereabouts.walk_step(origin, stops[self._index], is_forward))
