"""How many hints that matter have a cause which holds when worked out again."""

from collections import Counter

from ludo_access.coach import advice
from ludo_access.coach.reasons import reason_for
from tests.support.games import random_opening
from tests.support.reasons import is_true, self_play, standard, worth_again


def judged(position, roll, hint):
    moves = hint.better, hint.other
    reason = reason_for(position, roll, *moves)
    if reason is None:
        return "no reason"
    facts = [each.fact for each in reason.facts]
    race = [reason.race.fact] if reason.race else []
    if not all(is_true(fact, position, roll, *moves) for fact in facts + race):
        return "false"
    if any(worth_again([fact], position.seat) <= 0 for fact in facts + race):
        return "worth nothing"
    if not reason.is_whole:
        return "told as a part"
    return "explained" if worth_again(facts, position.seat) >= hint.gap / 2 else "under half"


def explained(games, opening):
    found = Counter()
    for position, roll in self_play(1, games, opening):
        if (hint := advice.hint(position, roll)[0]).gap >= 0.02:
            found[judged(position, roll, hint)] += 1
    return found


if __name__ == "__main__":
    tables = {"2 players": standard(2), "4 players": standard(4), "any table": random_opening}
    for name, opening in tables.items():
        found = explained(100, opening)
        shares = {kind: round(100 * count / found.total(), 1) for kind, count in found.items()}
        print(f"{name}, {found.total()} hints, percent: {shares}")
