"""House rules. All are off by default."""

from collections.abc import Iterable
from dataclasses import dataclass, fields


@dataclass(frozen=True, slots=True)
class Rules:
    blockades: bool = False
    capture_bonus: bool = False
    easy_finish: bool = False
    enter_on_one: bool = False
    goal_bonus: bool = False
    head_start: bool = False
    no_safe_squares: bool = False
    three_tries: bool = False
    unlimited_sixes: bool = False

    @classmethod
    def named(cls, names: Iterable[str]) -> "Rules":
        return cls(**{name.replace("-", "_"): True for name in names})

    @property
    def names(self) -> tuple[str, ...]:
        """The rules that are on, in alphabetical order."""
        return tuple(name for name in RULE_NAMES if getattr(self, name.replace("-", "_")))


RULE_NAMES = tuple(field.name.replace("_", "-") for field in fields(Rules))
STANDARD = Rules()
