"""How names, teams, places and rivals are told, in whole replies."""

import re

from ludo_access.game.table import Seat
from tests.playing.modes.test_ladder import finish
from tests.support.program import said, stats
from tests.support.talk import Talk

ANN, BEN, EASY = Seat(name="Ann"), Seat(name="Ben"), Seat("easy")
TEAMS = "red=10,56 green=yard,2 yellow=18,yard blue=2,yard turn=red rules=teams"


def test_a_misleading_name_given_by_flag_is_told_with_its_color():
    told = said("--players", "2", "--names", "yellow,red", "--dice", "1", typed=["roll"])
    assert told.startswith("The player called yellow is red. The player called red is yellow.")
    assert "Red player yellow rolls 1." in told


def test_the_opening_tells_who_sits_where():
    talk = Talk()
    assert talk("new 3 2").startswith("Humans play red and green. The computer plays yellow.")
    assert talk("new Ann easy Ben").startswith(
        "Ann is red. Ben is yellow. The computer plays green."
    )
    assert "Hello, Mary Jo. You are yellow" in talk("new easy, Mary Jo")
    assert "Ann and Ben play against green and blue." in talk("new Ann easy Ben easy teams")


def test_a_head_start_is_explained_before_it_can_surprise():
    talk = Talk()
    assert "Piece 1 is out already. A 6 enters another." in talk("new 2 1 head-start")
    assert "already out at steps 0, 8 and 21. A 6 enters a captured one." in talk("ladder")
    assert "A 6 enters a piece." in talk("new 2 1 head-start pieces 1")


def test_a_partner_is_no_threat_and_what_threatens_it_is_told():
    talk = Talk(TEAMS, dice=(1, 1, 1, 1))
    assert "your partner is yellow" in talk.opening
    assert talk("score").startswith("Your team leads by 80 steps.")
    assert talk("odds").startswith("To win: your team ")
    talk = Talk("red=10 green=yard yellow=18 blue=51 turn=red rules=teams", dice=(1, 1, 1, 1))
    assert "danger" not in talk("roll")
    talk = Talk("red=1 green=yard yellow=22 blue=2 turn=red rules=teams", dice=(1, 1, 1, 3))
    assert "Blue moves 3, now 5 behind your partner." in talk("roll")
    assert talk("danger").startswith("Your partner's piece 1 can be captured by blue")
    behind = "red=30 green=yard yellow=2 blue=yard turn=red rules=teams"
    assert Talk(behind)("danger").startswith("No piece of the team can")


def test_a_team_wins_together_and_the_rest_is_told_in_short():
    start = "red=55 green=1 yellow=54 blue=1 turn=red rules=teams"
    told = Talk(start, dice=(1, 1, 2), names=["Ann"])("roll").splitlines()
    assert told[1:4] == [
        "You have finished.",
        "Your partner reaches the goal. Your team wins.",
        "Congratulations! Your first win against classic!",
    ]
    assert stats()["people"]["Ann"] == {"played": 1, "won": 1}


def test_play_on_gives_places_and_scores():
    start = "red=54 green=55 yellow=3 turn=red rules=play-on"
    talk = Talk(start, dice=(1, 1, 1, 1), seats=(ANN, EASY, BEN))
    assert talk("roll").endswith("Green wins.")
    assert talk("odds").startswith("To finish next: Ben ") and "reen" not in talk("odds")
    assert talk("roll", "roll").splitlines()[1:] == [
        "Ann finishes second.",
        "First: green. Second: Ann. Third: Ben, 52 steps short.",
        "Ann leads Ben by 1 game to 0.",
    ]


def test_a_capture_that_was_chosen_at_a_shared_table_names_only_the_victim():
    talk = Talk("red=11,30 yellow=40,55 turn=red", (3,), humans=2, names=("Ann", "Ben"))
    assert talk("roll", "1").startswith("Piece 1 captures Ben's piece 1.")


def test_a_close_win_is_congratulated_and_can_be_played_on():
    talk = Talk("red=55 green=55 yellow=3 turn=red", dice=(1,), seats=(ANN, BEN, EASY))
    assert "Congratulations to Ann! A close one, just 1 step ahead of Ben!" in talk("roll")
    assert talk("continue").startswith("Playing on")


def test_a_regular_seldom_hears_a_line_twice_and_the_rival_knows_the_score():
    talk, heard, openings = Talk(), [], []
    for number in range(8):
        openings.append(talk("new fox running-start easy-finish 3 pieces"))
        said_now = re.findall("says: (.*)", openings[-1] + "\n" + finish(talk, number % 3 == 0))
        assert 1 <= len(said_now) <= 3
        heard += [re.sub(" I have taken.*", "", each) for each in said_now]
    assert len(heard) >= 18 and len(heard) - len(set(heard)) <= 2
    assert "I have taken 4, and you have taken 3." in openings[7] and "says" not in openings[0]
    assert ["gives chase" in each for each in openings[:3]] == [True, True, False]
    assert "Against the fox: 3 wins in 8 games." in talk("stats")
    assert "house rules" not in talk("stats") and "With the fox." in talk("games")


def test_a_table_is_explained_twice_and_its_rival_says_farewell():
    talk, openings = Talk(), []
    for wins in False, True, True:
        openings.append(talk("ladder" if not openings else "rematch"))
        told = finish(talk, wins)
    assert ["larger than needed" in each for each in openings] == [True, True, False]
    assert "already out" not in openings[2] and "throw my ball" in told
    assert "Reaching the goal earns another roll." in talk("rematch")
