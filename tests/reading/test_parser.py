"""Ordinary sentences are understood, and nothing costly is done on a guess."""

import re
from random import Random

import pytest

from ludo_access.dialog.commands import COMMANDS
from ludo_access.dialog.inputs import Press
from ludo_access.dialog.menu_tree import every_item
from ludo_access.dialog.reply import Awaits
from ludo_access.game.table import Seat
from ludo_access.language import tr, translation, using_language
from ludo_access.language.word_lists import word_lists
from ludo_access.narration.announcement import Cue
from ludo_access.reading.parser import Cost
from ludo_access.reading.vocabulary import as_heard, spellings
from tests.benchmarks.sentences import in_mid_game, is_harmless, is_understood, missed, rows, state
from tests.dialog.test_menu import context_of, situation, situations
from tests.support import wording
from tests.support.messages import extracted, strings_in
from tests.support.program import quick_first, stats
from tests.support.talk import Talk

NOTHING_YET = (
    wording.NOTHING_TO_EXPLAIN,
    wording.NO_OTHER_GAME,
)


@pytest.mark.soak
def test_the_tuning_sentences_stay_understood_and_harmless(language):
    refused, harmful = missed("tuning", language)
    assert len(refused) <= 0.03 * len(rows("tuning", language)) and harmful == []


@pytest.mark.parametrize(
    ("code", "sentence", "command"),
    [
        ("en", "where are my pieces", "pieces"),
        ("en", "the second one", "move 2"),
        ("en", "verbosity brief", "set verbosity brief"),
        ("en", "Could you turn the sounds off, please.", "set sounds off"),
        ("en", "can I be captured", "danger"),
        ("en", "piece 2?", "where 2"),
        ("en", "undo?", "help undo"),
        ("en", "next", "turn"),
        ("es", "lanza el dado", "roll"),
        ("es", "avanza la dos", "move 2"),
        ("es", "la primera", "move 1"),
        ("es", "fichas del verde", "pieces green"),
        ("es", "cómo voy", "score"),
        ("es", "quién gana", "score"),
        ("es", "puedo comer", "targets"),
        ("es", "qué hago", "hint"),
        ("es", "qué has dicho", "repeat"),
        ("es", "habla más despacio", "slower"),
        ("es", "sube el volumen", "louder"),
        ("es", "cómo se juega", "rules"),
        ("es", "opciones", "menu"),
        ("es", "nueva partida con cuatro jugadores", "new 4"),
        ("ja", "二番のコマを動かす", "move 2"),
        ("ja", "2番で", "move 2"),
        ("ja", "2番のコマはどこ", "where 2"),
        ("ja", "もう一度振る", "roll"),
        ("ja", "点数", "score"),
        ("ja", "誰の番か", "turn"),
        ("ja", "選べる手", "moves"),
        ("ja", "自分のコマ", "pieces"),
        ("ja", "使い方を教えてもらえますか", "help"),
        ("ja", "すみませんマスの意味は", "help step"),
    ],
)
def test_a_sentence_has_the_effect_of_its_command(code, sentence, command):
    with using_language(code):
        assert is_understood(sentence, command)


@pytest.mark.parametrize(
    "line",
    [
        *(
            "2番？",
            "待った？",
            "終わるの？",
            "終わるの",
            "全",
            "松田",
            "故",
            "旧",
            "最下位",
            "再選",
        ),
        *("3人", "ふたり", "一回", "ニコ", "待って", "2番は", "振らないで"),
        "two pieces",
        *("two minutes", "just a second", "me too", "don't roll", "roll?", "not two", "no sound"),
        *("I had a bread roll", "quit it, Ben", "New shoes arrived.", "not louder", "s 1"),
    ],
)
def test_an_innocent_line_changes_nothing(line):
    assert is_harmless(line)


@pytest.mark.parametrize("line", ["配", "入", "敗", "yes?", "yes but later", "not yes", "ok?"])
def test_only_a_listed_yes_confirms(line):
    talk = Talk(names=["Ann"])
    talk("remove Ann", line)
    assert list(stats()["people"]) == ["Ann"]
    assert talk("remove Ann", "うん") and stats()["people"] == {}


@pytest.mark.parametrize(("code", "line"), [("en", "pieces 2 on"), ("es", "fichas 2 adelante")])
def test_a_line_that_opens_with_the_word_of_a_question_makes_no_move(code, line):
    with using_language(code):
        (talk := Talk(dice=(3,)))("roll", line)
    assert talk.game.plays == []


