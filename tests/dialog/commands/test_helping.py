"""Help, and what a player is told who is new or repeats a command."""

import pytest

from ludo_access.ai.classic import Priority
from ludo_access.dialog.commands.glossary import TERMS
from ludo_access.dialog.commands.helping import TAUGHT
from ludo_access.dialog.inputs import Press
from ludo_access.engine.rules import RULE_NAMES
from ludo_access.language import tr, using_language
from ludo_access.narration.announcement import cells
from ludo_access.reading.vocabulary import spellings
from tests.support.program import BLUNDER, posix_only
from tests.support.talk import Talk

COINED = {
    "en": "chases exposed abandons star yard classic points skill overshoots rung owl minimal",
    "es": "persigue descubierto abandona estrella casa clásico puntos destreza pasillo seguro",
    "ja": "狙う 無防備 危険なまま 星のマス 陣地 中級 ポイント 実力 ゴール前の列 壁",
}


def test_every_spelling_of_a_term_leads_to_its_meaning(language):
    talk = Talk()
    known = {word for words in TERMS for word in spellings(words, language)}
    assert set(COINED[language].split()) <= known
    for words, term in TERMS.items():
        for word in spellings(words, language):
            assert talk(f"help {word}").startswith(tr(term.meaning[0])), word


@pytest.mark.parametrize(
    ("code", "asked", "told"),
    [
        ("en", "what does exposed mean", "Exposed means"),
        ("en", "help home column", "The steps from 51"),
        ("es", "qué significa persigue", "Persigue significa"),
        ("es", "ayuda deja el seguro", "Un seguro es"),
        ("ja", "陣地とは", "陣地は"),
        ("en", "What is the yard?", "The yard is"),
        ("en", "what's a star", "A star is"),
        ("es", "¿qué es el pasillo?", "De la casilla 51"),
        ("ja", "陣地って何？", "陣地は"),
    ],
)
def test_a_meaning_can_be_asked_in_a_sentence(code, asked, told):
    with using_language(code):
        assert Talk()(asked).startswith(told)


def test_the_menu_has_the_words_too():
    assert Talk().pick("Help", "Words of the game", "Yard").startswith("The yard is")


def test_help_commands_teaches_a_few_by_groups_that_fit_a_line(language):
    assert 22 <= sum(map(len, TAUGHT.values())) <= 26
    told = Talk()("help commands").splitlines()
    assert len(told) == len(TAUGHT) + 2 and max(map(cells, told)) < 80
    assert Talk()("help targets") == tr("targets tells what you could capture, and with what roll.")


@pytest.mark.parametrize("asked", ["parchís", "parchis", "help parchis", "parchis rules"])
def test_parchis_is_answered_with_how_this_game_differs(language, asked):
    told = Talk()(asked)
    assert all(fact in told for fact in ("5", "20", "10", "68", "52"))


def test_a_number_that_is_set_has_its_unit():
    assert Talk()("set rate 175") == "Rate: 175 words a minute."
    assert Talk()("set volume 50") == "Volume: 50 percent."


def test_be_quiet_asks_before_it_takes_the_voice_away(language):
    said = {"en": "be quiet", "es": "cállate", "ja": "黙って"}[language]
    talk = Talk()
    assert talk(said).startswith(tr("The game's own voice is off."))
    talk.settings.remember(speech=True)
    assert talk(said).startswith(tr("Switch the voice off?")) and talk.settings.speech
    talk("yes")
    assert not talk.settings.speech
    talk.audio.close()


def test_rejoin_names_whom_it_cannot_hand_a_seat_back_to():
    talk = Talk(humans=2, names=["Ann", "Ben"])
    assert talk("rejoin Ben") == "The computer is not standing in for Ben."
    assert talk("rejoin") == "The computer is not standing in for anybody."


def test_a_word_that_only_begins_like_a_command_is_not_taken_for_it():
    with using_language("ja"):
        assert Talk(dice=(2,))("振る", "一回") == "もう一度聞く、ということですか？"


def test_rolling_at_a_choice_repeats_it_and_the_tutor_does_not_object_twice():
    talk = Talk(BLUNDER, dice=(4, 5))
    talk("set tutor on", "roll", "2")
    assert not talk.game.plays
    assert "captures" in talk("roll") and talk.game.pending_roll == 4
    talk("2")
    assert talk.game.plays[0].move.piece == 2


def test_the_help_on_house_rules_explains_each_of_them():
    told = Talk()("help house rules").lower()
    assert all(f"\n{name}: " in told for name in RULE_NAMES)


@posix_only
def test_only_the_first_launch_at_a_keyboard_mentions_the_tutorial():
    from tests.support.terminal import Tty

    for is_first in (True, False):
        with Tty() as tty:
            assert ("tutorial" in tty.output) == is_first


def test_the_menu_rates_every_move_as_hint_more_does():
    talk = Talk(dice=(3,))
    every_move = talk("roll", "hint more")
    assert talk.pick("More", "Coach", "Rate every move") == every_move != talk("hint")


def test_a_newcomers_questions_are_in_the_menu_and_follow_the_rules():
    talk = Talk()
    talk.pick("More", "Help", "First questions")
    assert len(talk.menu) == 8 and "pachisi" in talk.pick("What Ludo is")
    first, *rest = talk.pick("Two pieces").splitlines()
    assert "capture both" in first and "block nobody" in "".join(rest)
    blocking = Talk("red=1 yellow=1 turn=red rules=blockades,unlimited-sixes")
    assert "No rival can land" in blocking("help sharing") and "third" not in blocking("help six")


def test_thanks_gets_a_kind_word():
    assert Talk()("Thank you very much!") == "You are welcome."


def test_stats_ladder_tells_the_rung():
    assert Talk()("stats ladder").startswith("Ladder, rung 1")


@pytest.mark.parametrize(
    ("code", "asked", "topic"),
    [
        ("en", "can several of us play on one computer", "together"),
        ("en", "can three people play on the same laptop?", "together"),
        ("es", "¿podemos jugar varios en el mismo ordenador?", "together"),
        ("ja", "1台で何人も遊べますか？", "together"),
        ("ja", "相手のコマが2つ重なっているマスに止まると？", "sharing"),
        ("en", "two dice", "two-dice"),
        ("es", "dos dados", "two-dice"),
        ("ja", "サイコロ2個", "two-dice"),
        ("en", "leaderboard", "leaderboard"),
        ("es", "¿hay ranking?", "leaderboard"),
        ("ja", "ランキング", "leaderboard"),
    ],
)
def test_a_newcomers_question_gets_its_own_answer(code, asked, topic):
    with using_language(code):
        talk = Talk()
    assert talk(asked) == talk(f"help {topic}") and not talk.guesses


def test_the_computers_order_of_thought_is_told_as_it_is_played():
    told = Talk()("help computer")
    places = [told.index(each.name.lower()) for each in sorted(Priority, reverse=True)[:-1]]
    assert places == sorted(places)


def test_the_tutorial_teaches_three_sixes_and_introduces_the_puppy():
    talk = Talk(has_keys=True)
    told = [talk("tutorial")]
    while not talk.game.is_over:
        piece = talk.open_games.mode._lesson.piece
        told.append(talk(str(piece)) if piece else talk(Press.NEXT_ITEM, Press.CHOOSE))
    assert "third 6" in "".join(told[:-1]) and told[-1].index("a puppy") < told[-1].index(
        "the puppy"
    )
