"""Narrates play from its events: humans' turns here, computers' in `computer_turns`."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from ludo_access.engine import events
from ludo_access.engine.board import GOAL, YARD
from ludo_access.engine.events import Outcome
from ludo_access.engine.threats import Threat, after_moving, finishing_rolls, threats_to
from ludo_access.language import mark, tr
from ludo_access.narration import sentences
from ludo_access.narration.announcement import (
    BRIEF,
    FULL,
    MINIMAL,
    NORMAL,
    TERSE,
    Announcement,
    Cue,
    Line,
    Sentence,
    line,
)
from ludo_access.narration.cast import Cast
from ludo_access.narration.play import computer_turns
from ludo_access.narration.play.sounds import with_moves
from ludo_access.narration.sentences import (
    as_of,
    capture,
    coming_win,
    minimally,
    nth,
    roll_sentence,
    shelter,
    surroundings,
    warnings,
    why_no_move,
)

Turn = list[Outcome]


class _Wordings(NamedTuple):
    minimal: str
    brief: str
    whole: str

    def at(self, verbosity: str) -> str:
        return {MINIMAL: self.minimal, BRIEF: self.brief}.get(verbosity, self.whole)


# A move that was made, by the cue that goes with it.
_ARRIVALS = {
    None: _Wordings(mark("Moved."), mark("{piece} at {to}."), mark("{piece} is at {to}.")),
    Cue.SAFE: _Wordings(
        mark("Safe."),
        mark("{piece} safe at {to}."),
        mark("{piece} is safe {place}, at {to}."),
    ),
    Cue.DANGER: _Wordings(
        mark("{piece}, danger."),
        mark("{piece}, danger at {to}."),
        mark("{piece} is in danger at {to}."),
    ),
}


def narrate(
    cast: Cast, verbosity: str, outcomes: Sequence[Outcome], first_roll_told: bool = False
) -> Announcement:
    """Tell these rolls with their sounds, some of them `Wordless` at minimal.

    Once every human has finished, only the landmarks are told.
    """
    told: Announcement = []
    heard = [each for each in outcomes if not set(cast.local_seats) <= set(each.before.finished)]
    turns = [list(turn) for _, turn in groupby(heard, lambda outcome: outcome.seat)]
    for is_local, run in groupby(turns, lambda turn: turn[0].seat in cast.local_seats):
        if not is_local:
            told += _computers(cast, verbosity, list(run))
            continue
        for turn in run:
            chosen = outcomes[0] if first_roll_told else None
            said = [_human_roll(cast, verbosity, each, each is chosen) for each in turn]
            threats = _standing_threats(cast, turn)
            said[-1] += warnings(cast.having_named(turn[0].seat), threats, verbosity in TERSE)
            told += _closed(cast, turn, said)
    return told + _played_on(cast, outcomes[len(heard) :])


def _played_on(cast: Cast, rest: Sequence[Outcome]) -> Announcement:
    """The captures, goals and finishes of computers that have the board to themselves."""
    told = []
    for outcome in rest:
        said = computer_turns.landmarks(cast, outcome, short=True)
        if outcome.seat in outcome.after.finished:
            said.append(sentences.finish(cast, outcome.after, outcome.seat))
        if said:
            told.append([replace(each, color=cast.colors[outcome.seat]) for each in said])
    return told


def _computers(cast: Cast, verbosity: str, turns: list[Turn]) -> Announcement:
    """All that the computers did between two humans."""
    told: Announcement = []
    for turn in turns:
        threats = _standing_threats(cast, turn)
        if verbosity == NORMAL and (alike := computer_turns.stuck_alike(turn, turns)):
            if turn is not alike[0]:
                continue  # It was told with the first of them.
            rolls = [each[0] for each in alike]
            said = [with_moves(computer_turns.stuck(cast, alike), cast, rolls)]
        elif verbosity == FULL:
            said = computer_turns.full(cast, turn, threats)
        else:
            tell = {
                MINIMAL: computer_turns.minimal,
                BRIEF: computer_turns.brief,
                NORMAL: computer_turns.normal,
            }[verbosity]
            said = [tell(cast, turn, threats)]
        said = _closed(cast, turn, said)
        if verbosity in TERSE and told and said:
            told[-1] += said.pop(0)
        told += said
    return told


def _closed(cast: Cast, turn: Turn, said: Announcement) -> Announcement:
    """Finish a turn's lines: add a win that is coming or has come, and the player's color."""
    seat, before, after = turn[0].seat, turn[0].before, turn[-1].after
    if finishing_rolls(after, seat) != finishing_rolls(before.fresh_turn(seat), seat):
        said[-1] += coming_win(cast, after, seat)
    if seat in after.finished:
        partner = after.partner(seat)
        coming = [] if partner is None else coming_win(cast, after, partner)
        said.append([sentences.finish(cast, after, seat), *coming])
    return [[replace(each, color=cast.colors[seat]) for each in part] for part in said if part]


def _standing_threats(cast: Cast, turn: Turn) -> list[Threat]:
    """New threats to our side that the turn leaves behind. A human's own are told with the move."""
    end = turn[-1].after
    standing = []
    for outcome in turn:
        moved = None
        if outcome.seat in cast.local_seats and outcome.move:
            moved = after_moving(outcome.before, outcome.move)
        for threat in outcome.new_threats:
            victim = threat.victim
            if not cast.is_ours(victim.seat) or victim == moved:
                continue
            has_stayed = end.steps[victim.seat][victim.number - 1] == victim.step
            if has_stayed and threat in threats_to(end, victim):
                standing.append(threat)
    return standing


