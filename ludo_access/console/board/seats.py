"""Paints who sits where, whose turn it is, the recent rolls and the die."""

from collections.abc import Sequence

from ludo_access.console.board.canvas import Canvas, Rect
from ludo_access.console.board.motion import Moment
from ludo_access.console.board.palette import Palette
from ludo_access.dialog.inputs import Press
from ludo_access.engine.board import GOAL, TABLES
from ludo_access.narration.picture.board_state import BoardState
from ludo_access.narration.picture.geometry import LETTERS

_PIPS = {  # Three rows of three.
    1: "....o....",
    2: "o.......o",
    3: "o...o...o",
    4: "o.o...o.o",
    5: "o.o.o.o.o",
    6: "o.oo.oo.o",
}
_RECENT_ROLLS = 3
_WIDE = 28  # From here on, a seat fits on one row beside the die.
_SMALL_DIE = (7, 3)
_LARGE_DIE = (14, 7)


def paint_seats(
    canvas: Canvas, rect: Rect, palette: Palette, state: BoardState, moment: Moment | None
) -> Rect:
    """Returns the rows that are left over."""
    seats = len(state.names)
    if rect.width < _WIDE:
        die = Rect(rect.x + 1, rect.y + 2 * seats + 1, *_SMALL_DIE)
        rows = [Rect(rect.x, rect.y + 2 * seat, rect.width, 2) for seat in range(seats)]
        used = 2 * seats + 1 + die.height
    else:
        is_roomy = rect.height >= _LARGE_DIE[1] and rect.width >= _WIDE + _LARGE_DIE[0]
        width, height = _LARGE_DIE if is_roomy else _SMALL_DIE
        die = Rect(rect.x + rect.width - width, rect.y, width, height)
        gap = 2 if rect.height >= 2 * seats else 1
        rows = [Rect(rect.x, rect.y + gap * s, rect.width - width - 1, 1) for s in range(seats)]
        used = max(gap * (seats - 1) + 1, height)
    for seat, row in enumerate(rows):
        _seat(canvas, row, palette, state, moment, seat)
    _die(canvas, die, palette, _face(state, moment))
    canvas.on_click(die, Press.ROLL)
    return rect.below(used)


def _face(state: BoardState, moment: Moment | None) -> int | None:
    if moment:
        return moment.roll
    return state.roll or (state.plays[-1].roll if state.plays else None)


def _seat(
    canvas: Canvas,
    rect: Rect,
    palette: Palette,
    state: BoardState,
    moment: Moment | None,
    seat: int,
) -> None:
    color = TABLES[len(state.names)][seat]
    steps: Sequence[int] = (moment or state.position).steps[seat]
    plays = state.plays[: moment.plays] if moment else state.plays
    rolls = [play.roll for play in plays[-40:] if play.before.seat == seat]
    if state.roll and not moment and seat == state.position.seat:
        rolls.append(state.roll)
    if state.winners and not moment:
        sign = "*" if seat in state.winners else " "
    else:
        sign = ">" if seat == (moment or state.position).seat else " "
    goals = f"{steps.count(GOAL)}/{len(steps)}"
    recent = " ".join(map(str, rolls[-_RECENT_ROLLS:]))
    ink = f"{palette.backdrop} {palette.inks[color]}"

    canvas.write(rect, sign, f"{palette.backdrop} bold")
    if rect.height == 1:
        canvas.write(Rect(rect.x + 1, rect.y, 3, 1), f" {LETTERS[color]} ", palette.pieces[color])
        figures = Rect(rect.x + min(rect.width - 10, 20), rect.y, 10, 1)
        name = Rect(rect.x + 5, rect.y, figures.x - rect.x - 5, 1)
    else:
        canvas.write(Rect(rect.x + 1, rect.y, 1, 1), LETTERS[color], palette.pieces[color])
        figures = Rect(rect.x - 1, rect.y + 1, rect.width + 1, 1)
        name = Rect(rect.x + 3, rect.y, rect.width - 3, 1)
    canvas.write(name, state.names[seat], ink)
    canvas.write(figures, f" {goals} {recent}", f"{palette.backdrop} {palette.faint}")
    canvas.write(figures, f" {goals}", palette.backdrop)


def _die(canvas: Canvas, rect: Rect, palette: Palette, face: int | None) -> None:
    canvas.fill(rect, palette.die)
    if face is None:
        canvas.center(rect, "?", f"{palette.die} bold")
        return
    is_large = rect.height == _LARGE_DIE[1]
    for index, pip in enumerate(_PIPS[face]):
        row, column = divmod(index, 3)
        if pip == "o" and is_large:
            canvas.fill(Rect(rect.x + 2 + 4 * column, rect.y + 1 + 2 * row, 2, 1), palette.pip)
        elif pip == "o":
            canvas.write(
                Rect(rect.x + 1 + 2 * column, rect.y + row, 1, 1), "O", f"{palette.die} bold"
            )
