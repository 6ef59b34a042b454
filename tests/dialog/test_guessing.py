"""Talk that is only partly understood is offered back, and never answered wrongly."""

from collections import Counter
from random import Random

import pytest

from ludo_access.dialog.inputs import Press
from ludo_access.dialog.meanings import ASIDES, MEANINGS
from ludo_access.language import using_language, word_list
from ludo_access.narration.announcement import Cue
from tests.benchmarks.sentences import rows
from tests.benchmarks.talk import Fate, at_the_table, changes_something, fate
from tests.dialog.test_menu import situations
from tests.support import wording
from tests.support.talk import Talk

RIGHT, YES = Fate.RIGHT, Fate.YES


@pytest.mark.parametrize(
    ("code", "line", "command", "expected"),
    [
        ("en", "can I take that back", "undo", YES),
        ("en", "copy my result so I can send it to Dave", "copy", YES),
        ("en", "how far is the dog from finishing", "pieces yellow", RIGHT),
        ("en", "but why not piece one", "hint more", RIGHT),
        ("en", "wait what just happened", "last", RIGHT),
        ("en", "play with two dice", "help two-dice", RIGHT),
        ("en", "take the puppy", "move 2", RIGHT),
        ("en", "put it on the star", "move 1", RIGHT),
        ("en", "the goal", "move 3", RIGHT),
        ("en", "the front one", "move 3", RIGHT),
        ("en", "bring one out", "move 4", RIGHT),
        ("en", "go on, knock the dog off then", "move 2", YES),
        ("en", "um piece two I guess", "move 2", YES),
        ("en", "three, not two", "move 3", YES),
        ("en", "I want to play the hare now", "new hare", YES),
        ("en", "is the puppy anywhere near me", "danger", RIGHT),
        ("en", "which one is safer", "moves", RIGHT),
        ("en", "my memory is dreadful these days how many wins is that", "stats", YES),
        ("en", "What is Ludo?", "help ludo", RIGHT),
        ("en", "What happens on a 6?", "help six", RIGHT),
        ("en", "If two pieces share a square?", "help sharing", RIGHT),
        ("en", "How does the computer choose?", "help computer", RIGHT),
        ("en", "Is my data sent anywhere?", "help privacy", RIGHT),
        ("en", "What?", "repeat", RIGHT),
        ("en", "capture, no, the goal", "move 3", YES),
        ("en", "who is behind me", "danger", RIGHT),
        ("es", "¿cuánto le falta a la abuela?", "pieces green", RIGHT),
        ("es", "¿qué es eso de ventaja inicial?", "help head-start", RIGHT),
        ("es", "saca la que está en casa", "move 4", YES),
        ("es", "mueve la dos mejor", "move 2", YES),
        ("es", "uy, me he equivocado, vuelve atrás", "undo", YES),
        ("es", "¿y si muevo la uno?", "moves", RIGHT),
        ("es", "¿con quién voy?", "seating", RIGHT),
        ("es", "muchas gracias", "thanks", RIGHT),
        ("es", "¿Cómo?", "repeat", RIGHT),
        ("es", "mueve la de delante, no, mejor la de atrás", "move 1", YES),
        ("ja", "6出ろ", "roll", YES),
        ("ja", "黄色を取って", "move 2", RIGHT),
        ("ja", "安全なほうで", "move 1", RIGHT),
        ("ja", "1番じゃなくて2番", "move 2", YES),
        ("ja", "位置番", "move 1", YES),
        ("ja", "おしまい", "quit", YES),
        ("ja", "今のなし", "undo", YES),
        ("ja", "説明が長いわ", "set verbosity brief", YES),
        ("ja", "孫と二人でやりたい", "new 2 2", YES),
        ("ja", "ありがとう", "thanks", RIGHT),
        ("ja", "え？", "repeat", RIGHT),
        ("ja", "取る、いや、やっぱりゴール", "move 3", YES),
    ],
)
def test_talk_is_answered_or_is_one_yes_away(code, line, command, expected):
    with using_language(code):
        assert fate(line, command) == expected


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("en", "just the one thanks"),
        ("en", "I'll take two"),
        ("en", "yes two please"),
        ("en", "get out"),
        ("en", "turn the telly volume down Ben"),
        ("es", "a comer"),
        ("es", "la sal por favor"),
        ("es", "dos, gracias"),
        ("ja", "テレビの音下げて"),
        ("ja", "2つでいいわ"),
    ],
)
def test_an_aside_changes_nothing(code, line):
    with using_language(code):
        assert not changes_something(line)


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("en", "when?"),
        ("en", "lose"),
        ("en", "which?"),
        ("es", "¿cuándo?"),
        ("es", "somos cuatro"),
        ("ja", "勝った"),
        ("ja", "ちょい待ち"),
    ],
)
def test_a_word_or_two_is_too_little_to_answer_by_likeness(code, line):
    with using_language(code):
        assert fate(line, "?") == RIGHT


