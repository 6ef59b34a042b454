"""Narrates play from its events: humans' turns here, computers' in `rivals`."""

from collections.abc import Sequence
from itertools import groupby

from ludo_access.engine import events
from ludo_access.engine.board import GOAL, YARD
from ludo_access.engine.events import Outcome
from ludo_access.engine.threats import Threat, after_moving, threats_to
from ludo_access.narration import endings, rivals
from ludo_access.narration.announcement import BRIEF, FULL, Announcement, Cue, Line, Sentence, line
from ludo_access.narration.cast import Cast
from ludo_access.narration.language import tr, trn
from ludo_access.narration.moments import capture_cue, roll_sentence, why_no_move
from ludo_access.narration.places import shelter, surroundings


def narrate(
    cast: Cast, verbosity: str, outcomes: Sequence[Outcome], first_roll_told: bool = False
) -> Announcement:
    told: Announcement = []
    previous_was_computer = False
    heard = [each for each in outcomes if not {*cast.humans} <= {*each.before.finished}]
    for seat, grouped in groupby(heard, lambda outcome: outcome.seat):
        turn = list(grouped)
        threats = _standing_threats(cast, turn)
        if seat in cast.humans:
            said = [
                _human_roll(cast, verbosity, outcome, first_roll_told and outcome is outcomes[0])
                for outcome in turn
            ]
        elif verbosity == FULL:
            said = [rivals.full(cast, outcome) for outcome in turn]
        elif verbosity == BRIEF:
            said, threats = [rivals.brief(cast, turn, threats)], []
        else:
            said = [rivals.normal(cast, turn)]
        said[-1] += _warnings(cast, threats)
        if seat in turn[-1].after.finished:
            said.append([endings.finish(cast, turn[-1].after, seat)])
        said = [[each._replace(color=cast.colors[seat]) for each in part] for part in said]
        if verbosity == BRIEF and previous_was_computer and seat not in cast.humans:
            told[-1] += said.pop(0)
        told += said
        previous_was_computer = seat not in cast.humans
    if rest := outcomes[len(heard) :]:
        text = trn(
            "The computers play on for {count} roll.",
            "The computers play on for {count} rolls.",
            len(rest),
        )
        ended = rest[-1].after
        decided = ended.rules.teams and ended.is_over
        told.append(line(text) + ([endings.victory(cast, ended.winners)] if decided else []))
    return told


def _standing_threats(cast: Cast, turn: list[Outcome]) -> list[Threat]:
    """New threats to our side that the turn leaves behind. A human's own are told with the move."""
    return [
        threat
        for outcome in turn
        for threat in outcome.new_threats
        if cast.is_ours(threat.victim.seat)
        and not (
            outcome.seat in cast.humans
            and outcome.move
            and threat.victim == after_moving(outcome.before, outcome.move)
        )
        and threat in threats_to(turn[-1].after, threat.victim)
        and turn[-1].after.steps[threat.victim.seat][threat.victim.number - 1] == threat.victim.step
    ]


def _warnings(cast: Cast, threats: list[Threat]) -> Line:
    return [
        Sentence(
            tr(
                "{piece} is in danger: {hunters}.",
                piece=cast.pieces(victim),
                hunters=cast.hunters([threat for threat in threats if threat.victim == victim]),
            ),
            Cue.DANGER,
        )
        for victim in dict.fromkeys(threat.victim for threat in threats)
    ]


def _human_roll(cast: Cast, verbosity: str, outcome: Outcome, roll_told: bool) -> Line:
    short = verbosity == BRIEF
    said = [] if roll_told else [roll_sentence(cast, outcome.seat, outcome.roll, short)]
    if outcome.move is None:
        said += line(why_no_move(cast, outcome, short))
    elif short and roll_told and (confirmation := _confirmation(cast, outcome)):
        said.append(confirmation)
    else:
        said += _human_move(cast, verbosity, outcome)
    if outcome.all_of(events.RollsAgain) and verbosity == FULL:
        you, who = cast.is_you(outcome.seat), cast.who(outcome.seat)
        said += line(tr("You roll again.") if you else tr("{who} rolls again.", who=who))
    return said


def _confirmation(cast: Cast, outcome: Outcome) -> Sentence | None:
    """For a move along the track that was read out as a choice a moment ago."""
    move = outcome.move
    assert move is not None
    if move.captures or move.origin == YARD or move.to == GOAL or not cast.is_you(outcome.seat):
        return None
    if threats_to(outcome.after, after_moving(outcome.before, move)):
        piece = cast.mover(outcome.seat, move.piece)
        return Sentence(tr("{piece} in danger.", piece=piece), Cue.DANGER)
    if outcome.all_of(events.ReachedSafety):
        return Sentence(tr("Moved, safe."), Cue.SAFE)
    return Sentence(tr("Moved."))


def _human_move(cast: Cast, verbosity: str, outcome: Outcome) -> Line:
    assert outcome.move is not None
    number, origin, to, captures = outcome.move
    piece, moved = cast.mover(outcome.seat, number), after_moving(outcome.before, outcome.move)
    threats = threats_to(outcome.after, moved)
    said: Line = []
    steps_told = verbosity == FULL and origin != YARD
    if steps_told:
        said += line(tr("{piece} moves from {origin} to {to}.", piece=piece, origin=origin, to=to))
    if captures:
        text = tr(
            "{piece} captures {who}, at {to}.", piece=piece, who=cast.pieces(*captures), to=to
        )
        said.append(capture_cue(cast, text, captures))
    elif goal := outcome.all_of(events.ReachedGoal):
        done, total = goal[0].finished, len(outcome.after.steps[0])
        text = tr(
            "{piece} reaches the goal, {done} of {total}.", piece=piece, done=done, total=total
        )
        said.append(Sentence(text, Cue.GOAL))
    elif outcome.all_of(events.Entered):
        said.append(Sentence(tr("{piece} enters.", piece=piece), Cue.ENTER))
    elif outcome.all_of(events.ReachedSafety):
        if steps_told:
            text = tr("It is safe {place}.", place=shelter(to))
        elif verbosity == BRIEF:
            text = tr("{piece} to {to}, safe.", piece=piece, to=to)
        else:
            text = tr("{piece} to {to}, safe {place}.", piece=piece, to=to, place=shelter(to))
        said.append(Sentence(text, Cue.SAFE))
    elif threats and not steps_told:
        if verbosity == BRIEF:
            text = tr("{piece} to {to}, in danger.", piece=piece, to=to)
        else:
            text = tr(
                "{piece} to {to}, in danger: {hunters}.",
                piece=piece,
                to=to,
                hunters=cast.hunters(threats),
            )
        said.append(Sentence(text, Cue.DANGER))
        threats = []
    elif not steps_told:
        said += line(tr("{piece} to {to}.", piece=piece, to=to))
    if threats:
        text = tr("It is in danger: {hunters}.", hunters=cast.hunters(threats))
        said.append(Sentence(text, Cue.DANGER))
    if verbosity == FULL and to != GOAL:
        said += line(*surroundings(cast, outcome.after, moved))
    return said
