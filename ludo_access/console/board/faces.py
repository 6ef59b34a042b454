"""Paints a face, in the mood that the game has put it in."""

from collections.abc import Sequence
from functools import cache

from ludo_access.console.board.art import COLORS, FACES, LOOKS, SMALL_LOOKS, Mood
from ludo_access.console.board.canvas import Art, Canvas, Rect, stretched
from ludo_access.engine.board import GOAL
from ludo_access.game.game import Play

LARGE, SMALL = (16, 14), (10, 8)  # In pixels.
_PLAYS_REMEMBERED = 6
_SHADOW = dict.fromkeys(COLORS, COLORS["k"])


def mood_of(seat: int, plays: Sequence[Play], winners: Sequence[int]) -> Mood:
    if winners:
        return Mood.CHEERS if seat in winners else Mood.WINCES
    for play in reversed(plays[-_PLAYS_REMEMBERED:]):
        move, is_own = play.move, play.before.seat == seat
        if move and any(victim.seat == seat for victim in move.captures):
            return Mood.WINCES
        if move and is_own and (move.captures or move.to == GOAL):
            return Mood.GLOATS if move.captures else Mood.CHEERS
    return Mood.CALM


def paint_face(canvas: Canvas, room: Rect, kind: str, mood: Mood) -> None:
    """Paint a face as large as fits in these pixels. A large one is outlined just beyond them."""
    scale = min(room.width / LARGE[0], room.height / LARGE[1])
    is_small = scale < 1
    width, height = SMALL if is_small else (2 * int(scale * LARGE[0] / 2), int(scale * LARGE[1]))
    art = _whole(kind, mood, is_small)
    x, y = room.x + (room.width - width) // 2, room.y + (room.height - height) // 2
    if not is_small:
        for left, top in (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1):
            canvas.stamp(Rect(left, top, width, height), art, _SHADOW)
    canvas.stamp(Rect(x, y, width, height), art, COLORS)


@cache
def _whole(kind: str, mood: Mood, is_small: bool) -> tuple[str, ...]:
    half, (x, y), mouth_row = FACES[kind]
    look = LOOKS[mood]
    if is_small:
        half, look = stretched(tuple(half), SMALL[0] // 2, SMALL[1]), SMALL_LOOKS[mood]
        x, y, mouth_row = 1, y * SMALL[1] // LARGE[1], (mouth_row + 1) * SMALL[1] // LARGE[1]
    rows = [list(row) for row in half]
    _lay_on(rows, look.eye, x, y)
    _lay_on(rows, look.mouth, len(rows[0]) - len(look.mouth[0]), mouth_row)
    return tuple("".join(row + row[::-1]) for row in rows)


def _lay_on(rows: list[list[str]], art: Art, left: int, top: int) -> None:
    for row, letters in zip(rows[top:], art, strict=False):
        for x, letter in enumerate(letters, left):
            if letter != ".":
                row[x] = letter
