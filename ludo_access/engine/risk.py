"""Capture risk: the chance that a rival who hunts a piece takes it within one turn.

Bonus rolls give a turn millions of ways to go. So each point of a turn keeps a low and a high
figure for its chance, and the search goes on only where the two are far apart.
"""

from functools import cache, lru_cache
from math import prod

from ludo_access.engine.board import FACES, GOAL, YARD
from ludo_access.engine.moves import MEETINGS, Piece, moves_for
from ludo_access.engine.position import Position

TOLERANCE = 0.0005
# The most points to look at for one piece. Only `capture-bonus` on a crowded ring needs more.
EFFORT = 3500
# Under `capture-bonus`, the high figure assumes that other pieces keep the turn alive on this
# share of the rolls. All of them would be a sure bound, but one too loose to steer the search.
_HELP = 0.7
# Where the chance tends to lie between the two figures when the effort runs out.
_LEAN = 0.33
# A visit to a point cuts its doubt to this share, and then the search chooses afresh.
_NARROWING = 0.7

# The hunter's steps in order, a bit for each step whose prey is gone, the sixes and the tries.
_State = tuple[tuple[int, ...], int, int, int]


def capture_risk(position: Position, victim: Piece, effort: int = EFFORT) -> float:
    """The chance to lose a piece before its owner's next turn, if every rival hunts it."""
    if position.is_safe(victim.step) or position.is_over:
        return 0.0
    low, high = risk_range(position.fresh_turn(victim.seat), victim.step, effort)
    return low if high - low <= TOLERANCE else low + _LEAN * (high - low)


@lru_cache(maxsize=256)
def risk_range(position: Position, step: int, effort: int = EFFORT) -> tuple[float, float]:
    """The low and the high figure for an unsafe step of the seat on turn."""
    rules, rivals = position.rules, position.rivals(position.seat)
    hunts = [
        _Hunt(position.fresh_turn(seat), target, effort)
        for seat, target in MEETINGS[len(position.steps)][position.seat][step]
        if seat in rivals
    ]
    if not (rules.capture_bonus or rules.goal_bonus or rules.unlimited_sixes):
        for hunt in hunts:
            hunt.narrow(hunt.first, 0.0)
    while True:
        low = 1 - prod(1 - hunt.first.low for hunt in hunts)
        high = 1 - prod(1 - hunt.first.high for hunt in hunts)
        effort_left = effort - sum(len(hunt.points) for hunt in hunts)
        if high - low <= TOLERANCE or effort_left <= 0:
            return low, high
        hunt = max(hunts, key=lambda each: each.first.doubt / (1 - each.first.low))
        hunt.most_points = len(hunt.points) + effort_left
        hunt.narrow(hunt.first, hunt.first.doubt * _NARROWING)


class _Point:
    """A moment of the turn, before a roll."""

    __slots__ = ("choices", "faces", "high", "hits", "low", "state")

    def __init__(self, state: _State, low: float, high: float) -> None:
        self.state, self.low, self.high = state, low, high
        self.hits, self.faces = 0, len(FACES)
        self.choices: list[list[_Point]] | None = None  # For each roll that keeps the turn.

    @property
    def doubt(self) -> float:
        return self.high - self.low


