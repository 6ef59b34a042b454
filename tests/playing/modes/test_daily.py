"""The daily game: its dates, its line and its streak."""

import json
import re
import subprocess
import sys
from datetime import UTC, date, datetime, timedelta

import pytest

from ludo_access import choose_move
from ludo_access.language import using_language
from ludo_access.storage.paths import data_file
from tests.dialog.commands.test_practicing import tells_skill
from tests.support import wording
from tests.support.program import said, stats, whole_game
from tests.support.talk import Talk, set_daily_date


def play_out(talk, hints=False):
    while not talk.game.is_over:
        if talk.game.pending and hints:
            talk("hint")
        pending = talk.game.pending
        told = talk(str(choose_move(*pending, "expert").piece) if pending else "roll")
    return told


def test_friends_get_the_same_daily_game(tmp_path, monkeypatch):
    mine = whole_game("daily")
    monkeypatch.setenv("LUDO_ACCESS_HOME", str(tmp_path / "friend"))
    assert whole_game("daily") == mine
    assert wording.DAILY_RESULT.begins(line := mine.splitlines()[-1])
    assert re.search(r"\w+ \d+, \d{4}", line) and re.search("won in|lost by", line)


def test_the_first_try_counts_and_days_in_a_row_are_a_streak(monkeypatch):
    def on(day):
        set_daily_date(monkeypatch, date(2027, 3, day))
        return Talk()

    assert wording.FIRST_TRY_COUNTS.is_in(on(1)("daily"))
    talk = on(1)
    assert wording.RESUMING.begins(talk("daily"))
    assert wording.LEVEL_FOR_LATER.is_in(talk("set level easy"))
    assert wording.NO_UNDO_IN_DAILY.is_in(talk("undo"))
    result = play_out(talk).splitlines()[-1]
    again = talk("daily")
    assert again.startswith(result) and talk.game.practice and wording.PRACTICE_GAME.is_in(again)
    assert not wording.DAILY_RESULT.is_in(play_out(talk))
    for day, streak in (2, [wording.DAILY_STREAK(count=2).text]), (4, []):
        (talk := on(day))("daily")
        assert re.findall(wording.DAILY_STREAK.pattern, play_out(talk)) == streak
        assert re.findall(wording.DAILY_STREAK.pattern, talk("stats")) == streak


def test_a_replayed_daily_game_does_not_count_for_skill(monkeypatch):
    set_daily_date(monkeypatch, date(2027, 3, 1))
    talk = Talk()
    talk("daily")
    play_out(talk)
    counted = stats()["skill"]
    talk("daily")
    assert wording.PRACTICE_RESULT(day="March 1, 2027").begins(play_out(talk).splitlines()[-1])
    assert counted["choices"] > 0 and stats()["skill"] == counted


CHRISTMAS = {
    "en": "2026-12-25|2026/12/25|2026.12.25|20261225|２０２６－１２－２５|２０２６／１２／２５|"
    "yesterday|December 25|dec 25th|25 December 2026|the 25th of December|Dec. 25, 2026|25/12/2026|"
    "12/25/2026|12/25|2026年12月25日|昨日|ayer|for yesterday",
    "ja": "2026年12月25日|２０２６年１２月２５日|12月25日|"
    "２０２６ー１２ー２５|２０２６・１２・２５|昨日|きのう",
    "es": "ayer|de ayer|25 de diciembre|del 25 de diciembre de 2026|25 dic|25/12/2026",
}
DAILY = {"en": "daily", "ja": "デイリー", "es": "diaria"}


