"""What people are called: whole, politely, by their reading, and not more often than needed."""

import pytest

from ludo_access.language import using_language
from ludo_access.narration.cast import called
from ludo_access.narration.play.choices import item_prompt
from tests.support.talk import Talk

KAZUKO = "和子（かずこ）"


@pytest.fixture
def talk():
    with using_language("ja"):
        yield Talk()


@pytest.mark.parametrize(
    ("code", "name", "said"),
    [
        ("ja", "陽翔", "陽翔さん"),
        ("ja", "Ann", "Annさん"),
        ("ja", "幸子おばあちゃん", "幸子おばあちゃん"),
        ("ja", "けんくん", "けんくん"),
        ("ja", "山田さん", "山田さん"),
        ("ja", "ママ", "ママ"),
        ("ja", KAZUKO, "かずこさん"),
        ("ja", "幸子（さちこ）おばあちゃん", "さちこおばあちゃん"),
        ("ja", "Ann（アン）", "アンさん"),
        ("en", "Ann（アン）", "Ann"),
        ("en", KAZUKO, "かずこ"),
        ("en", "Ann (mum)", "Ann (mum)"),
        ("es", "abuela Carmen", "abuela Carmen"),
    ],
)
def test_what_a_name_is_called(code, name, said):
    with using_language(code):
        assert called(name) == said


def test_a_japanese_roll_has_the_name_with_its_title():
    with using_language("ja"):
        talk = Talk("red=yard yellow=yard turn=red", dice=(6, 2), humans=2, names=("陽翔", "ママ"))
    assert talk.opening.startswith("陽翔さんは赤です。ママは黄色です。")
    assert talk("roll") == "陽翔さんは、6が出ました。1番のコマを出しました。"
    assert talk("roll") == "陽翔さんは、2が出ました。1番のコマは2マス目に進みました。"


@pytest.mark.parametrize("typed", ["新規、和子（かずこ）、けん", "新規、けん、和子(かずこ)"])
def test_a_name_can_come_with_its_reading(talk, typed):
    assert "かずこさんは" in talk(typed)
    assert KAZUKO in [seat.name for seat in talk.game.seats]


@pytest.mark.parametrize(
    "typed",
    [("改名、和子", KAZUKO), ("改名、和子、和子（かずこ）",), ("改名 和子 和子（かずこ）",)],
)
def test_a_reading_can_be_added_and_either_half_then_finds_the_person(talk, typed):
    talk("新規、和子、けん")
    assert talk(*typed) == "和子さんの名前を、かずこさんに変えました。"
    assert talk.prompt == "かずこさんの番です："
    for name in ("和子", "かずこ", KAZUKO):
        assert talk(f"成績、{name}").startswith("かずこさんは")
        talk(f"新規、けん、{name}")
        assert [seat.name for seat in talk.game.seats] == ["けん", KAZUKO]


def test_a_reading_does_not_make_a_second_person(talk):
    talk("新規、和子、けん")
    assert "「改名」" in talk(f"新規、{KAZUKO}、けん")
    assert talk("名簿") == "メンバーは、けんさんと和子さんです。"


def test_a_menu_item_shows_the_whole_name_and_speaks_its_reading():
    assert item_prompt(f"{KAZUKO}、赤の席", None).spoken == "かずこ、赤の席"
    label = "Partner of Maximiliana Featherstonehaugh"
    assert item_prompt(label, None).text == f"{label}:"


def test_a_prompt_drops_words_before_it_drops_the_name():
    name = "Grandma Carmelita Rosa"
    talk = Talk("red=1 yellow=1 turn=red", dice=(6,), humans=2, names=(name,))
    talk("roll")
    assert talk.prompt == f"{name}, roll:"


def test_a_choice_and_its_move_do_not_repeat_the_name_but_a_retelling_has_it():
    talk = Talk("red=12,2 yellow=40,50 turn=red", dice=(2,), humans=2, names=("Ann", "Ben"))
    assert talk("roll").splitlines()[:3] == [
        "Ann rolls 2.",
        "Piece 1 captures Ben's piece 1 at 14.",
        "Piece 2 reaches 4.",
    ]
    assert talk("2") == "Piece 2 reaches 4."
    assert talk("last") == "Ann's turn. Piece 2 reaches 4."


def test_no_sentence_of_a_rivals_turn_leaves_its_subject_out():
    told = Talk("red=30,56 yellow=yard,yard turn=red", dice=(1, 6, 3))("roll").splitlines()[1]
    assert told == "Yellow enters, then moves 3. Yellow threatens your piece 1, from 2 behind."
