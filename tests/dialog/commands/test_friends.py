"""Meeting friends from the keyboard: the code, the wait, and what news may not disturb."""

import re
import sys
import time
from contextlib import contextmanager

import pytest

from ludo_access import Position
from ludo_access.dialog.commands import COMMANDS
from ludo_access.dialog.inputs import Press
from ludo_access.friends import codes
from ludo_access.friends.servers import Servers
from ludo_access.language import tr, using_language
from ludo_access.narration.announcement import Cue
from ludo_access.reading.numbers import digits_in
from ludo_access.reading.vocabulary import meaning
from tests.support import wording
from tests.support.board import Board
from tests.support.program import eventually, numbers_in, positions_in, posix_only, run, said
from tests.support.talk import Talk
from tests.support.terminal import DOWN, PAGE_UP, Tty
from tests.support.walk import Walker, prompt_of

CODE = r"\d{3} \d{3} \d{3}"


@pytest.mark.parametrize(
    ("code", "typed"),
    [
        ("en", "417-209 883"),
        ("en", "Four one seven, two oh nine, eight eight three."),
        ("en", "four hundred and seventeen 209 eight hundred eighty three"),
        ("en", "٤١٧ ٢٠٩ ٨٨٣"),
        ("es", "cuatro uno siete, doscientos nueve, ocho ocho tres"),
        ("ja", "４１７ー２０９ー８８３"),
        ("ja", "よんいちなな、にまるきゅう、八八三"),
    ],
)
def test_a_code_is_read_as_it_is_typed_or_dictated(code, typed):
    with using_language(code):
        assert digits_in(typed) == "417209883"


def test_every_wrong_digit_and_swap_is_caught_at_once(home):
    code = codes.invitation(4, 60_000)
    slips = {code[:at] + digit + code[at + 1 :] for at in range(9) for digit in "0123456789"}
    slips |= {code[:at] + code[at + 1] + code[at] + code[at + 2 :] for at in range(8)}
    assert [each for each in slips if codes.is_valid(each)] == [code]
    done = run("join", min(slips - {code}))
    assert done.returncode == 2 and wording.SLIP_IN_CODE.is_in(done.stderr) and not home.exists()
    talk = Talk()
    assert 8 in numbers_in(talk(f"join {code[:8]}")) and talk.open_games.meeting is None


def test_the_default_server_is_the_librarys_and_the_variable_outranks_the_setting(monkeypatch):
    from wormhole.cli.public_relay import RENDEZVOUS_RELAY

    talk = Talk()
    assert "wss://ludo.example:443/v1" in talk("set relay wss://ludo.example:443/v1")
    assert "http://ludo.example" in talk("set relay http://ludo.example")
    assert talk.cues == [Cue.ERROR]
    assert talk.open_games.services.relay == "ws://127.0.0.1:9/v1"
    monkeypatch.delenv("LUDO_ACCESS_RELAY")
    assert talk.open_games.services.relay == "wss://ludo.example:443/v1"
    talk("set relay public")
    assert Servers.chosen(talk.open_games.services.relay, "").mailbox == RENDEZVOUS_RELAY


def test_without_the_extra_invite_says_how_to_get_it():
    script = (
        "import sys; sys.modules['wormhole'] = None; from ludo_access.cli import main; exit(main())"
    )
    done = run("invite", command=[sys.executable, "-c", script])
    assert done.returncode == 1 and "--extra friends" in done.stderr


def hear(talk, pattern):
    """Take news until it has this in it."""
    heard = []
    assert eventually(lambda: heard.append(talk(Press.WAKE)) or re.search(pattern, "".join(heard)))
    return "".join(heard)


@contextmanager
def two_at_a_table(monkeypatch, tmp_path):
    ann = Talk(names=["Ann"], has_keys=True)
    monkeypatch.setenv("LUDO_ACCESS_HOME", str(tmp_path / "ben"))
    ben = Talk(names=["Ben"], has_keys=True)
    try:
        ann("invite quick")
        ben("join " + re.search(CODE, hear(ann, CODE))[0])
        assert eventually(lambda: [each(Press.WAKE) for each in (ann, ben)] and ben.game.mode)
        yield ann, ben
    finally:
        ann.open_games.close_meeting()
        ben.open_games.close_meeting()


def test_waiting_costs_nothing_and_the_code_can_be_heard_and_copied(relay, monkeypatch):
    clipboard = []
    monkeypatch.setattr("pyperclip.copy", clipboard.append)
    monkeypatch.setattr("pyperclip.paste", lambda: clipboard[-1])
    talk = Talk(dice=(3,))
    talk("roll")
    assert wording.WHAT_IS_SENT(server="127.0.0.1").is_in(talk("invite"))
    code = re.search(CODE, hear(talk, CODE))[0]
    assert talk.pick("Hear the code slowly").splitlines()[0] == ". ".join(code[:3]) + "."
    assert wording.COPIED.begins(talk("copy")) and clipboard == [code]
    assert code in talk("1")
    told = talk.pick("Stop waiting")
    assert wording.STOPPED_WAITING.is_in(told) and wording.BACK_TO_ROLL.is_in(told)
    assert not wording.WHAT_IS_SENT.is_in(talk("invite"))
    assert talk("cancel")
    assert not talk.open_games.meeting


def test_a_failed_meeting_leads_back_to_the_game():
    talk = Talk(has_keys=True, names=["Ann"])
    talk("invite")
    assert wording.BACK_TO_GAME.ends(hear(talk, wording.PORT_REFUSES.pattern))


