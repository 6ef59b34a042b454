"""The state of the race. Without the fact, the leader is set back until the race is level."""

from collections.abc import Iterator

from ludo_access.coach.facts.fact import Fact, FactKind, MovePair, placed
from ludo_access.engine.board import START
from ludo_access.engine.moves import Piece
from ludo_access.engine.neighbors import progress_by_side
from ludo_access.engine.threats import pieces_of

_LEAST_LEAD_TO_WEIGH = 15  # Steps.
# The facts that each state of the race can be the ground for: behind, so hunt; ahead, so run.
CALLS_FOR = {
    FactKind.IS_BEHIND: (FactKind.CAPTURES, FactKind.CHASES, FactKind.LIES_IN_WAIT),
    FactKind.IS_AHEAD: (
        FactKind.ESCAPES,
        FactKind.GETS_AWAY,
        FactKind.TURNS_HOME,
        FactKind.LANDS_SAFE,
        FactKind.REACHES_GOAL,
    ),
}


def race(pair: MovePair, involved: set[Piece]) -> Iterator[Fact]:
    """Yield the fact of being ahead or behind. The `involved` pieces are not set back."""
    position = pair.position
    seat = position.seat
    steps = {member: come for side, come in progress_by_side(position).items() for member in side}
    racing = [rival for rival in position.rivals(seat) if rival not in position.finished]
    best_rival = max(racing, key=steps.__getitem__)
    lead = steps[seat] - steps[best_rival]
    if abs(lead) < _LEAST_LEAD_TO_WEIGH:
        return
    leaders = position.side(seat if lead > 0 else best_rival)
    pieces = (piece for member in leaders for piece in pieces_of(position, member))
    bystanders = [
        piece for piece in pieces if piece not in involved and piece.seat not in position.finished
    ]
    set_back = _set_back(bystanders, abs(lead))
    everyone = [piece for each in position.turn_order(seat) for piece in pieces_of(position, each)]
    isolated = pair.apart(set_back, everyone)
    level = isolated._replace(
        better=placed(isolated.better, *set_back), other=placed(isolated.other, *set_back)
    )
    kind = FactKind.IS_AHEAD if lead > 0 else FactKind.IS_BEHIND
    yield Fact(kind, isolated, level, pair.mover, abs(lead))


def _set_back(pieces: list[Piece], steps: int) -> list[Piece]:
    """Where pieces stand once they have lost this many steps, the foremost first."""
    moved = []
    for piece in sorted(pieces, key=lambda each: each.step, reverse=True):
        lost = min(steps, piece.step - START)
        if lost > 0:
            moved.append(piece._replace(step=piece.step - lost))
            steps -= lost
    return moved
