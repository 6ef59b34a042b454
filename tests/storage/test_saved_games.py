import re
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import pytest

from ludo_access.narration.announcement import as_text
from ludo_access.narration.records import dice
from ludo_access.storage import games, totals
from ludo_access.storage.database import Database, data_file
from tests.support.games import finished_game, random_opening, random_seats
from tests.support.program import (
    EXAMPLE,
    LUDO_WITH_FIXED_DICE,
    Piped,
    positions_in,
    posix_only,
    said,
    stats,
    whole_game,
)
from tests.support.talk import Talk

WIN, LOSS = "red=55,56,56,56 yellow=1,1,1,1 turn=red", "red=1,1,1,1 yellow=55,56,56,56 turn=red"


def test_any_game_comes_back_as_it_was_stored():
    database = Database(data_file())
    for seed in range(12):
        start = random_opening(rng := Random(seed))
        game = finished_game(seed, start, seats=random_seats(rng, len(start.steps), 1 + seed % 2))
        if seed % 3:
            game.undo()
        saved = games.SavedGame(game)
        assert games.save(database, saved)
        assert games.load(database, saved.number).game == game


def test_a_resumed_game_keeps_its_pending_roll_and_its_dice():
    script = ["roll", "2", "roll", "1", "roll", "position"]
    start = ["--position", EXAMPLE, "--dice", "3", "--seed", "8"]
    straight = positions_in(said(*start, typed=script))
    said(*start, typed=script[:1])
    resumed = said(typed=script[1:])
    assert resumed.startswith("Resuming game 2.")
    assert "You lead by 23 steps.\nYou roll 3.\n" in resumed
    assert positions_in(resumed) == straight


def test_games_resume_and_review_by_number():
    whole_game("--quick", "--seed", "1")
    said("--position", EXAMPLE)
    told = said("--new", typed=["games", "resume 1", "review 1", "resume 2"])
    assert re.search(r"Game 3, unfinished: 4.*\nGame 2, unfinished: 2.*\nGame 1, \w+ won: 2", told)
    assert "Game 1 is finished." in told and "The turning point" in told
    assert positions_in(said(typed=["position"])) == [EXAMPLE]


def test_stats_count_standard_games_apart_from_the_rest():
    assert Talk(WIN, dice=(1,))("roll").endswith("first win against classic!")
    assert Talk(WIN, dice=(2, 1, 1), level="expert")("roll", "roll").endswith("against expert!")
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
    assert talk("stats reset", "no", "stats").startswith("With 2 players: 2 wins in 3 games.")
    assert talk("stats reset", "score", "yes", "stats").startswith("With 2 players")
    assert talk("stats reset", "maybe", "YES", "stats") == "No finished games yet."


def test_captures_and_faces_add_up_to_the_transcript():
    told = whole_game("--players", "2", "--seed", "3")
    made, suffered = (
        len(re.findall(r"captures .*yellow.*, at \d+\.", told)),
        told.count("captures your"),
    )
    assert stats()["captures"] == {"made": made, "suffered": suffered}
    assert made + suffered > 0
    with closing(Database(data_file())) as database:
        assert totals.face_counts(database)["red"] == [
            told.count(f"You roll {n}.") for n in range(1, 7)
        ]


def test_undoing_a_finished_game_does_not_count_it_twice():
    talk = Talk("red=54,55,56,56 yellow=1,1,1,1 turn=red", dice=(1,) * 9)
    for _ in range(2):
        assert "You win." in talk("roll", "2", "roll", "roll")
        talk("undo")
    assert stats()["by_players"]["2"] == {"played": 1, "won": 1}


def test_dice_verdicts():
    overall = {"red": [20] * 6, "green": [32, 8, 29, 11, 20, 20], "blue": [90, 6, 6, 6, 6, 6]}
    told = as_text(dice(Talk().game, overall))
    for verdict in (
        "You: 0 rolls, too few",
        "Red: 120 rolls, ordinary",
        "Green: 120 rolls, uneven",
        "Blue: 120 rolls, very uneven",
    ):
        assert verdict in told


def test_eight_games_at_once_lose_no_result():
    with ThreadPoolExecutor(8) as pool:
        told = list(pool.map(lambda seed: whole_game("--players", "2", "--seed", seed), range(8)))
    assert not any(re.search("be saved|not saved|Another program", text) for text in told)
    assert stats()["by_players"]["2"] == {
        "played": 8,
        "won": sum("You win." in text for text in told),
    }


def test_two_programs_on_one_game_cannot_corrupt_it():
    alone = re.search(r"\w+ wins?\.", whole_game("--players", "2", "--pieces", "2", "--seed", "6"))[
        0
    ]
    with Piped("--players", "2", "--pieces", "2", "--seed", "6") as first, Piped() as second:
        first.ask("roll")
        assert "another window" in second.ask("roll")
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
        with closing(Database(data_file())) as database:
            latest = games.load(database, games.recent_numbers(database, 1)[0])
        with Piped(command=LUDO_WITH_FIXED_DICE) as game:
            assert game.opening.startswith("Resuming") != latest.game.is_over
            for _ in range(rng.randint(0, 5)):
                if game.prompt:
                    game.ask(game.answer)
            if game.prompt:
                print(game.answer, file=game.process.stdin, flush=True)
                time.sleep(rng.random() * 0.004)
            game.process.send_signal(rng.choice((signal.SIGKILL, signal.SIGKILL, signal.SIGHUP)))
            told = "".join(game.transcript) + game.process.stdout.read()
        with closing(Database(data_file())) as database:
            stored = games.load(database, games.recent_numbers(database, 1)[0])
            assert database.take_notices() == []
        known = 0 if latest.game.is_over else len(latest.game.plays)
        announced = re.findall(r"(?:Ann|Ben) rolls (\d)", told)
        kept = [str(face) for _, face in stored.game.rolls][known:]
        assert kept[: len(announced)] == announced
        if not latest.game.is_over:
            assert stored.game.plays[: len(latest.game.plays)] == latest.game.plays
        assert stored.game.is_over or not re.search(r"wins?\.", told)
        finished |= {stored.number} if stored.game.is_over else set()
    counted = stats()
    ann, ben = counted["people"]["Ann"], counted["people"]["Ben"]
    assert counted["several_humans"]["played"] == len(finished) >= 4
    assert ann["played"] == ben["played"] == ann["won"] + ben["won"] == len(finished)


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_the_system_itself_ends_a_piped_game_so_that_no_signal_waits_for_a_line(name):
    with Piped() as game:
        game.process.send_signal(ending := getattr(signal, name))
        assert game.process.wait(60) == -ending