@pytest.mark.parametrize(
    ("language", "line", "day"),
    [
        *[
            (code, f"{DAILY[code]} {typed}", "2026-12-25")
            for code, ways in CHRISTMAS.items()
            for typed in ways.split("|")
        ],
        ("en", "play yesterday's daily", "2026-12-25"),
        ("en", "daily tomorrow", "2026-12-27"),
        ("en", "the daily game", "2026-12-26"),
        ("en", "the daily for yesterday", "2026-12-25"),
        ("en", "daily today", "2026-12-26"),
        ("en", "daily December 28", "2025-12-28"),
        ("en", "daily feb 29", "2024-02-29"),
        ("en", "daily 2026-01-02", "2026-01-02"),
        ("en", "daily 3/3/2026", "2026-03-03"),
        ("ja", "昨日のデイリー", "2026-12-25"),
        ("ja", "デイリー 明日", "2026-12-27"),
        ("ja", "デイリー2026年01月02日", "2026-01-02"),
        ("es", "diaria mañana", "2026-12-27"),
    ],
)
def test_dates_are_read_as_people_type_them(monkeypatch, language, line, day):
    set_daily_date(monkeypatch, "2026-12-26")
    with using_language(language):
        talk = Talk()
    told = talk(line)
    assert str(talk.game.day) == day, told


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("daily 01/02/2026", wording.DAY_OR_MONTH),
        ("daily 26/12/25", wording.WHICH_IS_THE_YEAR),
        ("daily 2026-02-30", wording.NO_SUCH_DAY),
        ("daily 0000-01-01", wording.NO_SUCH_DAY),
        ("daily 2026-25-12", wording.NO_SUCH_DAY),
        ("daily December", wording.NOT_A_DATE),
        ("daily banana", wording.NOT_A_DATE),
        ("daily " + "9" * 900, wording.NOT_A_DATE),
        ("daily 2026-12-28", wording.DAY_NOT_BEGUN),
        ("daily yesterday?", wording.HELP_ON_DAILY),
        ("not daily yesterday", wording.DID_YOU_MEAN_TO),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_a_line_that_is_refused_names_the_cause_and_keeps_the_game(monkeypatch, line, cause):
    set_daily_date(monkeypatch, "2026-12-26")
    game = (talk := Talk()).game
    assert cause.is_in(talk(line)) and talk.game is game


@pytest.mark.parametrize(
    ("at", "counting"),
    [
        ("09:59+00:00", [9, 10]),
        ("10:00+00:00", [9, 10, 11]),
        ("11:59+00:00", [9, 10, 11]),
        ("12:00+00:00", [10, 11]),
        ("00:30+14:00", [8, 9, 10]),
        ("23:30-12:00", [10, 11, 12]),
    ],
)
def test_a_date_counts_while_it_is_that_date_anywhere(monkeypatch, at, counting):
    set_daily_date(monkeypatch, "2027-03-10", at)
    talk = Talk()
    for day in range(7, 14):
        told = talk(f"daily 2027-03-{day}")
        if day > counting[-1]:
            assert wording.DAY_NOT_BEGUN.is_in(told) and talk.game.day.day == counting[-1]
        else:
            assert (talk.game.day.day, talk.game.practice) == (day, day not in counting)
    for day in counting:  # An unfinished try is resumed, since practice would show its dice.
        assert wording.RESUMING.begins(talk(f"daily 2027-03-{day}")) and not talk.game.practice


@pytest.mark.soak
def test_the_line_agrees_with_the_record_and_nobody_is_rated(monkeypatch):
    results = set()
    for day in range(1, 7):
        set_daily_date(monkeypatch, date(2027, 3, day))
        (talk := Talk())("daily")
        told = play_out(talk, hints=day % 2 == 0)
        own = talk.game.position.steps[0]
        result = f"lost by {sum(56 - step for step in own)} step"
        if set(own) == {56}:
            result = f"won in {sum(play.before.seat == 0 for play in talk.game.plays)} roll"
        coach = "without the coach" if day % 2 else "with the coach's help"
        line = told.splitlines()[-1]
        expected = wording.DAILY_RESULT(day=f"March {day}, 2027", coach=coach)
        assert line in (expected(result=result).text, expected(result=f"{result}s").text)
        assert Talk()("daily").startswith(line)
        talk("daily")
        told += play_out(talk)
        assert not tells_skill(told) and "points" not in told
        results.add(result.split()[0])
    assert results == {"won", "lost"}


