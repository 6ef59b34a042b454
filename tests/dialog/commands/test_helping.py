"""Help, and what a player is told who is new or repeats a command."""

import pytest

from ludo_access.dialog.commands import COMMANDS
from ludo_access.dialog.commands.glossary import TERMS
from ludo_access.dialog.commands.helping import TAUGHT
from ludo_access.dialog.reply import Awaits
from ludo_access.engine.rules import RULE_NAMES
from ludo_access.language import tr, using_language
from ludo_access.narration.announcement import cells
from ludo_access.reading.vocabulary import spellings
from tests.support import wording
from tests.support.program import BLUNDER, posix_only
from tests.support.talk import Talk

COINED = {
    "en": "chases exposed abandons star yard classic points skill overshoots rung owl minimal",
    "es": "persigue descubierto abandona estrella casa clásico puntos destreza pasillo seguro",
    "ja": "狙う 無防備 危険なまま 星のマス 陣地 中級 ポイント 実力 ゴール前の列 壁",
}


def meaning_of(word):
    (term,) = (term for words, term in TERMS.items() if word in spellings(words, "en"))
    return tr(term.meaning[0])


def test_every_spelling_of_a_term_leads_to_its_meaning(language):
    talk = Talk()
    known = {word for words in TERMS for word in spellings(words, language)}
    assert set(COINED[language].split()) <= known
    for words, term in TERMS.items():
        for word in spellings(words, language):
            assert talk(f"help {word}").startswith(tr(term.meaning[0])), word


@pytest.mark.parametrize(
    ("code", "asked", "term"),
    [
        ("en", "what does exposed mean", "exposed"),
        ("en", "help home column", "home-column"),
        ("es", "qué significa persigue", "chases"),
        ("es", "ayuda deja el seguro", "safety"),
        ("ja", "陣地とは", "yard"),
        ("en", "What is the yard?", "yard"),
        ("en", "what's a star", "star"),
        ("es", "¿qué es el pasillo?", "home-column"),
        ("ja", "陣地って何？", "yard"),
    ],
)
def test_a_meaning_can_be_asked_in_a_sentence(code, asked, term):
    with using_language(code):
        assert Talk()(asked).startswith(meaning_of(term))


def test_the_menu_has_the_words_too():
    assert Talk().pick("Help", "Words of the game", "Yard").startswith(meaning_of("yard"))


def test_help_commands_teaches_a_few_by_groups_that_fit_a_line(language):
    assert 22 <= sum(map(len, TAUGHT.values())) <= 26
    (targets,) = (each for each in COMMANDS.values() if each.name == "targets")
    told = Talk()("help commands").splitlines()
    assert len(told) == len(TAUGHT) + 2 and max(map(cells, told)) < 80
    assert Talk()("help targets") == tr(targets.help)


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
    assert wording.VOICE_IS_OFF.begins(talk(said))
    talk.settings.remember(speech=True)
    assert talk(said) and talk.reply.awaits == Awaits.ANSWER and talk.settings.speech
    talk("yes")
    assert not talk.settings.speech
    talk.audio.close()


def test_rejoin_names_whom_it_cannot_hand_a_seat_back_to():
    talk = Talk(humans=2, names=["Ann", "Ben"])
    assert talk("rejoin Ben") == wording.NOT_STOOD_IN_FOR(who="Ben").text
    assert talk("rejoin") == wording.NOBODY_STOOD_IN_FOR.text


def test_a_word_that_only_begins_like_a_command_is_not_taken_for_it():
    with using_language("ja"):
        (talk := Talk(dice=(2,)))("振る", "一回")
    assert [guess.line for guess in talk.guesses] == ["repeat"] and not talk.game.plays


def test_rolling_at_a_choice_repeats_it_and_the_tutor_does_not_object_twice():
    talk = Talk(BLUNDER, dice=(4, 5))
    choice = talk("set tutor on", "roll")
    talk("2")
    assert not talk.game.plays
    assert talk("roll") == choice and talk.game.pending_roll == 4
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
            assert wording.MENU_HAS_TUTORIAL.is_in(tty.output) == is_first


def test_the_menu_rates_every_move_as_hint_more_does():
    talk = Talk(dice=(3,))
    every_move = talk("roll", "hint more")
    assert talk.pick("More", "Coach", "Rate every move") == every_move != talk("hint")


def test_a_newcomers_questions_are_in_the_menu_and_follow_the_rules():
    talk = Talk()
    talk.pick("More", "Help", "First questions")
    assert len(talk.menu) == 8 and wording.WHAT_LUDO_IS.is_in(talk.pick("What Ludo is"))
    first, *rest = talk.pick("Two pieces").splitlines()
    assert wording.BOTH_ARE_CAPTURED.is_in(first)
    assert wording.PAIRS_BLOCK_NOBODY.is_in("".join(rest))
    blocking = Talk("red=1 yellow=1 turn=red rules=blockades,unlimited-sixes")
    assert wording.BLOCKADES.is_in(blocking("help sharing"))
    assert not wording.THIRD_SIX.is_in(blocking("help six"))


def test_thanks_gets_a_kind_word():
    assert Talk()("Thank you very much!") == wording.YOU_ARE_WELCOME.text


def test_stats_ladder_tells_the_rung():
    assert wording.RUNG(rung=1).begins(Talk()("stats ladder"))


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
