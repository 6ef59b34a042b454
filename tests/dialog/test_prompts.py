"""A prompt that has been dismissed never acts, and a setting says what the player has to know."""

import pytest

from ludo_access.dialog.inputs import MovePiece, Press
from ludo_access.language import tr, using_language
from ludo_access.playing.services import how_to_scan
from ludo_access.settings.values import Settings
from ludo_access.storage import people
from ludo_access.storage.database import Database
from ludo_access.storage.paths import data_file
from tests.support import wording
from tests.support.program import EXAMPLE, posix_only
from tests.support.talk import Talk
from tests.support.terminal import DOWN, ESCAPE, Tty

LOOSE_LINE = "something short please"  # It is offered as a short game.
CANCELLED = wording.CANCELLED.text


def stored_settings():
    return Settings(Database(data_file()))


@pytest.fixture
def talk():
    """Ann's game, in which she has rolled and is to choose."""
    talk = Talk(dice=(3,), names=["Ann"], has_keys=True)
    talk("roll")
    return talk


@pytest.fixture
def trying_spanish(talk):
    talk.pick("Language", "Español")
    assert talk.reply.language == "es"
    return talk


@pytest.mark.parametrize("agreement", ["", "yes"])
def test_an_offer_is_taken_by_enter_or_yes(talk, agreement):
    talk(LOOSE_LINE, agreement)
    assert talk.game.quick


@pytest.mark.parametrize("agreement", ["", "yes"])
def test_escape_dismisses_an_offer_and_says_so(talk, agreement):
    game = talk.game
    assert talk(LOOSE_LINE, Press.DISMISS) == CANCELLED
    talk(agreement)
    assert talk.game is game


@posix_only
def test_the_escape_key_dismisses_an_offer_on_a_real_terminal():
    with Tty("--position", EXAMPLE, "--dice", "3") as tty:
        assert wording.DID_YOU_MEAN_TO(guess="start a short game").is_in(
            tty.press(f"{LOOSE_LINE}\r")
        )
        assert CANCELLED in tty.press(ESCAPE)
        tty.press("\r")
        assert EXAMPLE in tty.press("position\r")


@pytest.mark.parametrize("question", ["resign", "remove Ann"])
@pytest.mark.parametrize(
    "keys",
    [
        pytest.param([], id="at once"),
        pytest.param([Press.NEXT_ITEM, Press.DISMISS], id="after its list"),
        pytest.param([Press.NEXT_ITEM, Press.CLOSE_MENU], id="after typing in its list"),
    ],
)
def test_escape_dismisses_a_question_and_says_so(talk, question, keys):
    assert talk(question, *keys, Press.DISMISS) == CANCELLED
    talk("yes", "", "yes")
    assert not talk.game.is_over
    assert [each.name for each in people.everyone(Database(data_file()))] == ["Ann"]


def test_a_move_cancels_a_question_that_is_not_about_the_game(talk):
    assert talk("remove Ann", MovePiece(1)).startswith(CANCELLED)
    talk("yes")
    assert talk.game.seats[0].name == "Ann"


def test_yes_keeps_a_setting_on_trial(trying_spanish):
    trying_spanish("yes")
    assert trying_spanish.reply.language == stored_settings().language == "es"


@pytest.mark.parametrize("keys", [[], [Press.NEXT_ITEM, Press.CLOSE_MENU]])
def test_escape_undoes_a_setting_on_trial_and_says_so(trying_spanish, keys):
    assert wording.CHANGED_BACK.begins(trying_spanish(*keys, Press.DISMISS))
    trying_spanish("sí", "", "yes")
    assert trying_spanish.reply.language == "en" and stored_settings().language != "es"


@pytest.mark.parametrize("keys", [[], [Press.NEXT_ITEM]])
def test_quitting_during_a_trial_says_goodbye_in_the_players_language(trying_spanish, keys):
    assert wording.SAVED_GOODBYE.ends(trying_spanish(*keys, Press.QUIT))
    assert trying_spanish.reply.language == "en" and stored_settings().language != "es"


@posix_only
def test_control_c_during_a_trial_says_goodbye_in_the_players_language():
    with using_language("es"):
        keep_it = tr("Keep it? Yes or no:")
    with Tty("--position", EXAMPLE) as tty:
        tty.press(DOWN)
        assert keep_it in [tty.press(keys) for keys in ("l", "\r", "e", "e", "\r")][-1]
        tty.send("\x03")
        assert tty.ends() == 0 and wording.SAVED_GOODBYE.ends(tty.output)


def test_the_menu_lists_a_saved_game_whose_players_have_no_names():
    talk = Talk(humans=2, has_keys=True)
    talk("roll")
    talk.pick("More", "Games and stats", "Resume a saved game")
    assert talk.menu[0].startswith("Game 1, ")


def test_typing_set_scan_says_to_press_space(talk):
    assert how_to_scan() in talk("set scan 2000") and talk.reply.scans
    assert how_to_scan() not in talk("set scan off")


def test_set_relay_tells_the_server_that_the_environment_chose(talk, monkeypatch):
    monkeypatch.setenv("LUDO_ACCESS_RELAY", "ws://127.0.0.1:7/v1")
    for line in "set relay", "set relay public", "set relay ws://127.0.0.1:8/v1":
        assert "ws://127.0.0.1:7/v1" in talk(line)
