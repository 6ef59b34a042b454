"""The sounds of play: works out each roll's from its move, and sets them beside its words."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from ludo_access.engine.board import COLORS, GOAL, START, YARD
from ludo_access.engine.events import Outcome
from ludo_access.narration.announcement import (
    MINIMAL,
    Announcement,
    Cue,
    Line,
    Sentence,
    Stroke,
    Wordless,
)
from ludo_access.narration.cast import Cast
from ludo_access.narration.picture.geometry import CENTER, cell_at

Strokes = tuple[Stroke, ...]

_WIDEST_PAN = 0.9  # Neither ear is ever left with nothing.
# The seconds from one tap to the next. Any quicker, and they blur into a buzz.
_EASY_PACE, _QUICKEST_PACE = 0.1, 0.045
_ROUND_SECONDS = 1.75  # For the computers' rolls between two people's. The turn's cue follows.
_BEATS_BETWEEN_ROLLS = 1.5
_BEATS_OF_NO_STEPS = 2  # Of an entry, or of a roll with no move.
# A move sounds these itself, so the sentences that tell of it need not.
_CUES_OF_A_MOVE = (Cue.DIE, Cue.ENTER, Cue.CAPTURE_MADE, Cue.CAPTURE_SUFFERED, Cue.GOAL)


def strokes_of(sentence: Sentence) -> Strokes:
    """What is played with a sentence. A bare cue comes from the side of its color's yard."""
    if sentence.strokes is not None:
        return sentence.strokes
    if sentence.cue is None:
        return ()
    if sentence.color is None:
        return (Stroke(sentence.cue),)
    return (_at(sentence.cue, sentence.color, YARD),)


def taps(color: str, origin: int, to: int, pace: float = _EASY_PACE) -> Strokes:
    """One for each square that a piece steps on."""
    return tuple(_at(Cue.STEP, color, step, pace) for step in range(origin + 1, to + 1))


def with_sounds(
    told: Announcement,
    cast: Cast,
    verbosity: str,
    outcomes: Sequence[Outcome],
    first_roll_told: bool,
) -> Announcement:
    """The same words, with the sounds of these rolls. Minimal leaves some rolls `Wordless`."""
    # Once every person has finished, the rest is not played out.
    heard = [each for each in outcomes if not set(cast.local_seats) <= set(each.before.finished)]
    sentences = [sentence for line in told for sentence in line]
    openings = _openings(sentences)
    with_words: defaultdict[int, Strokes] = defaultdict(tuple)  # By the sentence's index.
    before_words: defaultdict[int, Strokes] = defaultdict(tuple)
    for outcome, pace in zip(heard, _paces(cast, heard), strict=True):
        was_rolled_earlier = first_roll_told and outcome is heard[0]
        strokes = _roll(cast, outcome, pace, was_rolled_earlier)
        own = _own_opening(cast, outcome, was_rolled_earlier, sentences, openings)
        if own is not None:
            openings = [index for index in openings if index > own]
            with_words[own] += strokes
        elif verbosity == MINIMAL or not with_words:
            before_words[openings[0] if openings else len(sentences)] += strokes
        else:  # It shares a sentence with an earlier roll.
            with_words[max(with_words)] += strokes
    end_of_heard = openings[0] if openings and len(heard) < len(outcomes) else len(sentences)

    sounded: Announcement = []
    index = 0
    for line in told:
        sounded.append([])
        for sentence in line:
            if index in before_words:
                sounded[-1].append(Wordless("", strokes=before_words[index]))
            is_heard = index < end_of_heard
            sounded[-1].append(_beside(sentence, with_words[index]) if is_heard else sentence)
            index += 1
    if index in before_words:
        sounded.append([Wordless("", strokes=before_words[index])])
    return sounded


def _beside(sentence: Sentence, strokes: Strokes) -> Sentence:
    own = () if sentence.cue in _CUES_OF_A_MOVE else strokes_of(sentence)
    return replace(sentence, strokes=strokes + own)


def _openings(sentences: Line) -> list[int]:
    """The sentences that begin to tell of a roll: they name one, or turn to another color."""
    found, color = [], None
    for index, sentence in enumerate(sentences):
        if sentence.color and (sentence.color != color or sentence.cue == Cue.DIE):
            found.append(index)
            color = sentence.color
    return found


def _own_opening(
    cast: Cast, outcome: Outcome, was_rolled_earlier: bool, sentences: Line, openings: list[int]
) -> int | None:
    """Where a roll's words begin, if it has any. They never lie beyond a person's next roll."""
    people = [cast.colors[seat] for seat in cast.local_seats]
    for index in openings:
        color = sentences[index].color
        is_persons_roll = color in people and sentences[index].cue == Cue.DIE
        if color == cast.colors[outcome.seat] and not (is_persons_roll and was_rolled_earlier):
            return index
        if is_persons_roll:
            break
    return None


def _paces(cast: Cast, outcomes: Sequence[Outcome]) -> list[float]:
    """The seconds between taps, for each roll. The computers hurry when they have far to go."""
    paces: list[float] = []
    for is_local, run in groupby(outcomes, lambda outcome: outcome.seat in cast.local_seats):
        beats = [_beats(outcome) + _BEATS_BETWEEN_ROLLS for outcome in run]
        fitting = min(max(_ROUND_SECONDS / sum(beats), _QUICKEST_PACE), _EASY_PACE)
        paces += [_EASY_PACE if is_local else fitting] * len(beats)
    return paces


def _beats(outcome: Outcome) -> int:
    move = outcome.move
    return _BEATS_OF_NO_STEPS if move is None or move.origin == YARD else move.to - move.origin


def _roll(cast: Cast, outcome: Outcome, pace: float, was_rolled_earlier: bool) -> Strokes:
    """The sounds of one roll. Only a person's die rattles."""
    color, move = cast.colors[outcome.seat], outcome.move
    is_local = outcome.seat in cast.local_seats
    strokes: list[Stroke] = []
    if is_local and not was_rolled_earlier:
        strokes.append(_at(Cue.DIE, color, YARD))
    if move is None:
        if not is_local:
            strokes.append(_at(Cue.NO_MOVE, color, YARD, pace * _BEATS_OF_NO_STEPS))
    elif move.origin == YARD:
        strokes.append(_at(Cue.ENTER, color, START, pace * _BEATS_OF_NO_STEPS))
    else:
        strokes += taps(color, move.origin, move.to, pace)
    if move and move.captures:
        is_suffered = any(cast.is_ours(victim.seat) for victim in move.captures)
        cue = Cue.CAPTURE_SUFFERED if is_suffered else Cue.CAPTURE_MADE
        strokes.append(_at(cue, color, move.to))
    elif move and move.to == GOAL:
        strokes.append(_at(Cue.GOAL, color, GOAL))
    strokes[-1] = strokes[-1]._replace(rest=pace * _BEATS_BETWEEN_ROLLS)
    return tuple(strokes)


def _at(cue: Cue, color: str, step: int, seconds: float | None = None) -> Stroke:
    """A sound from where a color's step lies on the board."""
    _, column = cell_at(COLORS.index(color), step)
    pan = _WIDEST_PAN * (column - CENTER[1]) / CENTER[1]
    return Stroke(cue, color, pan, max(step, START) / GOAL, seconds)
