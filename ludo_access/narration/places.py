"""Where a piece stands, told by what it is near."""

from ludo_access.engine import neighbors
from ludo_access.engine.board import STARS, in_home_column, on_ring
from ludo_access.engine.moves import Piece
from ludo_access.engine.position import Position
from ludo_access.narration.cast import Cast
from ludo_access.narration.language import all_of, noun, tr


def shelter(step: int) -> str:
    """The kind of safe place that a step is."""
    if in_home_column(step):
        return noun("in the home column")
    return noun("on a star") if step in STARS else noun("on a start square")


def surroundings(cast: Cast, position: Position, piece: Piece) -> list[str]:
    """The rivals on the same square, and the nearest behind and ahead."""
    if not on_ring(piece.step):
        return []
    rivals, told = position.rivals(piece.seat), []
    if sharing := neighbors.sharing_square(position, piece, rivals):
        who = all_of(dict.fromkeys(cast.pieces(other) for other in sharing))
        told.append(tr("Same square: {who}.", who=who))
    if behind := neighbors.nearest_behind(position, piece, rivals):
        told.append(tr("{who} is {gap} behind it.", who=cast.pieces(behind.piece), gap=behind.gap))
    if ahead := neighbors.nearest_ahead(position, piece, rivals):
        told.append(tr("{who} is {gap} ahead of it.", who=cast.pieces(ahead.piece), gap=ahead.gap))
    return told
