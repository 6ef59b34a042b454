"""Protocol 1, as docs/protocol.md has it. Later releases must play with it, so it never changes."""

from random import Random

import pytest

from ludo_access.ai.levels import LEVELS, SEATABLE
from ludo_access.friends import codes, link, messages
from ludo_access.friends.messages import (
    Again,
    BadMessageError,
    Bye,
    Chat,
    Hello,
    Helped,
    Ping,
    Plays,
    ReadyPhrase,
    SeatState,
    TableState,
    decode,
    encode,
)
from ludo_access.game.dice import Dice
from ludo_access.narration.announcement import is_text
from ludo_access.narration.friends import PHRASES

SECRET = "0123456789abcdef" * 4
START = "red=yard yellow=yard turn=red"
SEATS = [SeatState("", "Ann", "a1", False, True), SeatState("", "Ben", "b2", True, False)]
ON_THE_WIRE = [
    (
        Hello("Ben", False, "7", "61 31", True, ["ab"]),
        '["Hello","Ben",false,"7","61 31",true,["ab"]]',
    ),
    (
        TableState("7", START, False, SEATS, 0, 1, "61"),
        '["TableState","7","red=yard yellow=yard turn=red",false,'
        '[["","Ann","a1",false,true],["","Ben","b2",true,false]],0,1,"61"]',
    ),
    (Plays("7", 12, "61 42e"), '["Plays","7",12,"61 42e"]'),
    (Chat(1, "¡はい!"), '["Chat",1,"¡はい!"]'),
    (ReadyPhrase(1, "oh-no"), '["ReadyPhrase",1,"oh-no"]'),
    (Helped(2), '["Helped",2]'),
    (Again(3), '["Again",3]'),
    (Ping(), '["Ping"]'),
    (Bye(), '["Bye"]'),
]


@pytest.mark.parametrize(("message", "text"), ON_THE_WIRE)
def test_each_message_has_these_bytes(message, text):
    assert encode(message) == text.encode()
    assert decode(text.encode()) == message


def test_codes_and_dice_are_derived_like_this():
    assert codes.is_valid("123456786")
    assert codes.wormhole_code_for_invitation("123456786", 2) == "11232-456786"
    assert codes.derived(SECRET, "id") == "a76d2cca215b9df9"
    assert codes.wormhole_code_for_friends(SECRET, 1) == f"6778238807901648361-{SECRET}"
    assert codes.next_seed(SECRET, "") == 3218445081575419548
    assert codes.next_seed(SECRET, "7") == 15229587387031729684
    assert [Dice(7).roll(number) for number in range(6)] == [4, 5, 6, 1, 6, 2]


def test_names_and_limits_are_these():
    assert (link.APP_ID, messages.PROTOCOL) == ("ludo-access/friends", 1)
    assert (link.PING_SECONDS, link.SILENCE_SECONDS) == (10, 23)
    assert (messages.MOST_BYTES, messages.CHAT_LIMIT, messages.PROOFS) == (40_000, 200, 16)
    assert " ".join(PHRASES) == "hello good-move oh-no wait good-game thanks goodbye"
    assert {name: LEVELS[name].letter for name in SEATABLE} == {
        "easy": "e",
        "classic": "c",
        "expert": "x",
        "puppy": "p",
        "hare": "h",
        "tortoise": "t",
        "fox": "f",
        "owl": "o",
    }


def test_every_slip_of_one_digit_or_two_neighbors_is_caught():
    code = codes.new_code()
    slips = {code[:at] + digit + code[at + 1 :] for at in range(9) for digit in "0123456789"}
    slips |= {code[:at] + code[at + 1] + code[at] + code[at + 2 :] for at in range(8)}
    assert [each for each in slips if codes.is_valid(each)] == [code]


def test_the_reader_gives_a_plain_message_or_refuses():
    random = Random(1)
    scraps = [
        *(b"", b"[", b"]", b",", b'"', b"{}", b"null", b"true", b"1.0", b"NaN", b"-1", b"\xff"),
        *(b"\\ud800", b"\\u001b", b"\\n", "\u202e".encode(), b"9" * 5000, b"[" * 5000, b"x"),
    ]
    read = 0
    for _ in range(10_000):
        model, text = random.choice(ON_THE_WIRE)
        data = text.encode()
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(data) + 1)
            data = data[:at] + random.choice(scraps) + data[at + random.randrange(5) :]
        try:
            message = decode(data)
        except BadMessageError:
            continue
        read += 1
        assert decode(encode(message)) == message
        for name, value in vars(message).items():
            assert type(value) is type(getattr(model, name)), data
            assert not isinstance(value, str) or all(map(is_text, value)), data
    assert 100 < read < 5000
