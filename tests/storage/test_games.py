import re
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from random import Random

import pytest

from ludo_access import Position
from ludo_access.coach.review import review
from ludo_access.game.game import Game
from ludo_access.game.table import Table, humans_first
from ludo_access.narration.announcement import as_text
from ludo_access.narration.coaching.review import opening
from ludo_access.storage import games
from ludo_access.storage import stats as stored_stats
from ludo_access.storage.database import Database
from ludo_access.storage.paths import data_file
from tests.storage.examples import finished, part_played
from tests.storage.files import (
    every_row,
    execute,
    launched,
    locked,
    ruin,
    set_aside,
    spare_file,
    stored,
)
from tests.support import wording
from tests.support.games import finished_game
from tests.support.program import (
    EXAMPLE,
    LUDO_WITH_FIXED_DICE,
    Piped,
    eventually,
    numbers_in,
    positions_in,
    posix_only,
    said,
    stats,
    whole_game,
)
from tests.support.talk import Talk

DAY = date(2026, 12, 25)


def forbid_replays(monkeypatch):
    monkeypatch.setattr(games, "replay", lambda *_: pytest.fail("a game was replayed"))


def listed(database):
    found = games.summaries(database, 9)
    return [
        (each.number, each.last_played_date, len(each.table.seats), each.is_over) for each in found
    ]


def test_games_are_listed_latest_first_without_a_replay(database, monkeypatch):
    (begun := Game.at(Table())).roll()
    for game in finished_game(1, Position.opening(2, 1)), begun, Game.at(Table()):
        stored(database, game)
    forbid_replays(monkeypatch)
    today = date.today()
    assert listed(database) == [(2, today, 4, False), (1, today, 2, True)]


def test_migrated_games_are_listed_without_a_replay(sample, database, monkeypatch):
    loaded = [games.load(database, number) for number in games.recent_numbers(database, 9)]
    expected = [(s.number, s.last_played_date, len(s.game.seats), s.game.is_over) for s in loaded]
    forbid_replays(monkeypatch)
    assert listed(database) == expected


def test_a_game_whose_table_is_damaged_is_left_out(database):
    part_played(database)
    execute("UPDATE games SET start = 'x'")
    assert games.summaries(database, 9) == []


@pytest.mark.parametrize(
    "other", [Game.at(Table()), Game.daily(DAY, practice=True)], ids=["ordinary", "practice"]
)
def test_a_lost_try_is_not_confused_with_the_game_that_got_its_number(database, other):
    assert not stored_stats.dailies_tried(database, DAY)
    first = stored(database, Game.daily(DAY, practice=False))
    assert games.first_daily(database, DAY) == first
    ruin()
    assert stored(database, other).number == first.number
    assert games.first_daily(database, DAY) is None
    assert games.save(database, first) and not first.game.practice
    assert games.first_daily(database, DAY) == first and games.load(database, 1).game == other


def test_the_second_of_two_first_tries_is_practice(database):
    first, second = (stored(database, finished(Game.daily(DAY, practice=False))) for _ in range(2))
    assert (first.game.practice, second.game.practice) == (False, True)
    assert (
        stored_stats.overall(database).variant.played == 1
        and games.first_daily(database, DAY) == first
    )


def test_a_reset_clears_the_streak_and_offers_no_new_try(database):
    saved = stored(database, finished(Game.daily(DAY, practice=False)))
    assert stored_stats.daily_streak(database, DAY) == 1
    assert stored_stats.reset(database) and games.save(database, saved)
    assert stored_stats.daily_streak(database, DAY) == 0 and stored_stats.dailies_tried(
        database, DAY
    )


def test_a_lost_try_becomes_practice_if_another_has_been_counted_since(database):
    lost = stored(database, Game.daily(DAY, practice=False))
    for table in ("games", "dailies"):
        execute(f"DELETE FROM {table}")
    stored(database, Game.at(Table()))
    counted = stored(database, Game.daily(DAY, practice=False))
    assert games.save(database, lost) and lost.game.practice
    assert games.first_daily(database, DAY) == counted


@pytest.mark.parametrize("is_saved_before_a_roll", [False, True])
def test_a_try_that_was_never_rolled_can_become_practice(database, is_saved_before_a_roll):
    stored(database, Game.daily(DAY, practice=False))
    late = games.first_daily(database, DAY)
    late.game.practice = True
    if is_saved_before_a_roll:
        assert games.save(database, late)
    finished(late.game)
    assert games.save(database, late) and games.is_stored(database, late)
    assert execute("SELECT number, practice FROM games") == [(1, 1)]
    assert (
        stored_stats.daily_streak(database, DAY)
        == stored_stats.overall(database).variant.played
        == 0
    )
    assert games.first_daily(database, DAY) is None and stored_stats.dailies_tried(database, DAY)


