"""What a player is told who is new, asks for help, or repeats a command."""

from ludo_access.engine.rules import RULE_NAMES
from tests.support.program import BLUNDER, posix_only
from tests.support.talk import Talk


def test_rolling_at_a_choice_repeats_it_and_the_tutor_does_not_object_twice():
    talk = Talk(BLUNDER, dice=(4, 5))
    talk("set tutor on", "roll", "2")
    assert not talk.game.plays
    assert "captures" in talk("roll") and talk.game.pending_roll == 4
    talk("2")
    assert talk.game.plays[0].move.piece == 2


def test_the_help_on_house_rules_explains_each_of_them():
    told = Talk()("help house rules").lower()
    assert all(f"\n{name}: " in told for name in RULE_NAMES)


@posix_only
def test_only_the_first_launch_at_a_keyboard_mentions_the_tutorial():
    from tests.support.terminal import Tty

    for is_first in (True, False):
        with Tty() as tty:
            assert ("tutorial" in tty.output) == is_first


def test_the_menu_rates_every_move_as_hint_more_does():
    talk = Talk(dice=(3,))
    every_move = talk("roll", "hint more")
    assert talk.pick("More", "Coach", "Rate every move") == every_move != talk("hint")