class _Hunt:
    """One turn of a seat that wants to land on its step `target`."""

    def __init__(self, start: Position, target: int, most_points: int) -> None:
        self.start, self.rules, self.target = start, start.rules, target
        self.most_points = most_points
        self.points: dict[_State, _Point] = {}
        self.moves, self.outlook = cache(self._moves), cache(self._outlook)
        self.first = self._point((tuple(sorted(start.steps[start.seat])), 0, 0, 0))

    def narrow(self, point: _Point, doubt: float) -> None:
        """Search on from a point until its two figures are this close, or the effort is spent."""
        if point.choices is None:
            point.choices = self._look_ahead(point)
        while True:
            low = high = float(point.hits)
            widest, doubtful = 0.0, point
            for options in point.choices:
                sure, hopeful = 0.0, options[0]
                for option in options:  # Compared by hand: max is slower.
                    if option.low > sure:
                        sure = option.low
                    if option.high > hopeful.high:
                        hopeful = option
                low += sure
                high += hopeful.high
                if hopeful.high - sure > widest:
                    widest, doubtful = hopeful.high - sure, hopeful
            point.low, point.high = low / point.faces, high / point.faces
            if point.high - point.low <= doubt or len(self.points) >= self.most_points:
                return
            self.narrow(doubtful, widest * _NARROWING)

    def _moves(self, step: int) -> list[tuple[int, int, int]]:
        """The roll, the end and the bit of any bonus prey, for each move from a step.

        Only the hunter moves, and a blockade cannot be captured, so these hold for the whole turn.
        """
        steps, seat = self.start.steps, self.start.seat
        alone = self.start._replace(steps=(*steps[:seat], (step,), *steps[seat + 1 :]))
        return [
            (roll, move.to, 1 << move.to if move.captures and self.rules.capture_bonus else 0)
            for roll in FACES
            for move in moves_for(alone, roll)
        ]

    def _point(self, state: _State) -> _Point:
        point = self.points.get(state)
        if point is None:
            steps, gone, sixes, _ = state
            low, miss = 0.0, 1.0
            for step in steps:
                if step < self.target:
                    alone, helped = self.outlook(step, gone >> (step + 1) << (step + 1), sixes)
                    low, miss = max(low, alone), miss * (1 - helped)
            point = self.points[state] = _Point(state, low, max(low, 1 - miss))
        return point

    def _outlook(self, step: int, gone: int, sixes: int) -> tuple[float, float]:
        """One piece's chance on its own, and with others to use the rolls that it cannot."""
        alone, hopes = 0.0, []
        for roll, to, prey in self.moves(step):
            if to == self.target:
                sure = hope = 1.0
            elif to < self.target and (roll == 6 or prey & ~gone):
                row = min(sixes + 1, 2) if roll == 6 and not self.rules.unlimited_sixes else 0
                sure, hope = self.outlook(to, gone >> (to + 1) << (to + 1), row)
            else:
                continue
            alone += 0 if roll == 6 and sixes == 2 else sure / 6
            hopes.append(hope)
        hopes.sort(reverse=True)
        lost = 1 - _HELP if self.rules.capture_bonus else 0
        # It takes its n best rolls, and waits through the others.
        helped = (sum(hopes[:n]) / (n + (6 - n) * lost) for n in range(1, len(hopes) + 1))
        return alone, max(helped, default=0.0)

    def _look_ahead(self, point: _Point) -> list[list[_Point]]:
        """Count the rolls that capture, and give the options of each that keeps the turn."""
        (steps, gone, sixes, tries), rules = point.state, self.rules
        row = 0 if rules.unlimited_sixes else sixes + 1
        hits = set()
        onward: dict[int, list[_State]] = {}  # Has a key for every roll with a legal move.
        for index, step in enumerate(steps):
            for roll, to, prey in self.moves(step):
                if roll == 6 and sixes == 2:
                    continue
                states = onward.setdefault(roll, [])
                if to == self.target:
                    hits.add(roll)
                elif roll == 6 or prey & ~gone or (to == GOAL and rules.goal_bonus):
                    moved = tuple(sorted((*steps[:index], to, *steps[index + 1 :])))
                    passed = moved[0] + 1  # Prey behind every piece no longer matters.
                    still_gone = (gone | prey) >> passed << passed
                    states.append((moved, still_gone, row if roll == 6 else 0, 0))
        if 6 not in onward and rules.unlimited_sixes:
            point.faces = 5  # The 6 changes nothing.
        elif 6 not in onward and sixes < 2:
            onward[6] = [(steps, gone, row, 0)]
        # Tries at a blocked start could go round for ever, and gain nothing.
        if rules.three_tries and tries < 2 and {*steps} <= {YARD, GOAL} and self.moves(YARD):
            for roll in FACES[:-1]:
                onward.setdefault(roll, [(steps, gone, 0, tries + 1)])
        point.hits = len(hits)
        return [
            list(map(self._point, states))
            for roll, states in onward.items()
            if states and roll not in hits
        ]
