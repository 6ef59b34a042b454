"""House rules. All are off by default."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields

from ludo_access.engine.errors import Fault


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
    play_on: bool = False
    teams: bool = False
    running_start: bool = False
    # Worked out once, as simulation asks at every roll.
    entry_rolls: tuple[int, ...] = field(init=False, repr=False, compare=False)
    outlasts_a_finish: bool = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "entry_rolls", (1, 6) if self.enter_on_one else (6,))
        object.__setattr__(self, "outlasts_a_finish", self.play_on or self.teams)

    @classmethod
    def named(cls, names: Iterable[str]) -> "Rules":
        """The rules with these on, spelled as in the notation."""
        return cls(**{name.replace("-", "_"): True for name in names})

    def fault_for(self, players: int) -> Fault | None:
        """Why these rules cannot be played at a table of this size."""
        if self.teams and self.play_on:
            return Fault.TEAMS_PLAY_ON
        if self.teams and players != 4:
            return Fault.TEAMS_OF_FOUR
        return None

    @property
    def names(self) -> tuple[str, ...]:
        """The rules that are on, in alphabetical order."""
        return tuple(name for name in RULE_NAMES if getattr(self, name.replace("-", "_")))


RULE_NAMES = tuple(sorted(each.name.replace("_", "-") for each in fields(Rules) if each.init))
STANDARD = Rules()
