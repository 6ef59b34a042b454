"""Perfect play for two players with two pieces each, by value iteration.

The rules are written again here, apart from both the engine and the training code.
`tests/ai/test_expert.py` holds the result to the real engine's moves.
"""

import numba
import numpy as np

from ludo_access.engine.board import GOAL, LAST_RING_STEP, RING, SAFE_STEPS, YARD

# Each side's pair of places, the most advanced first, so that one sweep settles a plain race.
PAIRS = np.array(
    sorted(
        ((low, high) for high in range(YARD, GOAL + 1) for low in range(YARD, high + 1)),
        key=lambda pair: -sum(pair),
    )
)
COUNT, WON, NONE = len(PAIRS), 0, -1
_INDEX = np.zeros((GOAL + 2, GOAL + 2), np.int64)  # The yard's -1 finds the last row.
_INDEX[PAIRS[:, 0], PAIRS[:, 1]] = _INDEX[PAIRS[:, 1], PAIRS[:, 0]] = np.arange(COUNT)
# A turn's stage: fresh, after one or two sixes, after one or two failed tries.
STAGES, TRIED = 5, 2
TOLERANCE = 2e-6  # Of the largest change in a sweep.


def _across(step):
    """The rival's step on the same square, if it has one."""
    theirs = (step + RING // 2) % RING
    return theirs if step != YARD and max(step, theirs) <= LAST_RING_STEP else None


def _tables(rules):
    """What each pair can do alone, and what a rival's landing does to it."""
    moves = np.full((COUNT, 6, 2, 3), NONE)  # By pair, face and piece: from, to, the new pair.
    # By the step landed on: each rival pair that it hits, and what is left of that pair.
    hits = np.zeros((GOAL + 1, GOAL + 2, 2), np.int64)
    hit_counts = np.zeros(GOAL + 1, np.int64)
    walls = np.full(GOAL + 1, WON)  # By step: the rival pair that blocks it.
    for pair, steps in enumerate(PAIRS.tolist()):
        for piece, step in enumerate(steps[: len(set(steps))]):
            for roll in range(1, 7):
                to = min(step + roll, GOAL) if rules.easy_finish else step + roll
                if step == YARD:
                    to = 0 if roll == 6 or (roll == 1 and rules.enter_on_one) else GOAL + 1
                if step < to <= GOAL:
                    moves[pair, roll - 1, piece] = step, to, _INDEX[to, steps[1 - piece]]
            if (there := _across(step)) is not None:
                if rules.no_safe_squares or step not in SAFE_STEPS:
                    left = tuple(YARD if each == step else each for each in steps)
                    hits[there, hit_counts[there]] = pair, _INDEX[left]
                    hit_counts[there] += 1
                if rules.blockades and steps[0] == steps[1]:
                    walls[there] = pair
    waiting = np.isin(PAIRS, (YARD, GOAL)).all(axis=1) & rules.three_tries
    return moves, hits, hit_counts, walls, waiting


# Each of these works on one pair of mine against every pair of theirs. The column of a rival that
# has won holds nonsense, and is never read: the move that wins looks in the row `WON`.


@numba.njit(fastmath=True)
def _best_move(best, moves, again, passed, bonuses, hits, hit_counts, walls):
    """My chance after the best move for one face, or NONE where there is no move."""
    (always, capture_bonus, goal_bonus), trial = bonuses, np.empty(COUNT, np.float32)
    best[:] = NONE
    for origin, to, new in moves:
        if new == NONE:
            continue
        plain = again[new] if always or (goal_bonus and to == GOAL) else passed[new]
        taking = again[new] if always or capture_bonus else passed[new]
        for theirs in range(COUNT):
            trial[theirs] = plain[theirs]
        for hit in range(hit_counts[to]):
            trial[hits[to, hit, 0]] = taking[hits[to, hit, 1]]
        for step in range(origin + 1, to + 1):
            trial[walls[step]] = NONE
        for theirs in range(COUNT):
            best[theirs] = max(best[theirs], trial[theirs])


@numba.njit(fastmath=True)
def _add_face(total, best, otherwise):
    for theirs in range(COUNT):
        value, fallback = best[theirs], otherwise[theirs]
        total[theirs] += (value if value >= 0 else fallback) * np.float32(1 / 6)


@numba.njit(fastmath=True)
def _mean(out, best, failed, six, six_failed):
    """Over the faces. With no move, a 6 leads to `six_failed` and any other face to `failed`."""
    out[:] = 0
    for face in range(5):
        _add_face(out, best[face], failed)
    _add_face(out, six, six_failed)


@numba.njit(fastmath=True)
def _sweep(wins, passed, moves, hits, hit_counts, walls, waiting, rules):
    """Update every value once. `passed[mine, theirs]` is my chance once the turn is theirs."""
    capture_bonus, goal_bonus, unlimited = rules
    best, old, change = np.empty((7, COUNT), np.float32), np.empty(COUNT, np.float32), 0.0
    for mine in range(1, COUNT):
        for row in range(7):  # The faces 1 to 5, then a first 6 and a second.
            again = wins[0 if row < 5 or unlimited else row - 4]
            options, bonuses = moves[mine, min(row, 5)], (row >= 5, capture_bonus, goal_bonus)
            _best_move(best[row], options, again, passed, bonuses, hits, hit_counts, walls)
        for theirs in range(COUNT):
            old[theirs] = wins[0, mine, theirs]
        failed = lost = passed[mine]
        after_six = old if unlimited else wins[1, mine]
        if waiting[mine]:
            failed = wins[TRIED + 1, mine]
            _mean(wins[TRIED + 2, mine], best, lost, best[5], after_six)
            _mean(failed, best, wins[TRIED + 2, mine], best[5], after_six)
        if not unlimited:
            _mean(wins[2, mine], best, failed, lost, lost)
            _mean(wins[1, mine], best, failed, best[6], wins[2, mine])
        _mean(wins[0, mine], best, failed, best[5], after_six)
        for theirs in range(1, COUNT):
            passed[theirs, mine] = 1 - wins[0, mine, theirs]
            change = max(change, abs(wins[0, mine, theirs] - old[theirs]))
    return change


class Solution:
    """The chance of the side on turn in every position, if both sides play perfectly."""

    def __init__(self, rules):
        self.wins = np.full((STAGES, COUNT, COUNT), 0.5, np.float32)
        passed, tables = np.full((COUNT, COUNT), 0.5, np.float32), _tables(rules)
        self.wins[:, WON] = passed[WON] = 1
        flags = rules.capture_bonus, rules.goal_bonus, rules.unlimited_sixes
        while _sweep(self.wins, passed, *tables, flags) > TOLERANCE:
            pass

    def chance(self, position, seat):
        stage = TRIED + position.tries if position.tries else position.sixes
        mine, theirs = (_INDEX[position.steps[each]] for each in position.turn_order(position.seat))
        chance = float(self.wins[stage, mine, theirs])
        return chance if seat == position.seat else 1 - chance