def test_of_two_meanings_the_harmless_is_taken_or_the_player_is_asked():
    with using_language("es"):
        talk = Talk(dice=(6,))
    assert talk("tirar", "salir").endswith("Escribe sacar, o terminar.") and not talk.game.plays
    assert talk("sacar ficha") and talk.game.plays[0].move.piece == 3
    for aside in ("puzzle", "new", "stats reset"):
        (talk := Talk())(aside, "やめる")
        assert talk.reply.awaits == Awaits.ROLL
        talk(aside, "quit")
        assert talk.reply.awaits == Awaits.NOTHING


def test_again_rolls_at_the_prompt_that_says_it_and_is_otherwise_a_rematch():
    talk = Talk("red=1 yellow=1 turn=red", dice=(6, 1, 1))
    first = talk.game
    talk("roll", "again")
    assert talk.game is first and len(first.plays) == 3
    talk("again")
    assert talk.game is not first


@pytest.mark.parametrize(
    ("line", "asked"),
    [
        ("new expert blokades", wording.DID_YOU_MEAN(guess="blockades")),
        ("new Ann Ben team", wording.DID_YOU_MEAN(guess="teams")),
        ("新規、はな、けん、チーム", wording.DID_YOU_MEAN(guess="teams")),
        ("new Ann Ben today", wording.IS_NEW_PERSON(name="today")),
        ("new Ann Ben plase", wording.IS_NEW_PERSON(name="plase")),
    ],
)
def test_a_doubtful_name_is_asked_about(line, asked):
    talk = Talk()
    assert asked.ends(talk(line)) and stats()["people"] == {}


def test_words_with_capitals_between_commas_are_a_name_beyond_doubt():
    talk = Talk()
    talk("new Ann, Little Annabelle")
    assert [seat.name for seat in talk.game.seats] == ["Ann", "Little Annabelle"]


def test_talk_at_a_question_is_not_echoed():
    told = Talk()("new Ann Ben today", "how do I get my little men out of the house")
    refusal = wording.THAT_IS_NOT_A_CHOICE(choices="yes or no")
    assert told == f"{refusal.text} {wording.OR_CANCEL.text}"


def test_a_doubt_is_settled_either_way():
    talk = Talk()
    talk("new Ann Ben blokades", "yes")
    assert talk.game.start.rules.names == ("blockades",) and len(talk.game.seats) == 2
    assert wording.GAME_GOES_ON.is_in(talk("new Ann Tams", "no", "no"))
    talk("new Ann Tams", "no", "yes")
    assert [seat.name for seat in talk.game.seats] == ["Ann", "Tams"]


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("new game for Ann and Ben", ["Ann", "Ben"]),
        ("new ann ben", ["ann", "ben"]),
        ("Let's start a new game with Mary and O'Brien, please.", ["Mary", "O'Brien"]),
        ("新規、はな、渡", ["はな", "渡"]),
        ("新規、ママ、パパ、なな", ["ママ", "パパ", "なな"]),
        ("新規 とも のの", ["とも", "のの"]),
    ],
)
def test_a_plain_list_of_names_needs_no_question(line, names):
    (talk := Talk())(line)
    assert talk.game.seats == tuple(Seat(name=name) for name in names)


def test_a_level_and_a_filler_make_no_person():
    (talk := Talk())("new easy game")
    assert talk.prompt == "Players, from 2 to 4:"


def test_names_are_found_as_commands_are():
    talk = Talk(humans=2, names=("Ann", "けん"))
    assert talk("Stats Ann, please.") == talk("Ann's record") == talk("stats ann")
    assert talk("成績けん") == talk("けんの成績") == "けん: 0 wins in 0 games."
    assert talk("けんの居場所") == talk("pieces yellow")
    assert talk("rename Ann to Anna") == wording.RENAMED(old="Ann", new="Anna").text
    assert talk("rename Anna", "Bo, please.") == wording.RENAMED(old="Anna", new="Bo").text
    assert talk("rename Bo", "J. R.") == wording.RENAMED(old="Bo", new="J. R.").text


def test_a_yes_takes_a_suggestion_but_only_at_once():
    talk = Talk(dice=(3,))
    assert wording.YOU_LEAD.begins(talk("scoer", "yes"))
    assert wording.DID_YOU_MEAN(guess="roll").ends(talk("rool"))
    talk("score", "yes", "rool", "no", "yes")
    assert talk.game.pending_roll is None
    assert wording.YOU_ROLL(roll=3).begins(talk("rool", "Yes, please."))


@pytest.mark.parametrize("between", [Press.PAUSE_OVER, Press.WAKE, Press.EARLIER])
def test_a_suggestion_outlasts_what_asks_for_nothing(between):
    assert wording.YOU_ROLL(roll=3).begins(Talk(dice=(3,))("rool", between, "yes"))


