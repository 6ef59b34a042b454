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
from tests.storage.files import seats_at_launch
from tests.support import wording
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
    assert wording.YOU_FACE_RIVALS(color="red", rivals="the fox and the hare").begins(told)
    assert wording.IS_COLOR(name="the fox", color="green").is_in(told)
    assert wording.ABOUT_THE_FOX.count_in(told) == 1 and "All of the hare's pieces" in told
    assert wording.TOO_MANY_RIVALS.is_in(run("--rivals", "fox,owl", "--players", "2").stderr)


def test_a_name_that_someone_has_stays_theirs():
    assert seats_at_launch("--seats", "Fox,owl") == (Seat(name="Fox"), Seat(name="owl"))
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
        counts.append(wording.REMARK.count_in(told))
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


def tells_progress(told):
    return any(
        each.is_in(told) for each in (wording.RUNG, wording.ONE_MORE_WIN, wording.YOU_MOVE_UP)
    )


def test_two_wins_move_a_person_up_and_nothing_moves_them_down():
    talk = Talk(names=["Ann"])
    assert wording.RUNG(rung=1, rungs=12, count=2).begins(talk("ladder"))
    assert wording.ONE_MORE_WIN.ends(finish(talk, wins=True))
    talk.pick("Play again")
    assert not tells_progress(finish(talk, wins=False))
    assert wording.RUNG(count=1).is_in(talk("rematch"))
    assert wording.YOU_MOVE_UP(rivals="the hare").ends(finish(talk, wins=True))
    assert wording.IS_ON_RUNG(name="Bo", rung=2, rivals="the hare").is_in(
        talk("rename Ann Bo", "stats Bo")
    )
    assert talk("stats reset", "yes", "ladder") and talk.game.seats[1] == Seat("hare")
    assert wording.IS_NEW_PERSON(name="Cy").is_in(talk("ladder Cy")) and "the puppy" in talk("yes")
    assert wording.RESUMING.begins(said("ladder"))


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
    assert wording.YOU_MOVE_UP.is_in(told)
    talk(f"resume {old}")
    assert not tells_progress(finish(talk, wins=True)) and talk.game.winners == (0,)


def test_the_ladder_goes_on_after_the_owl_and_has_a_top():
    assert LadderProgress(8).rung.rivals == ("owl",) and len(LadderProgress(10).rung.rivals) == 2
    assert LadderProgress(99).rung == RUNGS[-1] and LadderProgress(2 * len(RUNGS)).is_at_the_top


def test_a_shared_table_is_asked_who_climbs():
    talk = Talk(humans=2, names=("Ann", "Ben"))
    assert not talk("ladder") and talk.prompt == "Who plays:"
    assert talk.pick("Ben") and talk.game.seats == (Seat(name="Ben"), Seat("puppy"))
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
