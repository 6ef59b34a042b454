"""The review of a game, in words."""

from collections.abc import Mapping

from ludo_access.coach.advice import Comparison
from ludo_access.coach.habits import Habit
from ludo_access.coach.review import MISTAKE, Review, Swing, Verdict
from ludo_access.coach.skill import JudgedChoice
from ludo_access.engine.board import GOAL, YARD
from ludo_access.engine.neighbors import progress
from ludo_access.engine.position import Position
from ludo_access.engine.threats import before_moving
from ludo_access.game.game import Game, Play
from ludo_access.language import all_of, mark, noun, tr, trn
from ludo_access.narration.announcement import Announcement, Line, line, lines
from ludo_access.narration.cast import Cast
from ludo_access.narration.coaching.reasons import in_100, margin, reason

# Each to a lone player, and then about one of several.
_VERDICTS = {
    Verdict.UNDECIDED: (
        mark("Neither the dice nor your choices made much difference."),
        mark("For {who}, neither the dice nor the choices made much difference."),
    ),
    Verdict.GOOD_LUCK: (
        mark("Luck counted most: the dice were on your side."),
        mark("For {who}, luck counted most: the dice were kind."),
    ),
    Verdict.BAD_LUCK: (
        mark("Luck counted most: the dice were against you."),
        mark("For {who}, luck counted most: the dice were unkind."),
    ),
    Verdict.BAD_LUCK_AND_PLAY: (
        mark("The dice were against you, and some of your choices cost you too."),
        mark("For {who}, the dice were unkind, and some choices were costly too."),
    ),
    Verdict.BAD_PLAY: (
        mark("Your own choices cost you more than the dice did."),
        mark("{who}'s own choices cost more than the dice did."),
    ),
    Verdict.HELPED_BY_OTHERS: (
        mark("Your rivals' mistakes helped you more than the dice did."),
        mark("The rivals' mistakes helped {who} more than the dice did."),
    ),
    Verdict.HURT_BY_OTHERS: (
        mark("The other players' choices cost you more than the dice did."),
        mark("The other players' choices cost {who} more than the dice did."),
    ),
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
_FEWEST_TO_PRAISE = 3
_STAGES = (mark("early in the game"), mark("in the middle of the game"), mark("late in the game"))


def review_of(game: Game, by_seat: Mapping[int, Review]) -> Announcement:
    """Each seat's review. Mistakes are numbered through all the seats, as `retry` counts them."""
    cast, told, count = Cast.of(game), [], 0
    for seat, found in by_seat.items():
        told.append(_summary(cast, seat, found))
        for mistake in found.mistakes:
            count += 1
            told.append(_mistake(cast, mistake, count))
    told += _turning_point(cast, by_seat)
    if count:
        offer = trn(
            "To try it again, use the menu, or type retry.",
            "To try one again, use the menu, or type retry and its number.",
            count,
        )
        told += lines(offer)
    return told


def overview_of(game: Game, by_seat: Mapping[int, Review]) -> Announcement:
    """A line for each of several people, and the turning point."""
    cast = Cast.of(game)
    told = [_summary(cast, seat, found)[:2] for seat, found in by_seat.items()]
    return told + _turning_point(cast, by_seat)


def _turning_point(cast: Cast, by_seat: Mapping[int, Review]) -> Announcement:
    """A game has one at most, however many hear of it."""
    swings = {seat: found.turning_point for seat, found in by_seat.items() if found.turning_point}
    if not swings:
        return []
    seat = max(swings, key=lambda seat: round(swings[seat].size, 2))
    return [_turning(cast, seat, swings[seat])]


def _summary(cast: Cast, seat: int, found: Review) -> Line:
    who = cast.who(seat)
    to_you, about_them = _VERDICTS[found.verdict]
    decided = tr(to_you if cast.is_you(seat) else about_them, who=who)
    if not found.choices:
        return line(decided, tr("There was no choice to make."))
    if found.is_well_played:
        praise = tr("Well played, on the whole.") if found.mistakes else tr("Well played.")
        # Among several, the verdict comes first as it says who is meant.
        return line(praise, decided) if cast.is_you(seat) else line(decided, praise)
    said = [decided]
    if found.good_choices >= max(found.choices / 2, _FEWEST_TO_PRAISE):
        text = mark("{good} choices out of {all} were good ones.")
        if found.good_choices == found.choices:
            text = mark("Every choice was a good one.")
        said.append(tr(text, good=found.good_choices, all=found.choices))
    if found.worst_cost < MISTAKE:
        said.append(tr("No single choice cost much."))
    if found.habit:
        text = mark("The costliest habit was {habit}, in {times} choices.")
        said.append(tr(text, habit=noun(_HABITS[found.habit.habit]), times=found.habit.times))
    return line(*said)


def _stage(position: Position) -> str:
    """How late in the game it was, by how far the leader had come."""
    whole_way = GOAL * len(position.steps[0])
    come = max(progress(position, seat) for seat in range(len(position.steps)))
    return noun(_STAGES[min(len(_STAGES) * come // whole_way, len(_STAGES) - 1)])


def _mistake(cast: Cast, mistake: JudgedChoice, number: int) -> Line:
    position, roll, move, _ = mistake.play
    assert move
    heading = tr("Mistake {number}, {stage}.", number=number, stage=_stage(position))
    better = tr(
        "{piece} was better: {reason}.",
        piece=cast.mover(position.seat, mistake.better.piece),
        reason=reason(cast, position, roll, mistake.better, move),
    )
    compared = Comparison(mistake.better, move, mistake.chance, mistake.chance - mistake.skill.lost)
    chances = margin(cast, position, compared)
    return line(heading, _retold(cast, mistake.play), better, chances)


def _retold(cast: Cast, play: Play) -> str:
    """Tell a capture, or a person's choice, as a thing of the past."""
    position, roll, move, _ = play
    seat = position.seat
    assert move
    is_local = seat in cast.local_seats
    piece = cast.mover(seat, move.piece) if is_local else cast.pieces(before_moving(position, move))
    if move.captures and all(cast.is_you(victim.seat) for victim in move.captures):
        return trn(
            "With a {roll}, {piece} captured your piece {numbers}.",
            "With a {roll}, {piece} captured your pieces {numbers}.",
            len(move.captures),
            roll=roll,
            piece=piece,
            numbers=all_of(victim.number for victim in move.captures),
        )
    if move.captures:
        text = mark("With a {roll}, {piece} captured {victims}.")
        return tr(text, roll=roll, piece=piece, victims=cast.pieces(*move.captures))
    if move.origin == YARD:
        text = mark("With a {roll}, {piece} entered.")
    elif move.to == GOAL:
        text = mark("With a {roll}, {piece} reached the goal.")
    else:
        text = mark("With a {roll}, {piece} moved on from {origin}.")
    return tr(text, roll=roll, piece=piece, origin=move.origin)


def _turning(cast: Cast, seat: int, swing: Swing) -> Line:
    heading = tr("The turning point came {stage}.", stage=_stage(swing.play.before))
    if cast.is_you(seat):
        text = mark("Your chance to win went from {before} percent to {after}.")
    else:
        text = mark("{who}'s chance to win went from {before} percent to {after}.")
    chances = tr(text, who=cast.who(seat), before=in_100(swing.before), after=in_100(swing.after))
    return line(heading, _retold(cast, swing.play), chances)
