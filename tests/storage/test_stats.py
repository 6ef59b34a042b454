from contextlib import closing
from datetime import date

import pytest

from ludo_access import Position
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.table import Seat, humans_first
from ludo_access.storage import games, mistakes
from ludo_access.storage import stats as stored_stats
from ludo_access.storage.connection import connect
from ludo_access.storage.database import Database
from ludo_access.storage.paths import data_file
from tests.storage.examples import (
    ANN_AND_BEN,
    CHOICE,
    JUDGMENT,
    about_to_win,
    finished,
    judged_win,
    known,
    person,
)
from tests.storage.files import execute, stored
from tests.support import wording
from tests.support.program import stats, whole_game
from tests.support.talk import Talk

MONDAY = date(2027, 3, 1)
WIN, LOSS = "red=55,56,56,56 yellow=1,1,1,1 turn=red", "red=1,1,1,1 yellow=55,56,56,56 turn=red"
NONE = {"played": 0, "won": 0}


def test_skill_and_puzzles_are_saved_with_the_result_and_only_once(database):
    saved = judged_win(database)
    assert games.save(database, saved)
    ann = saved.game.seats[0].person
    assert stored_stats.by_person(database)[ann].skill == (JUDGMENT.skill, [JUDGMENT.skill])
    (mistake,) = mistakes.due(database, [ann], MONDAY)
    assert (mistake.person, mistake.puzzle) == (ann, (CHOICE, 3))
    assert known(database)["Ann"] == (1, 1)


def test_only_the_latest_games_are_kept_for_a_trend(database):
    for _ in range(stored_stats.RECENT_GAMES + 2):
        judged_win(database)
    overall, recent = stored_stats.by_person(database)[person(database, "Ann")].skill
    assert (overall.choices, len(recent)) == (24, 10)


def test_stats_count_standard_games_apart_from_the_rest():
    assert wording.FIRST_WIN(level="classic").ends(Talk(WIN, dice=(1,))("roll"))
    assert wording.FIRST_WIN(level="expert").ends(
        Talk(WIN, dice=(2, 1, 1), level="expert")("roll", "roll")
    )
    Talk(LOSS, dice=(1, 1))("roll")
    Talk(WIN, dice=(1,), practice=True)("roll")
    Talk(WIN, dice=(1,), humans=2)("roll")
    Talk(f"{WIN} rules=blockades", dice=(1,))("roll")
    Talk("red=55 yellow=1 turn=red", dice=(1,))("roll")
    none = {"played": 0, "won": 0}
    assert stats() == {
        "by_players": {"2": {"played": 3, "won": 2}, "3": none, "4": none},
        "daily_streak": 0,
        "by_level": {
            "easy": none,
            "classic": {"played": 2, "won": 1},
            "expert": {"played": 1, "won": 1},
        },
        "streak": {"current": 0, "best": 2},
        "captures": {"made": 0, "suffered": 0},
        "shortest_win_rolls": 1,
        "house_rules": {"played": 2, "won": 2},
        "several_humans": {"played": 1},
        "skill": None,
        "skill_by_person": {},
        "people": {},
    }
    talk = Talk()
    assert wording.RECORD_WITH(players="2 players", record="2 wins in 3 games").begins(
        talk("stats reset", "no", "stats")
    )
    assert wording.RECORD_WITH(players="2 players").begins(
        talk("stats reset", "score", "yes", "stats")
    )
    assert talk("stats reset", "maybe", "YES", "stats") == wording.NO_FINISHED_GAMES.text


def test_captures_and_faces_add_up_to_the_game_as_it_was_played():
    told = whole_game("--players", "2", "--seed", "3")
    plays = games.latest(Database(data_file())).game.plays
    made, suffered = (
        sum(len(play.move.captures) for play in plays if play.move and play.before.seat == seat)
        for seat in (0, 1)
    )
    assert stats()["captures"] == {"made": made, "suffered": suffered}
    assert made + suffered > 0
    database = Database(data_file())
    assert stored_stats.face_counts(database)["red"] == [
        wording.YOU_ROLL(roll=n).count_in(told) for n in range(1, 7)
    ]


