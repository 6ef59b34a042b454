"""How many hints that matter get a reason which passes the check, in expert self-play."""

from collections import Counter

from ludo_access.coach import advice
from ludo_access.coach.reasons import reason_for
from tests.support.games import random_opening
from tests.support.reasons import holds, self_play, standard


def explained(games, opening):
    found = Counter()
    for position, roll in self_play(1, games, opening):
        if (hint := advice.hint(position, roll)[0]).gap >= 0.02:
            moves = hint.better, hint.other
            reason = reason_for(position, roll, *moves)
            found[
                reason and (reason.why if holds(reason, position, roll, *moves) else "false")
            ] += 1
    return found


if __name__ == "__main__":
    for name, opening in (
        ("2 players", standard(2)),
        ("4 players", standard(4)),
        ("any", random_opening),
    ):
        found = explained(100, opening)
        passed = found.total() - found[None] - found["false"]
        print(f"{name}: {100 * passed / found.total():.1f} percent of {found.total()} hints")
        print(" ", {getattr(why, "name", why): count for why, count in found.most_common()})
