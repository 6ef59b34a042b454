"""The coach's advice. It sees the position and the roll already made, never the dice."""

from ludo_access.ai.levels import LEVELS
from ludo_access.coach import advice, analysis
from ludo_access.coach.options import option_for
from ludo_access.engine.events import RollsAgain, outcome_of
from ludo_access.engine.moves import Move, distinct
from ludo_access.engine.position import Position
from ludo_access.game.game import Play
from ludo_access.language import mark, noun, one_of, series, tr
from ludo_access.narration.announcement import NORMAL, Announcement, Line, line, lines
from ludo_access.narration.cast import Cast
from ludo_access.narration.coaching.reasons import (
    answer_to_drawback,
    chance_after,
    hardly_matters,
    margins,
    points,
    reason,
)
from ludo_access.narration.play import choices
from ludo_access.narration.sentences import about, victory, why_no_move

_IS_BEST = mark("{piece} is best: {reason}.")
_IS_BETTER = mark("{piece} is better: {reason}.")


def _case_for(
    cast: Cast, position: Position, roll: int, compared: list[advice.Comparison], opening: str
) -> list[str]:
    """The better move with its reason, the answer to the obvious objection, and the chances.

    The opening is a message with a {piece} and a {reason}.
    """
    found, cast = compared[0], cast.having_named(position.seat)
    piece = cast.mover(position.seat, found.better.piece)
    chances = margins(cast, position, compared)
    if hardly_matters(found):
        return [tr("{piece} is best, but only just.", piece=piece), *chances]
    because = reason(cast, position, roll, found.better, found.other)
    first = tr(opening, piece=piece, reason=because)
    return [first, *chances, *answer_to_drawback(cast, position, roll, found)]


def hint(cast: Cast, position: Position, roll: int, more: bool) -> Announcement:
    compared = advice.hint(position, roll)
    told = [line(*_case_for(cast, position, roll, compared, _IS_BEST))]
    if more:
        for move, chance in advice.ranked(position, roll):
            wins = chance_after(position, move, chance)
            told.append(_with_risk(cast, position, roll, move) + line(wins))
    return told


def verdict_on(cast: Cast, position: Position, roll: int, move: Move) -> Line:
    """Judge a choice that was made in a puzzle."""
    found = advice.against_best(position, roll, move)
    if found.better.origin == move.origin:
        right = mark("Right, {piece} is best: {reason}.")
        return line(*_case_for(cast, position, roll, advice.hint(position, roll)[:1], right))
    if hardly_matters(found):
        return line(tr("{piece} is as good as any.", piece=cast.mover(position.seat, move.piece)))
    better = _case_for(cast, position, roll, [found], _IS_BETTER)
    return line(tr("Not the best."), *better)


def objection(cast: Cast, position: Position, roll: int, found: advice.Comparison) -> Announcement:
    """The tutor's warning."""
    better = _case_for(cast, position, roll, [found], _IS_BETTER)
    return [line(*better, tr("Choose again, or repeat your choice to keep it."))]


def why(cast: Cast, play: Play) -> Announcement:
    position, roll, move, level = play
    who = cast.who(position.seat)
    if move is None or level is None:
        return lines(tr("{who} had only one move for its {roll}.", who=who, roll=roll))
    first = tr("{who} moved piece {number} with its {roll}.", who=who, number=move.piece, roll=roll)
    computer, values = LEVELS[level], {}
    if computer.rates_moves:
        other = advice.runner_up(position, roll, move)
        values["reason"] = reason(cast, position, roll, move, other)
    because = [tr(message, **values) for message in computer.explain(position, roll, move)]
    return [line(first, *because)]


def odds(cast: Cast, position: Position, roll: int | None) -> Announcement:
    chances, shares = advice.odds(position, roll), []
    for seat in position.turn_order(position.seat)[: 2 if position.rules.teams else None]:
        if position.rules.play_on and seat in position.finished:
            continue
        who = cast.team(position.side(seat))
        # Nothing is certain until the game is over.
        percent = points(chances[seat]) if position.is_over else min(points(chances[seat]), 99)
        if percent or position.is_over:
            shares.append(noun("{who} at {percent} percent", who=who, percent=percent))
        else:
            shares.append(noun("{who} under 1 percent", who=who))
    is_for_a_place = position.rules.play_on and position.finished
    text = mark("To finish next: {shares}.") if is_for_a_place else mark("To win: {shares}.")
    return [line(tr(text, shares=series(shares)))]


def _with_risk(cast: Cast, position: Position, roll: int, move: Move) -> Line:
    said = choices.option(cast, NORMAL, position, roll, move)
    option = option_for(position, roll, move)
    if risk := option.risk_to(option.moved):
        said += line(tr("Risk: {risk}.", risk=about(risk)))
    return said


def _face_heading(rolls: list[int]) -> Line:
    return line(tr("With a {rolls}:", rolls=one_of(rolls)))


def whatif(cast: Cast, position: Position) -> Announcement:
    """The roll to hope for, then the classic move for each face."""
    best = analysis.roll_to_hope_for(position)
    if best is None:
        return lines(tr("No roll gives a move."))
    told = lines(tr("Best is a {roll}.", roll=best))
    faces = analysis.faces(position)
    for roll, _, choice in faces:
        if choice:
            told.append(
                _face_heading([roll]) + choices.option(cast, NORMAL, position, roll, choice)
            )
    if idle := [face.roll for face in faces if not face.choice]:
        told.append(_face_heading(idle) + line(tr("No move.")))
    return told


def face_in_full(cast: Cast, position: Position, face: analysis.Face) -> Line:
    """Every move for one face, with its risk."""
    said = _face_heading([face.roll])
    if not face.moves:
        return said + line(why_no_move(cast, outcome_of(position, face.roll, None)))
    for move in distinct(face.moves):
        said += _with_risk(cast, position, face.roll, move)
    return said


def analysis_table(position: Position, level: str) -> Announcement:
    cast = Cast(position.colors, (position.seat,))
    if position.is_over:
        told = lines(tr("The game is over."))
        if not position.rules.play_on:  # There, a position does not tell who came first.
            told[0].append(victory(Cast(position.colors, ()), position.winners))
        return told
    told = lines(tr("{who}'s turn.", who=cast.color(position.seat)))
    for face in analysis.faces(position, level):
        said = face_in_full(cast, position, face)
        if face.roll == 6 and outcome_of(position, 6, face.choice).all_of(RollsAgain):
            said += line(tr("A 6 earns another roll."))
        if face.choice:
            picks = tr("{level} picks piece {number}.", level=noun(level), number=face.choice.piece)
            said += line(picks)
        told.append(said)
    return told
