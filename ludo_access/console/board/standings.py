"""Paints the die, and each side's progress and recent rolls."""

from ludo_access.ai.levels import RIVALS
from ludo_access.console.board import art
from ludo_access.console.board.canvas import Canvas, Rect
from ludo_access.console.board.motion import Frame
from ludo_access.console.board.palette import BLACK, WHITE
from ludo_access.console.board.regions import DIE_UNITS
from ludo_access.dialog.inputs import Press
from ludo_access.engine.board import GOAL
from ludo_access.language import tr
from ludo_access.narration.announcement import cells
from ludo_access.narration.picture.board_state import BoardState
from ludo_access.narration.picture.geometry import LETTERS

_RECENT_ROLLS = 3
_FIGURES = 10  # Columns, as in " 2/4 6 6 3".
_NAME_WIDTH, _LEAST_BAR = 13, 5


def paint_die(
    canvas: Canvas, rect: Rect, state: BoardState, frame: Frame | None, can_click: bool
) -> None:
    """Paint the die in its roller's color, with a question mark until it is rolled."""
    seat, face = (frame.seat, frame.roll) if frame else (state.position.seat, state.roll)
    if state.winners and not frame:
        seat, face = state.position.seat, state.plays[-1].roll if state.plays else None
    color = state.colors[seat]
    side, unit = canvas.palette.sides[color], rect.width // DIE_UNITS
    box = Rect(rect.x, 2 * rect.y, rect.width, rect.width)
    rim = side.main if canvas.palette.has_color else canvas.palette.backdrop
    canvas.paint(box._replace(y=box.y + 1, height=box.height - 2), rim)
    canvas.paint(box._replace(x=box.x + 1, width=box.width - 2), rim)
    canvas.paint(box.inset(unit), WHITE)
    if unit == 1 and not canvas.has_blocks:
        inside = Rect(rect.x + 1, rect.y + 1, 7, 3)
        for index, row in enumerate(art.PIPS[face] if face else ("...", ".?.", "...")):
            text = " ".join(row).replace(".", " ").replace("o", "O")
            canvas.write(inside.row(index), f" {text} ", BLACK, WHITE, "bold")
    elif face:
        spread = [".".join(row) for row in art.PIPS[face]]
        pips = [spread[0], ".....", spread[1], ".....", spread[2]]
        canvas.stamp(box.inset(2 * unit), pips, {"o": BLACK})
    else:
        canvas.stamp(box.inset(2 * unit), art.QUESTION_MARK, {"o": BLACK})
    caption = rect.row(rect.height - 1)
    if face and not (frame and frame.is_tumbling):
        canvas.center(caption, f"{LETTERS[color]}: {face}", side.ink)
    elif not face and can_click and seat in state.local_seats and state.awaits_roll:
        whole = f" {tr('Click to roll')} "
        label = whole if cells(whole) <= rect.width else tr("Click")
        canvas.center(caption, label, side.on_main, side.main)
    canvas.on_click(rect, Press.ROLL)


def paint_seats(canvas: Canvas, rect: Rect, state: BoardState, frame: Frame | None) -> None:
    count = len(state.names)
    rows = max(min(rect.height // count, 4), 1)
    for seat in range(count):
        _seat(canvas, Rect(rect.x, rect.y + rows * seat, rect.width, rows), state, frame, seat)


def _seat(canvas: Canvas, rect: Rect, state: BoardState, frame: Frame | None, seat: int) -> None:
    palette, color = canvas.palette, state.colors[seat]
    side, steps = palette.sides[color], (frame or state.position).steps[seat]
    if state.winners and not frame:
        sign = "*" if seat in state.winners else " "
    else:
        sign = canvas.sign("►", ">") if seat == (frame or state.position).seat else " "
    is_narrow, called = rect.width < _FIGURES + _NAME_WIDTH, state.names[seat]
    if not is_narrow and rect.height > 1:
        rect = rect.below(1)
    if is_narrow and rect.height > 1:  # The name has all of the first row but its letter.
        letter, sign_at, figures = rect, rect.row(1), rect.row(1)
        name = Rect(rect.x + 1, rect.y, rect.width - 1, 1)
    else:
        letter, sign_at = Rect(rect.x + 1, rect.y, 1, 1), rect
        figures = Rect(rect.x + rect.width - _FIGURES, rect.y, _FIGURES, 1)
        name = Rect(rect.x + 3, rect.y, figures.x - rect.x - 3, 1)
    if cells(called) > name.width and state.faces[seat] in RIVALS:
        called = called.split()[-1]  # Without its article.
    canvas.write(letter, LETTERS[color], side.on_main, side.main, "bold")
    names = max(_NAME_WIDTH, *(cells(each) + 1 for each in state.names))  # The bars give way.
    if not is_narrow and name.width >= names + _LEAST_BAR:
        bar = Rect(name.x + names, rect.y, name.width - names, max(rect.height - 1, 1))
        name = name._replace(width=names - 1)
        come = sum(max(step, 0) for step in steps) * bar.width // (GOAL * len(steps))
        canvas.fill(bar, palette.button)
        canvas.fill(bar._replace(width=come), side.main)
    canvas.write(name, called, side.ink, extra="bold")
    goals = f" {steps.count(GOAL)}/{len(steps)}"
    rolls = " ".join(map(str, _recent_rolls(state, frame, seat)))
    canvas.write(figures, f"{goals} {rolls}", palette.faint)
    canvas.write(figures, goals, palette.text)
    canvas.write(sign_at, sign, palette.text, extra="bold")


def _recent_rolls(state: BoardState, frame: Frame | None, seat: int) -> list[int]:
    plays = state.plays[: frame.plays - frame.is_tumbling] if frame else state.plays
    rolls = [play.roll for play in plays[-40:] if play.before.seat == seat]
    if state.roll and not frame and seat == state.position.seat:
        rolls.append(state.roll)
    return rolls[-_RECENT_ROLLS:]
