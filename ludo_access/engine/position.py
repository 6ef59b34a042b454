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
_STEP_WORDS = {"yard": YARD, "goal": GOAL}


class Position(NamedTuple):
    """A position before a roll. Make one with `parse`; `str` gives the notation back."""

    steps: tuple[tuple[int, ...], ...]  # By seat, then piece.
    seat: int = 0  # Whose turn it is.
    sixes: int = 0
    tries: int = 0
    rules: Rules = STANDARD

    @classmethod
    def opening(cls, players: int, pieces: int = PIECES, rules: Rules = STANDARD) -> "Position":
        first = START if rules.head_start else YARD
        return cls(((first, *(YARD,) * (pieces - 1)),) * players, rules=rules)

    @classmethod
    def parse(cls, notation: str) -> "Position":
        """Read notation, or raise a NotationError that gives the reason."""
        fields = _read_fields(notation)
        colors = [color for color in COLORS if color in fields]
        steps = tuple(tuple(map(_read_step, fields[color].split(","))) for color in colors)
        if tuple(map(COLORS.index, colors)) not in TABLES.values():
            raise NotationError(Fault.TABLE)
        if len({len(pieces) for pieces in steps}) > 1 or len(steps[0]) > PIECES:
            raise NotationError(Fault.PIECE_COUNT)
        if fields.get("turn") not in colors:
            raise NotationError(Fault.TURN)
        rules = _read_rules(fields["rules"]) if "rules" in fields else STANDARD
        sixes, tries = _read_counter(fields, "sixes"), _read_counter(fields, "tries")
        winners = [seat for seat, pieces in enumerate(steps) if min(pieces) == GOAL]
        if len(winners) > 1:
            raise NotationError(Fault.TWO_WINNERS)
        position = cls(
            steps,
            winners[0] if winners else colors.index(fields["turn"]),
            0 if winners or rules.unlimited_sixes else sixes,
            0 if winners or not rules.three_tries else tries,
            rules,
        )
        _refuse_shared_squares(position)
        return position

    def __str__(self) -> str:
        fields = [
            f"{color}=" + ",".join("yard" if step == YARD else str(step) for step in pieces)
            for color, pieces in zip(self.colors, self.steps, strict=True)
        ]
        fields.append(f"turn={self.colors[self.seat]}")
        extras = {"sixes": self.sixes, "tries": self.tries, "rules": ",".join(self.rules.names)}
        return " ".join(fields + [f"{name}={value}" for name, value in extras.items() if value])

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
        return GOAL in map(min, self.steps)

    @property
    def is_won(self) -> bool:
        """The name that `is_over` had in the first release."""
        return self.is_over

    @property
    def winners(self) -> tuple[int, ...]:
        """Nobody, while the game goes on."""
        return self.finished

    def square(self, seat: int, step: int) -> int:
        return ring_square(TABLES[len(self.steps)][seat], step)

    def is_safe(self, step: int) -> bool:
        return not on_ring(step) or (step in SAFE_STEPS and not self.rules.no_safe_squares)

    def rivals(self, seat: int) -> list[int]:
        """The other seats, in the order in which they play after this one."""
        return [(seat + ahead) % len(self.steps) for ahead in range(1, len(self.steps))]

    def fresh_turn(self, seat: int) -> "Position":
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


def _refuse_shared_squares(position: Position) -> None:
    holders: dict[int, int] = {}
    for seat, pieces in enumerate(position.steps):
        for step in pieces:
            exposed = not position.is_safe(step)
            if exposed and holders.setdefault(position.square(seat, step), seat) != seat:
                raise NotationError(Fault.SHARED_SQUARE, f"{position.colors[seat]}={step}")
