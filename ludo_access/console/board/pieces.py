"""Paints the pieces, and what they have done and could do. No color carries a meaning alone."""

from collections.abc import Sequence
from typing import NamedTuple

from ludo_access.console.board.canvas import Canvas, Rect
from ludo_access.console.board.motion import Moment, walked
from ludo_access.console.board.palette import Palette
from ludo_access.console.board.regions import Regions
from ludo_access.console.board.track import Track
from ludo_access.dialog.inputs import MovePiece
from ludo_access.engine.board import RING, TABLES, YARD, on_ring, ring_square
from ludo_access.engine.moves import Move, Piece, distinct
from ludo_access.engine.threats import threats_to
from ludo_access.narration.picture.board_state import BoardState
from ludo_access.narration.picture.geometry import LETTERS, Cell, cell_at

THREATENED, VICTIM, BLOCKADE, MORE = "!", "x", "=", "+"
_LABEL_WIDTH = 2


class _Token(NamedTuple):
    piece: Piece
    label: str
    style: str
    sign: str = ""
    can_move: bool = False


class Pieces:
    def __init__(
        self, canvas: Canvas, regions: Regions, palette: Palette, state: BoardState
    ) -> None:
        self._canvas, self._regions, self._palette, self._state = canvas, regions, palette, state
        self._colors = TABLES[len(state.position.steps)]
        self._track = Track(canvas, regions, palette)
        self._track.paint(state)
        self.crowds: list[str] = []  # The labels that their squares had no room for.

    def at_rest(self, selected: int | None) -> None:
        state = self._state
        chosen = next((move for move in state.moves if move.piece == selected), None)
        if state.winners:
            self._track.lap(self._colors[state.winners[0]], RING)
        else:
            self._last_moves()
        for move in [chosen] if chosen else distinct(state.moves):
            self._way(move, with_path=move is chosen)
        pieces = _pieces(state.position.steps)
        self._place([self._resting_token(piece, chosen) for piece in pieces])

    def in_motion(self, moment: Moment) -> None:
        self._track.lap(self._colors[moment.seat], moment.lap)
        tokens = []
        for piece in _pieces(moment.steps):
            token = self._token(piece)
            if piece == moment.burst:
                token = token._replace(style=self._palette.victim, sign=VICTIM)
                self._burst(piece)
            tokens.append(token)
        self._place(tokens)

    def _cell(self, piece: Piece) -> Cell:
        return cell_at(self._colors[piece.seat], piece.step, piece.number)

    def _token(self, piece: Piece) -> _Token:
        color = self._colors[piece.seat]
        return _Token(piece, f"{LETTERS[color]}{piece.number}", self._palette.pieces[color])

    def _resting_token(self, piece: Piece, chosen: Move | None) -> _Token:
        state, token = self._state, self._token(piece)
        position = state.position
        is_stacked = on_ring(piece.step) and position.steps[piece.seat].count(piece.step) > 1
        if chosen and piece in chosen.captures:
            return token._replace(style=self._palette.victim, sign=VICTIM)
        if piece.seat == position.seat and any(m.piece == piece.number for m in state.moves):
            token = token._replace(can_move=True)
            if not chosen or chosen.piece == piece.number:
                token = token._replace(style=self._palette.chosen)
        if not position.is_over and threats_to(position, piece):
            return token._replace(style=f"{token.style} underline", sign=THREATENED)
        return token._replace(sign=BLOCKADE) if is_stacked and position.rules.blockades else token

    def _last_moves(self) -> None:
        """Each rival's trail: its letter where it set off, and dots along its way."""
        state = self._state
        for seat in state.position.turn_order(state.position.seat)[1:]:
            last = next((p.move for p in reversed(state.plays) if p.before.seat == seat), None)
            if last and last.origin != YARD:
                color = self._colors[seat]
                ink, letter = self._palette.inks[color], LETTERS[color].lower()
                for step in filter(on_ring, range(last.origin, last.to)):
                    mark = letter if step == last.origin else ":"
                    self._track.trace(cell_at(color, step), ink, mark)

    def _way(self, move: Move, with_path: bool) -> None:
        """Where a move would land, under its piece's number, and perhaps how it gets there."""
        color = self._colors[self._state.position.seat]
        *passed, landing = (cell_at(color, step) for step in walked(move.origin, move.to))
        for cell in passed if with_path else ():
            self._track.square(cell, self._palette.path, "o")
        rect = self._regions.square(landing)
        mark = f"({move.piece})" if rect.width > _LABEL_WIDTH else f"{move.piece})"
        self._track.square(landing, self._palette.path, mark)
        self._canvas.on_click(rect, MovePiece(move.piece))

    def _burst(self, victim: Piece) -> None:
        row, column = self._cell(victim)
        for down, right, mark in (-1, -1, "\\"), (-1, 1, "/"), (1, -1, "/"), (1, 1, "\\"):
            rect = self._regions.square((row + down, column + right))
            if self._regions.board.holds(rect.x, rect.y):
                self._canvas.center(rect, mark * 2, self._palette.victim)

    def _place(self, tokens: list[_Token]) -> None:
        by_cell: dict[Cell, list[_Token]] = {}
        for token in sorted(tokens, key=lambda each: not each.can_move):
            by_cell.setdefault(self._cell(token.piece), []).append(token)
        for cell, standing in by_cell.items():
            seat, _, step = standing[0].piece
            square = ring_square(self._colors[seat], step) if on_ring(step) else None
            self._track.clear_for_a_piece(cell, square)
            self._fill_square(self._regions.square(cell), standing)

    def _fill_square(self, rect: Rect, standing: list[_Token]) -> None:
        slots = _slots(rect, len(standing))
        if len(slots) < len(standing):
            self.crowds.append("".join(token.label for token in standing))
            last = standing[len(slots) - 1]
            sign = last.sign if last.sign == BLOCKADE else MORE
            label = last.label + sign if slots[-1].width > _LABEL_WIDTH else last.label[0] + sign
            standing = [*standing[: len(slots) - 1], last._replace(label=label, sign="")]
        for slot, token in zip(slots, standing, strict=False):
            self._canvas.fill(slot, token.style.replace(" underline", ""))
            if slot.height > 1:
                base = self._palette.bases[self._colors[token.piece.seat]]
                self._canvas.fill(slot.row(slot.height - 1), base)
            self._canvas.center(slot, _text(token, slot.width), token.style)
            if token.can_move:
                self._canvas.on_click(slot, MovePiece(token.piece.number))


def _pieces(steps: Sequence[Sequence[int]]) -> list[Piece]:
    return [
        Piece(seat, number, step)
        for seat, own in enumerate(steps)
        for number, step in enumerate(own, 1)
    ]


def _slots(rect: Rect, count: int) -> list[Rect]:
    """A square, shared out in rows, and in columns too if the rows are too few."""
    rows = min(count, rect.height)
    columns = min(-(-count // rows), rect.width // _LABEL_WIDTH)
    width, height = rect.width // columns, rect.height // rows
    slots = [
        Rect(rect.x + column * width, rect.y + row * height, width, height)
        for row in range(rows)
        for column in range(columns)
    ]
    return slots[:count]


def _text(token: _Token, width: int) -> str:
    """The label, with as much beside it as there is room for."""
    ways = [token.label + token.sign, token.label]
    if token.can_move:
        ways[:0] = [f"[{token.label}{token.sign}]", f">{token.label}{token.sign}"]
    return next((each for each in ways if len(each) <= width), token.label)
