"""Everything that decides what can happen next, and its one-line notation."""

import re
import unicodedata
from typing import NamedTuple

from ludo_access.engine.board import (
    COLORS,
    GOAL,
    PIECES,
    SAFE_STEPS,
    START,
    TABLES,
    YARD,
    on_ring,
    ring_square,
)
from ludo_access.engine.errors import Fault, NotationError
from ludo_access.engine.rules import RULE_NAMES, STANDARD, Rules

NOTATION_LIMIT = 1000
_RUNNING_START = (0, 8, 21, 34)
_STAGGERED_START = (0, 8, 20, 32)  # No two colors share a square, at any table.
_STEP_WORDS = {"yard": YARD, "goal": GOAL}


class Position(NamedTuple):
    """An immutable position before a roll. Make one with `parse`; `str` gives its notation."""

    steps: tuple[tuple[int, ...], ...]  # By seat, then piece.
    seat: int = 0  # Whose turn it is.
    sixes: int = 0
    tries: int = 0
    rules: Rules = STANDARD

    @classmethod
    def opening(cls, players: int, pieces: int = PIECES, rules: Rules = STANDARD) -> "Position":
        """Where a game begins."""
        first = START if rules.head_start else YARD
        own = (first,) + (YARD,) * (pieces - 1)
        if rules.running_start:
            own = (_STAGGERED_START if rules.no_safe_squares else _RUNNING_START)[:pieces]
        return cls((own,) * players, rules=rules)

    @classmethod
    def parse(cls, notation: str) -> "Position":
        """Read notation, or raise a NotationError that gives the reason."""
        fields = _read_fields(notation)
        colors = [color for color in COLORS if color in fields]
        steps = _read_steps(fields, colors)
        if fields.get("turn") not in colors:
            raise NotationError(Fault.TURN)
        rules = _read_rules(fields["rules"]) if "rules" in fields else STANDARD
        sixes = _read_counter(fields, "sixes")
        tries = _read_counter(fields, "tries")
        if fault := rules.fault_for(len(steps)):
            raise NotationError(fault)
        # A count that these rules never look at would make equal positions differ.
        if rules.unlimited_sixes:
            sixes = 0
        if not rules.three_tries:
            tries = 0
        position = cls(steps, colors.index(fields["turn"]), sixes, tries, rules)
        _refuse_impossible_finishes(position)
        _refuse_shared_squares(position)
        if position.is_over:  # The turn goes back to whoever can have finished last.
            last = min(position.winners, key=lambda seat: (position.seat - seat) % len(steps))
            return position.fresh_turn(last)
        return position

    def __str__(self) -> str:
        fields = [
            f"{color}=" + ",".join("yard" if step == YARD else str(step) for step in pieces)
            for color, pieces in zip(self.colors, self.steps, strict=True)
        ]
        fields.append(f"turn={self.colors[self.seat]}")
        if self.sixes:
            fields.append(f"sixes={self.sixes}")
        if self.tries:
            fields.append(f"tries={self.tries}")
        if self.rules.names:
            fields.append("rules=" + ",".join(self.rules.names))
        return " ".join(fields)

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r})"

    @property
    def colors(self) -> tuple[str, ...]:
        return tuple(COLORS[color] for color in TABLES[len(self.steps)])

    @property
    def finished(self) -> tuple[int, ...]:
        """The seats that have all their pieces in the goal."""
        return tuple(seat for seat, own in enumerate(self.steps) if min(own) == GOAL)

    @property
    def is_over(self) -> bool:
        someone_has_finished = GOAL in map(min, self.steps)  # Much quicker than `winners`.
        return someone_has_finished and bool(self.winners)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won, once the game is over. Under `play-on`, all but the last."""
        finished = self.finished
        if self.rules.teams:
            return tuple(seat for seat in finished if self.partner(seat) in finished)
        if self.rules.play_on and len(finished) < len(self.steps) - 1:
            return ()
        return finished

    def square(self, seat: int, step: int) -> int:
        """The ring square of a seat's step."""
        return ring_square(TABLES[len(self.steps)][seat], step)

    def is_safe(self, step: int) -> bool:
        """Whether a piece on this step is beyond capture."""
        return not on_ring(step) or (step in SAFE_STEPS and not self.rules.no_safe_squares)

    def partner(self, seat: int) -> int | None:
        return (seat + 2) % 4 if self.rules.teams else None

    def side(self, seat: int) -> tuple[int, ...]:
        """A seat, and then its partner if it has one."""
        partner = self.partner(seat)
        return (seat,) if partner is None else (seat, partner)

    def turn_order(self, seat: int) -> list[int]:
        """Every seat, beginning with this one."""
        return [(seat + ahead) % len(self.steps) for ahead in range(len(self.steps))]

    def rivals(self, seat: int) -> list[int]:
        """The seats that play against this one, in the order of their turns after it."""
        return [other for other in self.turn_order(seat) if other not in self.side(seat)]

    def fresh_turn(self, seat: int) -> "Position":
        """The same board, with this seat about to begin its turn."""
        return Position(self.steps, seat, rules=self.rules)


