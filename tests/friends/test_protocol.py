"""Protocol 2, as docs/protocol.md has it. Any change here takes a new number."""

from random import Random

import pytest

from ludo_access.ai.levels import LEVELS, SEATABLE
from ludo_access.friends import attempt, codes, messages
from ludo_access.friends.messages import (
    BadMessageError,
    Hello,
    Holding,
    Presence,
    State,
    Status,
    decode,
    digest,
    encode,
)
from ludo_access.friends.tables import Chat, Member, SharedGame, SharedTable
from ludo_access.game.dice import Dice
from ludo_access.game.text import is_text
from ludo_access.narration.friends import PHRASES

SECRET = "0123456789abcdef" * 4
START = "red=yard yellow=yard turn=red"
MEMBERS = Member("", False, "11", "Ann"), Member("", True, "22", "Ben")
SAID = Chat(1798761600000, 1, "¡はい!", False, frozenset([0]))
TABLE = SharedTable("7", START, False, 0, MEMBERS, 1798761600, 2, SharedGame(1, (), "61 42c"))
ON_THE_WIRE = [
    (Hello("22", "Ben", False, 5), '["Hello","22","Ben",false,5]'),
    (Holding(("ab",), True), '["Holding",["ab"],true]'),
    (
        State(0, 1, TABLE._replace(chat=frozenset([SAID]))),
        '["State",0,1,["7","red=yard yellow=yard turn=red",false,0,'
        '[["",false,"11","Ann"],["",true,"22","Ben"]],1798761600,2,[1,[],"61 42c"],[],'
        '[[1798761600000,1,"¡はい!",false,[0]]]]]',
    ),
    (
        Presence("", True, "7", True, (Status(True, "", 2), Status(stand_in="easy"))),
        '["Presence","",true,"7",true,[[true,"",2,-1,0,0,0,0],[false,"easy",-1,-1,0,0,0,0]]]',
    ),
]


@pytest.mark.parametrize(("message", "text"), ON_THE_WIRE)
def test_each_message_has_these_bytes(message, text):
    assert encode(message) == text.encode()
    assert decode(text.encode()) == message


def test_codes_and_dice_are_derived_like_this():
    assert codes.is_valid("123456786")
    assert codes.invitation(13, 34567) == "123456786"
    assert codes.nameplate_and_password("123456786") == (13, 34567)
    assert attempt._passwords()[:2] == ["adroitness-aardvark", "adroitness-absurd"]
    assert codes.wormhole_code_for_friends(SECRET, 1) == f"6778238807901648361-{SECRET}"
    assert codes.derived(SECRET, "table") == "4196302847492638529"
    assert [TABLE.seed(0), TABLE.seed(1)] == ["7", "12637928338359875614"]
    assert digest(TABLE.playing, "7") == "30694e3a7f8c950e"
    assert [Dice(7).roll(number) for number in range(6)] == [4, 5, 6, 1, 6, 2]


def test_names_and_limits_are_these():
    assert (attempt.APP_ID, messages.PROTOCOL) == ("ludo-access/friends", 2)
    assert (messages.MOST_BYTES, messages.CHAT_LIMIT) == (40_000, 200)
    assert (
        " ".join(PHRASES) == "hello yes no good-move oh-no wait good-game thanks tomorrow goodbye"
    )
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
    code = codes.invitation(4, 60_000)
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