def test_news_keeps_the_selection_and_the_table_hears_of_help(relay, monkeypatch, tmp_path):
    with two_at_a_table(monkeypatch, tmp_path) as (ann, ben):
        assert (ann.prompt, ben.prompt) == ("Roll:", "Ann's turn:")
        assert ben("roll") == ben("2") == wording.WHOSE_TURN(who="Ann").text
        assert wording.NO_UNDO_WITH_FRIENDS.is_in(ben("undo"))
        ben(Press.NEXT_ITEM, Press.NEXT_ITEM)
        selected = ben.prompt
        ann("whatif", "odds")
        while ann.prompt != "Ben's turn:":
            ann(Press.NEXT_ITEM, Press.CHOOSE)
        assert wording.ASKS_THE_COACH(who="Ann").count_in(hear(ben, wording.YOUR_TURN.pattern)) == 1
        assert ben.prompt == selected and ben.menu[0] == "Roll the die"
        ben("set language es")
        ann.pick("Say something", wording.GOOD_MOVE.text)
        praise = wording.SAYS(
            who="Ann", words=wording.GOOD_MOVE.in_language("es").text
        ).in_language("es")
        assert hear(ben, praise.pattern) == praise.text and praise.ends(ben(Press.EARLIER))
        assert ann("thanks") == wording.YOU_SAY(words=wording.THANK_YOU.text).text
        hear(ben, wording.THANK_YOU.in_language("es").pattern)
        assert "200" in ann("say " + "x" * 201)


@pytest.mark.soak
def test_no_other_command_connects_even_with_a_friends_game_unfinished(
    relay, monkeypatch, tmp_path
):
    with two_at_a_table(monkeypatch, tmp_path):
        pass
    script = (
        "import sys\n"
        "sys.addaudithook(lambda event, _: event.startswith('socket.') and sys.exit(event))\n"
        "from ludo_access.cli import main\n"
        "main([]); print(*sys.modules)"
    )
    others = [meaning(each) for each in COMMANDS if meaning(each) not in ("invite", "join", "quit")]
    typed = [line for name in others for line in (name, "cancel", "resume 2")]
    told = said(command=[sys.executable, "-c", script], typed=typed)
    assert wording.RESUMING(number=2).begins(told) and wording.NOT_CONNECTED.is_in(told)
    assert {"twisted", "wormhole"}.isdisjoint(told.split())


def answer_when_asked(tty, waiting):
    """Press Down and Enter if it is this player's turn. Whether the game is over."""
    prompt = prompt_of(tty.output)
    if not re.search(waiting, prompt) and "Game over" not in prompt and "Fin." not in prompt:
        tty.press(DOWN)
        tty.press("\r")
    return "Game over" in prompt or "Fin." in prompt


@pytest.mark.soak
@posix_only
def test_from_invitation_to_rematch_by_down_and_enter_alone(relay, tmp_path):
    far = {"LUDO_ACCESS_HOME": str(tmp_path / "far")}
    with Tty() as host, Tty("--lang", "es", env=far) as guest:
        invite = "New game", "Invite a distant friend", "Short game", "1 friend", "No name"
        Walker(host.press, DOWN, "\r").pick(*invite)
        code = re.search(CODE, host.until(CODE))[0].replace(" ", "")
        with using_language("es"):
            digits = [tr("Digit {digit}", digit=digit) for digit in code]
            join = tr("New game"), tr("Join with a code"), *digits, tr("No name")
        Walker(guest.press, DOWN, "\r").pick(*join)
        host.until(wording.YOU_FACE_RIVALS(rivals="Friend").pattern)
        guest.until("contra Visita")
        players = (host, "turn:"), (guest, "Le toca")
        deadline = time.monotonic() + 200
        while not all([answer_when_asked(*each) for each in players]):  # noqa: C419  Both play.
            assert time.monotonic() < deadline
            time.sleep(0.2)
        scores = (wording.YOUR_SCORE_AGAINST(name="Friend", won=n, lost=1 - n) for n in (0, 1))
        assert any(score.is_in(host.output) for score in scores)
        start = len(guest.output)
        for tty in (host, guest):
            tty.press(DOWN)
            tty.press("\r")
        assert wording.STARTS.in_language("es").is_in(guest.until("Tira: ", start))


@posix_only
def test_the_board_asks_for_no_roll_while_it_waits_for_a_friend(relay):
    with Board("invite", "--names", "Ann", "--view", "board") as board:
        board.tells(wording.THE_CODE_IS)
        assert "Click to roll" not in board.text


@pytest.mark.soak
@posix_only
def test_text_against_the_board_and_a_half_typed_line_survives(relay, tmp_path):
    far = {"LUDO_ACCESS_HOME": str(tmp_path / "far")}
    with Tty("invite", "--names", "Ann", "--quick") as ann:
        code = re.search(CODE, ann.until(CODE))[0]
        with Board("join", code, "--names", "Ben", "--view", "board", env=far) as ben:
            ann.until(wording.YOU_FACE_RIVALS(rivals="Ben").pattern)
            ann.send("posi")
            ben.shows("Ann's turn:")
            ben.send("say <b>{who}%s\r")
            remark = wording.SAYS(who="Ben", words="<b>{who}%s")
            assert ann.until(f"{remark.pattern}.*\\n.*posi").endswith(f"{remark.text}\nRoll: posi")
            assert positions_in(ann.press("tion\r"))
            assert remark.is_in(ann.press(PAGE_UP) + ann.press(PAGE_UP))
            deadline = time.monotonic() + 200
            while not answer_when_asked(ann, "turn:"):
                assert time.monotonic() < deadline
                if re.search(r"(Roll|Roll again|Which piece): *$", ben.text, re.M):
                    ben.tap(DOWN)
                    ben.tap("\r")
                time.sleep(0.2)
            ben.stands_at(Position.parse(positions_in(ann.press("position\r"))[0]))