def test_the_streak_stands_until_a_day_is_missed_and_practice_mends_nothing(monkeypatch):
    set_daily_date(monkeypatch, "2027-03-10", "11:00+00:00")
    talk = Talk()
    for day in "tomorrow", "yesterday", "2027-03-08", "today":
        talk(f"daily {day}")
        told = play_out(talk)
    assert wording.DAILY_STREAK(count=3).is_in(told)
    assert wording.DAILY_STREAK(count=3).is_in(talk("stats"))
    set_daily_date(monkeypatch, "2027-03-12")
    assert wording.DAILY_STREAK(count=3).is_in(talk("stats"))
    set_daily_date(monkeypatch, "2027-03-13")
    assert not wording.DAILY_STREAK.is_in(talk("stats"))


@pytest.mark.soak
def test_ludo_daily_takes_a_date_and_the_json_has_the_streak():
    assert wording.NO_LONGER_COUNTS(day="February 3, 2020").is_in(said("daily", "3", "Feb", "2020"))
    assert stats()["daily_streak"] == 0
    whole_game("daily")
    assert json.loads(said("stats", "--json"))["daily_streak"] == 1


def test_ludo_daily_with_a_date_to_come_is_a_wrong_call():
    later = str(datetime.now(UTC).date() + timedelta(days=3))
    call = [sys.executable, "-m", "ludo_access", "daily", later]
    done = subprocess.run(call, input="", capture_output=True, text=True, check=False)
    assert done.returncode == 2
    assert wording.DAY_NOT_BEGUN.is_in(done.stderr)
    assert not data_file().exists()


@pytest.mark.parametrize("question", ["whatif", "whatif 6", "odds", "why", "review", "danger"])
def test_the_line_owns_up_to_any_help_from_the_coach(monkeypatch, question):
    set_daily_date(monkeypatch, date(2027, 3, 1))
    (talk := Talk())("daily")
    talk("set autoroll off")
    while len(talk.game.plays) < 10 or talk.game.pending:
        talk(str(talk.game.pending_moves[0].piece) if talk.game.pending else "roll")
    talk(question)
    assert ("without the coach" in play_out(talk)) == (question == "danger")


@pytest.mark.parametrize("way_back", [["daily 2027-03-01"], ["resume 2"], []])
def test_a_day_that_was_only_opened_cannot_be_played_for_the_streak_later(monkeypatch, way_back):
    set_daily_date(monkeypatch, date(2027, 3, 1))
    (talk := Talk())("daily")
    set_daily_date(monkeypatch, date(2027, 3, 3), at="13:00+00:00")
    if way_back:
        talk = Talk()
    assert wording.NO_LONGER_COUNTS.is_in(talk(*way_back or ["roll"]))
    assert wording.PRACTICE_RESULT.is_in(play_out(talk)) and len(talk("games").splitlines()) == 1
    set_daily_date(monkeypatch, date(2027, 3, 2))
    talk("daily")
    assert not wording.DAILY_STREAK.is_in(play_out(talk))


def test_todays_game_is_in_the_top_menu_for_a_week_after_any_other(monkeypatch):
    set_daily_date(monkeypatch, "2027-03-01")
    (talk := Talk())("daily")
    play_out(talk)
    for day, is_offered in (1, False), (2, True), (8, True), (9, False):
        set_daily_date(monkeypatch, date(2027, 3, day))
        for before in "turn", "ladder":
            (talk := Talk())(before)
            assert ("Today's daily game" in talk.menu[:3]) == is_offered, (day, before)


def test_the_stats_tell_daily_games_apart_and_the_json_keeps_them_with_house_rules(language):
    (talk := Talk())("daily")
    play_out(talk)
    daily, variants = wording.RECORD_IN_DAILY, wording.RECORD_WITH_HOUSE_RULES
    assert daily.is_in(talk("stats")) and not variants.is_in(talk("stats"))
    assert wording.NOT_THE_DAILY_GAME.is_in(talk("rematch"))
    play_out(talk)
    assert variants.is_in(talk("stats")) and stats()["house_rules"]["played"] == 2