def test_undoing_a_finished_game_does_not_count_it_twice():
    talk = Talk("red=54,55,56,56 yellow=1,1,1,1 turn=red", dice=(1,) * 9)
    for _ in range(2):
        assert talk("roll", "2", "roll", "roll") and talk.game.winners == (0,)
        talk("undo")
    assert stats()["by_players"]["2"] == {"played": 1, "won": 1}


def add(database, won, rolls=50, category="standard", players=2, level="classic"):
    """Store a game, and then give its main seat this result."""
    number = stored(database, finished(about_to_win(humans_first(2)))).number
    execute(
        f"""UPDATE results SET category = '{category}', players = {players}, level = '{level}',
        won = {won}, captures_made = 3, captures_suffered = 2, rolls = {rolls}
        WHERE game = {number} AND is_main"""
    )


@pytest.mark.parametrize("levels", [["easy"] * 3, ["easy", "classic", "expert"]])
def test_the_shortest_win_is_the_shortest_and_a_win(database, levels):
    add(database, False, 10, level="easy")
    assert stored_stats.overall(database).shortest_win is None
    for rolls, level in zip((60, 40, 70), levels, strict=True):
        add(database, True, rolls, level=level)
    add(database, False, 20, level="easy")
    add(database, True, 5, "variant")
    assert stored_stats.overall(database).shortest_win == 40


def test_every_total(database):
    empty = stats()
    for won in (True, True, True, False):
        add(database, won)
    add(database, True, 45, players=4, level="expert")
    for kind, won in (
        ("variant", True),
        ("variant", False),
        ("shared", False),
    ):
        add(database, won, 5, kind)
    three, one = {"played": 4, "won": 3}, {"played": 1, "won": 1}
    assert stats() == {
        "daily_streak": 0,
        "by_players": {"2": three, "3": NONE, "4": one},
        "by_level": {"easy": NONE, "classic": three, "expert": one},
        "streak": {"current": 1, "best": 3},
        "captures": {"made": 15, "suffered": 10},
        "shortest_win_rolls": 45,
        "house_rules": {"played": 2, "won": 1},
        "several_humans": {"played": 1},
        "people": {},
        "skill": None,
        "skill_by_person": {},
    }
    assert stored_stats.reset(database)
    assert stats() == empty


@pytest.mark.parametrize("practice", [False, True])
def test_each_roll_is_counted_once_unless_in_practice(database, practice):
    start = Position.parse("red=1 yellow=1 turn=red")
    saved = games.SavedGame(Game(start, Dice(1, (1, 6, 2, 1)), humans_first(2), practice))
    for _ in range(4):
        saved.game.roll()
        assert games.save(database, saved) and games.save(database, saved)
    none = {color: [0] * 6 for color in Position.opening(4).colors}
    counted = {"red": [2, 0, 0, 0, 0, 0], "yellow": [0, 1, 0, 0, 0, 1]}
    assert stored_stats.face_counts(database) == (none if practice else none | counted)
    assert saved.revision == 4


def test_a_win_counts_once_against_each_animal_and_a_loss_against_the_winner(database):
    seats = (Seat(name="Ann"), Seat("hare"), Seat("fox"), Seat("hare"))
    for start in (
        "red=55 green=1 yellow=1 blue=1 turn=red",
        "red=1 green=1 yellow=55 blue=1 turn=yellow",
    ):
        stored(database, finished(Game(Position.parse(start), Dice(1, (1,)), seats)))
    scores = stored_stats.rival_scores(database, person(database, "Ann"))
    assert (scores["hare"], scores["fox"], scores["owl"]) == ((1, 1), (2, 1), (0, 0))


@pytest.mark.parametrize("query", [stored_stats.rival_scores, stored_stats.scores])
def test_the_work_of_a_score_grows_no_faster_than_the_games(database, monkeypatch, query):
    def steps_after_20_more_games():
        for seats in [ANN_AND_BEN, (Seat(name="Ann"), Seat("fox"))] * 10:
            stored(database, finished(about_to_win(seats)))
        steps, ann = [], person(database, "Ann")
        with closing(connect(database.path)) as db, monkeypatch.context() as patch:
            db.execute("SELECT * FROM results")  # Reading the schema is no part of it.
            db.set_progress_handler(lambda: steps.append(1), 1)
            patch.setattr(database, "read", lambda work: work(db))
            query(database, ann)
        return len(steps)

    first = steps_after_20_more_games()
    assert steps_after_20_more_games() < 2.1 * first
