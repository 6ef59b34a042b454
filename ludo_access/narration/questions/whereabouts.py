"""Answers about where the pieces are. Each gives the key fact first."""

from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import NamedTuple

from ludo_access.engine import neighbors
from ludo_access.engine.board import GOAL, RING, STARS, STARTS, YARD, in_home_column, on_ring
from ludo_access.engine.moves import Piece
from ludo_access.engine.neighbors import NEAR
from ludo_access.engine.position import Position
from ludo_access.engine.threats import pieces_of, threats_to
from ludo_access.language import all_of, noun, nouns, series, tr, trn
from ludo_access.narration.announcement import Announcement, Line, Sentence, line, lines
from ludo_access.narration.cast import Cast
from ludo_access.narration.sentences import relative_place, shelter, surroundings


def where(cast: Cast, position: Position, piece: Piece) -> Line:
    if piece.step in (YARD, GOAL):
        return line(_resting(cast, piece.seat, [piece]))
    name = cast.mover(piece.seat, piece.number)
    left, threats = GOAL - piece.step, threats_to(position, piece)
    if position.is_safe(piece.step):
        state = noun("safe {place}", place=shelter(piece.step))
    elif threats:
        state = noun("in danger")
    else:
        state = noun("not safe")
    values = {"piece": name, "step": piece.step, "state": state, "left": left}
    if nearest := _nearest_own(cast, position, piece):
        beside = relative_place(name, nearest.gap, cast.pieces(nearest.piece))
        said = [beside, tr("It is {left} from the goal, {state}.", **values)]
    elif piece.seat not in cast.local_seats:
        said = [tr("{piece} is {left} from the goal, {state}.", **values)]
    elif left <= NEAR:
        said = [tr("{piece} is at {step}, {state}, {left} from the goal.", **values)]
    else:
        said = [tr("{piece} is at {step}, {state}.", **values)]
    hunters = cast.hunters(threats) if cast.is_ours(piece.seat) else []
    told = nearest.piece if nearest else None
    said += hunters + surroundings(cast, position, piece, behind=not hunters, but=told)
    if piece.seat in cast.local_seats and on_ring(piece.step):
        gap = neighbors.next_safe_step(position, piece.step) - piece.step
        if gap <= NEAR:
            said.append(tr("Next safe square in {gap}.", gap=gap))
    return line(*said)


