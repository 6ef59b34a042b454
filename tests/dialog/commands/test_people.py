"""People, mixed seats, teams, places and the rematch."""

import sys

import pytest

from ludo_access import Position, choose_move, win_chances
from ludo_access.game.table import Seat
from ludo_access.language import using_language
from ludo_access.narration.announcement import Cue
from ludo_access.narration.cast import called
from ludo_access.storage.database import Database
from ludo_access.storage.paths import data_file
from ludo_access.storage.stats import by_person
from tests.storage.files import seats_at_launch
from tests.support import wording
from tests.support.program import posix_only, run, said, stats
from tests.support.talk import Talk
from tests.support.terminal import DOWN, Tty
from tests.support.walk import Walker

ANN, BEN, EASY = Seat(name="Ann"), Seat(name="Ben"), Seat("easy")
TEAMS = "red=10,56 green=yard,2 yellow=18,yard blue=2,yard turn=red rules=teams"


def named(*names):
    return tuple(Seat(name=name) for name in names)


def win(*names):
    """A game that the first of them wins at once."""
    return Talk("red=55 yellow=1 turn=red", dice=(1,), humans=2, names=names)("roll")


@pytest.mark.parametrize(
    ("typed", "seats"),
    [
        ("new Ann expert Ben easy", (ANN, Seat("expert"), BEN, EASY)),
        ("new easy easy easy me", (EASY, EASY, EASY, Seat())),
        ("new Mary Jo, Player2, pieces 2", (Seat(name="Mary Jo"), Seat(name="Player2"))),
        ("New game with Ann against Ben", (ANN, BEN)),
        ("New game Ann easy please.", (ANN, EASY)),
        ("new Ann Ben easy finish, two pieces", (ANN, BEN)),
        ("new My Linh, So Yeon", named("My Linh", "So Yeon")),
        ("new my linh, yeon so, ben please", named("my linh", "yeon so", "ben")),
        ("NEW MY LINH AND SO YEON", named("MY LINH", "SO YEON")),
        ("new Ann, So, Yeon So", named("Ann", "So", "Yeon So")),
        ("new Mary of York, Ben Fox", named("Mary of York", "Ben Fox")),
        ("New Game With Ann And Ben", (ANN, BEN)),
        ("new, um, Ann, well, Ben now", (ANN, BEN)),
        ("新規\u3000はな、初級", (Seat(name="はな"), EASY)),
    ],
)
def test_new_seats_anyone_anywhere_and_remembers_it(typed, seats):
    (talk := Talk())(typed)
    assert talk.game.seats == Talk().open_games.services.remembered_table.seats == seats


@pytest.mark.parametrize("name", ["The Boss", "Two", "Easy Ed", "Quick", "Mary Jo", "J. R."])
@pytest.mark.parametrize("line", ["new {} easy", "new standard, {}, easy"])
def test_a_known_name_is_read_whole_whatever_its_words(name, line):
    (talk := Talk(names=[name]))(line.format(name.lower()))
    assert talk.game.seats == (Seat(name=name), EASY)


def test_a_new_name_is_kept_whole_wherever_it_is_typed():
    talk = Talk(names=["Ann"])
    assert talk("new Mary Ann, Ann") and talk.game.seats == named("Mary Ann", "Ann")
    assert talk("rename Ann to My Linh please") and talk.game.seats == named("Mary Ann", "My Linh")
    assert talk("ladder So Yeon") == wording.IS_NEW_PERSON(name="So Yeon").text
    with using_language("es"):
        (talk := Talk())("nueva partida con María de la Cruz y La Toya, por favor")
    assert talk.game.seats == named("María de la Cruz", "La Toya")


@posix_only
def test_a_name_that_the_locale_cannot_read_is_refused_with_the_cause():
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = run("--names", "José", env=ascii_only)
    if sys.platform == "darwin":  # Its arguments are UTF-8 in every locale.
        assert "José" in done.stdout
    else:
        assert done.returncode == 2
        assert wording.NOT_TEXT_IN_LOCALE.is_in(done.stderr)
        assert not stats()["people"]


def test_play_waits_for_a_seat_that_another_copy_decides():
    far_ben = Seat(name="Ben", is_remote=True)
    talk = Talk(Position.opening(3), dice=(1, 2, 3), seats=(ANN, EASY, far_ben))
    assert wording.YOU_FACE_RIVALS(color="red", rivals="green and Ben").is_in(talk.opening)
    assert wording.YOU_ROLL(roll=1).begins(talk("roll"))
    assert len(talk.game.plays) == 2 and talk.game.position.seat == 2 and talk.game.is_shared
    assert wording.PLAYED_BY_HUMAN.is_in(talk("why Ben")) and "Ben, yellow:" in talk("score")


