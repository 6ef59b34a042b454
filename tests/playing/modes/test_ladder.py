"""Seating the rivals, what they say, and the ladder."""

import re

import pytest

from ludo_access import Position, choose_move
from ludo_access.dialog.commands.people import person_named
from ludo_access.dialog.inputs import Press
from ludo_access.engine.rules import Rules
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.ladder import RUNGS, LadderProgress
from ludo_access.game.results import Tally
from ludo_access.game.table import Seat, Table
from ludo_access.narration.play import remarks
from ludo_access.storage.stats import ladder_progress
from tests.dialog.commands.test_people import ANN
from tests.support.program import positions_in, run, said, stats
from tests.support.talk import Talk

ME, FOX, OWL = Seat(), Seat("fox"), Seat("owl")


@pytest.mark.parametrize(
    ("line", "seats"),
    [
        ("new fox", (ME, FOX)),
        ("New game against the fox and the owl.", (ME, FOX, OWL)),
        ("new 3 1 fox", (ME, FOX, Seat("classic"))),
        ("new owl Ann", (OWL, ANN)),
        ("新規、キツネ", (ME, FOX)),
    ],
)
def test_new_seats_rivals(line, seats):
    (talk := Talk())(line)
    assert talk.game.seats == seats


def test_the_flag_seats_rivals_after_the_humans_and_introduces_each():
    told = said("--rivals", "Fox,ｈａｒｅ", typed=["pieces hare"])
    assert told.startswith("You are red, against the fox and the hare. The fox is green.")
    assert told.count("The fox gives chase") == 1 and "All of the hare's pieces" in told
    assert "not enough seats" in run("--rivals", "fox,owl", "--players", "2").stderr


def test_a_name_that_someone_has_stays_theirs():
    assert said("--seats", "Fox,owl").startswith("Fox is red. owl is yellow.")
    (talk := Talk())("new Fox hare")
    assert talk.game.seats == (Seat(name="Fox"), Seat("hare"))


def test_the_menu_seats_a_rival():
    (talk := Talk()).pick("New game", "Choose players", "Medium", "2 players", "Just me")
    talk.pick("The tortoise", "Start")
    assert talk.game.seats == (ME, Seat("tortoise"))


def play_out(talk):
    told = []
    while not talk.game.is_over:
        pending = talk.game.pending
        told.append(talk(str(choose_move(*pending, "classic").piece) if pending else Press.ROLL))
    return "\n".join(told)


@pytest.mark.parametrize(("verbosity", "most"), [("normal", 3), ("brief", 0), ("minimal", 0)])
def test_rivals_speak_three_times_at_most_and_never_when_words_are_short(verbosity, most):
    counts = []
    for seed in range(6):
        start = "red=0,0 green=0,0 yellow=0,0 turn=red"
        talk = Talk(start, seed=seed, seats=(ME, FOX, Seat("hare")), practice=True)
        talk(f"set verbosity {verbosity}")
        told = play_out(talk)
        counts.append(told.count(" says: "))
        assert not re.search("[Yy]ellow|[Gg]reen", told)
    assert max(counts) == most


def finish(talk, wins):
    """Play the ladder game in hand with the first dice that end it that way."""
    for seed in range(100):
        rehearsal = Talk(talk.game.start, seed=seed, seats=talk.game.seats, practice=True)
        play_out(rehearsal)
        if (0 in rehearsal.game.winners) == wins:
            talk.game.dice = Dice(seed)
            return play_out(talk)
    raise AssertionError


def test_two_wins_move_a_person_up_and_nothing_moves_them_down():
    talk = Talk(names=["Ann"])
    assert talk("ladder").startswith("Ladder, rung 1 out of 12: 2 wins move")
    assert finish(talk, wins=True).endswith("\nOne more win moves you up.")
    talk.pick("Play again")
    assert "you up" not in finish(talk, wins=False)
    assert "one more win moves you up." in talk("rematch")
    assert finish(talk, wins=True).endswith("You move up the ladder! Next you face the hare.")
    assert "Bo is on rung 2 of the ladder, facing the hare." in talk("rename Ann Bo", "stats Bo")
    assert "against the hare" in talk("stats reset", "yes", "ladder")
    assert "Is Cy a new person?" in talk("ladder Cy") and "the puppy" in talk("yes")
    assert said("ladder").startswith("Resuming game")


def test_a_late_game_from_a_lower_rung_and_a_practice_game_earn_nothing():
    game = LadderProgress(0).next_game(ME)
    game.start = game.start._replace(steps=((56, 56, 56), (0, 0, 0)))
    assert LadderProgress(1).is_raised_by(game) and not LadderProgress(2).is_raised_by(game)
    game.practice = True
    assert not LadderProgress(1).is_raised_by(game)


