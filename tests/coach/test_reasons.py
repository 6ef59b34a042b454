from collections import Counter
from itertools import chain, islice, permutations

from ludo_access import legal_moves, play
from ludo_access.coach.reasons import Why, reason_for
from ludo_access.engine.moves import Piece, distinct
from ludo_access.engine.risk import capture_risk
from ludo_access.narration import coach
from ludo_access.narration.cast import Cast
from tests.support.games import random_rolls


def is_true(reason, position, roll, move, other):
    seat, reached = position.seat, play(position, roll, move)
    risk = capture_risk(position, Piece(seat, move.piece, move.origin), rough=True)
    new_risk = capture_risk(reached, Piece(seat, move.piece, move.to), rough=True)
    other_risk = capture_risk(
        play(position, roll, other), Piece(seat, other.piece, other.to), rough=True
    )
    shelters = () if position.rules.no_safe_squares else (0, 8, 13, 21, 26, 34, 39, 47)
    next_moves = (m for face in range(1, 7) for m in legal_moves(reached.fresh_turn(seat), face))
    return {
        Why.CAPTURES: any(position.steps[s] != reached.steps[s] for s in position.rivals(seat)),
        Why.ESCAPES_TO_SAFETY: reason.risk == risk > 0 and (move.to in shelters or move.to > 50),
        Why.LOWERS_RISK: reason.risk == risk > new_risk,
        Why.REACHES_GOAL: move.to == 56,
        Why.ENTERS: (move.origin, move.to) == (-1, 0),
        Why.AVOIDS_RISK: reason.risk == other_risk > new_risk,
        Why.TURNS_HOME: move.origin <= 50 < move.to < 56,
        Why.LANDS_SAFE: move.to in shelters,
        Why.CHASES: any(m.piece == move.piece and reason.prey in m.captures for m in next_moves),
        Why.KEEPS_SHELTER: other.origin in shelters and other.to not in shelters,
        Why.SAVES_SMALL_ROLLS: 50 < other.origin < 56,
        Why.LEADS: move.origin > other.origin,
        Why.BRINGS_UP: move.origin < other.origin,
    }[reason.why]


def test_every_kind_of_reason_is_true_of_its_position(language):
    seen = Counter()
    standard = islice(random_rolls(seed=9, games=8, house_rules=False), 0, None, 3)
    for position, roll, _ in chain(standard, islice(random_rolls(seed=9, games=8), 0, None, 61)):
        for move, other in islice(permutations(distinct(legal_moves(position, roll)), 2), 3):
            reason = reason_for(position, roll, move, other)
            assert is_true(reason, position, roll, move, other), (reason, position, roll, move)
            if seen[reason.why] == 0:
                words = coach.reason(Cast(position.colors, (0,)), position, roll, move, other)
                assert words.isascii() == (language == "en")
            seen[reason.why] += 1
    assert set(seen) == set(Why)
