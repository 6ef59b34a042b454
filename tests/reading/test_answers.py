"""Everyday ways to say yes and no, after an offer and after a question."""

import pytest

from ludo_access.dialog.reply import Awaits
from ludo_access.language import using_language
from tests.support import wording
from tests.support.talk import Talk

YES = {
    "en": "ok|Sure.|yes please|all right|That's right|ok, go ahead|yes yes|why not|no problem",
    "es": "vale|claro|de acuerdo|Sí, claro|sí, por favor|venga, vale|claro que sí|cómo no",
    "ja": "オッケー|そう|そうです|はい、お願いします|うんうん|いいよ|ＯＫ|わかりました",
}
NO = {
    "en": "nah|no thanks|not now|of course not|ok no|I don't think so|please don't",
    "es": "no, gracias|mejor no|claro que no|bueno, no|qué va|no, por favor",
    "ja": "違います|そうじゃない|いえ、結構です|やめておきます|いやいや|だめ",
}
NEITHER = {
    "en": "ok?|sure it is raining|thanks",
    "es": "¿vale?|claro como el agua",
    "ja": "そうですか|そうね、お茶にしよう",
}
LOOSE = {"en": "I want to stop playing", "es": "me tengo que ir", "ja": "そろそろ寝ようか"}


@pytest.mark.parametrize(("answers", "agrees"), [(YES, True), (NO, False), (NEITHER, None)])
def test_an_everyday_answer_is_taken_as_what_it_is(language, answers, agrees):
    told = {True: wording.STATS_CLEARED.text, False: wording.STATS_KEPT.text}
    for answer in answers[language].split("|"):
        reply = Talk()("stats reset", answer)
        assert next((key for key, text in told.items() if text == reply), None) == agrees, answer
        (talk := Talk())(LOOSE[language])
        assert talk.guesses[0].line == "quit"
        talk(answer)
        assert (talk.reply.awaits == Awaits.NOTHING) == bool(agrees), answer


@pytest.mark.parametrize(
    ("word", "setting"),
    [("自動で振る", "autoroll"), ("自動", "autoroll"), ("ミス警告", "tutor"), ("見守り", "tutor")],
)
def test_a_setting_answers_to_each_of_its_japanese_names(word, setting):
    with using_language("ja"):
        talk = Talk()
    talk(f"設定、{word}、オン")
    assert getattr(talk.settings, setting) and not talk.game.rolls
