"""Whole games hold no line of a kind that is known to be misheard."""

import re
from itertools import pairwise
from random import Random
from string import Formatter

import polib
import pytest

from ludo_access.language import tr, using_language, writing
from ludo_access.language.catalogs import LOCALES
from ludo_access.language.word_lists import word_lists
from ludo_access.narration.characters import CHARACTERS
from tests.support.games import random_opening
from tests.support.messages import strings_in
from tests.support.program import needs, quick_first
from tests.support.talk import Talk

MISHEARD = {
    "en": {
        "piece 2 to 22, as piece to 22": r"(?<!from )(?<!\d)\d+,? (to|for)\b",
        "piece 4, 20, as 420": r"(?i)(?<!pieces )piece \d, \d",
        "you 1, as you won": r"(?i)\b(you|red|green|yellow|blue|partner|Ann) 1\b",
        "1 of 4, as 104": r"\d of \d",
        "one entry told after another": r"enters\. [^.]* enters",
        "a computer's goal in the words of the player's": r"(Green|Yellow|Blue)[^.]*\. \w+ goal",
        "no distance at all": r"\b0 (past|further|behind|ahead)",
        "one distance told twice": r"is (\d) behind\. \w+ is \1 behind",
        "all of a count, as a fraction": r"\b(\d+) \w+ (in|out of) \1\b",
        "a word that needs explaining": r"(?i)exposed|abandons",
        "four numbers in a row": r"(?<!6, )(?<!\d)(?!6, )\d+((,| or| and) \d+){3}",
    },
    "ja": {
        "a piece and then a number": r"コマ\d(?!個)",
        "10にいた, as 12": r"\d(にい|へ)",
        "入れ, as いれ": "入れ",
        "one mora for a color": "黄(?!色)",
        "spaces are not spoken": "「[^」]* [^」]*」",
        "a list in English grammar": r"\d番?、\d番?[とか]\d",
        "a list without its counter": r"\dと\dマス",
        "spelled letter by letter": "[a-z]{3}",
        "a name after a particle, as ワナ": "[はにで]はな(?![くりい])",
        "出る, which is also to enter and to be rolled": "安全なマス[はを]出",
        "a name with no title": "はな(?![さくりい])",
        "a piece of a piece": "コマのコマ",
        "a subject cut in two": "(あなた、[赤緑黄青]色?|、コンピューター)は",
        "four numbers in a row": r"(\d番、){3}",
        "one distance told twice": r"(\dマス後ろに、)[^。]*。\1",
        "each to its own, as in English": r"と[^。、]*は\dと\d",
    },
    "es": {
        "uno before a noun": r"(?<!icha )(?<!1)1 (ficha|casilla|partida|victoria|tirada|de cada)",
        "an order, by its sound": r"(?m)(^|\. )(Come|Amenaza|Persigue|Deja|Abandona|Forma|Abre)\b",
        "what is eaten is yours": r"come a tus? ficha|A la ficha",
        "a roll as an afterthought": r", con \d",
        "a loss with no subject": r"\. Pierde ",
        "a name and a bare roll": r"(?m)(^|\. )El \w+, \d",
        "a chance as a division": r"\d entre \d",
    },
}
QUESTIONS = (
    "pieces",
    "pieces yellow",
    "board",
    "danger",
    "targets",
    "score",
    "rolls",
    "odds",
    "why",
)


def heard(seed, verbosity, humans):
    rng = Random(seed)
    talk = Talk(random_opening(rng, house_rules=seed > 0), seed=seed, humans=humans, names=["はな"])
    talk(f"set verbosity {verbosity}")
    replies = [talk.opening]
    while not talk.game.is_over:
        if rng.random() < 0.15:
            replies.append(talk(rng.choice((*QUESTIONS, "hint", "whatif"))))
        moves = talk.game.pending_moves
        replies.append(talk(str(rng.choice(moves).piece) if moves else "roll"))
        replies[-1] += "\n" + talk.prompt
    return [*replies, talk("stats"), talk("games"), talk("rules")]


