"""Every ending takes the same path and counts once, and an undo begins a choice afresh."""

from datetime import date

import pytest

from ludo_access.dialog.inputs import MovePiece, Press
from ludo_access.narration.records import daily_result
from ludo_access.storage import games, stats
from ludo_access.storage.database import Database
from ludo_access.storage.paths import data_file
from tests.support import wording
from tests.support.talk import Talk, set_daily_date

# A standard game, which red wins with a 1 and then a 3.
NEARLY_WON = "red=52,56,56,56 yellow=yard,yard,yard,yard turn=red"
# With each 4, piece 1 can capture a rival that is nearly home, and moving piece 2 is a blunder.
TWO_BLUNDERS = "red=18,30,56,56 yellow=48,56,56,56 turn=red"


@pytest.mark.parametrize("is_asked_before_the_win", [True, False])
def test_resigning_a_game_that_another_window_has_won_changes_nothing(is_asked_before_the_win):
    winner, other = Talk(NEARLY_WON, dice=(1, 2, 3)), Talk()
    winner("roll")
    other("resume 1")
    if is_asked_before_the_win:
        other("resign")
    winner("roll")
    assert winner.game.winners == (0,)
    if not is_asked_before_the_win:
        other("resign")

    told = other("yes")
    assert wording.PLAYED_ELSEWHERE.is_in(told) and wording.YOU_WIN.is_in(told)
    assert not other.reply.can_dismiss
    other("yes")
    database = Database(data_file())
    overall = stats.overall(database)
    assert (overall.by_players[2], overall.streak) == ((1, 1), 1)
    assert games.load(database, 1).game == winner.game == other.game


def test_giving_up_the_daily_game_tells_the_line_to_send(monkeypatch):
    clipboard = []
    monkeypatch.setattr("pyperclip.copy", clipboard.append)
    monkeypatch.setattr("pyperclip.paste", lambda: clipboard[-1])
    set_daily_date(monkeypatch, "2026-12-25")
    talk = Talk(has_keys=True)
    last_line = talk("daily", "roll", "resign", "yes").splitlines()[-1]
    assert last_line == daily_result(talk.game) and "lost" in last_line
    talk("copy")
    talk.pick("Copy")
    assert clipboard == [last_line, last_line]
    assert stats.daily_streak(Database(data_file()), date(2026, 12, 25)) == 1


def is_warned(talk, piece):
    """Try a move, and return whether the tutor held it back."""
    before = len(talk.game.plays)
    talk(MovePiece(piece))
    return len(talk.game.plays) == before


def test_the_tutor_warns_again_at_the_choice_that_undo_goes_back_to():
    talk = Talk(TWO_BLUNDERS, dice=(4, 1, 5))
    talk("set tutor on", Press.ROLL)
    first_choice = talk.game.pending
    assert is_warned(talk, 2) and not is_warned(talk, 2)
    talk(Press.ROLL)
    assert is_warned(talk, 2)
    talk("undo")
    assert talk.game.pending == first_choice
    assert is_warned(talk, 2) and not is_warned(talk, 2)
