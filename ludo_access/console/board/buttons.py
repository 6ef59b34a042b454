"""Paints what can be clicked under the narration. Each part returns the room left above it."""

from ludo_access.ai.levels import RIVALS
from ludo_access.console.board.art import Mood
from ludo_access.console.board.canvas import Canvas, Rect
from ludo_access.console.board.faces import LARGE, SMALL, paint_face
from ludo_access.console.board.transcript import wrapped
from ludo_access.dialog.inputs import Input, MovePiece, Press, Typed
from ludo_access.language import tr
from ludo_access.narration.announcement import cells
from ludo_access.narration.picture.board_state import BoardState

_KEPT_FOR_NARRATION = 4  # Rows.
_ROWS_FOR_TALL_BUTTONS = 28
_MOST_ANSWERS = 3
_BADGE = 4  # Columns for a move's number.
_AGAIN = Typed("rematch")


def paint_toolbar(canvas: Canvas, rect: Rect, buttons: list[tuple[str, Input]]) -> Rect:
    palette, row = canvas.palette, rect.row(rect.height - 1)
    is_tight = sum(cells(label) + 3 for label, _ in buttons) > rect.width
    for label, given in buttons:
        text = label if is_tight else f" {label} "
        button = row._replace(width=min(cells(text), row.width))
        canvas.write(button, text, palette.backdrop, palette.text, "bold")
        canvas.on_click(button, given)
        row = Rect(row.x + button.width + 1, row.y, max(row.width - button.width - 1, 0), 1)
    return rect.above(1 + (rect.height > 3 * _KEPT_FOR_NARRATION))


def tools(state: BoardState, is_in_menu: bool, has_room: bool) -> list[tuple[str, Input]]:
    """List the toolbar's buttons, with the moves and Play again if large ones do not fit."""
    menu, help_ = (tr("Menu"), Press.NEXT_ITEM), (tr("Help"), Press.HELP)
    if is_in_menu:
        return [(tr("Back"), Press.DISMISS), help_]
    first: list[tuple[str, Input]] = []
    if state.answers:  # A longer list is left to the menu.
        first += [(label, Typed(label)) for label in state.answers[:_MOST_ANSWERS]]
        return [*first, menu]
    if not has_room:
        first += [(str(piece), MovePiece(piece)) for piece, _ in state.offers]
        first += [(tr("Play again"), _AGAIN)] if state.winners else []
    if state.offers:
        first.append((tr("Hint"), Typed("hint")))
    first += [(label, Typed(label)) for label in state.shortcuts if not first]
    return [*first, menu, help_]


def has_room_for_buttons(rect: Rect, state: BoardState) -> bool:
    rows = sum(len(wrapped(text, rect.width - _BADGE - 1)) for _, text in state.offers)
    needed = rows + len(state.offers) + 1 if state.offers else 7
    return rect.height - 2 >= needed + _KEPT_FOR_NARRATION


def paint_moves(canvas: Canvas, rect: Rect, state: BoardState) -> Rect:
    palette = canvas.palette
    side = palette.sides[state.colors[state.position.seat]]
    padding = [""] * (rect.height >= _ROWS_FOR_TALL_BUTTONS)
    for piece, text in reversed(state.offers):
        rows = [*padding, *wrapped(text, rect.width - _BADGE - 1), *padding]
        button = rect.below(rect.height - len(rows))
        is_advised = piece == state.advised
        canvas.fill(button, palette.text if is_advised else palette.button)
        ink = palette.backdrop if is_advised else palette.text
        canvas.fill(button._replace(width=_BADGE - 1), side.main)
        canvas.center(button._replace(width=_BADGE - 1), str(piece), side.on_main)
        for index, row in enumerate(rows):
            canvas.write(Rect(rect.x + _BADGE, button.y + index, rect.width, 1), row, ink)
        canvas.on_click(button, MovePiece(piece))
        rect = rect.above(len(rows) + 1)
    canvas.write(
        rect.row(rect.height), tr("Click a piece, or its move:"), palette.text, extra="bold"
    )
    return rect


def paint_ending(canvas: Canvas, rect: Rect, state: BoardState, can_click: bool) -> Rect:
    """Paint the result and Play again. The banner is colored only if a local player won."""
    palette = canvas.palette
    if can_click:
        button = rect.below(rect.height - 3)
        canvas.paint(button.pixels.inset(1), palette.text)
        canvas.center(button, tr("Play again"), palette.backdrop, palette.text)
        canvas.on_click(button, _AGAIN)
        rect = rect.above(3)
    side = palette.sides[state.colors[state.winners[0]]]
    banner = rect.below(rect.height - 3)
    if state.is_celebrated:
        canvas.paint(banner.pixels.inset(1), side.main)
        canvas.center(banner, f"* * *  {state.victory}  * * *", side.on_main, side.main)
    else:
        canvas.center(banner, state.victory, side.ink)
    return rect.above(3)


def paint_ladder(canvas: Canvas, rect: Rect, rung: int) -> Rect:
    """Paint the five rivals. Those that were beaten wince, and the next one is pointed at."""
    is_roomy = rect.width >= len(RIVALS) * (LARGE[0] + 2) and rect.height > 5 * _KEPT_FOR_NARRATION
    width, height = (LARGE[0] + 2, LARGE[1] + 2) if is_roomy else (SMALL[0] + 1, SMALL[1])
    across, rows = min((rect.width + 1) // width, len(RIVALS)), height // 2 + 1
    needed = rows * -(-len(RIVALS) // across)
    if rect.height - needed <= _KEPT_FOR_NARRATION:
        return rect
    top = rect.y + rect.height - needed
    for index, rival in enumerate(RIVALS):
        row, column = divmod(index, across)
        place = Rect(rect.x + column * width, top + row * rows, width, rows)
        room = place.above(1).pixels
        mood = Mood.WINCES if index < rung else Mood.CALM
        paint_face(
            canvas, room.inset(1) if is_roomy else room._replace(width=SMALL[0]), rival, mood
        )
        mark = canvas.sign("▲▲", "^^") if index == rung else "**" if index < rung else ""
        canvas.center(place.row(rows - 1), mark, canvas.palette.text)
    return rect.above(needed + 1)
