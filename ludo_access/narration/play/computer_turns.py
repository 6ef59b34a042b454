"""A computer's turn at each verbosity. The terse ones tell only what came of its rolls."""

from dataclasses import replace
from functools import partial

from ludo_access.engine import events
from ludo_access.engine.board import STARS, YARD, in_home_column
from ludo_access.engine.events import Outcome
from ludo_access.engine.threats import Threat, after_moving
from ludo_access.language import all_of, mark, noun, nouns, series, tr
from ludo_access.narration.announcement import (
    BRIEF,
    FULL,
    MINIMAL,
    NORMAL,
    Announcement,
    Cue,
    Line,
    Sentence,
    line,
)
from ludo_access.narration.cast import Cast
from ludo_access.narration.play.sounds import from_landing, with_moves
from ludo_access.narration.sentences import (
    capture,
    goal_count,
    goal_cue,
    in_a_row,
    roll_sentence,
    shelter,
    surroundings,
    warnings,
    why_no_move,
)

# The most important obstacle comes first.
# For one player, and for several. These are no plurals: a language without any still needs both.
_STUCK: dict[type[events.Obstacle], tuple[str, str]] = {
    events.Blocked: (
        mark("{who} rolls {rolls}, and is blocked."),
        mark("{who} roll {rolls}, and are blocked."),
    ),
    events.Overshoots: (
        mark("{who} rolls {rolls}, too many to move."),
        mark("{who} roll {rolls}, too many to move."),
    ),
    events.InYard: (
        mark("{who} rolls {rolls}, and cannot enter."),
        mark("{who} roll {rolls}, and cannot enter."),
    ),
}


def terse(cast: Cast, verbosity: str, turn: list[Outcome], threats: list[Threat]) -> Line:
    """The captures, goals and threats of a turn, and at brief its entries."""
    told, entries = [], [each for each in turn if each.all_of(events.Entered)]
    for outcome in turn:
        said = landmarks(cast, outcome, verbosity)
        if verbosity == BRIEF and entries and outcome is entries[0]:
            said.insert(0, Sentence(_entries(cast.who(outcome.seat), entries), Cue.ENTER))
        told += with_moves(said, cast, [outcome])
    return told + warnings(cast, threats, verbosity)


def plain_moves(cast: Cast, turns: list[list[Outcome]]) -> Line:
    """One sentence for how far several players have gone, as in "Green moves 3, yellow 5"."""
    parts: list[str] = []
    for turn in turns:
        if steps := sum(each.roll for each in turn if each.move):
            has_verb = not parts or steps == 1  # "Green 1" is heard as "Green won".
            text = mark("{who} moves {steps}") if has_verb else mark("{who} {steps}")
            parts.append(noun(text, who=cast.who(turn[0].seat), steps=steps))
    return [Sentence(tr("{moves}.", moves=series(parts)), Cue.DIE)] if parts else []


def full(cast: Cast, turn: list[Outcome], threats: list[Threat]) -> Announcement:
    """A line for each roll."""
    told = [_in_full(cast, outcome, threats) for outcome in turn]
    told[-1] += warnings(cast, threats, FULL)
    return told


def _in_full(cast: Cast, outcome: Outcome, threats: list[Threat]) -> Line:
    if (move := outcome.move) is None:
        why = with_moves(line(why_no_move(cast, outcome)), cast, [outcome])
        return [_roll(cast, outcome), *why]
    say = partial(tr, who=cast.who(outcome.seat), roll=outcome.roll, number=move.piece)
    if move.origin == YARD:
        arrival = Sentence(say(mark("{who} rolls {roll}, and enters piece {number}.")), Cue.ENTER)
    else:
        text = mark("{who} rolls {roll}, and piece {number} reaches its step {to}.")
        arrival = Sentence(say(text, to=move.to), Cue.DIE)
    said = with_moves([arrival], cast, [outcome]) + landmarks(cast, outcome, FULL)
    if outcome.all_of(events.ReachedSafety):
        said.append(Sentence(tr("It is safe {place}.", place=shelter(move.to)), Cue.SAFE))
    moved = after_moving(outcome.before, move)
    is_warned_of = any(threat.attacker == moved for threat in threats)
    return said + line(*surroundings(cast, outcome.after, moved, ahead=not is_warned_of))