def test_the_remembered_table_comes_back_with_its_names_but_a_flag_is_not_remembered():
    said(typed=["new Ann easy Ben"])
    assert seats_at_launch("--seats", "Cy,Di") == named("Cy", "Di")
    assert seats_at_launch("--new") == (ANN, EASY, BEN)


def test_records_and_scores_follow_a_person_in_any_letter_case():
    win("Ann", "Ben"), win("ben", "ANN")
    score = wording.LEADS_IN_GAMES(name="Ann", other="Ben", count=2, behind=1)
    assert score.ends(win("ann", "Ben"))
    assert Talk()("stats ｂｅｎ") == f"Ben: 1 win in 3 games.\n{score.text}"
    assert said("stats", "ann").startswith("Ann: 2 wins in 3 games.")
    assert stats()["people"] == {"Ann": {"played": 3, "won": 2}, "Ben": {"played": 3, "won": 1}}


def test_renaming_asks_and_takes_the_record_and_the_saved_games_along():
    win("Ann", "Ben")
    talk = Talk(humans=2, names=("Ann", "Ben"))
    assert wording.NAME_IS_TAKEN(name="Ben").text in talk("rename ann", "BEN")
    assert wording.NAME_IS_A_COLOR.is_in(talk("red"))
    assert talk("Score") == wording.RENAMED(old="Ann", new="Score").text
    assert wording.LEADS_IN_GAMES(name="Score", other="Ben", count=1, behind=0).ends(
        talk("stats score")
    )
    assert talk.game.seats[0] == talk.saver.load(1).game.seats[0] == Seat(name="Score")
    assert not wording.PLAYED_ELSEWHERE.is_in(talk("roll"))


def test_removing_asks_first():
    win("Ann", "Ben")
    talk = Talk()
    assert talk("remove Ann", "no", "people") == wording.PEOPLE(names="Ann and Ben").text
    assert talk("remove Ann", "yes", "people") == wording.PEOPLE(names="Ben").text
    assert talk("stats Ben") == "Ben: 0 wins in 1 game."
    assert wording.NOBODY_IS_CALLED.is_in(talk("stats Ann"))
    assert talk.saver.load(1).game.seats == (Seat(), BEN)


def test_in_a_rematch_the_next_color_starts():
    talk = Talk(Position.opening(3), seats=(ANN, BEN, EASY))
    assert [talk("rematch") and talk.game.start.seat for _ in range(3)] == [1, 2, 0]
    assert wording.STARTS(color="green").is_in(talk("rematch"))
    assert talk.game.seats == (
        ANN,
        BEN,
        EASY,
    )


def test_a_team_wins_together():
    talk = Talk("red=55 green=1 yellow=54 blue=1 turn=red rules=teams", (1, 1, 2), names=["Ann"])
    talk("roll")
    assert talk.game.winners == (0, 2) and Cue.WIN in talk.cues
    assert stats()["people"]["Ann"] == {"played": 1, "won": 1}


def test_the_expert_plays_for_the_team():
    position = Position.parse("red=55,56 green=50,50 yellow=56,56 blue=9,9 turn=red rules=teams")
    chances = win_chances(position)
    assert chances["red"] == pytest.approx(chances["yellow"]) and chances["red"] > 0.8
    # Blue is about to take the partner, unless red takes blue. Green is no danger.
    guard = Position.parse(
        "red=17,2 green=yard,yard yellow=49,56 blue=33,yard turn=red rules=teams"
    )
    assert choose_move(guard, 3, "expert").captures


def test_continue_plays_on_without_changing_the_result():
    talk = Talk("red=55 green=55 yellow=3 turn=red", dice=(1,), seats=(ANN, BEN, EASY))
    assert talk("roll") and talk.game.winners == (0,)
    counted = stats()
    assert talk("continue") and not talk.game.is_over
    while not talk.game.is_over:
        told = talk("roll")
    assert wording.PLACE(place="first", who="Ann").is_in(told) and stats() == counted
    talk("rematch")
    assert str(talk.game.start) == "red=yard green=yard yellow=yard turn=green"


@posix_only
def test_the_menu_seats_a_new_person():
    with Tty() as tty:
        walker = Walker(tty.press, DOWN, "\r")
        walker.pick("New game", "Choose players", "Medium", "2 players", "Choose each", "Easy")
        walker.pick("A new person")
        assert tty.press("Mary Jo\r").endswith("Ready to start: ")
        assert "Mary Jo" in walker.pick("Start")
    assert seats_at_launch() == (EASY, Seat(name="Mary Jo"))


