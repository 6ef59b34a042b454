"""The layout of the value network, shared by play and training.

All weights are rows of one matrix. A piece's first layer is the sum of a few rows: its own
step, whose turn it is, where every piece stands, and how each other piece lies from it.
Steps index the tables as step + 1, so that the yard is 0.

The matrix for a game is a sum of terms: the standard game's, and a learned correction for each
way in which this game differs from it.
"""

import numpy as np
from numpy.typing import NDArray

from ludo_access.engine.board import ARM, GOAL, LAST_RING_STEP, PIECES, RING, SAFE_STEPS, YARD
from ludo_access.engine.rules import Rules

WIDTH = 64
HALF = WIDTH // 2
STEP_COUNT = GOAL + 2  # From the yard to the goal.

# head-start changes only the opening, and play-on only who is left in the race.
RULES_OF_PLAY = (
    "blockades",
    "capture-bonus",
    "easy-finish",
    "enter-on-one",
    "goal-bonus",
    "no-safe-squares",
    "three-tries",
    "unlimited-sixes",
)
TERMS = ("standard", "any change", "few pieces", "seating", *RULES_OF_PLAY)

# Distances round the ring are exact within two rolls either way, and coarse beyond.
_GAP_BUCKET = np.searchsorted([*range(14), 18, 25, 33, *range(38, RING)], np.arange(RING))
_GAP_BUCKETS = int(_GAP_BUCKET[-1]) + 1
_RIVAL_KINDS = 5  # Four for which of us can reach the other, and one for a rival in its yard.
_FRIEND_REACH = 7

UNRELATED = 0  # Always zero.
OWN_STEP = 1  # By being on turn, and step.
TURN = OWN_STEP + 2 * STEP_COUNT  # By players, seats until the owner's turn, and sixes.
CONTEXT = TURN + 3 * 4 * 3  # By color offset and step.
FRIEND = CONTEXT + 4 * STEP_COUNT
RIVAL = FRIEND + 2 * _FRIEND_REACH + 1
MIX = RIVAL + 2 * 2 * _RIVAL_KINDS * _GAP_BUCKETS  # Second layer: own half, then rivals' half.
HEAD = MIX + WIDTH  # Second layer: biases, then output weights.
DIRECT = HEAD + 1  # Output weights straight from the first layer.
STANDARD_ROWS = DIRECT + 1  # Only house rules use the rest.
TRIES = STANDARD_ROWS
BLOCKADE = TRIES + 2 * 2
ROWS = BLOCKADE + 3 * _GAP_BUCKETS


def _rival_rows() -> NDArray[np.int16]:
    """Rows by [I am sheltered, rival moves before the owner, color offset, my step, its step]."""
    safe, sooner, offset, mine, theirs = np.ogrid[0:2, 0:2, 0:4, YARD : GOAL + 1, YARD : GOAL + 1]
    gap = (mine - ARM * offset - np.maximum(theirs, 0)) % RING
    reaches_me = theirs + gap <= LAST_RING_STEP
    within_my_reach = mine + RING - gap <= LAST_RING_STEP
    reach = np.where(reaches_me, 2, 0) + np.where(within_my_reach, 1, 0)
    kind = np.where(theirs == YARD, 4, reach)
    rows = RIVAL + ((2 * sooner + safe) * _RIVAL_KINDS + kind) * _GAP_BUCKETS + _GAP_BUCKET[gap]
    related = (mine > YARD) & (mine <= LAST_RING_STEP) & (theirs <= LAST_RING_STEP)
    return np.where(related, rows, UNRELATED).astype(np.int16)


def _blockade_rows() -> NDArray[np.int16]:
    """Rows by [the blockade is mine and not the rival's, color offset, my step, its step]."""
    is_mine, offset, mine, theirs = np.ogrid[0:2, 0:4, YARD : GOAL + 1, YARD : GOAL + 1]
    gap = (mine - ARM * offset - np.maximum(theirs, 0)) % RING
    kind_if_mine = np.where(theirs == YARD, 2, 1)
    kind = np.where(is_mine, kind_if_mine, 0)
    rows = BLOCKADE + kind * _GAP_BUCKETS + _GAP_BUCKET[gap]
    related = (mine > YARD) & (mine <= LAST_RING_STEP) & (theirs <= LAST_RING_STEP)
    return np.where(related, rows, UNRELATED).astype(np.int16)


def _friend_rows() -> NDArray[np.int16]:
    """Rows by [my step, the step of another piece of my color]."""
    mine, other = np.ogrid[YARD : GOAL + 1, YARD : GOAL + 1]
    rows = FRIEND + _FRIEND_REACH + np.clip(other - mine, -_FRIEND_REACH, _FRIEND_REACH)
    related = (mine > YARD) & (mine < GOAL) & (other > YARD) & (other < GOAL)
    return np.where(related, rows, UNRELATED).astype(np.int16)


RIVAL_ROWS = _rival_rows()
BLOCKADE_ROWS = _blockade_rows()
FRIEND_ROWS = _friend_rows()
# By [on turn, tries used].
TRIES_ROWS = np.array([[UNRELATED, TRIES, TRIES + 1], [UNRELATED, TRIES + 2, TRIES + 3]])
# By step.
IS_SAFE = np.isin(np.arange(YARD, GOAL + 1), list(SAFE_STEPS))
IS_ON_RING = np.isin(np.arange(YARD, GOAL + 1), range(LAST_RING_STEP + 1))


def never_meeting(rows: NDArray[np.int16]) -> NDArray[np.int16]:
    """These rival rows, as they would be if neither piece could ever reach the other."""
    block = _RIVAL_KINDS * _GAP_BUCKETS  # The rows for one shelter and order of turns.
    far_apart = RIVAL + (rows - RIVAL) // block * block + _GAP_BUCKET[RING // 2]
    return np.where(rows == UNRELATED, UNRELATED, far_apart).astype(np.int16)


def network_name(players: int) -> str:
    """The network for a table: three and four players share one."""
    return "duel" if players == 2 else "crowd"


def terms_for(colors: tuple[int, ...], pieces: int, rules: Rules) -> tuple[int, ...]:
    """Which of `TERMS` add up to the weights for a race between these colors."""
    names = [name for name in rules.names if name in RULES_OF_PLAY]
    # Each network has one odd seating: partners, or the two neighbors that play-on can leave.
    are_two_neighbors = len(colors) == 2 and (colors[1] - colors[0]) % 2 == 1
    if rules.teams or are_two_neighbors:
        names.append("seating")
    if pieces <= 2:
        names.append("few pieces")
    if names or pieces < PIECES:
        names.append("any change")
    return tuple(sorted(TERMS.index(name) for name in ["standard", *names]))