def test_a_known_aside_is_offered_nothing(language):
    talk = at_the_table()
    for line in word_list("examples", ASIDES, language):
        assert not {"?", "？"} & {*talk(line)}, line


@pytest.mark.parametrize(("code", "word"), [("en", "ok"), ("en", "Erm"), ("es", "vale")])
def test_a_word_that_only_hedges_is_not_blamed(code, word):
    with using_language(code):
        assert word not in at_the_table()(word)


def test_enter_takes_an_offer_and_down_steps_to_the_others():
    talk = at_the_table()
    assert (
        talk("one or maybe three")
        == f"Piece 3? {wording.ENTER_IS_YES.text} {wording.OTHER_GUESSES.text}"
    )
    assert not talk(Press.NEXT_ITEM) and talk.prompt == "Piece 1:"
    played = len(talk.game.plays)
    assert talk(Press.CHOOSE) and talk.game.plays[played].move.piece == 1
    assert talk("can I take that back") == wording.DID_YOU_MEAN_TO(guess="take back your move").text
    assert talk("") and talk.game.pending_roll == 6


def test_space_passes_over_an_offer():
    talk = at_the_table(at_a_choice=False)
    plays = len(talk.game.plays)
    talk("can I take that back", Press.ROLL, "")
    assert len(talk.game.plays) == plays and talk.game.pending_roll == 6


def test_tab_at_a_choice_keeps_to_the_moves():
    talk = at_the_table()
    talk("one or maybe three", Press.NEXT_MOVE)
    assert talk.reply.menu.selected_piece == 1


@pytest.mark.parametrize("line", ["take Grandma", "run away"])
def test_a_move_that_is_not_there_is_said_not_to_be(line):
    assert wording.NO_SUCH_MOVE.begins(at_the_table()(line))


def test_a_plain_order_that_fits_two_moves_asks_which():
    talk = Talk("red=1,14 yellow=30,43 turn=red", dice=(3,))
    assert talk("roll", "capture") == "Piece 1?" and not talk.game.plays


def test_the_one_of_a_description_is_no_piece():
    talk = Talk("red=18,30,3,yard yellow=48,yard,yard,yard turn=red", dice=(4,))
    assert talk("roll", "I think I would like the safe one maybe") == "Piece 2?"


def test_the_last_play_is_more_than_the_choice_that_waits():
    assert wording.MOVES_AHEAD(who="the puppy", rolls=1).is_in(at_the_table()("last"))


def test_every_plain_line_of_a_meaning_is_a_command(language):
    fields = {"number": 2, "piece": 2, "color": "green", "rival": "fox", "term": "yard"}
    for each in (each for each in MEANINGS if each.line != "run away"):  # Nothing chases here.
        talk = at_the_table()
        told = talk(each.line.format(**fields))
        talk.audio.close()
        if talk.cues == [Cue.ERROR]:  # Then it is the command that refuses.
            assert not talk.guesses and told != at_the_table()("zzz zzz"), each.line