def test_winning_an_old_game_from_a_lower_rung_does_not_say_that_you_move_up():
    (talk := Talk())("ladder")
    old = talk.session.saved.number
    for _ in range(2):
        talk("rematch")
        told = finish(talk, wins=True)
    assert "You move up" in told
    talk(f"resume {old}")
    assert "you up" not in finish(talk, wins=True) and talk.game.winners == (0,)


def test_the_ladder_goes_on_after_the_owl_and_has_a_top():
    assert LadderProgress(8).rung.rivals == ("owl",) and len(LadderProgress(10).rung.rivals) == 2
    assert LadderProgress(99).rung == RUNGS[-1] and LadderProgress(2 * len(RUNGS)).is_at_the_top


def test_a_shared_table_is_asked_who_climbs():
    talk = Talk(humans=2, names=("Ann", "Ben"))
    assert not talk("ladder") and talk.prompt == "Who plays:"
    assert "Hello, Ben." in talk.pick("Ben")
    database = talk.open_games.services.database
    assert ladder_progress(database, person_named(database, "Ben").person) == LadderProgress(0)
    assert stats()["people"]


def test_the_first_menu_offers_the_ladder_and_the_tutorial_ends_with_the_puppy():
    talk = Talk()
    assert "Meet the puppy, on the ladder" in talk.menu
    talk("tutorial")
    while talk.game.mode != "ladder":
        talk(Press.NEXT_ITEM, Press.CHOOSE)
    assert talk.game.seats == (ME, Seat("puppy"))


@pytest.mark.parametrize("line", ["new fox", "new Ann Ben fox", "new Ann easy owl"])
def test_the_menu_and_the_settings_work_with_a_rival_seated(line):
    (talk := Talk())(line)
    assert talk.menu and "Level: " in talk("set")
    talk("set level expert")
    levels = [seat.level for seat in talk.game.seats if seat.level]
    assert levels == (["expert", "owl"] if "easy" in line else ["fox"])


def test_no_two_of_the_first_five_tables_teach_the_same_rule():
    assert len({rung.rule for rung in RUNGS[:5]}) == 5
    assert str(RUNGS[0].table(ME).opening()) == (
        "red=0,8,21 yellow=0,8,21 turn=red rules=easy-finish,running-start"
    )


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("other", ["blockades", "no-safe-squares", "head-start"])
def test_a_running_start_is_a_legal_position_at_any_table(players, other):
    start = Position.opening(players, 4, Rules.named(["running-start", other]))
    assert Position.parse(str(start)) == start and min(map(min, start.steps)) == 0


def test_a_ladder_game_that_was_stored_at_the_old_table_still_counts():
    game = Game.at(Table((ME, FOX), 2, Rules(head_start=True)))
    game.mode, game.start = "ladder", game.start._replace(steps=((56, 56), (0, 0)))
    assert LadderProgress(6).is_raised_by(game) and not LadderProgress(4).is_raised_by(game)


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


def test_a_launch_recalls_the_last_rival_and_sets_up_the_next_game():
    (talk := Talk(names=["Ann"]))("ladder")
    finish(talk, wins=True)
    talk("rematch")
    finish(talk, wins=True)
    for _ in range(2):  # The second resumes the game in which nobody rolled.
        recalled, told = said(typed=["position"]).split("\n", 1)
        assert "puppy" in recalled and "hare" in told and "Ann" in told
        assert positions_in(told) == [str(RUNGS[1].table(ANN).opening())]
    assert positions_in(said("--new", typed=["position"])) == [str(Table().opening())]
    menu = Talk().menu
    assert "Play the hare, on the ladder" in menu[:3] and len(menu) <= 9


def test_a_launch_leaves_the_ladder_after_any_other_game():
    (talk := Talk())("ladder")
    finish(talk, wins=False)
    talk("new quick", "roll", "resign", "yes")
    assert talk.game.is_over and "puppy" not in said()


def test_the_opening_tells_how_many_pieces_there_are_and_where(language):
    opening = Talk()("ladder").splitlines()[1]
    assert re.findall(r"\d+", opening)[:4] == ["3", "0", "8", "21"]


@pytest.mark.parametrize(("dice", "is_a_miss"), [((1, 5), True), ((1, 6, 5), False)])
def test_a_rival_rues_a_near_miss_only_if_its_turn_caught_nothing(dice, is_a_miss):
    start = "red=2,12,18 yellow=32,56,56 turn=red"  # The fox is 6 behind piece 2, and 12 behind 3.
    talk = Talk(start, dice=dice, seats=(ME, FOX), practice=True)
    talk("roll", "1")
    assert any(play.move.captures for play in talk.game.plays) != is_a_miss
    said_now = remarks.in_play(talk.game, {"fox": Tally(1, 0)}, 0)
    assert bool(said_now) == is_a_miss


def test_a_family_is_offered_the_livelier_start_first():
    (talk := Talk()).pick("New game", "Choose players", "Full", "2 players", "2 humans")
    talk(Press.NEXT_ITEM, Press.CHOOSE)
    assert talk.game.start.rules.names == ("running-start",)