def test_two_who_both_lose_have_no_score_against_each_other():
    cy = Seat(name="Cy")
    talk = Talk("red=55 green=9 yellow=1 turn=red", dice=(1,), seats=(ANN, BEN, cy))
    score = wording.LEADS_IN_GAMES(name="Ann", other="Ben", count=1, behind=0)
    assert talk("roll", "stats Ben") == f"Ben: 0 wins in 1 game.\n{score.text}"


def test_a_practice_game_tells_no_family_score():
    assert wording.LEADS_IN_GAMES(name="Ann", other="Ben", count=1, behind=0).is_in(
        win("Ann", "Ben")
    )
    talk = Talk("red=55 yellow=1 turn=red", (1,), humans=2, names=("Ann", "Ben"), practice=True)
    told = talk("roll")
    assert talk.game.winners == (0,) and not wording.LEADS_IN_GAMES.is_in(told)


SOUND_ALIKES = [("サクラ", "さくら"), ("さくら", "サクラ"), ("José", "Jose"), ("Jose", "José")]


def records():
    everyone = by_person(Database(data_file(), durable=False)).values()
    return {each.name: each.record.played for each in everyone if each.name}


@pytest.mark.parametrize(("known", "typed"), SOUND_ALIKES)
@pytest.mark.parametrize(
    "lines",
    [
        ["new {} easy"],
        ["新規、{}、初級"],
        ["ladder {}", "yes"],
        ["rename Ben {}"],
        ["rename Ben", "{}"],
    ],
)
def test_a_name_that_only_sounds_like_a_known_one_is_another_person(known, typed, lines):
    win(known, "Ben")
    (talk := Talk(names=["Ben"]))(*(each.format(typed) for each in lines))
    assert talk.game.seats[0].name == typed
    assert records().keys() >= {known, typed} and records()[known] == 1


@pytest.mark.parametrize(("known", "typed"), SOUND_ALIKES[::2])
@pytest.mark.parametrize("flags", [("--seats", "{},easy"), ("--names", "{}")])
def test_a_flag_seats_a_sound_alike_as_another_person(known, typed, flags):
    win(known, "Ben")
    assert seats_at_launch(*(each.format(typed) for each in flags))[0].name == typed
    assert records() == {known: 1, "Ben": 1, typed: 0}


@pytest.mark.parametrize(("known", "typed"), SOUND_ALIKES)
def test_the_menu_seats_a_sound_alike_as_another_person(known, typed):
    win(known, "Ben")
    (talk := Talk()).pick("New game", "Choose players", "Short", "2 players", "Choose each seat")
    talk.pick("A new person")
    talk(typed)
    talk.pick("Easy", "Start")
    assert records() == {known: 1, "Ben": 1, typed: 0}


@pytest.mark.parametrize(("one", "other"), SOUND_ALIKES)
def test_two_people_who_sound_alike_are_told_apart_by_their_spelling(one, other):
    win(one, other)
    (talk := Talk())(f"new {one} {other}")
    assert [seat.name for seat in talk.game.seats] == [one, other]
    for name, color in (one, "red"), (other, "yellow"):
        assert talk(f"stats {name}").startswith(f"{name}: ")
        assert talk(f"pieces {name}") == talk(f"pieces {color}")
        assert wording.FORGETS(name=name).is_in(talk(f"remove {name}"))
        talk("no")


def test_a_sound_alike_serves_a_question_only_while_one_person_fits():
    win("José", "Ben")
    talk = Talk(humans=2, names=("Ben", "José"))
    assert talk("stats Jose") == talk("stats José")
    assert talk("pieces Jose") == talk("pieces yellow")
    assert wording.NOBODY_IS_CALLED.begins(talk("remove Jose"))
    talk("new José Josè")
    assert wording.NOBODY_IS_CALLED.begins(talk("stats Jose"))
    assert wording.NOT_A_CHOICE.is_in(talk("pieces Jose"))


@pytest.mark.parametrize("flags", [["--names", "和子"], ["--seats", "和子,easy"]])
def test_a_flag_seats_a_known_person_without_the_reading_of_their_name(flags):
    Talk()("new 和子（かずこ）, easy")
    said(*flags)
    assert [*records()] == ["和子（かずこ）"]


def test_the_unnamed_players_win_over_someone_is_in_both_their_stats(language):
    talk = Talk("red=55 yellow=1 turn=red", dice=(1,), seats=(Seat(), Seat(name="Ben")))
    talk("roll")
    score = wording.YOUR_SCORE_AGAINST(name=called("Ben"), won=1, lost=0).text
    assert score in talk("stats") and score in talk("stats Ben")
