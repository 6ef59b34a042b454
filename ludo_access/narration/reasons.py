"""Why one move beats another, in words."""

from ludo_access.coach.advice import HARDLY_MATTERS, Comparison
from ludo_access.coach.reasons import Reason, Why, reason_for
from ludo_access.engine.board import GOAL
from ludo_access.engine.moves import Move
from ludo_access.engine.position import Position
from ludo_access.language import noun, nouns, tr, trn
from ludo_access.narration.cast import Cast
from ludo_access.narration.dangers import about


def points(share: float) -> int:
    return round(100 * share)


def reason(cast: Cast, position: Position, roll: int, move: Move, other: Move) -> str:
    if (found := reason_for(position, roll, move, other)) is None:
        return noun("no one fact explains it, but the expert rates it higher")
    if found.why in (Why.ESCAPES, Why.CUTS_RISK, Why.AVOIDS_RISK):
        return _of_risk(cast, position, found, move)
    count = int(found.size)
    # Translators: each reason follows the better piece's name. {other} is the other piece's number.
    values = {
        "other": other.piece,
        "against": int(found.other_size),
        "victims": cast.pieces(*found.pieces) if found.pieces else "",
        "others": cast.pieces(*other.captures) if other.captures else "",
    }
    match found.why:
        case Why.CAPTURES:
            return nouns(
                "it captures {victims}, taking {count} step",
                "it captures {victims}, taking {count} steps",
                count,
                **values,
            )
        case Why.CAPTURES_MORE:
            return nouns(
                "{victims} would lose {count} step, and {others} only {against}",
                "{victims} would lose {count} steps, and {others} only {against}",
                count,
                **values,
            )
        case Why.ROLLS_AGAIN:
            return noun("it earns one more roll")
        case Why.RISKS_LESS:
            return nouns(
                "it leaves {count} step at risk, not {against}",
                "it leaves {count} steps at risk, not {against}",
                count,
                **values,
            )
        case Why.ENTERS:
            return nouns(
                "it enters, making {count} piece in play instead of {against}",
                "it enters, making {count} pieces in play instead of {against}",
                count,
                **values,
            )
        case Why.CHASES:
            return nouns(
                "next turn {count} roll in 6 could capture, not {against}",
                "next turn {count} rolls in 6 could capture, not {against}",
                count,
                **values,
            )
        case Why.CHASES_BIGGER:
            return nouns(
                "next turn a capture could take {count} step, not {against}",
                "next turn a capture could take {count} steps, not {against}",
                count,
                **values,
            )
        case Why.KEEPS_ROLLS:
            return nouns(
                "next turn {count} roll in 6 can be used, not {against}",
                "next turn {count} rolls in 6 can be used, not {against}",
                count,
                **values,
            )
        case Why.USES_WHOLE_ROLL:
            return nouns(
                "piece {other} would waste {count} step of the roll",
                "piece {other} would waste {count} steps of the roll",
                int(found.other_size) - count,
                **values,
            )
        case Why.REACHES_GOAL:
            return nouns(
                "it reaches the goal, and leaves only {count} piece to bring home",
                "it reaches the goal, and leaves only {count} pieces to bring home",
                count,
            )
        case Why.TURNS_HOME:
            return nouns(
                "it turns home, with its {count} step safe for good",
                "it turns home, with its {count} steps safe for good",
                count,
            )
        case Why.LANDS_SAFE:
            return nouns(
                "it puts its {count} step on a safe square",
                "it puts its {count} steps on a safe square",
                count,
            )
        case Why.KEEPS_SHELTER:
            return nouns(
                "piece {other} keeps its {count} step on a safe square",
                "piece {other} keeps its {count} steps on a safe square",
                count,
                **values,
            )
        case Why.SHORTENS_OPEN_ROAD:
            return nouns(
                "it leaves {count} step less to go where rivals can capture",
                "it leaves {count} steps less to go where rivals can capture",
                int(found.other_size) - count,
            )
    return nouns(
        "it leaves {count} blockade standing, not {against}",
        "it leaves {count} blockades standing, not {against}",
        count,
        **values,
    )


def _of_risk(cast: Cast, position: Position, found: Reason, move: Move) -> str:
    (piece,), risk = found.pieces, about(found.other_size)
    values = {"piece": cast.mover(piece.seat, piece.number), "risk": risk}
    is_itself = (piece.seat, piece.number) == (position.seat, move.piece)
    if found.why == Why.CUTS_RISK:
        values["lower"] = about(found.size)
        if is_itself:
            return noun("it cuts its risk from {risk} down to {lower}", **values)
        return noun("it cuts the risk for {piece} from {risk} down to {lower}", **values)
    if found.why == Why.AVOIDS_RISK:
        return noun("moving {piece} would leave it at a risk of {risk}", **values)
    if is_itself:
        return nouns(
            "it escapes a risk of {risk}, with {count} step at stake",
            "it escapes a risk of {risk}, with {count} steps at stake",
            piece.step,
            **values,
        )
    return noun("it spares {piece} a risk of {risk}", **values)


def margin(cast: Cast, found: Comparison) -> str:
    """How much better, with what makes the other move tempting."""
    move, count = found.other, max(1, points(found.gap))
    if move.captures:
        victims = cast.pieces(*move.captures)
        other = noun("capturing {victims} with piece {number}", victims=victims, number=move.piece)
    elif move.to == GOAL:
        other = noun("the goal with piece {number}", number=move.piece)
    else:
        other = noun("piece {number}", number=move.piece)
    if found.gap < HARDLY_MATTERS:
        return tr("It hardly matters: {other} is about as good.", other=other)
    return trn(
        "That is {count} point of winning chance better than {other}.",
        "That is {count} points of winning chance better than {other}.",
        count,
        other=other,
    )
