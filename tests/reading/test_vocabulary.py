"""What dictation and input methods type."""

import time
from dataclasses import replace

import pytest

from ludo_access.cli.launch import parse
from ludo_access.dialog.commands import COMMANDS
from ludo_access.dialog.completion import completions
from ludo_access.language import using_language
from ludo_access.reading import homophones, vocabulary
from ludo_access.reading.parser import Grammar
from ludo_access.reading.vocabulary import as_heard, meaning, spellings
from tests.support import wording
from tests.support.talk import Talk


@pytest.mark.parametrize(
    "typed",
    [
        *("two", "Piece two.", "Move piece two, please.", "move to", "Peace too!", "¡2!"),
        *("コマ二", "に", "2番のコマ", "独楽2", "こまにばん"),
    ],
)
def test_ways_to_say_a_piece(language, typed):
    talk = Talk(dice=(3,))
    talk("roll", typed)
    assert talk.game.plays[0].move.piece == 2


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Roll the dice.", "roll"),
        ("Role", "roll"),
        ("Scóre?", "score"),
        ("New game, two, one.", "new 2 1"),
        ("new two one three tries enter on one", "new 2 1 three-tries enter-on-one"),
        ("set rate three hundred and twenty-five", "set rate 325"),
        ("設定速さ三百五十", "set rate 350"),
        ("設定詳しさ完結", "set verbosity brief"),
        ("新規 ふたり ひとり 選考スタート", "new 2 1 head-start"),
        ("新規 2 1 ろくはなんどでも さんかいちょうせん", "new 2 1 unlimited-sixes three-tries"),
        ("新規 2 1 あんぜんますなし げきはぼーなす", "new 2 1 no-safe-squares capture-bonus"),
        ("再会 7", "resume 7"),
        ("特典", "score"),
        ("棄権", "danger"),
        ("何処 二", "where 2"),
        ("居場所", "pieces"),
        ("ヒント詳しく", "hint more"),
        ("遊び方", "help"),
        ("もう1回", "repeat"),
        ("成績をリセット", "stats reset"),
    ],
)
def test_what_is_heard_is_understood(typed, clean):
    def reply(text):
        talk = Talk(dice=(3,))
        return talk(text), talk.game.start

    reply(clean)  # So that both find the same things remembered.
    assert reply(typed) == reply(clean)


@pytest.mark.parametrize("typed", ["move to 1", "go to", "one two", "一", "壱", "一 コマ"])
def test_doubt_moves_nothing(typed):
    talk = Talk(dice=(3,))
    talk("roll", typed)
    assert talk.game.plays == []


def test_no_conversion_of_a_question_plays_a_piece():
    written = {}
    for text, sounds in homophones._table("ja").items():
        for sound in sounds if not text.isdecimal() else ():
            written.setdefault(sound, []).append(text)
    talk = Talk(dice=(3,))
    talk("roll")
    for message, command in COMMANDS.items():
        if command.run.__module__.endswith(("questions", "coaching")):
            for kana in map(as_heard, spellings(message, "ja")):
                # Only a number or the word for a piece can open a move.
                for size in range(1, len(kana) + 1):
                    for text in {*written.get(kana[:size], ())} & {*"一二三四壱弐参荷似酸産駒"}:
                        talk(text + kana[size:])
                        assert talk.game.plays == [], text + kana[size:]
    assert talk("一") == talk("pieces")


@pytest.mark.parametrize("name", ["Two", "一郎", "一", "José", "紅"])
def test_a_name_stays_a_name(name):
    talk = Talk(humans=2, names=("Ann", name))
    assert talk(f"Pieces {name}?") == talk("pieces yellow")
    assert talk(f"stats {name}.").startswith(f"{name}: ")


def test_an_open_question_has_first_refusal_of_its_answers(monkeypatch):
    score = next(each for each in COMMANDS if meaning(each) == "score")
    monkeypatch.setitem(COMMANDS, "typed: y", replace(COMMANDS[score], grammar=Grammar("typed: y")))
    assert Talk()("stats reset", "y") == wording.STATS_CLEARED.text
    assert wording.YOU_LEAD.is_in(Talk()("new", "y"))
    assert (talk := Talk())("new", "Two.") and talk.prompt == "Humans, from 1 to 2:"


def test_the_language_in_use_outranks_others(monkeypatch):
    words = {"en": {"score": "s"}, "ja": {"yes": "s"}}
    monkeypatch.setattr(vocabulary, "spellings", lambda each, code: [words[code].get(each, each)])
    with using_language("ja"):
        assert vocabulary.find("s", ["score", "yes"]) == "yes"


@pytest.mark.parametrize("unit", ["生", "こ", "一 ", "生 ", "one "])
def test_a_long_line_is_refused_quickly(unit):
    talk = Talk()
    talk("特典")
    start = time.process_time()
    talk(unit * (1000 // len(unit)), unit * 30)
    assert time.process_time() - start < 1


def test_only_mixed_input_blames_the_input_method():
    assert not wording.INPUT_METHOD.is_in(Talk()("あいう"))


def test_tab_completes_kana():
    assert {"せいせき", "せってい"} <= {*completions("せ")[1]}
    assert completions("せっ") == ("てい", ["せってい"])


def test_the_command_line_takes_the_same_words():
    assert [meaning(parse([each])[0].words) for each in ("成績", "懐石")] == ["stats", "analyze"]
    assert parse(["--players", "two"])[1].number("--players", range(5), 0) == 2


@pytest.mark.parametrize("mark", ["? ", "?", " ？　", "/? ", "\ufeff? "])
@pytest.mark.parametrize("topic", ["roll", "1", "quit"])
def test_a_line_that_opens_with_a_question_mark_asks_for_help(mark, topic):
    talk = Talk(dice=(3,))
    talk("roll")
    assert talk(mark + topic) == talk(f"help {topic}")
    assert (talk.game.plays, talk.game.pending_roll) == ([], 3)


def test_spanish_as_people_type_and_dictate_it():
    with using_language("es"):
        talk = Talk(dice=(3,))
    assert talk("¿Dónde está la ficha uno?") == talk("DONDE 1")
    assert "Sacas un 3." in talk("Tira el dado, por favor.")
    assert talk("Mueve la ficha dos.") and talk.game.plays[0].move.piece == 2
    assert talk("estadisticas borrar", "s") == wording.STATS_CLEARED.in_language("es").text
    assert (
        talk("ajustes velocidad trescientos treinta y cinco")
        == "Velocidad: 335 palabras por minuto."
    )
    talk("nueva partida Ana y Luis, tres intentos")
    assert [seat.name for seat in talk.game.seats] == ["Ana", "Luis"]
    assert talk.game.start.rules.names == ("three-tries",)


@pytest.mark.parametrize(
    ("spoken", "command"),
    [
        ("What’s the score?", "score"),
        ("Where am I?", "pieces"),
        ("サイコロを振ってください", "roll"),
    ],
)
def test_everyday_phrases(spoken, command):
    assert Talk()(spoken) == Talk()(command)


def test_to_is_a_number_only_where_a_piece_is_meant():
    talk = Talk(dice=(3,))
    assert talk("roll", "2", "last to") == talk("last") != talk("last 2")