def _read_fields(notation: str) -> dict[str, str]:
    if len(notation) > NOTATION_LIMIT:
        raise NotationError(Fault.TOO_LONG, str(NOTATION_LIMIT))
    text = unicodedata.normalize("NFKC", notation).casefold().replace("\ufeff", "")
    # A Japanese input method types its own comma and dashes.
    text = re.sub(r"\s*([,=])\s*", r"\1", text.translate(str.maketrans("、ー−", ",--")))
    fields: dict[str, str] = {}
    for field in text.split():
        name, _, value = field.partition("=")
        if not value or name not in (*COLORS, "turn", "sixes", "tries", "rules"):
            raise NotationError(Fault.FIELD, field)
        if name in fields:
            raise NotationError(Fault.REPEATED, name)
        fields[name] = value
    return fields


def _read_steps(fields: dict[str, str], colors: list[str]) -> tuple[tuple[int, ...], ...]:
    steps = tuple(tuple(_read_step(text) for text in fields[color].split(",")) for color in colors)
    table = tuple(COLORS.index(color) for color in colors)
    if table not in TABLES.values():
        raise NotationError(Fault.TABLE)
    piece_counts = {len(own) for own in steps}
    if len(piece_counts) > 1 or max(piece_counts) > PIECES:
        raise NotationError(Fault.PIECE_COUNT)
    return steps


def _read_step(text: str) -> int:
    if text in _STEP_WORDS:
        return _STEP_WORDS[text]
    if not (text.isascii() and text.isdecimal()) or int(text) > GOAL:
        raise NotationError(Fault.STEP, text or '""')
    return int(text)


def _read_counter(fields: dict[str, str], name: str) -> int:
    if name in fields and fields[name] not in ("1", "2"):
        raise NotationError(Fault.COUNTER, f"{name}={fields[name]}")
    return int(fields.get(name, 0))


def _read_rules(text: str) -> Rules:
    for name in text.split(","):
        if name not in RULE_NAMES:
            raise NotationError(Fault.RULE, name or '""')
    return Rules.named(text.split(","))


def _refuse_impossible_finishes(position: Position) -> None:
    finished = position.finished
    if len(finished) > 1 and not position.rules.outlasts_a_finish:
        raise NotationError(Fault.TWO_WINNERS)
    if len(finished) == len(position.steps):
        raise NotationError(Fault.ALL_FINISHED)
    if position.seat in finished and not position.is_over:
        raise NotationError(Fault.FINISHED_TURN, position.colors[position.seat])


def _refuse_shared_squares(position: Position) -> None:
    holders: dict[int, int] = {}
    for seat, pieces in enumerate(position.steps):
        for step in pieces:
            if position.is_safe(step):
                continue
            holder = holders.setdefault(position.square(seat, step), seat)
            if holder not in position.side(seat):
                raise NotationError(Fault.SHARED_SQUARE, f"{position.colors[seat]}={step}")
