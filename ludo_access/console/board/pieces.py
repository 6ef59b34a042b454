"""Paints the pawns, and what they could do. No color carries a meaning alone."""

from collections.abc import Sequence
from typing import NamedTuple

from ludo_access.console.board import art
from ludo_access.console.board.canvas import Canvas, Rect
from ludo_access.console.board.motion import Frame, walked
from ludo_access.console.board.palette import lightness
from ludo_access.console.board.regions import Regions
from ludo_access.console.board.track import mark_square, paint_square
from ludo_access.dialog.inputs import MovePiece
from ludo_access.engine.board import GOAL, YARD, on_ring
from ludo_access.engine.moves import Move, Piece, distinct
from ludo_access.engine.threats import threats_to
from ludo_access.narration.picture.board_state import BoardState
from ludo_access.narration.picture.geometry import LETTERS

THREATENED, VICTIM, BLOCKADE = "!", "x", "="
_LABEL_WIDTH = 2
_PALE = 0.5  # A paler body needs its edge all round, even on a small square.
_DIGIT = (3, 5)  # In pixels.
_RAYS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


class _Pawn(NamedTuple):
    piece: Piece
    color: int
    sign: str = ""
    can_move: bool = False

    @property
    def label(self) -> str:
        return f"{LETTERS[self.color]}{self.piece.number}"


