"""Giving up ends the game after a question, and counts as one loss."""

import pytest

from ludo_access import Position
from ludo_access.dialog.commands import COMMANDS
from ludo_access.dialog.reply import Awaits
from ludo_access.game.game import Game
from ludo_access.game.record import replay
from ludo_access.narration.announcement import Cue
from tests.support import wording
from tests.support.program import said, stats
from tests.support.talk import Talk


def test_it_counts_as_a_loss_and_is_not_resumed():
    told = said("--players", "2", "--seed", "1", typed=["roll", "I give up", "yes"])
    assert wording.COUNTS_AS_LOSS.is_in(told)
    assert wording.YOU_GIVE_UP.is_in(told) and wording.WINS(who="yellow").is_in(told)
    assert stats()["by_players"]["2"] == {"played": 1, "won": 0}
    again = said(typed=["games"])
    assert not wording.RESUMING.is_in(again) and "yellow won" in again


def test_a_no_leaves_the_game_as_it_was():
    talk = Talk(dice=(3,))
    talk("roll", "resign", "no")
    assert talk.game.pending_roll == 3 and stats()["by_players"]["2"]["played"] == 0


def test_among_people_the_game_goes_on():
    talk = Talk(humans=2, dice=(3,))
    assert talk("roll", "resign") and talk.cues == [Cue.ERROR]
    assert talk.reply.awaits == Awaits.CHOICE


@pytest.mark.parametrize("rules", ["", "rules=teams", "rules=play-on"])
def test_whoever_leads_loses_by_it_and_every_question_still_answers(rules):
    talk = Talk(f"red=50,49 green=1,2 yellow=50,49 blue=3,9 turn=red {rules}", dice=(1,) * 9)
    talk("roll", "1", "roll", "resign", "yes")
    assert talk.game.winners and 0 not in talk.game.winners
    for name in (each.name for each in COMMANDS.values() if each.grammar.cost == 1):
        assert talk(name) or talk.reply.menu, name
        assert talk.reply.awaits == Awaits.NEW_GAME, name


def test_undo_takes_it_back_as_practice_and_the_loss_stays():
    talk = Talk(Position.opening(2), dice=(6, 6, 1, 1))
    talk("roll", "roll", "1", "resign", "yes", "undo")
    assert talk.reply.awaits == Awaits.CHOICE and talk.game.practice
    assert stats()["by_players"]["2"] == {"played": 1, "won": 0}


def test_no_record_gives_up_for_several_people():
    table = Talk(humans=2).game
    with pytest.raises(ValueError, match="resigned"):
        replay(Game(table.start, table.dice, table.seats), "resigned")


def test_it_counts_even_before_the_first_move():
    talk = Talk("red=1,9 yellow=1,9 turn=red", dice=(2,))
    talk("roll", "resign", "yes")
    assert "0 wins in 1 game" in talk("stats")
