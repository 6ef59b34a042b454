"""Animation frames between two game states: the die tumbles, and pieces move and are captured."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ludo_access.engine.board import START, YARD
from ludo_access.engine.moves import Piece
from ludo_access.game.game import Play
from ludo_access.narration.announcement import Announcement, Line
from ludo_access.narration.picture.board_state import BoardState

Steps = tuple[tuple[int, ...], ...]  # By seat, as in a position.
_TUMBLE_SECONDS, _TUMBLES = 0.09, 2
_FACE_SECONDS, _STEP_SECONDS, _LINE_SECONDS = 0.25, 0.07, 0.35
_BURST_SECONDS, _RETREAT_SECONDS, _RETREAT_HOPS = 0.6, 0.03, 12
_CONFETTI_SECONDS, _CONFETTI_FALLS = 0.1, 16
_MOST_ROLLS = 10  # Of a long passage, only the last are played out.


class Frame(NamedTuple):
    """One picture of the animation, and how long it is shown."""

    steps: Steps
    seat: int
    roll: int
    plays: int  # How many of the game's rolls have begun.
    seconds: float
    is_tumbling: bool = False
    has_landed: bool = False  # So its line can be shown.
    burst: Piece | None = None  # The piece that is being captured.
    confetti: int = 0  # How far it has fallen.

    @property
    def landed(self) -> int:
        """How many of the game's rolls have been played out."""
        return self.plays if self.has_landed else self.plays - 1


def animation_frames(before: BoardState, after: BoardState) -> list[Frame]:
    """Return the frames from one state to the next, or none unless it is the same game, later."""
    known = len(before.plays)
    plays = after.plays[known:]
    start = plays[0].before if plays else after.position
    if after.plays[:known] != before.plays or start != before.position:
        return []
    found: list[Frame] = []
    for count, play in list(enumerate(plays, known + 1))[-_MOST_ROLLS:]:
        found += _frames_of(play, count, was_rolled=bool(before.roll) and count == known + 1)
    if after.roll and (plays or not before.roll):
        position = after.position
        found += _tumble(Frame(position.steps, position.seat, after.roll, len(after.plays) + 1, 0))
    if found and after.is_celebrated:
        end = found[-1]._replace(seconds=_CONFETTI_SECONDS)
        found += [end._replace(confetti=fall) for fall in range(1, _CONFETTI_FALLS)]
    return found


def walked(origin: int, to: int) -> Sequence[int]:
    """Return each step that a move passes through, ending with its destination."""
    return [START] if origin == YARD else range(origin + 1, to + 1)


def _tumble(rolled: Frame) -> list[Frame]:
    faces = [(rolled.roll + 2 * turn + 1) % 6 + 1 for turn in range(_TUMBLES)]
    return [rolled._replace(roll=face, seconds=_TUMBLE_SECONDS, is_tumbling=True) for face in faces]


def _frames_of(play: Play, count: int, was_rolled: bool) -> Iterator[Frame]:
    seat, move = play.before.seat, play.move
    now = Frame(play.before.steps, seat, play.roll, count, _STEP_SECONDS)
    if not was_rolled:
        yield from _tumble(now)
        yield now._replace(seconds=_FACE_SECONDS)
    for step in walked(move.origin, move.to) if move else ():
        assert move
        now = now._replace(steps=_with_piece_at(now.steps, seat, move.piece, step))
        yield now
    now = now._replace(has_landed=True)
    for victim in move.captures if move else ():
        yield now._replace(seconds=_BURST_SECONDS, burst=victim)
        stride = victim.step // _RETREAT_HOPS + 1
        for step in (*range(victim.step - stride, START - 1, -stride), YARD):
            now = now._replace(steps=_with_piece_at(now.steps, victim.seat, victim.number, step))
            yield now._replace(seconds=_RETREAT_SECONDS)
    yield now._replace(seconds=_LINE_SECONDS)


def _with_piece_at(steps: Steps, seat: int, number: int, step: int) -> Steps:
    own = list(steps[seat])
    own[number - 1] = step
    return (*steps[:seat], tuple(own), *steps[seat + 1 :])


def timed_lines(told: Announcement, known: int, after: BoardState) -> Iterator[tuple[int, Line]]:
    """Pair each part of the narration with the number of the roll after which it is shown.

    A person's turn has a line for each roll, and a computer's has one for them all.
    """
    seats = [play.before.seat for play in after.plays[known:]]
    if after.roll:
        seats.append(after.position.seat)
    turns = [
        (after.position.colors[seat], seat in after.local_seats, [count for count, _ in rolls])
        for seat, rolls in groupby(enumerate(seats, known + 1), lambda each: each[1])
    ]
    due, left = 0, list[int]()
    color_now = None
    for line in told:
        for sentences in _by_color(line):
            color = sentences[0].color
            later = next((index for index, turn in enumerate(turns) if turn[0] == color), None)
            if later is not None and (color != color_now or not left):
                color_now, is_local, counts = turns[later]
                turns, left = turns[later + 1 :], counts if is_local else counts[-1:]
            if color == color_now and left:
                due = left.pop(0)
            elif due and color != color_now:
                due = known + len(seats) if not turns else due
            yield due, sentences


def _by_color(line: Line) -> list[Line]:
    """Split a line that tells of several players."""
    parts: list[Line] = []
    for sentence in line:
        if not parts or sentence.color not in (None, parts[-1][0].color):
            parts.append([])
        parts[-1].append(sentence)
    return parts
