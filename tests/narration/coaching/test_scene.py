from itertools import islice

import pytest

from ludo_access import Position
from ludo_access.coach.nearby import rivals_in_reasons
from ludo_access.engine.moves import distinct, moves_for
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.table import Seat, humans_first
from ludo_access.narration.announcement import written
from ludo_access.narration.coaching.scene import own_color, scene
from tests.dialog.commands.test_practicing import blundered
from tests.support.games import random_rolls


def waiting(position, roll):
    start = Position.parse(f"{position} turn=red")
    return Game(start, Dice(0), humans_first(len(start.steps)), pending_roll=roll)


@pytest.mark.parametrize(
    ("position", "roll", "rivals"),
    [
        ("red=18,30 yellow=48,56", 4, "Yellow is 4 ahead of piece 1, with 48 steps to lose."),
        ("red=5,30 yellow=1,56", 2, "Yellow is 3 behind piece 2."),
        ("red=5,34 yellow=8,yard", 2, "Yellow shares a square with piece 2."),
        ("red=5,32 yellow=8,yard", 4, "Yellow is 2 ahead of piece 2."),  # Safe, but to be passed.
        ("red=10,yard yellow=29,29", 6, "Yellow is 3 ahead of your start square, with 29 steps"),
        ("red=5,45 yellow=24,56", 1, "Yellow is 5 ahead of piece 2"),  # On its last ring square.
        ("red=5,40 yellow=4,yard", 1, "Yellow is 10 behind piece 2."),
        ("red=2,25 yellow=48,yard", 6, "Yellow may enter near piece 2."),  # As the reason says.
        ("red=1,49 yellow=53,yard", 1, "No rival is near."),
    ],
)
def test_a_scene_has_the_lead_and_the_rivals_that_matter(position, roll, rivals):
    lead, *others = (each.text for each in scene(waiting(position, roll)))
    assert "lead" in lead and len(others) == 1 and others[0].startswith(rivals)


def test_two_pieces_of_one_color_are_told_apart():
    assert written(scene(waiting("red=0,14 yellow=23,26", 3))).endswith(
        "Yellow is 3 behind piece 1. Another of yellow's pieces shares a square with piece 1."
    )


def test_a_crowded_scene_keeps_to_the_four_nearest():
    game = waiting("red=15,17,30 green=1,3,5 yellow=2,3,45 blue=33,35,45", 2)
    assert written(scene(game)).count(" is ") == 4


def test_a_partner_is_named_and_is_no_rival():
    game = waiting("red=28,45 green=yard,yard yellow=1,3 blue=yard,yard rules=teams", 1)
    assert own_color(game) == "You are red, with yellow as partner."
    assert scene(game)[-1].text == "No rival is near."


def test_the_scene_places_every_rival_that_the_answer_will_name():
    seen = 0
    for position, roll, _ in islice(random_rolls(4, 9, house_rules=False), 0, 900, 9):
        if len(distinct(moves_for(position, roll))) > 1:
            seats = tuple(
                Seat(None if s == position.seat else "easy") for s in range(len(position.steps))
            )
            told = written(scene(Game(position, Dice(0), seats, pending_roll=roll)))
            for named in rivals_in_reasons(position, roll):
                seen += 1
                assert position.colors[named.rival.seat] in told.lower().split(". ", 1)[1]
    assert seen > 10


def test_a_puzzle_opens_with_its_scene():
    assert blundered()("puzzle").splitlines()[:2] == [
        "A puzzle. It is from one of your games. You are red.",
        "Yellow leads by 56 steps. Yellow is 4 ahead of piece 1, with 48 steps to lose.",
    ]