def _roll(cast: Cast, outcome: Outcome) -> Sentence:
    """A roll by itself. It is silent, since only a person's die rattles."""
    return replace(roll_sentence(cast, outcome.seat, outcome.roll), strokes=())


def landmarks(cast: Cast, outcome: Outcome, verbosity: str) -> Line:
    """A capture or a goal, apart from its roll. Unnamed, it would sound like the listener's own."""
    who, said = cast.who(outcome.seat), []
    for captured in outcome.all_of(events.Captured):
        text = tr("{who} captures {victims}.", who=who, victims=cast.pieces(*captured.victims))
        said += capture(cast, text, captured.victims, verbosity)
    if outcome.all_of(events.ReachedGoal):
        text = tr("{who} reaches the goal: {goals}.", who=who, goals=goal_count(outcome))
        if verbosity == MINIMAL or len(outcome.after.steps[outcome.seat]) == 1:
            text = tr("{who} reaches the goal.", who=who)
        said.append(Sentence(text, goal_cue(cast, outcome.seat)))
    return from_landing(said, cast, outcome)


def normal(cast: Cast, turn: list[Outcome], threats: list[Threat]) -> Line:
    said: Line = []
    if turn[0].all_of(events.ThirdSix):  # A set position can begin so: say whose it is.
        said.append(_roll(cast, turn[0]))
    *earlier, last = _runs(turn)
    for run in earlier:
        said += with_moves(_run(cast, run, is_last=False), cast, run)
    if warning := _closing_in(cast, last, threats):
        return said + with_moves([warning], cast, last)
    said += with_moves(_run(cast, last, is_last=True), cast, last)
    return said + warnings(cast, threats, NORMAL)


def _runs(turn: list[Outcome]) -> list[list[Outcome]]:
    """The rolls of each sentence. Uneventful rolls go with the one that ends them."""
    runs = [[turn[0]]]
    for outcome in turn[1:]:
        if _continues(runs[-1], outcome):
            runs[-1].append(outcome)
        else:
            runs.append([outcome])
    return runs


def _closing_in(cast: Cast, run: list[Outcome], threats: list[Threat]) -> Sentence | None:
    """Tell plain moves that end in one threat, in a single sentence."""
    last = run[-1]
    if last.move is None or not _is_plain(last):
        return None
    if run[0].all_of(events.Entered) or len(threats) != 1:
        return None
    hunter, gap, victim = threats[0]
    if hunter != after_moving(last.before, last.move):
        return None
    text = mark("{who} moves {rolls}, now {gap} behind {piece}.")
    told = tr(
        text, who=cast.who(last.seat), rolls=_in_order(run), gap=gap, piece=cast.pieces(victim)
    )
    return Sentence(told, Cue.DANGER)


def _is_plain(outcome: Outcome) -> bool:
    notable = (events.Captured, events.ReachedGoal, events.ReachedSafety, events.ThirdSix)
    return not any(isinstance(event, notable) for event in outcome.events)


def _continues(run: list[Outcome], outcome: Outcome) -> bool:
    """Whether a roll can be told in the same sentence as the run of rolls before it."""
    first, last = run[0], run[-1]
    # A safe square that the piece leaves again at once is not worth a sentence.
    passes_through = (
        last.move is not None
        and outcome.move is not None
        and last.move.piece == outcome.move.piece
        and not last.move.captures
    )
    if outcome.all_of(events.Entered):
        return all(each.all_of(events.Entered) and _is_plain(each) for each in run)
    if not (_is_plain(last) or passes_through):
        return False
    if first.move is None:
        return outcome.move is None and _is_plain(outcome)
    if outcome.move is None:
        return False
    if first.move.origin == YARD:
        return last.roll == 6 and _is_plain(outcome)
    return True


def _in_order(outcomes: list[Outcome]) -> str:
    return in_a_row((each.roll for each in outcomes), mark("{rolls}, then {roll}"))


