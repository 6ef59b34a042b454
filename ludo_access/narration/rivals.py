"""A computer's turn at each verbosity. None drops a roll, a capture or a goal."""

from functools import partial

from ludo_access.engine import events
from ludo_access.engine.board import STARS, YARD, in_home_column
from ludo_access.engine.events import Outcome
from ludo_access.engine.moves import Piece
from ludo_access.engine.threats import Threat, after_moving
from ludo_access.narration.announcement import Cue, Line, Sentence, line
from ludo_access.narration.cast import Cast
from ludo_access.narration.language import all_of, mark, noun, series, tr
from ludo_access.narration.moments import capture_cue, entry_rolls, roll_sentence, why_no_move
from ludo_access.narration.places import shelter, surroundings


def brief(cast: Cast, turn: list[Outcome], threats: list[Threat]) -> Line:
    for told, outcome in enumerate(turn[:-1], 1):
        if _landmarks(cast, outcome):  # It follows the roll that made it.
            return brief(cast, turn[:told], []) + brief(cast, turn[told:], threats)
    who, rolls = cast.who(turn[0].seat), series(outcome.roll for outcome in turn)
    if threats:
        victims = dict.fromkeys(threat.victim for threat in threats)
        pieces = all_of(cast.mover(victim.seat, victim.number) for victim in victims)
        text = tr("{who} {rolls}, threatens {pieces}.", who=who, rolls=rolls, pieces=pieces)
        said = [Sentence(text, Cue.DANGER)]
    else:
        said = [Sentence(tr("{who} {rolls}.", who=who, rolls=rolls), Cue.DIE)]
    return said + _landmarks(cast, turn[-1], short=True)


def full(cast: Cast, outcome: Outcome) -> Line:
    said = [roll_sentence(cast, outcome.seat, outcome.roll)]
    if (move := outcome.move) is None:
        said += line(why_no_move(cast, outcome))
    else:
        piece = cast.mover(outcome.seat, move.piece)
        if move.origin == YARD:
            said.append(Sentence(tr("{piece} enters.", piece=piece), Cue.ENTER))
        else:
            text = mark("{piece} moves from its step {origin} to its step {to}.")
            said += line(tr(text, piece=piece, origin=move.origin, to=move.to))
        said += _landmarks(cast, outcome)
        if outcome.all_of(events.ReachedSafety):
            said.append(Sentence(tr("It is safe {place}.", place=shelter(move.to)), Cue.SAFE))
        said += line(*surroundings(cast, outcome.after, after_moving(outcome.before, move)))
    if outcome.all_of(events.RollsAgain):
        said += line(tr("{who} rolls again.", who=cast.who(outcome.seat)))
    return said


def _human_step(cast: Cast, victims: tuple[Piece, ...]) -> int | None:
    return next((victim.step for victim in victims if victim.seat in cast.humans), None)


def _landmarks(cast: Cast, outcome: Outcome, short: bool = False) -> Line:
    """A capture or a goal, where the roll has been told already."""
    who, said = cast.who(outcome.seat), []
    for victims in (event.victims for event in outcome.all_of(events.Captured)):
        values = {"who": who, "victims": cast.pieces(*victims), "step": _human_step(cast, victims)}
        if values["step"] is not None:
            text = tr("{who} captures {victims} at {step}.", **values)
        else:
            text = tr("{who} captures {victims}.", **values)
        said.append(capture_cue(cast, text, victims))
    for done in (event.finished for event in outcome.all_of(events.ReachedGoal)):
        total = len(outcome.after.steps[0])
        text = mark(
            "Goal, {done} of {total}." if short else "{who} reaches the goal, {done} of {total}."
        )
        said.append(Sentence(tr(text, who=who, done=done, total=total), Cue.GOAL))
    return said


def normal(cast: Cast, turn: list[Outcome]) -> Line:
    """Uneventful rolls in a row share a sentence with the roll that ends the run."""
    said: Line = []
    if turn[0].all_of(events.ThirdSix):  # A set position can begin so: say whose it is.
        said.append(roll_sentence(cast, turn[0].seat, turn[0].roll))
    run: list[Outcome] = []
    for outcome in turn:
        if run and not _continues(run, outcome):
            said += _run(cast, run, is_last=False)
            run = []
        run.append(outcome)
    return said + _run(cast, run, is_last=True)


