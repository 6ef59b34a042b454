"""Where a piece stands, told by what it is near."""

from ludo_access.engine import neighbors
from ludo_access.engine.board import STARS, in_home_column, on_ring
from ludo_access.engine.moves import Piece
from ludo_access.engine.position import Position
from ludo_access.language import all_of, noun, tr
from ludo_access.narration.cast import Cast

NEAR = 12  # Two rolls. A longer distance cannot matter yet.


def shelter(step: int) -> str:
    """The kind of safe place that a step is."""
    if in_home_column(step):
        return noun("in the home column")
    return noun("on a star") if step in STARS else noun("on a start square")


def surroundings(
    cast: Cast, position: Position, piece: Piece, behind: bool = True, ahead: bool = True
) -> list[str]:
    """The rivals on its square or near it. For a rival's piece, only our side's matter."""
    if not on_ring(piece.step):
        return []
    rivals = list(position.rivals(piece.seat))
    if not cast.is_ours(piece.seat):
        rivals = [seat for seat in rivals if cast.is_ours(seat)]
    rear = neighbors.nearest_behind(position, piece, rivals)
    front = neighbors.nearest_ahead(position, piece, rivals)
    told = []
    if sharing := neighbors.sharing_square(position, piece, rivals):
        who = all_of(dict.fromkeys(cast.pieces(other) for other in sharing))
        told.append(tr("Same square: {who}.", who=who))
    if behind and rear and rear.gap <= NEAR:
        told.append(tr("{who} is {gaps} behind.", who=cast.pieces(rear.piece), gaps=rear.gap))
    if ahead and front and front.gap <= NEAR:
        told.append(tr("{who} is {gap} ahead.", who=cast.pieces(front.piece), gap=front.gap))
    return told
