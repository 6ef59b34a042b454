"""Whole games hold no line of a kind that is known to be misheard."""

import re
from itertools import pairwise
from random import Random

import pytest

from ludo_access.language import writing
from ludo_access.narration.announcement import VERBOSITIES
from tests.support.games import random_opening
from tests.support.talk import Talk

MISHEARD = {
    "en": {
        "piece 2 to 22, as piece to 22": r"(?<!from )(?<!\d)\d+,? (to|for)\b",
        "piece 4, 20, as 420": r"(?i)(?<!pieces )piece \d, \d",
        "you 1, as you won": r"(?i)\b(you|red|green|yellow|blue|partner|Ann) 1\b",
        "1 of 4, as 104": r"\d of \d",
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


@pytest.mark.parametrize("verbosity", VERBOSITIES)
def test_nothing_can_be_misheard_or_is_said_twice_in_a_row(language, verbosity):
    for seed, humans in (0, 1), (1, 1), (2, 2):
        for reply in heard(seed, verbosity, humans):
            for kind, pattern in MISHEARD.get(language, {}).items():
                assert not re.search(
                    pattern, reply.replace("はな", "Ann" if language == "en" else "はな")
                ), (kind, reply)
            for line in reply.splitlines():
                assert all(one != other for one, other in pairwise(writing().sentences(line))), line
