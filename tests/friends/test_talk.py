"""At a friend's table a line is talk, unless it is plainly a command. Two keys are enough."""

import pytest

from ludo_access.dialog.inputs import Press
from ludo_access.friends import codes
from ludo_access.language import tr, using_language
from ludo_access.narration.friends import written_code
from tests.friends.table_talk import score
from tests.support import wording
from tests.support.program import quick_first
from tests.support.talk import Talk

CODE = codes.invitation(5, 43_210)


@pytest.mark.parametrize("language", quick_first(["en", "es", "ja"]))
def test_nine_lines_in_ten_for_a_friend_arrive_and_none_changes_the_game(wire, language):
    found = score(wire, language)
    assert found.changed == [] and len(found.lost) <= found.messages / 10


@pytest.mark.parametrize(
    ("language", "line", "sent"),
    [
        ("en", "tell Ben ill be right back", "ill be right back"),
        ("en", "say roll", "roll"),
        ("es", "dile hola", "hola"),
        ("ja", "発言こんにちは", "こんにちは"),
    ],
)
def test_an_order_to_pass_words_on_sends_them_at_once(pair, language, line, sent):
    ann, ben = pair
    ann.talk.settings.for_this_run(language=language)
    ann(line)
    assert ben.news() == wording.SAYS(who="Ann", words=sent).text + "\n"


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("say that again", wording.YOU_SAY(words="hi")),
        ("say it slower", "Rate"),
        ("is Ben still there", wording.CONNECTED(who="Ben")),
        ("what did Ben say", wording.YOU_SAY(words="hi")),
        ("let the computer play for Ben", wording.COMPUTER_PLAYS_FOR(who="Ben")),
        ("my name is Rosa", wording.RENAMED(old="Ann", new="Rosa")),
        ("score", wording.TIED(who="Ben")),
        ("roll", wording.YOU_ROLL),
    ],
)
def test_a_request_at_the_table_is_answered(pair, line, answer):
    ann, ben = pair
    ann("set verbosity brief", "say hi")
    told = ann(line)
    assert answer in told if isinstance(answer, str) else answer.is_in(told)
    assert wording.SAYS.count_in(ben.news()) == 1


def test_an_offered_message_outlasts_news_and_down_has_the_command(wire, pair):
    ann, ben = pair
    assert wording.SEND_THAT(who="Ann").begins(ben("your turn, roll"))
    wire.play(lambda: ben.is_to_act)
    ben("")
    assert wording.SAYS(who="Ben", words="your turn, roll").is_in(ann.news())
    rolls = ben.game.rolls
    ben("come on roll", Press.NEXT_ITEM, Press.CHOOSE)
    assert ben.game.rolls != rolls and not wording.SAYS.is_in(ann.news())


def test_one_friend_can_be_muted(wire, three):
    ann, ben, cy = three
    ann("mute Ben")
    ben("say one")
    cy("say two")
    muted, from_cy = wording.MUTED(name="Ben").text, wording.SAYS(who="Cy", words="two").text
    assert ann.news().endswith(f"{muted}\n{from_cy}\n") and ann("chat") == from_cy
    ann.pick("More", "At this table", "Hear Ben's messages")
    assert wording.SAYS(who="Ben", words="one").is_in(ann("chat"))


def test_a_ready_name_is_heard_in_each_language(wire):
    ken, grandma = wire.copy("Ken", language="es"), wire.copy("", language="ja")
    grandma(f"join {wire.invite(ken, 1)[0]}")
    grandma.pick("おばあちゃん")
    assert wording.IS_HERE(who="Abuela").in_language("es").is_in(ken.news())


def test_a_friend_who_came_without_a_name_can_give_one(wire):
    ann, rosa = wire.copy("Ann"), wire.copy("")
    rosa(f"join {wire.invite(ann, 1)[0]}")
    rosa.pick("No name")
    wire.settle()
    rosa("my name is Rosa")
    assert wording.RENAMED(old="Friend", new="Rosa").is_in(ann.news())
    assert ann.game.seats[1].name == "Rosa"


@pytest.mark.parametrize(
    ("language", "line"),
    [("en", "I have a code"), ("es", "tengo un código"), ("ja", "招待番号をもらった")],
)
def test_having_a_code_leads_to_joining(language, line):
    with using_language(language):
        talk = Talk(has_keys=True)
        talk(line)
        assert talk.prompt == tr("Code:")


def test_the_code_is_read_again_on_request(wire):
    ann = wire.copy("Ann")
    wire.invite(ann, 1)
    assert ann("read me that number again slowly") == ann("code")


@pytest.mark.parametrize("lines", [("join {}",), ("join", "{}"), ("{}", "")])
def test_a_code_is_taken_from_a_pasted_message(wire, lines):
    ben = wire.copy("Ben")
    ben(*(each.format(f"Ludo at 7? The code is {written_code(CODE)}") for each in lines))
    assert [end.code for end in ben.ends] == [CODE]


def test_a_code_is_taken_from_the_clipboard(wire, monkeypatch):
    monkeypatch.setattr("pyperclip.paste", lambda: f"At 19:30,\nwith {written_code(CODE)}!")
    ben = wire.copy("Ben")
    ben.pick("New game", "Join with a code", "Take it from the clipboard")
    assert [end.code for end in ben.ends] == [CODE]


@pytest.mark.parametrize(
    ("platform", "advice"), [("linux", wording.NO_CLIPBOARD), ("win32", wording.CLIPBOARD_IS_BUSY)]
)
def test_a_copy_that_did_not_take_is_not_called_copied(wire, monkeypatch, platform, advice):
    ann = wire.copy("Ann")
    wire.invite(ann, 1)
    monkeypatch.setattr("pyperclip.copy", lambda _text: None)
    monkeypatch.setattr("pyperclip.paste", lambda: "")
    monkeypatch.setattr("sys.platform", platform)
    assert advice.is_in(ann("copy"))


def presses(copy, *labels):
    """Choose each item with Down and Enter alone, and count the presses."""
    count = 0
    for label in labels:
        while not (copy.talk.reply.menu and copy.talk.prompt.startswith(label)):
            copy(Press.NEXT_ITEM)
            count += 1
            assert count < 200, label
        copy(Press.CHOOSE)
        count += 1
    return count


def test_two_keys_invite_join_and_say_goodbye_in_few_presses(wire):
    grandma, grandpa = wire.copy(""), wire.copy("")
    assert presses(grandma, "New game", "Short game with", "Grandma") <= 10
    (end,) = grandma.ends
    end.code = CODE
    digits = [f"Digit {digit}" for digit in CODE]
    assert presses(grandpa, "New game", "Join with", *digits, "Grandpa") <= 55
    wire.settle()
    for copy in grandma, grandpa:
        assert presses(copy, "Say goodbye") <= 6