def test_whatever_is_offered_can_be_taken_wherever_the_player_is(language):
    lines, rng, taken = [row[0] for row in rows("messy-tuning", language)], Random(1), 0
    for talk in situations():
        for line in rng.sample(lines, 6):
            talk(Press.CLOSE_MENU, line)
            offers = talk.guesses
            if offers and offers[0].line.split()[0] not in ("quit", "invite", "copy"):
                taken += 1
                told = talk("yes")
                assert not talk.guesses, (line, told)
        talk.audio.close()
    assert taken > 5


@pytest.mark.soak
def test_the_tuning_talk_stays_understood_and_harmless(language):
    every = rows("messy-tuning", language)[::3]
    fates = Counter(fate(*row) for row in every if row[1] != "-")
    assert fates[RIGHT] + fates[YES] >= 0.8 * fates.total()
    assert fates[Fate.WRONG] <= 0.05 * fates.total()
    assert [line for line, wanted in every if wanted == "-" and changes_something(line)] == []


FAMILIES = {
    "en": ("Grandma Margaret", "Christopher James", "Little Annabelle"),
    "es": ("Abuela María del Carmen", "José Antonio", "Ana Isabel"),
    "ja": ("健太郎くん", "さくらちゃん", "山田花子おばあちゃん"),
}


def with_the_family(code):
    position = "red=1,2 green=3,4 yellow=5,6 turn=red"
    return Talk(position, humans=3, names=FAMILIES[code], has_keys=True)


@pytest.mark.parametrize(
    ("code", "line", "color"),
    [
        ("en", "pieces Annabelle", "yellow"),
        ("en", "where is Christopher", "green"),
        ("en", "where has Annabelle got to", "yellow"),
        ("es", "¿dónde están las fichas de Ana?", "yellow"),
        ("es", "¿dónde anda José?", "green"),
        ("ja", "さくらのコマはどこ", "green"),
        ("ja", "おばあちゃんはどこにいるの", "yellow"),
    ],
)
def test_a_player_goes_by_a_part_of_their_name(code, line, color):
    with using_language(code):
        talk = with_the_family(code)
        assert talk(line) == talk(f"pieces {color}")


def test_a_part_that_two_names_share_is_nobody_and_the_refusal_names_them():
    talk = Talk("red=1 yellow=5 turn=red", humans=2, names=("Ann Lee", "Ben Lee"))
    assert talk("pieces Lee") == wording.NOT_A_CHOICE(word="lee", choices="Ann Lee or Ben Lee").text


@pytest.mark.parametrize(
    ("code", "leaving", "returning"),
    [
        ("en", "Annabelle has to go to bed now", "oh Annabelle has come back"),
        ("es", "Ana Isabel se ha ido a merendar", "ya ha vuelto Ana Isabel"),
        ("ja", "おばあちゃんはもう寝るって", "おばあちゃんが帰ってきたよ"),
    ],
)
def test_a_seat_is_handed_over_and_back_in_plain_words(code, leaving, returning):
    with using_language(code):
        talk = with_the_family(code)
        talk(leaving)
        assert not talk.game.seats[2].is_away
        talk("yes")
        assert talk.game.seats[2].is_away
        talk(returning, "yes")
        assert not talk.game.seats[2].is_away


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("en", "I don't want to capture"),
        ("en", "not the goal"),
        ("en", "anything but number two"),
        ("es", "no quiero comer"),
        ("es", "a la meta no"),
        ("ja", "ゴールはしたくない"),
        ("ja", "2番はそのままにしておいて"),
    ],
)
def test_a_move_that_is_turned_down_is_not_offered(code, line):
    with using_language(code):
        talk = at_the_table()
        plays = len(talk.game.plays)
        talk(line, "")
        assert len(talk.game.plays) == plays