def _is_plain(outcome: Outcome) -> bool:
    notable = (events.Captured, events.ReachedGoal, events.ReachedSafety, events.ThirdSix)
    return not any(isinstance(event, notable) for event in outcome.events)


def _continues(run: list[Outcome], outcome: Outcome) -> bool:
    first, last = run[0], run[-1]
    # A safe square that the piece leaves again at once is not worth a sentence.
    passes_through = (
        last.move is not None
        and outcome.move is not None
        and (last.move.piece, last.move.captures) == (outcome.move.piece, ())
    )
    if not (_is_plain(last) or passes_through) or (first.move is None) != (outcome.move is None):
        return False
    if first.move is None or first.move.origin == YARD:
        joins = _is_plain(outcome) and (first.move is None or first.roll == 6)
    else:
        joins = True
    return joins and not outcome.all_of(events.Entered)


def _in_order(outcomes: list[Outcome]) -> str:
    text = str(outcomes[0].roll)
    for outcome in outcomes[1:]:
        text = noun("{rolls}, then {roll}", rolls=text, roll=outcome.roll)
    return text


def _run(cast: Cast, run: list[Outcome], is_last: bool) -> Line:
    last, who = run[-1], cast.who(run[0].seat)
    if last.all_of(events.ThirdSix):
        return line(why_no_move(cast, last))
    if last.move is None:
        return [Sentence(_stuck(who, series(outcome.roll for outcome in run), last), Cue.DIE)]
    if not run[0].all_of(events.Entered):
        return [_advance(cast, last, _in_order(run), is_last)]
    if len(run) > 1:
        text = tr("{who} enters, then moves {rolls}.", who=who, rolls=_in_order(run[1:]))
    elif last.roll == 6:
        text = tr("{who} enters.", who=who)
    else:
        text = tr("{who} enters on a 1.", who=who)
    return [Sentence(text, Cue.ENTER), *_landmarks(cast, last)]


def _advance(cast: Cast, last: Outcome, rolls: str, is_last: bool) -> Sentence:
    """Moves along the track, with what the last of them came to."""
    assert last.move is not None
    say = partial(tr, who=cast.who(last.seat), rolls=rolls)
    if victims := last.move.captures:
        if (step := _human_step(cast, victims)) is not None:
            text = mark("{who} moves {rolls} and captures {victims} at {step}.")
        else:
            text = mark("{who} moves {rolls} and captures {victims}.")
        told = say(text, victims=cast.pieces(*victims), step=step)
        return capture_cue(cast, told, victims)
    for done in (event.finished for event in last.all_of(events.ReachedGoal)):
        text = mark("{who} moves {rolls} to the goal, {done} of {total}.")
        return Sentence(say(text, done=done, total=len(last.after.steps[0])), Cue.GOAL)
    for step in (event.step for event in last.all_of(events.ReachedSafety)):
        if in_home_column(step):
            text = mark("{who} moves {rolls} into its home column.")
        elif step in STARS:
            text = mark("{who} moves {rolls} to a star.")
        else:
            text = mark("{who} moves {rolls} to a start square.")
        return Sentence(say(text), Cue.SAFE)
    for hunter, gap, victim in last.new_threats if is_last else ():
        in_reach = hunter.seat in cast.humans and hunter.step != YARD
        if in_reach and victim == after_moving(last.before, last.move):
            text = mark("{who} moves {rolls}, now {gap} ahead of {piece}.")
            return Sentence(say(text, gap=gap, piece=cast.pieces(hunter)), Cue.DIE)
    return Sentence(say(mark("{who} moves {rolls}.")), Cue.DIE)


def _stuck(who: str, rolls: str, outcome: Outcome) -> str:
    kinds = {type(obstacle) for obstacle in outcome.all_of(events.NoMove)[0].obstacles}
    if events.Blocked in kinds:
        return tr("{who} rolls {rolls}, blocked.", who=who, rolls=rolls)
    if events.Overshoots in kinds:
        return tr("{who} rolls {rolls}, too high.", who=who, rolls=rolls)
    needed = entry_rolls(outcome.before)
    return tr("{who} rolls {rolls}, needs a {needed}.", who=who, rolls=rolls, needed=needed)
