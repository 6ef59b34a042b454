"""Answers about where the pieces are. Each gives the key fact first."""

from itertools import groupby

from ludo_access.engine import neighbors
from ludo_access.engine.board import (
    GOAL,
    RING,
    STARS,
    STARTS,
    YARD,
    in_home_column,
    on_ring,
)
from ludo_access.engine.moves import Piece
from ludo_access.engine.position import Position
from ludo_access.engine.threats import pieces_of, threats_to
from ludo_access.language import all_of, noun, nouns, series, tr, trn
from ludo_access.narration.announcement import Announcement, Line, Sentence, line, lines
from ludo_access.narration.cast import Cast
from ludo_access.narration.places import NEAR, shelter, surroundings


def where(cast: Cast, position: Position, piece: Piece) -> Line:
    if piece.step in (YARD, GOAL):
        return line(_resting(cast, piece.seat, [piece]))
    name = cast.mover(piece.seat, piece.number)
    if position.is_safe(piece.step):
        state = noun("safe {place}", place=shelter(piece.step))
    else:
        state = noun("in danger") if threats_to(position, piece) else noun("not safe")
    left, threats = GOAL - piece.step, threats_to(position, piece)
    values = {"piece": name, "step": piece.step, "state": state, "left": left}
    if piece.seat not in cast.humans:
        said = [tr("{piece} is {left} from the goal, {state}.", **values)]
    elif left <= NEAR:
        said = [tr("{piece} is at {step}, {state}, {left} from the goal.", **values)]
    else:
        said = [tr("{piece} is at {step}, {state}.", **values)]
    if cast.is_ours(piece.seat):
        said += cast.hunters(threats)
    said += surroundings(cast, position, piece, behind=not (threats and cast.is_ours(piece.seat)))
    if piece.seat in cast.humans and on_ring(piece.step):
        gap = neighbors.next_safe_step(position, piece.step) - piece.step
        said += [tr("Next safe square in {gap}.", gap=gap)] * (gap <= NEAR)
    return line(*said)


def _resting(cast: Cast, seat: int, pieces: list[Piece]) -> str:
    name = cast.owned(seat, [piece.number for piece in pieces])
    if pieces[0].step == YARD:
        return trn(
            "{pieces} is in the yard.", "{pieces} are in the yard.", len(pieces), pieces=name
        )
    return trn("{pieces} is in the goal.", "{pieces} are in the goal.", len(pieces), pieces=name)


def pieces(cast: Cast, position: Position, seat: int) -> Announcement:
    own = pieces_of(position, seat)
    told = [where(cast, position, piece) for piece in own if piece.step not in (YARD, GOAL)]
    resting = ([piece for piece in own if piece.step == step] for step in (YARD, GOAL))
    return told + lines(*(_resting(cast, seat, group) for group in resting if group))


def _together(cast: Cast, group: list[Piece]) -> str:
    return all_of(cast.pieces(*own) for _, own in groupby(group, lambda piece: piece.seat))


def board(cast: Cast, position: Position, seat: int) -> Announcement:
    """Every piece in track order from the seat's start square."""

    def distance(piece: Piece) -> int:
        return (position.square(piece.seat, piece.step) - position.square(seat, 0)) % RING

    seats, told, previous = position.turn_order(seat), [], None
    in_order = sorted(neighbors.ring_pieces(position, seats), key=distance)
    for step, grouped in groupby(in_order, distance):
        group = list(grouped)
        who = _together(cast, group)
        if group[0].seat == seat:
            who = noun("{pieces} at {step}", pieces=who, step=step)
        if position.is_safe(group[0].step):
            who = noun("{pieces}, safe", pieces=who)
        if previous is not None:
            told.append(tr("{gap} further: {who}.", gap=step - previous, who=who))
        elif group[0].seat == seat:
            told.append(tr("First: {who}.", who=who))
        else:
            told.append(
                tr(
                    "First, {gap} past {color}'s start: {who}.",
                    who=who,
                    gap=step,
                    color=cast.color(seat),
                )
            )
        previous = step
    told = told or [tr("No piece is on the ring.")]
    for piece in (piece for owner in seats for piece in pieces_of(position, owner)):
        if in_home_column(piece.step):
            who, left = cast.pieces(piece), GOAL - piece.step
            told.append(tr("Home column: {who}, {left} from the goal.", who=who, left=left))
    for step in (YARD, GOAL):
        counts = [(cast.who(owner), position.steps[owner].count(step)) for owner in seats]
        if listed := [
            nouns("{count} piece for {who}", "{count} pieces for {who}", count, who=who)
            for who, count in counts
            if count
        ]:
            if step == YARD:
                told.append(tr("In the yard: {counts}.", counts=series(listed)))
            else:
                told.append(tr("In the goal: {counts}.", counts=series(listed)))
    return lines(*told)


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
    """Written for programs, spoken for people."""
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
