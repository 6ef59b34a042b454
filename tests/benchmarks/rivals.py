"""How strong the five rivals are, alone and on the ladder. Fails on a missed aim."""

import os

from ludo_access.game.dice import Dice
from ludo_access.game.game import Game

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import sys
import time
from itertools import pairwise

from ludo_access import Position, choose_move
from ludo_access.ai.levels import RIVALS
from ludo_access.ai.simulation import margin, simulate
from ludo_access.game.ladder import RUNGS
from ludo_access.game.table import Seat

SEED = 20261226
# A table's opening, its games for each rival, and those for the owl, which is slow.
TABLES = {
    "one on one": (Position.opening(2), 2000, 500),
    "among four": (Position.opening(4), 1000, 250),
}
RUNG_GAMES = 1000


def _share(count, total):
    return f"{count / total:.1%} +- {margin(count, total):.1%} of {total}"


def strengths(table):
    """Each rival's percent of wins, with classic in every other seat."""
    opening, usual_games, owls_games = TABLES[table]
    percents = []
    for rival in RIVALS:
        games = owls_games if rival == "owl" else usual_games
        levels = [rival, *["classic"] * (len(opening.steps) - 1)]
        *_, total = simulate(opening, levels, games, SEED)
        print(f"{rival}, {table}: {_share(total.wins[0], games)}", flush=True)
        percents.append(100 * total.wins[0] / games)
    return percents


def on_its_rung(rung, takes_the_first_move=False):
    """The player's percent of wins, a game's rolls, and the percent of own rolls with a choice."""
    wins = rolls = own_rolls = own_choices = 0
    for seed in range(SEED, SEED + RUNG_GAMES):
        game = Game.at(rung.table(Seat()), Dice(seed))
        while not game.is_over:
            if not game.pending:
                game.roll()
            elif takes_the_first_move:
                game.choose(game.pending_moves[0])
            else:
                game.choose(choose_move(*game.pending, "classic"))
        own = [play for play in game.plays if play.before.seat == 0]
        wins, rolls = wins + (0 in game.winners), rolls + len(game.plays)
        own_rolls += len(own)
        own_choices += sum(len(play.options) > 1 for play in own)
    found = 100 * wins / RUNG_GAMES, rolls / RUNG_GAMES, 100 * own_choices / own_rolls
    print(rung, "first move" * takes_the_first_move, *(f"{each:.1f}" for each in found), flush=True)
    return found


def ladder():
    wins, rolls, choice_shares = zip(*map(on_its_rung, RUNGS[: len(RIVALS)]), strict=True)
    return {
        "classic beats the puppy 85 times in 100": wins[0] >= 85,
        "classic beats the owl 35 times at most": wins[-1] <= 35,
        "the order holds on the ladder": all(a > b for a, b in pairwise(wins)),
        "a game takes 130 rolls at most": max(rolls) <= 130,
        "60 percent of rolls bring a choice": min(choice_shares) >= 60,
        "the first move beats the puppy half of the time": on_its_rung(RUNGS[0], True)[0] >= 50,
    }


def main():
    on_the_ladder = ladder()
    alone, at_four = map(strengths, TABLES)
    aims = {
        "the puppy is under 15": alone[0] < 15,
        "each is 5 to 25 above the last": all(5 <= b - a <= 25 for a, b in pairwise(alone)),
        "the order holds at four": all(a < b for a, b in pairwise(at_four)),
        **on_the_ladder,
    }
    for aim, is_met in aims.items():
        print(f"{aim}: {'met' if is_met else 'MISSED'}")
    print(f"{time.process_time():.0f} seconds of CPU")
    return 0 if all(aims.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
