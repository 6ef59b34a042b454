"""Why one move beats another, and by how much, in words."""

from collections.abc import Sequence

from ludo_access.coach.advice import HARDLY_MATTERS, Comparison, gap_between_moves
from ludo_access.coach.facts.fact import Fact, FactKind
from ludo_access.coach.reasons import drawback_of, reason_for
from ludo_access.engine.board import FACES, GOAL, YARD
from ludo_access.engine.moves import Move
from ludo_access.engine.position import Position
from ludo_access.language import mark, noun, nouns, tr, trn
from ludo_access.narration.cast import Cast
from ludo_access.narration.sentences import about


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
        return noun("{fact}, and safety pays with a lead of {steps} steps", steps=steps, fact=told)
    return noun("{fact}, and hunting pays when {steps} steps behind", steps=steps, fact=told)


def answer_to_drawback(cast: Cast, position: Position, roll: int, found: Comparison) -> list[str]:
    """A sentence, if the better move leaves a piece in danger that the other would not."""
    drawback = drawback_of(position, roll, found.better, found.other)
    if drawback is None:
        return []
    piece = cast.mover(drawback.piece.seat, drawback.piece.number)
    if drawback.saving_rolls == len(FACES):
        return [tr("{piece} is then in danger, but any extra roll can save it.", piece=piece)]
    if drawback.saving_rolls:
        saved = trn(
            "{piece} is then in danger, but the extra roll can save it {count} time in 6.",
            "{piece} is then in danger, but the extra roll can save it {count} times in 6.",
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


def chance_after(position: Position, move: Move, chance: float) -> str:
    """How often a move leads to a win, or to the next place once the first is taken."""
    if position.rules.play_on and position.finished:
        text = mark("With piece {number}, the chance to finish next is {chance} in 100.")
    else:
        text = mark("With piece {number}, the chance to win is {chance} in 100.")
    return tr(text, number=move.piece, chance=in_100(chance))


def margins(cast: Cast, position: Position, compared: Sequence[Comparison]) -> list[str]:
    """The better move against each of the others. Its own chance is said only once."""
    said, has_its_chance = [], False
    for each in compared:
        if has_its_chance and not hardly_matters(each):
            other, count = _other_move(cast, each.other), in_100(each.other_chance)
            said.append(tr("With {other}, it is {against}.", other=other, against=count))
        else:
            said.append(margin(cast, position, each))
        has_its_chance = has_its_chance or not hardly_matters(each)
    return said


def margin(cast: Cast, position: Position, found: Comparison) -> str:
    """The chance after the better move, against that after the other."""
    other = _other_move(cast, found.other)
    if hardly_matters(found):
        return tr("{other} is about as good.", other=other)
    count, against = in_100(found.chance), in_100(found.other_chance)
    if position.rules.play_on and position.finished:
        return trn(
            "Piece {number} finishes next {count} time in 100, against {against} with {other}.",
            "Piece {number} finishes next {count} times in 100, against {against} with {other}.",
            count,
            number=found.better.piece,
            against=against,
            other=other,
        )
    return trn(
        "Piece {number} wins {count} time in 100, against {against} with {other}.",
        "Piece {number} wins {count} times in 100, against {against} with {other}.",
        count,
        number=found.better.piece,
        against=against,
        other=other,
    )


# Translators: each of these follows the better piece's name. {other} is the other piece's number.
_PLAIN = {
    FactKind.ROLLS_AGAIN: mark("it earns one more roll"),
    FactKind.ENTERS: mark("it brings one more piece into play"),
    FactKind.REACHES_GOAL: mark("it reaches the goal, and needs no more rolls"),
    FactKind.TURNS_HOME: mark("it enters the home column, safe for good"),
    FactKind.LANDS_SAFE: mark("it lands on a safe square"),
    FactKind.KEEPS_SHELTER: mark("piece {other} is the one to keep on its safe square"),
    FactKind.KEEPS_SPARE: mark("it keeps piece {other} as a spare move for a bad roll"),
}


def fact_in_words(cast: Cast, fact: Fact, move: Move, other: Move) -> str:
    """One phrase for each kind of fact. A special case comes before the general one."""
    is_itself = fact.piece.number == move.piece
    rival = cast.pieces(*fact.rivals) if fact.rivals else ""
    match fact.kind:
        case FactKind.CAPTURES if not fact.size:
            return noun("it captures {victims}", victims=rival)
        case FactKind.CAPTURES:
            return nouns(
                "it captures {victims}, taking {count} step",
                "it captures {victims}, taking {count} steps",
                int(fact.size),
                victims=rival,
            )
        case FactKind.CAPTURES_MORE:
            return nouns(
                "{victims} would lose {count} step, and {others} only {against}",
                "{victims} would lose {count} steps, and {others} only {against}",
                int(fact.size),
                victims=rival,
                others=cast.pieces(*other.captures),
                against=int(fact.other_size),
            )
        case FactKind.ESCAPES if fact.size:
            text = mark("it cuts its risk from {risk} down to {lower}")
            return noun(text, risk=about(fact.other_size), lower=about(fact.size))
        case FactKind.ESCAPES:
            return noun("it escapes a risk of {risk}", risk=about(fact.other_size))
        case FactKind.AVOIDS_RISK:
            text = mark("piece {other} would run a risk of {risk}")
            return noun(text, other=other.piece, risk=about(fact.other_size))
        case FactKind.GETS_AWAY if fact.rivals[0].step == YARD:
            text = mark("it gets away from where {who} may enter")
            return noun(text, who=cast.who(fact.rivals[0].seat))
        case FactKind.GETS_AWAY:
            return nouns(
                "it gets away from {hunter}, which is {count} step behind",
                "it gets away from {hunter}, which is {count} steps behind",
                int(fact.other_size),
                hunter=rival,
            )
        case FactKind.AVOIDS_PURSUIT if fact.rivals[0].step == YARD:
            text = mark("piece {other} would stand in the open, near where {who} may enter")
            return noun(text, other=other.piece, who=cast.who(fact.rivals[0].seat))
        case FactKind.AVOIDS_PURSUIT:
            return nouns(
                "piece {other} would stand in the open, {count} step ahead of {hunter}",
                "piece {other} would stand in the open, {count} steps ahead of {hunter}",
                int(fact.other_size),
                other=other.piece,
                hunter=rival,
            )
        case FactKind.CHASES if is_itself:
            return nouns(
                "it closes in on {prey}, which is then {count} step ahead",
                "it closes in on {prey}, which is then {count} steps ahead",
                int(fact.size),
                prey=rival,
            )
        case FactKind.CHASES:
            return nouns(
                "piece {other} can keep hunting {prey}, which is {count} step ahead",
                "piece {other} can keep hunting {prey}, which is {count} steps ahead",
                int(fact.size),
                other=other.piece,
                prey=rival,
            )
        case FactKind.LIES_IN_WAIT if is_itself:
            return noun("it can wait on a safe square until {prey} passes", prey=rival)
        case FactKind.LIES_IN_WAIT:
            text = mark("piece {other} can wait on its safe square until {prey} passes")
            return noun(text, other=other.piece, prey=rival)
        case FactKind.AVOIDS_FORCING if fact.other_size == len(FACES):
            text = mark("moving piece {other} would let every roll force a piece into danger")
            return noun(text, other=other.piece)
        case FactKind.AVOIDS_FORCING:
            return nouns(
                "moving piece {other} would let {count} roll in 6 force a piece into danger",
                "moving piece {other} would let {count} rolls in 6 force a piece into danger",
                int(fact.other_size),
                other=other.piece,
            )
        case FactKind.USES_WHOLE_ROLL:
            return nouns(
                "piece {other} would waste {count} step of the roll",
                "piece {other} would waste {count} steps of the roll",
                int(fact.other_size),
                other=other.piece,
            )
        case FactKind.BLOCKS if is_itself:
            return noun("it makes a blockade")
        case FactKind.BLOCKS:
            return noun("piece {other} would break its blockade", other=other.piece)
    return noun(_PLAIN[fact.kind], other=other.piece)