def test_another_window_cannot_count_a_try_that_has_become_practice(database):
    left_open = stored(database, Game.daily(DAY, practice=False))
    late = games.first_daily(database, DAY)
    late.game.practice = True
    assert games.save(database, late)
    finished(left_open.game)
    with pytest.raises(games.ChangedElsewhereError):
        games.save(database, left_open)
    assert execute("SELECT number, practice FROM games") == [(1, 1)]


def test_the_games_played_last_come_first(database):
    first, *_ = (part_played(database, seed) for seed in range(3))
    assert games.recent_numbers(database, 2) == [3, 2]
    assert games.save(database, first) and first.revision == 1
    assert games.recent_numbers(database, 9) == [1, 3, 2]


def test_a_game_that_another_window_played_on_is_stored_but_not_overwritten(database):
    mine, theirs = part_played(database), games.load(database, 1)
    assert games.is_stored(database, mine)
    theirs.game.choose(theirs.game.pending_moves[0])
    assert not games.is_stored(database, theirs)
    assert games.save(database, theirs) and games.is_stored(database, mine)
    mine.game.choose(mine.game.pending_moves[1])
    with pytest.raises(games.ChangedElsewhereError):
        games.save(database, mine)
    assert games.load(database, 1) == theirs


@pytest.mark.parametrize("has_moved", [False, True])
def test_moves_that_lose_to_another_window_are_not_called_saved(monkeypatch, has_moved):
    monkeypatch.setattr("ludo_access.storage.database._HELD_SECONDS", 0)
    behind, ahead = Talk(dice=(3,)), Talk()
    ahead("resume 1")
    with locked():
        behind("roll" if has_moved else "score")
    ahead("roll", "1")
    assert (wording.NOT_SAVED if has_moved else wording.SAVED_GOODBYE).begins(behind("quit"))


def test_a_game_whose_number_went_to_another_gets_a_new_one(database):
    lost = part_played(database, quick=True)
    ruin()
    assert not games.is_stored(database, lost)
    other = part_played(database, seed=2)
    assert not games.is_stored(database, lost) and games.save(database, lost)
    assert [games.load(database, number) for number in (1, 2)] == [other, lost]
    assert execute("SELECT sum(count) FROM faces") == [(6,)]


def test_a_change_outside_the_record_is_not_stored_until_it_is_saved(database):
    saved = part_played(database)
    saved.game.seats = humans_first(2, 1, "easy")
    assert not games.is_stored(database, saved)
    assert games.save(database, saved) and games.is_stored(database, saved)


def test_a_resumed_game_keeps_its_pending_roll_and_its_dice():
    script = ["roll", "2", "roll", "1", "roll", "position"]
    start = ["--position", EXAMPLE, "--dice", "3", "--seed", "8"]
    straight = positions_in(said(*start, typed=script))
    said(*start, typed=script[:1])
    resumed = said(typed=script[1:])
    assert wording.RESUMING(number=2).begins(resumed)
    assert f"{wording.YOU_LEAD(count=23).text}\n{wording.YOU_ROLL(roll=3).text}\n" in resumed
    assert positions_in(resumed) == straight


def test_games_resume_and_review_by_number():
    whole_game("--quick", "--seed", "1")
    won = games.load(Database(data_file()), 1).game
    said("--position", EXAMPLE)
    told = said("--new", typed=["games", "resume 1", "review 1", "resume 2"])
    listed = re.search(f"{wording.GAME_LISTED(number=1, players='2 players').pattern}.*", told)[0]
    assert " won" in listed and "one computer" in listed
    assert "unfinished" not in told  # Nobody rolled in the others.
    assert wording.GAME_IS_FINISHED(number=1).is_in(told)
    assert as_text(opening(won, {0: review(won, 0)})).split(".")[0] in told
    assert positions_in(said(typed=["position"])) == [EXAMPLE]


def result_in(told):
    results = wording.YOU_WIN, *(wording.WINS(who=who) for who in ("yellow", "Ann", "Ben"))
    return re.search("|".join(each.pattern for each in results), told)