def _nearest_own(cast: Cast, position: Position, piece: Piece) -> neighbors.Neighbor | None:
    """The listeners' piece that is nearest to a rival's. The gap is below 0 if that is behind."""
    if cast.is_ours(piece.seat) or not on_ring(piece.step):
        return None
    gaps = (
        ((neighbors.gap_between(position, own, piece) + RING // 2) % RING - RING // 2, own)
        for own in neighbors.ring_pieces(position, list(cast.local_seats))
    )
    return min(map(neighbors.Neighbor._make, gaps), key=lambda each: abs(each.gap), default=None)


def _resting(cast: Cast, seat: int, pieces: list[Piece]) -> str:
    name = cast.owned(seat, [piece.number for piece in pieces])
    if pieces[0].step == YARD:
        return trn(
            "{pieces} is in the yard.", "{pieces} are in the yard.", len(pieces), pieces=name
        )
    return trn("{pieces} is in the goal.", "{pieces} are in the goal.", len(pieces), pieces=name)


def pieces(cast: Cast, position: Position, seat: int) -> Announcement:
    """A seat's pieces. Of a rival's, the nearest comes first."""

    def distance(piece: Piece) -> int:
        nearest = _nearest_own(cast, position, piece)
        return abs(nearest.gap) if nearest else RING

    own = sorted(pieces_of(position, seat), key=distance)
    told = [where(cast, position, piece) for piece in own if piece.step not in (YARD, GOAL)]
    for step in (YARD, GOAL):
        if resting := [piece for piece in own if piece.step == step]:
            told.append(line(_resting(cast, seat, resting)))
    return told


def _together(cast: Cast, group: list[Piece]) -> str:
    return all_of(cast.pieces(*own) for _, own in groupby(group, lambda piece: piece.seat))


def board(cast: Cast, position: Position, seat: int) -> Announcement:
    """Every piece in track order from the seat's start square."""
    seats = position.turn_order(seat)
    told = _on_the_ring(cast, position, seat) or [tr("No piece is on the ring.")]
    for owner in seats:
        own = pieces_of(position, owner)
        for step in sorted({piece.step for piece in own if in_home_column(piece.step)}):
            who = cast.pieces(*(piece for piece in own if piece.step == step))
            told.append(tr("Home column: {who}, {left} from the goal.", who=who, left=GOAL - step))
    if in_yard := _counts_at(cast, position, seats, YARD):
        told.append(tr("In the yard: {counts}.", counts=series(in_yard)))
    if in_goal := _counts_at(cast, position, seats, GOAL):
        told.append(tr("In the goal: {counts}.", counts=series(in_goal)))
    return lines(*told)


class Stop(NamedTuple):
    """An occupied square of the ring."""

    step: int  # From the asker's start.
    who: str
    is_own: bool


def stops(cast: Cast, position: Position, seat: int) -> list[Stop]:
    def distance(piece: Piece) -> int:
        return (position.square(piece.seat, piece.step) - position.square(seat, 0)) % RING

    found = []
    in_order = sorted(neighbors.ring_pieces(position, position.turn_order(seat)), key=distance)
    for step, grouped in groupby(in_order, distance):
        group = list(grouped)
        who, is_own = _together(cast, group), group[0].seat == seat
        if is_own:
            who = noun("{pieces} at {step}", pieces=who, step=step)
        if position.is_safe(group[0].step):
            who = noun("{pieces}, safe", pieces=who)
        found.append(Stop(step, who, is_own))
    return found


def walk_start(stop: Stop) -> str:
    return tr("Here: {who}.", who=stop.who)


def walk_step(origin: Stop, stop: Stop, is_forward: bool) -> str:
    if is_forward:
        return tr("{gap} further: {who}.", gap=(stop.step - origin.step) % RING, who=stop.who)
    return tr("{gap} behind: {who}.", gap=(origin.step - stop.step) % RING, who=stop.who)


def _on_the_ring(cast: Cast, position: Position, seat: int) -> list[str]:
    """A sentence for each occupied square, with its distance from the one before."""
    found = stops(cast, position, seat)
    if not found:
        return []
    first = found[0]
    start = noun("your start") if cast.is_you(seat) else noun("{who}'s start", who=cast.who(seat))
    if first.is_own:
        opening = tr("First: {who}.", who=first.who)
    elif first.step == 0:
        opening = tr("First, on {start}: {who}.", start=start, who=first.who)
    else:
        opening = tr(
            "First, {gap} past {start}: {who}.", gap=first.step, start=start, who=first.who
        )
    return [opening, *(walk_step(*pair, is_forward=True) for pair in pairwise(found))]


def _counts_at(cast: Cast, position: Position, seats: Iterable[int], step: int) -> list[str]:
    counts = []
    for seat in seats:
        if count := position.steps[seat].count(step):
            who = cast.who(seat)
            counts.append(
                nouns("{count} piece for {who}", "{count} pieces for {who}", count, who=who)
            )
    return counts


def safe(cast: Cast, position: Position, seat: int) -> Announcement:
    out = [piece for piece in pieces_of(position, seat) if piece.step not in (YARD, GOAL)]
    if sheltered := [piece for piece in out if position.is_safe(piece.step)]:
        first = tr("Safe now: {pieces}.", pieces=cast.pieces(*sheltered))
    elif cast.is_you(seat):
        first = tr("None of your pieces is on a safe square.")
    else:
        first = tr("None of {who}'s pieces is on a safe square.", who=cast.who(seat))
    if position.rules.no_safe_squares:
        return lines(first, tr("In this game only the home column, from step 51, is safe."))
    starts, stars = series(sorted(STARTS)), series(sorted(STARS))
    return lines(
        first,
        tr("Start squares, safe: {steps}.", steps=starts),
        tr("Stars, safe: {steps}.", steps=stars),
        tr("The home column, from step 51, is safe too."),
    )


def notation(position: Position) -> Line:
    """The position, written for programs and spoken for people."""
    words = {YARD: noun("yard"), GOAL: noun("goal")}
    said = [
        tr("{who}: {steps}.", who=noun(color), steps=series(words.get(step, step) for step in own))
        for color, own in zip(position.colors, position.steps, strict=True)
    ]
    said.append(tr("Turn: {who}.", who=noun(position.colors[position.seat])))
    said += counters(position)
    if position.rules.names:
        said.append(tr("House rules: {rules}.", rules=all_of(map(noun, position.rules.names))))
    return [Sentence(str(position), spoken=" ".join(said))]


def counters(position: Position) -> list[str]:
    said = []
    if position.sixes:
        said.append(trn("{count} six so far.", "{count} sixes in a row so far.", position.sixes))
    if position.tries:
        said.append(trn("{count} try used.", "{count} tries used.", position.tries))
    return said