@pytest.mark.parametrize("verbosity", quick_first(["normal", "minimal", "brief", "full"]))
def test_nothing_can_be_misheard_or_is_said_twice_in_a_row(language, verbosity):
    for seed, humans in (0, 1), (1, 1), (2, 2):
        for reply in heard(seed, verbosity, humans):
            for kind, pattern in MISHEARD.get(language, {}).items():
                assert not re.search(
                    pattern, reply.replace("はな", "Ann" if language == "en" else "はな")
                ), (kind, reply)
            for line in reply.splitlines():
                assert all(one != other for one, other in pairwise(writing().sentences(line))), line


def templates(code):
    """All that a language has to say, without what it only listens for."""
    for entry in polib.pofile(LOCALES / code / "LC_MESSAGES/ludo.po"):
        if not re.match("typed:|none=", entry.msgid):
            for text in entry.msgstr_plural.values() or [entry.msgstr]:
                yield from text.split("|")
    yield from strings_in([word_lists(code)[rival] for rival in CHARACTERS])


MISWRITTEN = {
    "ja": {
        "a name may begin with は": r"[はにで]\{(who|names?|other|rivals|team|victims|pieces?)\}",
        "はいる in kana, as ワいる": "はい[っりるれ]",
        "read as ガチ": "勝ちです",
        "humans, as against animals": "人間",
        "F2, as エフニ, but in lines for the eye": r"^(?!.*(クリック|シフトキー)).*F\d",
        "a rival itself is taken": r"\{victims\}を",
        "後退, as 交代, and a die with big eyes": "後退|目が大き",
        "read as ナカ, ナニ or ユクスエ": "中くらい|何です|行末",
    },
    "es": {
        "a puzzle is a reto, and a die is no judge": r"(?i)problema|dado justo",
        "comer without se": r"(?<!se )\bcome \{victims",
        "a seat, word for word": "asiento",
    },
}


@pytest.mark.parametrize("code", MISWRITTEN)
def test_a_catalog_holds_nothing_that_is_known_to_be_misread(code):
    for text in templates(code):
        for kind, pattern in MISWRITTEN[code].items():
            assert not re.search(pattern, text), (kind, text)


@needs(module="pyopenjtalk")
@pytest.mark.parametrize(
    ("message", "reading"),
    [
        ("You win.", "カチマシタ"),
        ("{who} wins.", "ハナガカチマシタ"),
        ("end of line", "ギョウノオワリ"),
        ("Medium, from {minutes}", "チュークライ"),
        ("Turn: {who}.", "ワ、ハナデス"),
        ("F2 or Control T brings it back.", "エフツーキー"),
    ],
)
def test_written_japanese_is_read_rightly_without_the_games_own_voice(message, reading):
    import pyopenjtalk

    with using_language("ja"):
        text = tr(message, who="はな", minutes="8分")
    assert reading in pyopenjtalk.g2p(text, kana=True)


def test_every_spanish_count_agrees_with_what_it_counts():
    """A voice reads 21 as "veintiuno", whatever follows. A new noun goes in the catalog's list."""
    checked = 0
    for text in templates("es"):
        if re.search(r"\{(count|steps)\} (?!(a|de|en|por|y) )\w", text):
            fields = {name: "x" for _, name, _, _ in Formatter().parse(text) if name}
            with using_language("es"):
                told = tr(text, **fields | {"count": 21, "steps": 21})
            assert re.search(r"(?i)veinti(una|ún) ", told), text
            checked += 1
    assert checked > 50


@pytest.mark.parametrize(
    ("template", "count", "told"),
    [
        ("{count} ficha tuya", 1, "Una ficha tuya"),
        ("Con {count} punto", 1, "Con un punto"),
        ("Con {count} casillas", 141, "Con ciento cuarenta y una casillas"),
        ("Con {count} casillas", 11, "Con 11 casillas"),
        ("La ficha {count} huye", 1, "La ficha 1 huye"),
    ],
)
def test_only_a_count_that_would_be_misread_is_written_as_a_word(template, count, told):
    with using_language("es"):
        assert tr(template, count=count) == told