class Pieces:
    def __init__(self, canvas: Canvas, regions: Regions, state: BoardState) -> None:
        self._canvas, self._regions, self._state = canvas, regions, state
        self._palette = canvas.palette
        self._colors = state.colors
        self._landings: set[Rect] = set()

    def at_rest(self, selected: int | None) -> None:
        """Show every move on offer, or the whole way of the one that is selected."""
        moves = self._state.moves
        chosen = [move for move in moves if move.piece == selected]
        for move in chosen or distinct(moves):
            self._mark_move(move, with_path=bool(chosen))
        shown = chosen or moves
        self._place([self._resting(piece, shown) for piece in _pieces(self._state.position.steps)])

    def in_motion(self, frame: Frame) -> None:
        pawns = [_Pawn(piece, self._colors[piece.seat]) for piece in _pieces(frame.steps)]
        if frame.burst:
            self._burst(frame.burst)
        self._place([p._replace(sign=VICTIM) if p.piece == frame.burst else p for p in pawns])

    def _square_of(self, piece: Piece) -> Rect:
        return self._regions.place(self._colors[piece.seat], piece.step, piece.number)

    def _resting(self, piece: Piece, moves: Sequence[Move]) -> _Pawn:
        position = self._state.position
        can_move = piece.seat == position.seat and any(m.piece == piece.number for m in moves)
        is_stacked = on_ring(piece.step) and position.steps[piece.seat].count(piece.step) > 1
        sign = BLOCKADE if is_stacked and position.rules.blockades else ""
        if any(piece in move.captures for move in moves):
            sign = VICTIM
        elif not position.is_over and threats_to(position, piece):
            sign = THREATENED
        return _Pawn(piece, self._colors[piece.seat], sign, can_move)

    def _mark_move(self, move: Move, with_path: bool) -> None:
        """Mark where a move would land, with its piece's number, and perhaps how it gets there."""
        canvas, color = self._canvas, self._colors[self._state.position.seat]
        *passed, landing = (self._regions.place(color, s) for s in walked(move.origin, move.to))
        for rect in passed if with_path else ():
            paint_square(canvas, rect, self._palette.offer)
            mark_square(canvas, rect, "o")
        paint_square(canvas, landing, self._palette.offer)
        mark_square(canvas, landing, f"{canvas.sign('→', '>')}{move.piece}")
        canvas.on_click(landing, MovePiece(move.piece))
        self._landings.add(landing)

    def _burst(self, victim: Piece) -> None:
        """Paint the sparks of a capture."""
        rect, board = self._square_of(victim).pixels, self._regions.board.pixels
        color = self._palette.marks if self._palette.has_outlines else art.COLORS["o"]
        for across, down in _RAYS:
            for reach in range(rect.width // 2 + 1, 2 * rect.width):
                x = rect.x + rect.width // 2 + across * reach
                y = rect.y + rect.height // 2 + down * reach * rect.height // rect.width
                if board.holds(x, y):
                    self._canvas.paint(Rect(x, y, 1, 1), color)

    def _place(self, pawns: list[_Pawn]) -> None:
        by_square: dict[Rect, list[_Pawn]] = {}
        for pawn in sorted(pawns, key=lambda each: not each.can_move):
            if pawn.piece.step != GOAL:  # The goal shows those itself.
                by_square.setdefault(self._square_of(pawn.piece), []).append(pawn)
        for rect, standing in by_square.items():
            self._ground(rect, standing)
            slots = _slots(rect, len(standing))
            if len(standing) == 1:
                self._pawn(rect, standing[0])
                slots = [rect]
            elif len(slots) < len(standing):
                self._crowd(rect, standing)
                slots = [rect]
            else:
                self._stack(slots, standing)
            for slot, pawn in zip(slots, standing, strict=False):
                if pawn.can_move:
                    self._canvas.on_click(slot, MovePiece(pawn.piece.number))

    def _ground(self, rect: Rect, standing: list[_Pawn]) -> None:
        """Clear a square of its marks. It keeps its own shade, unless a move lights it."""
        palette, corner = self._palette, rect.pixels
        ground = self._canvas.pixels[corner.y][corner.x]
        if any(pawn.sign == VICTIM for pawn in standing):
            ground = palette.victim
        elif standing[0].can_move or rect in self._landings:
            ground = palette.offer
        elif standing[0].piece.step == YARD:
            ground = palette.paper
        self._canvas.fill(rect, ground)

    def _pawn(self, rect: Rect, pawn: _Pawn) -> None:
        canvas, side = self._canvas, self._palette.sides[pawn.color]
        if rect.height == 1:
            self._label(rect, pawn, side.on_edge, side.edge)
        elif self._palette.has_outlines and rect.width >= _LABEL_WIDTH + _DIGIT[0] + 1:
            self._large_digit(rect, pawn)
        else:
            size = min(rect.height, max(art.PAWNS))
            shape, row = art.PAWNS[size]
            if row == 0 and lightness(side.main) < _PALE:
                shape = art.SLIM_PAWN
            canvas.stamp(rect.pixels, shape, {"e": side.edge, "b": side.main})
            is_enclosed = row > 0 and canvas.has_blocks
            shades = (side.on_main, side.main) if is_enclosed else (side.on_edge, side.edge)
            self._label(rect.row((2 * row + 1) * rect.height // (2 * size)), pawn, *shades)

    def _large_digit(self, rect: Rect, pawn: _Pawn) -> None:
        canvas, side = self._canvas, self._palette.sides[pawn.color]
        has_margin = rect.pixels.height >= _DIGIT[1] + 2  # Or a dark digit would run into the dark.
        if has_margin or not canvas.has_blocks:
            canvas.fill(rect, side.main)
        scale = max(min((rect.width - 3) // _DIGIT[0], 2 * rect.height // _DIGIT[1]), 1)
        width, height = (scale * each for each in _DIGIT)
        top = rect.pixels.y + (rect.pixels.height - height) // 2
        at = Rect(rect.x + (rect.width - width + _LABEL_WIDTH) // 2, top, width, height)
        if canvas.has_blocks:
            canvas.stamp(
                at, art.DIGITS[pawn.piece.number], {"d": side.on_main if has_margin else side.main}
            )
        corner = rect._replace(width=_LABEL_WIDTH)
        canvas.write(corner, pawn.label, side.on_main, side.main, "bold")
        signs = "".join(dict.fromkeys(self._pointer(pawn, rect) + pawn.sign))
        canvas.write(corner.row(rect.height - 1), signs, side.on_main, side.main, "bold")

    def _pointer(self, pawn: _Pawn, rect: Rect) -> str:
        if pawn.sign == VICTIM:
            return VICTIM
        if pawn.can_move:
            return self._canvas.sign("►", ">")
        return self._canvas.sign("→", ">") if rect in self._landings else ""

    def _label(self, row: Rect, pawn: _Pawn, ink: str, ground: str) -> None:
        """Write the label, with as many of its signs as there is room for beside it."""
        canvas, marks = self._canvas, self._palette.marks
        pointer, spare = self._pointer(pawn, self._square_of(pawn.piece)), row.width - _LABEL_WIDTH
        label, sign = pawn.label, pawn.sign
        left = row.x + spare // 2
        if spare == 1 and pawn.can_move:
            left, sign = left + 1, ""
        elif spare == 0 and sign in (VICTIM, BLOCKADE):
            label = label[0] + sign
        elif spare == 0 and pawn.can_move:
            ink, ground = self._palette.paper, marks
        extra = "bold underline" if pawn.sign == THREATENED and not (spare and sign) else "bold"
        canvas.write(Rect(left, row.y, _LABEL_WIDTH, 1), label, ink, ground, extra)
        gap = 1 + (spare > 2)  # A large pawn has an edge beside its label.
        for x, mark in (left - gap, pointer), (left + _LABEL_WIDTH + gap - 1, sign):
            if row.holds(x, row.y):
                canvas.write(Rect(x, row.y, 1, 1), mark, marks, extra="bold")

    def _stack(self, slots: list[Rect], standing: list[_Pawn]) -> None:
        """Give each piece a label."""
        for slot, pawn in zip(slots, standing, strict=True):
            side = self._palette.sides[pawn.color]
            margin = max(slot.width - _LABEL_WIDTH - 2, 0) // 2
            middle = Rect(slot.x + margin, slot.y, slot.width - 2 * margin, 1)
            self._label(middle, pawn, side.on_edge, side.edge)

    def _crowd(self, rect: Rect, standing: list[_Pawn]) -> None:
        """Show the pieces' colors and their count, where their labels do not fit."""
        canvas, palette = self._canvas, self._palette
        colors = list(dict.fromkeys(pawn.color for pawn in standing))
        count = str(len(standing))
        signs = {pawn.sign for pawn in standing} & {VICTIM, BLOCKADE}
        room = rect.width if rect.height > 1 else rect.width - len(count)
        if rect.height > 1:
            tally = min(signs, default="") + count
            canvas.center(rect.below(1), tally, palette.paper, palette.marks)
        else:
            at = Rect(rect.x + room, rect.y, len(count), 1)
            canvas.write(at, count, palette.paper, palette.marks, "bold")
        if len(colors) > room:  # A pixel for each.
            for index, color in enumerate(colors[: 2 * room]):
                pixel = Rect(rect.x + index // 2, 2 * rect.y + index % 2, 1, 1)
                canvas.paint(pixel, palette.sides[color].main)
            return
        left = rect.x + (room - len(colors)) // 2
        for x, color in enumerate(colors, left):
            side = palette.sides[color]
            # In lower case, so that a color and a count cannot be read as one piece.
            canvas.write(Rect(x, rect.y, 1, 1), LETTERS[color].lower(), side.on_edge, side.edge)


def _pieces(steps: Sequence[Sequence[int]]) -> list[Piece]:
    return [
        Piece(seat, number, step)
        for seat, own in enumerate(steps)
        for number, step in enumerate(own, 1)
    ]


def _slots(rect: Rect, count: int) -> list[Rect]:
    """Divide a square into slots: by rows, and by columns too if the rows are too few."""
    rows = min(count, rect.height)
    columns = min(-(-count // rows), rect.width // _LABEL_WIDTH)
    width, top = rect.width // columns, rect.y + (rect.height - rows) // 2
    slots = [
        Rect(rect.x + column * width, top + row, width, 1)
        for row in range(rows)
        for column in range(columns)
    ]
    return slots[:count]