def _run(cast: Cast, run: list[Outcome], is_last: bool) -> Line:
    last, who = run[-1], cast.who(run[0].seat)
    if last.all_of(events.ThirdSix):
        return line(why_no_move(cast, last))
    if last.move is None:
        return stuck(cast, [run])
    if not run[0].all_of(events.Entered):
        if victims := last.move.captures:
            text = mark("{who} moves {rolls} and captures {victims}.")
            told = tr(text, who=who, rolls=_in_order(run), victims=cast.pieces(*victims))
            return capture(cast, told, victims, NORMAL)
        return [_advance(cast, run, is_last)]
    return [Sentence(_entries(who, run), Cue.ENTER), *landmarks(cast, last, NORMAL)]


def _entries(who: str, run: list[Outcome]) -> str:
    """One entry or several, and the plain moves that follow them."""
    entries = [each for each in run if each.all_of(events.Entered)]
    moves = run[len(entries) :]
    is_one = len(entries) == 1
    values = {"who": who, "pieces": nouns("{count} piece", "{count} pieces", len(entries))}
    if moves and is_one:
        return tr("{who} enters, then moves {rolls}.", rolls=_in_order(moves), **values)
    if moves:
        return tr("{who} enters {pieces}, then moves {rolls}.", rolls=_in_order(moves), **values)
    if entries[-1].roll == 6:
        return tr("{who} enters.", **values) if is_one else tr("{who} enters {pieces}.", **values)
    if is_one:
        return tr("{who} enters on a 1.", **values)
    return tr("{who} enters {pieces}, the last on a 1.", **values)


def _advance(cast: Cast, run: list[Outcome], is_last: bool) -> Sentence:
    """Tell moves that capture nothing, with what the last of them came to."""
    last = run[-1]
    assert last.move is not None
    say = partial(tr, who=cast.who(last.seat), rolls=_in_order(run))
    if last.all_of(events.ReachedGoal):
        text = mark("{who} moves {rolls}, and reaches the goal: {goals}.")
        return Sentence(say(text, goals=goal_count(last)), goal_cue(cast, last.seat))
    if shelters := last.all_of(events.ReachedSafety):
        step = shelters[0].step
        if in_home_column(step):
            text = mark("{who} moves {rolls}, into the home column.")
        elif step in STARS:
            text = mark("{who} moves {rolls}, onto a star.")
        else:
            text = mark("{who} moves {rolls}, onto a start square.")
        return Sentence(say(text), Cue.SAFE)
    threats = last.new_threats if is_last else ()
    for hunter, gap, victim in threats:
        in_reach = hunter.seat in cast.local_seats and hunter.step != YARD
        if in_reach and victim == after_moving(last.before, last.move):
            text = mark("{who} moves {rolls}, now {gap} ahead of {piece}.")
            return Sentence(say(text, gap=gap, piece=cast.pieces(hunter)), Cue.DIE)
    return Sentence(say(mark("{who} moves {rolls}.")), Cue.DIE)


def _hindrance(outcome: Outcome) -> type[events.Obstacle] | None:
    """Return the most important kind of obstacle, if the roll had no move."""
    kinds = {type(each) for event in outcome.all_of(events.NoMove) for each in event.obstacles}
    return next((kind for kind in _STUCK if kind in kinds), None)


def stuck_alike(turn: list[Outcome], turns: list[list[Outcome]]) -> list[list[Outcome]]:
    """The turns of a single roll that had no move for the same cause as this one."""
    cause = _hindrance(turn[0])
    if len(turn) > 1 or cause is None:
        return []
    return [each for each in turns if len(each) == 1 and _hindrance(each[0]) == cause]


def stuck(cast: Cast, turns: list[list[Outcome]]) -> Line:
    one, several = _STUCK[_hindrance(turns[0][-1]) or events.InYard]
    text = tr(
        one if len(turns) == 1 else several,
        who=all_of(cast.who(turn[0].seat) for turn in turns),
        rolls=all_of(outcome.roll for turn in turns for outcome in turn),
    )
    return [Sentence(text, Cue.DIE)]
