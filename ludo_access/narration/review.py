"""The review of a game, in words."""

from dataclasses import replace

from ludo_access.coach.advice import HARDLY_MATTERS
from ludo_access.coach.review import Review, review
from ludo_access.engine.events import Threatened
from ludo_access.game.game import Game
from ludo_access.narration.announcement import NORMAL, Announcement, Line, line, lines
from ludo_access.narration.cast import Cast
from ludo_access.narration.coach import points, reason, roughness
from ludo_access.narration.language import noun, tr, trn
from ludo_access.narration.turns import narrate

_COSTLIEST = 3


def review_of(game: Game) -> Announcement:
    if not game.plays:
        return lines(tr("There is nothing to review before the first move."))
    cast, told = Cast.of(game), []
    for seat in cast.humans:
        found = review(game, seat)
        told += [
            _shares(cast, seat, found),
            *_mistakes(cast, seat, found),
            _turning(cast, seat, found),
        ]
    told[0] += roughness(game.start)
    return told


def _signed(share: float) -> str:
    count = points(share)
    if count < 0:
        return noun("minus {count}", count=-count)
    return noun("plus {count}", count=count) if count else "0"


def _shares(cast: Cast, seat: int, found: Review) -> Line:
    text = tr(
        "For {who}, the dice were worth {luck} points of winning chance. "
        "Own choices: {play}. Rivals' choices: {slips}.",
        who=cast.who(seat),
        luck=_signed(found.luck),
        play=_signed(-found.cost),
        slips=_signed(found.rival_slips),
    )
    return line(text)


def _mistakes(cast: Cast, seat: int, found: Review) -> Announcement:
    if not found.choices:
        return lines(tr("{who} had no choice to make.", who=cast.who(seat)))
    told = []
    for turn, (position, roll, move, _), better, cost in found.mistakes[:_COSTLIEST]:
        if move and cost >= HARDLY_MATTERS:
            head = trn(
                "Turn {turn}, a roll of {roll}: {piece} cost {count} point.",
                "Turn {turn}, a roll of {roll}: {piece} cost {count} points.",
                max(1, points(cost)),
                turn=turn,
                roll=roll,
                piece=cast.mover(seat, move.piece),
            )
            told.append(
                line(
                    head,
                    tr(
                        "{piece} was better: {reason}.",
                        piece=cast.mover(seat, better.piece),
                        reason=reason(cast, position, roll, better, move),
                    ),
                )
            )
    return told or lines(
        trn(
            "No costly choice by {who}, in {count} choice.",
            "No costly choice by {who}, in {count} choices.",
            found.choices,
            who=cast.who(seat),
        )
    )


def _turning(cast: Cast, seat: int, found: Review) -> Line:
    turn, play, before, after = found.turning_point
    head = tr(
        "The turning point for {who} came in turn {turn}, from {before} to {after} percent.",
        who=cast.who(seat),
        turn=turn,
        before=points(before),
        after=points(after),
    )
    # Threats of long ago would sound like warnings.
    past = tuple(event for event in play.outcome.events if not isinstance(event, Threatened))
    retold = narrate(cast, NORMAL, [replace(play.outcome, events=past)])[0]
    return line(head, *(sentence.text for sentence in retold))
