"""The review of a game, in words: its opening, each moment's answer, and its closing."""

from collections.abc import Mapping

from ludo_access.coach.advice import against_best
from ludo_access.coach.habits import Habit
from ludo_access.coach.review import Review, Verdict
from ludo_access.engine.board import GOAL
from ludo_access.engine.moves import Move
from ludo_access.engine.neighbors import progress
from ludo_access.engine.position import Position
from ludo_access.game.game import Game, Play
from ludo_access.language import mark, noun, tr, trn
from ludo_access.narration.announcement import Announcement, line, lines
from ludo_access.narration.cast import Cast
from ludo_access.narration.coaching.reasons import answer_to_drawback, hardly_matters, reason

# Translators: these are said to a lone player, and also of one among several, so they name nobody.
_VERDICTS = {
    Verdict.UNDECIDED: mark("Neither the dice nor the choices made much difference."),
    Verdict.GOOD_LUCK: mark("The dice were kind, and luck counted most."),
    Verdict.BAD_LUCK: mark("The dice were unkind, and luck counted most."),
    Verdict.BAD_LUCK_AND_PLAY: mark("The dice were unkind, and some choices mattered too."),
    Verdict.BAD_PLAY: mark("Choices counted more than luck, so practice will pay."),
    Verdict.BETTER_PLAY: mark("Steadier play counted more than luck."),
    Verdict.HURT_BY_OTHERS: mark("The other players' choices counted more than luck."),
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


def opening(game: Game, by_seat: Mapping[int, Review]) -> Announcement:
    """What each player did well, and how many moments there are. It has at most 50 words."""
    cast, told = Cast.of(game), []
    for seat, found in by_seat.items():
        said = [] if cast.is_you(seat) else [tr("{who}'s play.", who=cast.who(seat))]
        said.append(_praise(game, seat, found))
        if len(by_seat) == 1:
            said += [tr("Well played.")] if found.is_well_played else []
            said += [tr(_VERDICTS[found.verdict])] if found.choices else []
        told.append(line(*said))
    if count := sum(len(found.mistakes) for found in by_seat.values()):
        worth = trn("{count} moment is worth a look.", "{count} moments are worth a look.", count)
        return told + lines(worth)
    told += lines(tr("No moment needs a second look."))
    return told + (_turning_point(cast, by_seat) if len(by_seat) == 1 else [])


def _praise(game: Game, seat: int, found: Review) -> str:
    """The best that can truly be said. A small share of good choices is told without the total."""
    good = found.good_choices
    if not found.choices:
        return tr("There was no choice to make.")
    if good == found.choices:
        return tr("Every choice was a good one.")
    if good > max(found.choices / 2, 1):
        return tr("{good} of {all} choices were good.", good=good, all=found.choices)
    if good:
        return trn("There was {count} good choice.", "There were {count} good choices.", good)
    positions = (game.position, *(play.before for play in game.plays))
    steps = max(progress(position, seat) for position in positions)
    return trn("The pieces advanced {count} step.", "The pieces advanced {count} steps.", steps)


def heading(position: Position, number: int) -> str:
    return tr("Moment {number}, {stage}.", number=number, stage=_stage(position))


def answer(cast: Cast, play: Play, chosen: Move) -> Announcement:
    """Judge the new choice, and then tell what was played, what was better, and why."""
    position, roll, played, _ = play
    assert played
    seat, missed = position.seat, against_best(position, roll, played)
    is_right = hardly_matters(against_best(position, roll, chosen))
    said = [tr("Good choice.") if is_right else tr("There is a better move.")]
    if cast.is_you(seat):
        text = mark("In the game, you moved piece {number}.")
    else:
        text = mark("In the game, {who} moved piece {number}.")
    said.append(tr(text, who=cast.who(seat), number=played.piece))

    cast = cast.having_named(seat)
    piece = cast.mover(seat, missed.better.piece)
    because = reason(cast, position, roll, missed.better, played)
    said.append(tr("{piece} was better: {reason}.", piece=piece, reason=because))
    if not is_right and (other := reason(cast, position, roll, missed.better, chosen)) != because:
        text = mark("Compared with piece {number}, {piece} is also better: {reason}.")
        said.append(tr(text, piece=piece, number=chosen.piece, reason=other))
    return [line(*said, *answer_to_drawback(cast, position, roll, missed))]


def closing(game: Game, by_seat: Mapping[int, Review]) -> Announcement:
    """The turning point, and any habit behind the mistakes."""
    cast = Cast.of(game)
    told = _turning_point(cast, by_seat)
    for seat, found in by_seat.items():
        if found.habit:
            text = mark("For {who}, one habit to watch is {habit}.")
            if cast.is_you(seat):
                text = mark("One habit to watch is {habit}.")
            told += lines(tr(text, who=cast.who(seat), habit=noun(_HABITS[found.habit])))
    return told + lines(tr("That ends the review."))


def _turning_point(cast: Cast, by_seat: Mapping[int, Review]) -> Announcement:
    """A game has one at most, however many hear of it."""
    swings = [found.turning_point for found in by_seat.values() if found.turning_point]
    if not swings:
        return []
    position, _, move, _ = max(swings, key=lambda swing: abs(swing.gain)).play
    assert move
    text = mark("The turning point came {stage}, when {who} captured {victims}.")
    if cast.is_you(position.seat):
        text = mark("The turning point came {stage}, when you captured {victims}.")
    who, victims = cast.who(position.seat), cast.pieces(*move.captures)
    return lines(tr(text, stage=_stage(position), who=who, victims=victims))


def _stage(position: Position) -> str:
    """How late in the game it was, by how far the leader had come."""
    whole_way = GOAL * len(position.steps[0])
    come = max(progress(position, seat) for seat in range(len(position.steps)))
    return noun(_STAGES[min(len(_STAGES) * come // whole_way, len(_STAGES) - 1)])