@pytest.mark.soak
def test_two_programs_on_one_game_cannot_corrupt_it():
    alone = result_in(whole_game("--players", "2", "--pieces", "2", "--seed", "6"))[0]
    with Piped("--players", "2", "--pieces", "2", "--seed", "6") as first, Piped() as second:
        first.ask("roll")
        assert wording.PLAYED_ELSEWHERE.is_in(second.ask("roll"))
        assert first.ask("position") == second.ask("position")
        with ThreadPoolExecutor(2) as pool:
            endings = list(pool.map(Piped.play_out, (first, second)))
    assert all(alone in ending for ending in endings)
    assert stats()["house_rules"]["played"] == 2


@posix_only
@pytest.mark.soak
def test_killed_200_times_it_resumes_at_or_after_the_last_announcement():
    rng, finished = Random(1), set()
    said(typed=["new Ann Ben pieces 2"], command=LUDO_WITH_FIXED_DICE)
    for _ in range(200):
        database = Database(data_file())
        latest = games.latest(database)
        with Piped(command=LUDO_WITH_FIXED_DICE) as game:
            assert wording.RESUMING.begins(game.opening) != latest.game.is_over
            for _ in range(rng.randint(0, 5)):
                if game.prompt:
                    game.ask(game.answer)
            if game.prompt:
                print(game.answer, file=game.process.stdin, flush=True)
                time.sleep(rng.random() * 0.004)
            game.process.send_signal(rng.choice((signal.SIGKILL, signal.SIGKILL, signal.SIGHUP)))
            told = "".join(game.transcript) + game.process.stdout.read()
        database = Database(data_file())
        stored = games.latest(database)
        assert database.take_notices() == []
        known = 0 if latest.game.is_over else len(latest.game.plays)
        rolls = wording.ROLLS(who="Ann"), wording.ROLLS(who="Ben"), wording.ROLLED
        told_rolls = re.findall("|".join(each.pattern for each in rolls), told)
        announced = [str(numbers_in(each)[0]) for each in told_rolls]
        kept = [str(face) for _, face in stored.game.rolls][known:]
        assert kept[: len(announced)] == announced
        if not latest.game.is_over:
            assert stored.game.plays[: len(latest.game.plays)] == latest.game.plays
        assert stored.game.is_over or not result_in(told)
        finished |= {stored.number} if stored.game.is_over else set()
    counted = stats()
    ann, ben = counted["people"]["Ann"], counted["people"]["Ben"]
    assert counted["several_humans"]["played"] == len(finished) >= 4
    assert ann["played"] == ben["played"] == ann["won"] + ben["won"] == len(finished)


def test_a_change_of_level_is_not_undone_by_another_window():
    first, second = Talk(), Talk(seed=2)
    second("resume 1")
    first("set level expert")
    assert wording.PLAYED_ELSEWHERE.is_in(second("roll"))
    assert second.game.level == "expert"


def test_a_quick_game_resumes_as_quick():
    launched("--quick")
    assert "Autoroll: on." in launched(typed=["set autoroll"])


WIN = "red=54,56,56,56 yellow=1,1,1,1 turn=red"
ONE_WIN = {"played": 1, "won": 1}


@pytest.mark.parametrize("typed", [["roll", "roll"], ["resign", "yes", "yes"], ["undo", "roll"]])
def test_a_game_that_one_window_has_won_does_not_count_in_another(typed):
    first, second = Talk(WIN, dice=(1, 1, 1)), Talk()
    second("resume 1")
    assert first("roll", "roll") and first.game.winners == (0,)
    second(*typed, "quit")
    assert stats()["by_players"]["2"] == ONE_WIN and stats()["streak"]["current"] == 1
    assert games.load(Database(data_file()), 1).game == first.game


@pytest.mark.parametrize("has_spare", [False, True])
def test_a_game_counts_once_though_two_windows_save_it_after_a_repair(has_spare):
    first, second = Talk(WIN, dice=(1, 1, 1)), Talk()
    second("resume 1")
    first("roll", "roll")
    first.saver.finish()
    if not has_spare:
        spare_file().unlink()
    ruin()
    second("roll", "roll", "score")
    assert first("stats", "quit") == second("quit") == wording.GOODBYE.text  # With nothing unsaved.
    assert stats()["by_players"]["2"] == ONE_WIN and len(set_aside()) == 1


def test_a_game_that_counted_before_a_reset_is_not_counted_after_a_repair():
    talk = Talk(WIN, dice=(1, 1, 1))
    talk("roll", "roll")
    assert talk.saver.finish() and talk("stats reset", "yes") == wording.STATS_CLEARED.text
    assert eventually(lambda: not every_row(spare_file())["results"])
    ruin()
    assert wording.SET_ASIDE.is_in(talk("stats"))
    assert talk("stats") == wording.NO_FINISHED_GAMES.text
