"""Why one move beats another, and by how much, in words."""

from ludo_access.coach.advice import HARDLY_MATTERS, Comparison, gap_between_moves
from ludo_access.coach.doubts import drawback_of
from ludo_access.coach.facts.fact import FactKind
from ludo_access.coach.reasons import reason_for
from ludo_access.engine.board import FACES, GOAL
from ludo_access.engine.moves import Move
from ludo_access.engine.position import Position
from ludo_access.language import noun, tr, trn
from ludo_access.narration.cast import Cast
from ludo_access.narration.dangers import about
from ludo_access.narration.facts import fact_in_words


def points(share: float) -> int:
    return round(100 * share)


def in_100(chance: float) -> int:
    """A chance in a game that goes on, where nothing is certain."""
    return min(max(points(chance), 1), 99)


def hardly_matters(found: Comparison) -> bool:
    return found.gap < HARDLY_MATTERS or in_100(found.chance) == in_100(found.other_chance)


def reason(cast: Cast, position: Position, roll: int, move: Move, other: Move) -> str:
    """A phrase that follows the better piece's name."""
    found = reason_for(position, roll, move, other)
    if found is None:
        if gap_between_moves(position, roll, move, other) < HARDLY_MATTERS:
            return noun("no other move is any better")
        return noun("no single fact explains it")
    # The better move's own piece comes first, so that "it" can mean no other.
    facts = sorted(found.facts, key=lambda each: each.fact.piece.number != move.piece)
    first, *rest = (fact_in_words(cast, each.fact, move, other) for each in facts)
    if not found.is_whole:
        return noun("partly because {fact}", fact=first)
    told = noun("{first}, and {second}", first=first, second=rest[0]) if rest else first
    if found.race is None:
        return told
    steps = int(found.race.fact.size)
    if found.race.fact.kind == FactKind.IS_AHEAD:
        return noun("safety pays with a lead of {steps} steps, and {fact}", steps=steps, fact=told)
    return noun("hunting pays when {steps} steps behind, and {fact}", steps=steps, fact=told)


def answer_to_drawback(cast: Cast, position: Position, roll: int, found: Comparison) -> list[str]:
    """A sentence, if the better move leaves a piece in danger that the other would not."""
    drawback = drawback_of(position, roll, found.better, found.other)
    if drawback is None:
        return []
    piece = cast.mover(drawback.piece.seat, drawback.piece.number)
    if drawback.saving_rolls == len(FACES):
        return [tr("That leaves {piece} in danger, but any extra roll can save it.", piece=piece)]
    if drawback.saving_rolls:
        saved = trn(
            "That leaves {piece} in danger, but the extra roll can save it {count} time in 6.",
            "That leaves {piece} in danger, but the extra roll can save it {count} times in 6.",
            drawback.saving_rolls,
            piece=piece,
        )
        return [saved]
    return [
        tr("The risk to {piece}, {risk}, is worth taking.", piece=piece, risk=about(drawback.risk))
    ]


def _other_move(cast: Cast, move: Move) -> str:
    """Name the move that was passed over, with what makes it tempting."""
    if move.captures:
        victims = cast.pieces(*move.captures)
        return noun("piece {number} capturing {victims}", victims=victims, number=move.piece)
    if move.to == GOAL:
        return noun("piece {number} reaching the goal", number=move.piece)
    return noun("piece {number}", number=move.piece)


def chance_after(position: Position, chance: float) -> str:
    """How often a move leads to a win, or to the next place once the first is taken."""
    if position.rules.play_on and position.finished:
        return trn(
            "That finishes next {count} time in 100.",
            "That finishes next {count} times in 100.",
            in_100(chance),
        )
    return trn("That wins {count} time in 100.", "That wins {count} times in 100.", in_100(chance))


def margin(cast: Cast, position: Position, found: Comparison) -> str:
    """The chance after the better move, against that after the other."""
    other = _other_move(cast, found.other)
    if hardly_matters(found):
        return tr("{other} is about as good.", other=other)
    count, against = in_100(found.chance), in_100(found.other_chance)
    if position.rules.play_on and position.finished:
        return trn(
            "That finishes next {count} time in 100, against {against} with {other}.",
            "That finishes next {count} times in 100, against {against} with {other}.",
            count,
            against=against,
            other=other,
        )
    return trn(
        "That wins {count} time in 100, against {against} with {other}.",
        "That wins {count} times in 100, against {against} with {other}.",
        count,
        against=against,
        other=other,
    )
