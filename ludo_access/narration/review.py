"""The review of a game, in words."""

from collections.abc import Mapping

from ludo_access.coach.review import Habit, Review, Swing, Verdict, verdict
from ludo_access.coach.skill import Choice
from ludo_access.engine.board import GOAL, YARD
from ludo_access.engine.events import Threatened
from ludo_access.game.game import Game
from ludo_access.language import mark, noun, nouns, tr, trn
from ludo_access.narration.announcement import NORMAL, Announcement, Line, line, lines
from ludo_access.narration.cast import Cast
from ludo_access.narration.reasons import points, reason
from ludo_access.narration.turns import narrate

_VERDICTS = {
    Verdict.UNDECIDED: mark("Neither luck nor play did much for {who}."),
    Verdict.GOOD_LUCK: mark("Mostly luck: the dice favored {who}."),
    Verdict.BAD_LUCK: mark("Mostly luck: the dice went against {who}."),
    Verdict.BAD_LUCK_AND_PLAY: mark(
        "Both luck and play: the dice and some choices cost {who} dear."
    ),
    Verdict.GOOD_PLAY: mark("Mostly play: better choices did more for {who} than the dice."),
    Verdict.BAD_PLAY: mark("Mostly play: the choices cost {who} more than the dice."),
}
_HABITS = {
    Habit.MISSING_CAPTURES: mark("passing up the best capture"),
    Habit.CAPTURING_AT_ANY_PRICE: mark("capturing at any price"),
    Habit.HURRYING_HOME: mark("hurrying a safe piece to the goal"),
    Habit.LEAVING_IN_DANGER: mark("leaving a piece in danger"),
    Habit.MOVING_INTO_DANGER: mark("moving into danger"),
    Habit.STAYING_IN_THE_YARD: mark("keeping pieces in the yard"),
    Habit.NOT_CHASING: mark("not chasing rivals"),
    Habit.WASTING_ROLLS: mark("wasting rolls"),
    Habit.NEGLECTING_SHELTER: mark("making too little of safe squares"),
}
_STAGES = (mark("early in the game"), mark("in the middle of the game"), mark("late in the game"))


def review_of(game: Game, by_seat: Mapping[int, Review]) -> Announcement:
    """Each seat's review. Mistakes are numbered through all the seats, as `retry` counts them."""
    cast, told, count = Cast.of(game), [], 0
    for seat, found in by_seat.items():
        summary = tr(_VERDICTS[verdict(found)], who=cast.who(seat))
        told.append(line(summary, *_habit(cast, seat, found)))
        for mistake in found.mistakes:
            count += 1
            told.append(_mistake(game, mistake, count))
        partner = game.start.partner(seat)  # Partners share a turning point, told after them both.
        partner_follows = partner is not None and partner > seat and partner in by_seat
        if found.turning_point and not partner_follows:
            told.append(_turning(game, seat, found.turning_point))
    if count:
        told += lines(tr("To try one again, use the menu, or type retry and its number."))
    return told


def _habit(cast: Cast, seat: int, found: Review) -> list[str]:
    if not found.choices:
        return [tr("There was no choice for {who} to make.", who=cast.who(seat))]
    if not found.mistakes:
        return [tr("No choice was costly.")]
    if not found.habit:
        return []
    habit, times, cost = found.habit
    return [
        trn(
            "The costliest habit was {habit}: once, {points} of winning chance.",
            "The costliest habit was {habit}: {count} times, {points} of winning chance.",
            times,
            habit=noun(_HABITS[habit]),
            points=_points(cost),
        )
    ]


def _points(share: float) -> str:
    return nouns("{count} point", "{count} points", max(1, points(share)))


def _stage(game: Game, number: int) -> str:
    return noun(_STAGES[len(_STAGES) * number // len(game.plays)])


def _mistake(game: Game, mistake: Choice, number: int) -> Line:
    cast = Cast.of(game)
    position, roll, move, _ = mistake.play
    assert move
    values = {
        "number": number,
        "stage": _stage(game, mistake.number),
        "roll": roll,
        "piece": cast.mover(position.seat, move.piece),
        "origin": move.origin,
        "victims": cast.pieces(*move.captures) if move.captures else "",
    }
    if move.captures:
        text = mark("Mistake {number}, {stage}: with a {roll}, {piece} captured {victims}.")
    elif move.origin == YARD:
        text = mark("Mistake {number}, {stage}: with a {roll}, {piece} entered.")
    elif move.to == GOAL:
        text = mark("Mistake {number}, {stage}: with a {roll}, {piece} went into the goal.")
    else:
        text = mark("Mistake {number}, {stage}: with a {roll}, {piece} moved on from {origin}.")
    better = tr(
        "{piece} was better by {points}: {reason}.",
        piece=cast.mover(position.seat, mistake.better.piece),
        points=_points(mistake.skill.lost),
        reason=reason(cast, position, roll, mistake.better, move),
    )
    return line(tr(text, **values), better)


def _turning(game: Game, seat: int, swing: Swing) -> Line:
    cast = Cast.of(game)
    head = tr(
        "The turning point, {stage}, took {who} from {before} percent to {after}.",
        stage=_stage(game, game.plays.index(swing.play)),
        who=cast.who(seat),
        before=points(swing.before),
        after=points(swing.after),
    )
    # Threats of long ago would sound like warnings.
    outcome = swing.play.outcome
    past = tuple(event for event in outcome.events if not isinstance(event, Threatened))
    retold = narrate(cast, NORMAL, [outcome._replace(events=past)])
    play = [sentence.text for sentence in retold[0]] if retold else []
    return line(head, tr("This was the play."), *play)