def test_a_suggestion_is_in_the_players_language_and_seldom_costly():
    with using_language("es"):
        assert "marcador" in Talk()("scoer")
    assert wording.DID_YOU_MEAN(guess="quit").ends(Talk()("exist"))
    unknown, guess = (
        wording.NOT_A_COMMAND(word="exists"),
        wording.DID_YOU_MEAN_TO(guess="roll the die"),
    )
    assert Talk()("exists") == f"{unknown.text} {wording.TYPE_MENU_OR_HELP.text}"
    assert Talk(has_keys=True)("roll the sausage") == f"{guess.text} {wording.ENTER_IS_YES.text}"
    assert Talk(has_keys=True)("the kettle is on") == (
        f"{wording.NOT_UNDERSTOOD.text} {wording.DOWN_OPENS_MENU.text}"
    )


@pytest.mark.soak
def test_every_label_of_the_menu_can_be_said(language):
    said = set()
    for number, first in enumerate(situations()):
        for label in {item.label for item in every_item(context_of(first))} - said:
            talk = situation(number)
            if label not in {item.label for item in every_item(context_of(talk))}:
                continue  # What the menu offers depends on the games that were stored since.
            said.add(label)
            talk(label)
            talk.audio.close()
            if talk.cues == [Cue.ERROR]:  # There may be nothing to undo, or to explain.
                assert talk.reply.written[0][0].text in [each.text for each in NOTHING_YET], label
    assert len(said) > 70


def test_a_label_of_the_open_list_can_be_said(language):
    talk = Talk()
    first = talk.game
    talk.pick(tr("New game"), tr("Choose players and rules"))
    while talk.reply.menu:
        talk(talk.menu[0])
    assert talk.game is not first and talk.game.quick


@pytest.mark.parametrize("verbosity", ["brief", "normal", "full"])
@pytest.mark.parametrize("names", [(), ("Ann", "Ben")])
def test_every_prompt_can_be_said_back(language, verbosity, names):
    start = "red=50,49 yellow=1,56 turn=red rules=easy-finish"
    talk = Talk(start, dice=(6, 6, 1, 1, 1), humans=len(names) or 1, names=names, has_keys=True)
    talk(f"set verbosity {verbosity}")
    prompts = set()
    while len(prompts) < 9 and talk.reply.menu is None:
        prompts.add(prompt := talk.prompt)
        is_over, before = talk.game.is_over, state(talk)
        talk(prompt)
        assert Cue.ERROR not in talk.cues, prompt
        if state(talk) == before and not is_over:
            moves = talk.game.pending_moves
            talk(str(moves[0].piece) if moves else Press.ROLL)
    assert len(prompts) >= 4 and talk.game.is_over


def dictionary(language):
    """Every word that the game writes or knows, and those of the sentences that test it."""
    texts = [translation(m.id, language) for m in extracted() if isinstance(m.id, str)]
    texts += strings_in(word_lists(language))
    texts += [word for pairs in word_lists(language)["pairs"].values() for word in pairs]
    texts += [row[0] for name in ("tuning", "held-out") for row in rows(name, language)]
    word = r"[a-záéíóúñ]+|[一-龥]{1,2}|[ぁ-ん]{1,4}|[ァ-ー]+|\d"
    return sorted(set(re.findall(word, " ".join(texts).lower())))


@pytest.mark.parametrize("lines", quick_first([60, 600]))
def test_no_line_without_a_costly_word_does_anything_hard_to_take_back(language, lines):
    costly = [each for each in COMMANDS.values() if each.grammar.cost == Cost.HIGH]
    own = {
        as_heard(s) for c in costly for code in ("en", language) for s in spellings(c.words, code)
    }
    own |= {"again", "reset", "borrar", "reanuda", "りせっと", "くいっく"}
    words = [word for word in dictionary(language) if as_heard(word) not in own]
    rng, talk = Random(language), in_mid_game(at_a_choice=True)
    talk("new Ann Ben", "roll")
    game, tried = talk.game, 0
    while tried < lines:
        line = ("" if language == "ja" else " ").join(rng.choices(words, k=rng.randint(1, 3)))
        if language == "ja" and any(word in as_heard(line) for word in own if not word.isascii()):
            continue
        tried, plays = tried + 1, len(game.plays)
        talk(line, Press.CLOSE_MENU)
        assert talk.game is game and len(game.plays) >= plays and not game.practice, line
        assert talk.reply.awaits != Awaits.NOTHING, line
        talk("cancel")
    talk.audio.close()
    assert len(words) > 500 and list(stats()["people"]) == ["Ann", "Ben"]