def _human_roll(cast: Cast, verbosity: str, outcome: Outcome, was_chosen: bool) -> Line:
    said, seat = [], outcome.seat
    if not was_chosen:
        cast = as_of(cast, outcome.before)
        said.append(roll_sentence(cast, seat, outcome.roll, short=verbosity in TERSE))
    cast = cast.having_named(seat)
    if outcome.move is None:
        said += line(why_no_move(cast, outcome, verbosity))
    else:
        said += with_moves(_human_move(cast, verbosity, outcome, was_chosen), cast, [outcome])
    if outcome.all_of(events.RollsAgain) and verbosity == FULL and cast.is_you(seat):
        said += line(tr("You roll again."))
    return said


def _human_move(cast: Cast, verbosity: str, outcome: Outcome, was_chosen: bool) -> Line:
    """Tell a human's move. One that was just read out as an option is put in other words."""
    assert outcome.move is not None
    number, origin, to, captures = outcome.move
    piece, moved = cast.mover(outcome.seat, number), after_moving(outcome.before, outcome.move)
    threats, is_terse = threats_to(outcome.after, moved), verbosity in TERSE
    is_known = was_chosen and cast.is_you(outcome.seat)  # Which piece it was.
    if verbosity == MINIMAL and is_known and not (captures or to == GOAL):
        return []
    if captures:
        if is_known:
            text = mark("Captured: {victims}.")
        elif was_chosen or verbosity == MINIMAL:  # It gives no steps.
            text = mark("{piece} captures {victims}.")
        else:
            text = mark("{piece} captures {victims} at {to}.")
        told = tr(text, piece=piece, victims=cast.pieces(*captures), to=to)
        said = capture(cast, told, captures, short=is_terse)
        said = minimally(said) if verbosity == MINIMAL else said
    elif to == GOAL:
        if is_terse and is_known:
            text = mark("{nth} goal.")
        elif len(outcome.after.steps[outcome.seat]) == 1:  # "First" would sound like a place.
            text = mark("{piece} reaches the goal.")
        elif is_terse:
            text = mark("{piece}, {nth} goal.")
        else:
            text = mark("{piece} is {nth} in the goal.")
        done = nth(outcome.after.steps[outcome.seat].count(GOAL))
        said = [Sentence(tr(text, piece=piece, nth=done), Cue.GOAL)]
    elif origin == YARD:
        text = mark("{piece} is in play.") if was_chosen else mark("{piece} enters.")
        if (is_terse and is_known) or verbosity == MINIMAL:
            text = mark("Entered.")
        said = [Sentence(tr(text, piece=piece), Cue.ENTER)]
    else:
        cue = None
        if threats:
            cue = Cue.DANGER
        elif outcome.all_of(events.ReachedSafety):
            cue = Cue.SAFE
        text = _ARRIVALS[cue].at(verbosity)
        if is_known:
            text = mark("At {to}.") if is_terse else mark("Now at {to}.")
        said = [Sentence(tr(text, piece=piece, to=to, place=shelter(to)), cue)]
    if threats and (captures or origin == YARD) and not (is_terse and was_chosen):
        said.append(Sentence(tr("{piece} is in danger.", piece=piece), Cue.DANGER))
    if verbosity == FULL and was_chosen:  # Its option told the rest.
        return said
    if not is_terse:
        said += line(*cast.hunters(threats))
    if verbosity == FULL:
        said += line(*surroundings(cast, outcome.after, moved, behind=not threats))
    return said
