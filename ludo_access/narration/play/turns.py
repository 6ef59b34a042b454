"""Narrates play from its events: people's turns here, computers' in `computer_turns`."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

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
    in_words,
    line,
)
from ludo_access.narration.cast import Cast
from ludo_access.narration.play import computer_turns
from ludo_access.narration.play.sounds import with_moves
from ludo_access.narration.sentences import (
    as_of,
    capture,
    coming_win,
    goal_count,
    goal_cue,
    relative_place,
    roll_sentence,
    shelter,
    surroundings,
    warnings,
    why_no_move,
)

Turn = list[Outcome]


# A move that was made, by the cue that goes with it: at minimal, at brief, and otherwise.
_ARRIVALS = {
    None: (mark("Moved."), mark("{piece} reaches {to}."), mark("{piece} reaches {to}.")),
    Cue.SAFE: (
        mark("Safe."),
        mark("{piece} is safe at {to}."),
        mark("{piece} is safe {place}, at {to}."),
    ),
    Cue.DANGER: (
        mark("{piece}, danger."),
        mark("{piece} is in danger at {to}."),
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
    for is_person, run in groupby(turns, lambda turn: cast.is_played_by_hand(turn[0].seat)):
        if not is_person:
            told += _computers(cast, verbosity, list(run))
            continue
        for turn in run:
            chosen = outcomes[0] if first_roll_told else None
            said = [_human_roll(cast, verbosity, each, each is chosen) for each in turn]
            threats = _standing_threats(cast, turn)
            said[-1] += warnings(cast, threats, verbosity)
            told += _closed(cast, turn, said)
    return told + _played_on(cast, outcomes[len(heard) :])


def _played_on(cast: Cast, rest: Sequence[Outcome]) -> Announcement:
    """The captures, goals and finishes of computers that have the board to themselves."""
    told = []
    for outcome in rest:
        said = computer_turns.landmarks(cast, outcome, BRIEF)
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
        elif verbosity == BRIEF and (quiet := _quiet_run(cast, turn, turns)):
            if turn is not quiet[0]:
                continue
            moves = computer_turns.plain_moves(cast, quiet)
            if not moves and len(turns) == 1:  # Among several, no move is no news.
                moves = computer_turns.stuck(cast, quiet)
            said = [with_moves(moves, cast, [outcome for each in quiet for outcome in each])]
        elif verbosity in TERSE:
            said = [computer_turns.terse(cast, verbosity, turn, threats)]
        elif verbosity == FULL:
            said = computer_turns.full(cast, turn, threats)
        else:
            said = [computer_turns.normal(cast, turn, threats)]
        said = _closed(cast, turn, said)
        if verbosity in TERSE and told and said:
            told[-1] += said.pop(0)
        told += said
    return told


def _quiet_run(cast: Cast, turn: Turn, turns: list[Turn]) -> list[Turn]:
    """The turns in a row, this one among them, that have nothing to tell but their rolls."""

    def is_quiet(each: Turn) -> bool:
        told = computer_turns.terse(cast, BRIEF, each, _standing_threats(cast, each))
        return not in_words([told]) and not _new_chance_to_win(cast, each)

    runs = (list(run) for quiet, run in groupby(turns, is_quiet) if quiet)
    return next((run for run in runs if any(each is turn for each in run)), [])


def _new_chance_to_win(cast: Cast, turn: Turn) -> Line:
    seat, before, after = turn[0].seat, turn[0].before, turn[-1].after
    is_new = finishing_rolls(after, seat) != finishing_rolls(before.fresh_turn(seat), seat)
    return coming_win(cast, after, seat) if is_new else []


def _closed(cast: Cast, turn: Turn, said: Announcement) -> Announcement:
    """Finish a turn's lines: add a win that is coming or has come, and the player's color."""
    seat, after = turn[0].seat, turn[-1].after
    said[-1] += _new_chance_to_win(cast, turn)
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
        said.append(roll_sentence(cast, seat, outcome.roll, verbosity))
    cast = cast.having_named(seat)
    if outcome.move is None:
        said += line(why_no_move(cast, outcome, verbosity))
    else:
        said += with_moves(_human_move(cast, verbosity, outcome, was_chosen), cast, [outcome])
    if outcome.all_of(events.RollsAgain) and verbosity == FULL and cast.is_you(seat):
        said += line(tr("You roll again."))
    return said


def _human_move(cast: Cast, verbosity: str, outcome: Outcome, was_chosen: bool) -> Line:
    """Tell a person's move. One that was just read out as an option is put in other words."""
    assert outcome.move is not None
    seat, (number, origin, to, captures) = outcome.seat, outcome.move
    piece, moved = cast.mover(seat, number), after_moving(outcome.before, outcome.move)
    threats, is_terse = threats_to(outcome.after, moved), verbosity in TERSE
    is_known = was_chosen and cast.is_you(seat)  # Which piece it was.
    # The option has just told it. Brief says it again unless several others' turns follow.
    has_more_to_tell = len(cast.colors) > 2 and outcome.after.seat != seat
    is_skipped = verbosity == MINIMAL or (verbosity == BRIEF and has_more_to_tell)
    if is_skipped and is_known and not (captures or to == GOAL):
        return []
    if captures:
        said = capture(cast, _capturing(cast, verbosity, outcome, was_chosen), captures, verbosity)
    elif to == GOAL:
        text = mark("{piece} reaches the goal: {goals}.")
        if len(outcome.after.steps[seat]) == 1 or verbosity == MINIMAL:
            text = mark("{piece} reaches the goal.")
        said = [Sentence(tr(text, piece=piece, goals=goal_count(outcome)), goal_cue(cast, seat))]
    elif origin == YARD:
        text = mark("{piece} is in play.") if was_chosen else mark("{piece} enters.")
        text = mark("Entered.") if verbosity == MINIMAL else text
        said = [Sentence(tr(text, piece=piece), Cue.ENTER)]
    else:
        cue = None
        if threats:
            cue = Cue.DANGER
        elif outcome.all_of(events.ReachedSafety):
            cue = Cue.SAFE
        shorthand, brief, whole = _ARRIVALS[cue]
        text = {MINIMAL: shorthand, BRIEF: brief}.get(verbosity, whole)
        if is_known:
            text = mark("You reach {to}.")
        cue = cue if cast.is_ours(seat) or cue == Cue.SAFE else None  # That alarm is for our side.
        said = [Sentence(tr(text, piece=piece, to=to, place=shelter(to)), cue)]
    if not cast.is_ours(seat):
        return said + line(*_within_our_reach(cast, threats, piece))
    if threats and (captures or origin == YARD) and not (is_terse and was_chosen):
        said.append(Sentence(tr("{piece} is in danger.", piece=piece), Cue.DANGER))
    if is_terse or (verbosity == FULL and was_chosen):  # Its option told the rest.
        return said
    said += line(*cast.hunters(threats))
    if verbosity == FULL:
        said += line(*surroundings(cast, outcome.after, moved, behind=not threats))
    return said


def _capturing(cast: Cast, verbosity: str, outcome: Outcome, was_chosen: bool) -> str:
    assert outcome.move is not None
    number, _, to, victims = outcome.move
    text = mark("{piece} captures {victims} at {to}.")
    if was_chosen and cast.is_you(outcome.seat):
        text = mark("You capture {victims}.")
        if len(victims) == 1:
            text = mark("You capture {who}'s piece.")
    elif was_chosen or verbosity in TERSE or not cast.is_ours(outcome.seat):
        text = mark("{piece} captures {victims}.")
    piece, who = cast.mover(outcome.seat, number), cast.who(victims[0].seat)
    return tr(text, piece=piece, victims=cast.pieces(*victims), to=to, who=who)


def _within_our_reach(cast: Cast, threats: Sequence[Threat], piece: str) -> list[str]:
    """A friend counts steps from another start, so say what their piece has come near."""
    ours = [each for each in threats if each.attacker.seat in cast.local_seats]
    near = [each for each in ours if each.attacker.step != YARD]
    return [relative_place(piece, each.roll, cast.pieces(each.attacker)) for each in near[:1]]
