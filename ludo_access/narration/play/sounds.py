"""The sounds of play: works out each move's, and gives them to the sentence that tells it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from ludo_access.engine.board import COLORS, GOAL, START, YARD
from ludo_access.engine.events import Outcome
from ludo_access.narration.announcement import Cue, Line, Sentence, Stroke, Wordless
from ludo_access.narration.cast import Cast
from ludo_access.narration.picture.geometry import CENTER, cell_at

Strokes = tuple[Stroke, ...]

CALLS = (Cue.PUPPY, Cue.HARE, Cue.TORTOISE, Cue.FOX, Cue.OWL)
# These are heard for a moment before their words.
BIG_MOMENTS = (
    Cue.CAPTURE_MADE,
    Cue.CAPTURE_SUFFERED,
    Cue.GOAL,
    Cue.RIVAL_GOAL,
    Cue.WIN,
    Cue.LOSS,
    *CALLS,
)
_WIDEST_PAN = 0.9  # Neither ear is ever left with nothing.
_BEAT = 0.14  # Seconds from one tap to the next. Any quicker, and they cannot be counted.
_BETWEEN_GROUPS, _BETWEEN_ROLLS = 2 * _BEAT, 3 * _BEAT
_GROUPS = {4: (2, 2), 5: (3, 2), 6: (3, 3)}  # The ear takes in three at once, as the eye does pips.


def strokes_of(sentence: Sentence) -> Strokes:
    """What is played with a sentence. A bare cue comes from the side of its color's yard."""
    if sentence.strokes is not None:
        return sentence.strokes
    if sentence.cue is None:
        return ()
    if sentence.color is None:
        return (Stroke(sentence.cue),)
    return (_at(sentence.cue, sentence.color, YARD),)


def taps(color: str, origin: int, to: int) -> Strokes:
    """One for each square that a piece steps on, in groups, with an accent on the last."""
    ends_of_groups = set(accumulate(_GROUPS.get(to - origin, ())))
    on_the_way = (
        _at(Cue.STEP, color, step, _BETWEEN_GROUPS if count in ends_of_groups else _BEAT)
        for count, step in enumerate(range(origin + 1, to), 1)
    )
    return (*on_the_way, _at(Cue.STEP, color, to, _BETWEEN_ROLLS)._replace(is_accented=True))


def with_moves(said: Line, cast: Cast, outcomes: Sequence[Outcome]) -> Line:
    """Sound these rolls' moves with the first sentence. With none, they are `Wordless`."""
    first, *rest = from_landing(said, cast, outcomes[-1]) or [Wordless("")]
    moves = [stroke for outcome in outcomes for stroke in _move(cast, outcome)]
    own = first.strokes or ()
    if moves and own:  # What a move comes to follows its last step at once.
        moves[-1] = moves[-1]._replace(next_in=_BEAT)
    return [replace(first, strokes=(*moves, *own)), *rest]


def from_landing(said: Line, cast: Cast, outcome: Outcome) -> Line:
    """Sound what a move came to, which the first sentence tells, from where the piece landed."""
    if not said or not outcome.move or said[0].cue in (None, Cue.DIE, Cue.ENTER):
        return said
    first, *rest = said
    assert first.cue
    stroke = _at(first.cue, cast.colors[outcome.seat], outcome.move.to)
    return [replace(first, strokes=(stroke,)), *rest]


def _move(cast: Cast, outcome: Outcome) -> Strokes:
    color, move = cast.colors[outcome.seat], outcome.move
    if move is None:  # A person's die has been heard already.
        is_heard = cast.is_played_by_hand(outcome.seat)
        return () if is_heard else (_at(Cue.NO_MOVE, color, YARD, _BETWEEN_ROLLS),)
    if move.origin == YARD:
        return (_at(Cue.ENTER, color, START, _BETWEEN_ROLLS),)
    return taps(color, move.origin, move.to)


def _at(cue: Cue, color: str, step: int, next_in: float | None = None) -> Stroke:
    """A sound from where a color's step lies on the board."""
    _, column = cell_at(COLORS.index(color), step)
    pan = _WIDEST_PAN * (column - CENTER[1]) / CENTER[1]
    return Stroke(cue, color, pan, max(step, START) / GOAL, next_in)
