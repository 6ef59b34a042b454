"""Every story line is held to the game's record, which is added up here without the coach."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from ludo_access import Position
from ludo_access.coach.story import new_lead
from ludo_access.engine.neighbors import progress
from ludo_access.engine.rules import Rules
from ludo_access.game.table import Seat
from tests.support.games import finished_game
from tests.support.talk import Talk

WIN = "red=55,56,56,56 yellow=1,1,1,1 turn=red"
LOSS = "red=1,1,1,1 yellow=55,56,56,56 turn=red"
WAITING = "red=yard yellow=yard turn=red"
TABLES = [(2, 2, ()), (2, 4, ()), (3, 2, ()), (4, 1, ("teams",)), (2, 1, ("easy-finish",))]


def steps(position):
    """By the lowest seat of each side."""
    sides = Counter()
    for seat, own in enumerate(position.steps):
        sides[min(position.side(seat))] += sum(step for step in own if step > 0)
    return sides


def ahead(position, side=0):
    sides = steps(position)
    return sides.pop(side) - max(sides.values())


def numbers(pattern, text):
    return [int(each) for each in re.findall(pattern, text)]


def has_setback(play, verbosity):
    """The terse levels leave out how far a rival is sent back, while the human still plays."""
    if not play.move or verbosity not in ("minimal", "brief") or 0 in play.before.finished:
        return bool(play.move)
    victims = {victim.seat for victim in play.move.captures}
    return bool(victims & set(play.before.side(0)))


def check_lead(game, told, leaders):
    for who, gap in re.findall(r"(?m)^(.*) takes? the lead, by (\d+) steps", told):
        side = 0 if who.startswith("You") else game.start.colors.index(who.split()[0].lower())
        assert ahead(game.position, side) == int(gap) > 12
        assert any(ahead(play.before, side) < -12 for play in game.plays)
        leaders.append(side)


def check_ending(game, told, results):
    """Gives the kinds of thing that it said."""
    positions = [*(play.before for play in game.plays), game.position]
    leads = [ahead(position) for position in positions]
    whole_way = 56 * len(game.start.steps[0]) * len(game.start.side(0))
    has_won = 0 in game.winners
    truths = {
        r"comeback, from (\d+)": has_won and -min(leads),
        r"just (\d+) steps? ahead": has_won and leads[-1] <= 12 and leads[-1],
        r"clear win, (\d+)": has_won and leads[-1] > 12 and leads[-1],
        r"You needed (\d+)": not has_won and whole_way - steps(game.position)[0],
        r"you led by (\d+)": not has_won and max(leads),
    }
    kinds = [pattern for pattern in truths if re.search(pattern, told)]
    for pattern in kinds:
        assert numbers(pattern, told) == [truths[pattern]], told
    assert ("Congratulations!" in told) == has_won != ("You needed" in told)
    assert ("So close!" in told) == (0 < truths[r"You needed (\d+)"] <= 12)
    assert ("first win against classic" in told) == (has_won and not any(results))
    return kinds


@pytest.mark.soak
def test_every_story_line_is_true_to_the_record(monkeypatch):
    # Rating the choices is slow, and no part of the story.
    monkeypatch.setattr("ludo_access.playing.session.judge", lambda _game: {})
    seen, results, changes = set(), [], []
    for seed in range(30):
        players, pieces, rules = TABLES[seed % len(TABLES)]
        talk = Talk(Position.opening(players, pieces, Rules.named(rules)), seed=seed)
        game, rng, leaders = talk.game, Random(seed), []
        verbosity = ("normal", "brief", "minimal", "full")[seed % 4]
        talk(f"set verbosity {verbosity}")
        while not game.is_over:
            first, moves = len(game.plays), game.pending_moves
            told = talk(str(rng.choice(moves).piece) if moves else "roll")
            made = [play.move for play in game.plays[first:] if has_setback(play, verbosity)]
            setbacks = [sum(victim.step for victim in move.captures) for move in made]
            assert numbers(r"[Bb]ack (\d+)", told) == [each for each in setbacks if each]
            check_lead(game, told, leaders)
        seen.update(check_ending(game, told.splitlines()[-1], results))
        results.append(0 in game.winners)
        changes.append(len(leaders))
    assert len(seen) == 5
    assert 0 < sum(changes) < 2 * len(changes)


@pytest.mark.parametrize(("deficit", "is_comeback"), [(27, False), (28, True)])
def test_a_comeback_is_from_twice_a_clear_lead_behind(deficit, is_comeback):
    """With one piece each, a clear lead is 14 steps."""
    dice = (6, 6, 5, 1, 6, 6, 5, 1, 2)
    talk = Talk(f"red=20 yellow={20 + deficit} turn=red", dice=dice, practice=True)
    told = talk(*["roll"] * 7)
    assert "You win." in told and ("comeback" in told) == is_comeback


def test_a_first_win_and_a_best_streak_are_told_only_when_the_results_prove_them():
    def won(position=WIN, **table):
        return Talk(position, dice=(1,), **table)("roll").splitlines()[-1]

    plain = "Congratulations! A clear win, 220 steps ahead of yellow."
    assert won(practice=True) == plain
    assert won() == "Congratulations! Your first win against classic!"
    assert won("red=55 yellow=1 turn=red", level="easy").endswith("first win against easy!")
    assert won(level="easy").endswith("2 wins in a row, the best run yet!")
    assert won().endswith("3 wins in a row, the best run yet!")
    assert "Yellow wins." in Talk(LOSS, dice=(1, 1))("roll")
    assert [won(), won()] == [plain, plain]


def test_a_family_that_loses_hears_who_came_nearest():
    seats = (Seat(name="Ann"), Seat("easy"), Seat(name="Ben"))
    told = Talk("red=1 green=55 yellow=53 turn=red", dice=(1, 1), seats=seats)("roll")
    assert told.endswith(
        "Green wins.\nSo close! Ben needed 3 more steps. Ann needed 54 more steps. "
        "First among the people: Ben!"
    )


def test_computers_left_alone_tell_their_captures_and_goals():
    start = "red=55 green=55 yellow=50 blue=35 turn=red rules=teams"
    told = Talk(start, dice=(1, 1, 1, 1, 5))("roll").splitlines()
    assert told[2:4] == [
        "Green reaches the goal. Green has finished.",
        "Your partner reaches the goal. Your team wins.",
    ]
    start = "red=55 green=yard yellow=2 blue=42 turn=red rules=teams"
    told = Talk(start, dice=(1, 1, 1))("roll")
    assert "\nYour partner captures blue.\n" in told


def test_a_change_of_lead_comes_before_the_next_choice():
    talk = Talk("red=18,20 yellow=48,10 turn=red", dice=(4, 1, 1))
    told = talk("set autoroll on", "roll", "1")
    assert "\nYou take the lead, by 31 steps.\nYou roll 1.\n" in told


@pytest.mark.parametrize(
    ("humans", "autoroll", "tips"), [(1, "off", [7]), (1, "on", []), (2, "off", [])]
)
def test_autoroll_is_mentioned_once_after_a_long_wait(humans, autoroll, tips):
    talk = Talk(WAITING, dice=(2,) * 300, humans=humans)
    talk(f"set autoroll {autoroll}")
    assert [number for number in range(20) if "Autoroll" in talk("roll")] == tips


def test_a_lead_that_only_grows_is_not_taken():
    start = Position.opening(2, 2, Rules(running_start=True))
    told = 0
    for seed in range(40):
        whole = finished_game(seed, start)
        mine = [number for number, play in enumerate(whole.plays) if play.before.seat == 0]
        for first, end in pairwise(mine):
            if lead := new_lead(replace(whole, plays=whole.plays[:end]), first):
                told += 1
                lately = [whole.plays[each].before for each in mine if each <= first][-3:]
                (leader,) = lead.side
                assert any(progress(each, leader) <= progress(each, 1 - leader) for each in lately)
    assert told >= 3
