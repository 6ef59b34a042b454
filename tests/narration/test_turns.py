import re
from itertools import islice
from random import Random

import pytest

from ludo_access import Position, legal_moves
from ludo_access.engine import events
from ludo_access.engine.moves import distinct
from ludo_access.engine.rules import Rules
from ludo_access.engine.threats import threats_against
from ludo_access.narration import choices
from ludo_access.narration.announcement import VERBOSITIES, as_text, cells
from ludo_access.narration.cast import Cast
from ludo_access.narration.turns import narrate
from tests.support.games import finished_game, random_opening, random_rolls, random_seats
from tests.support.talk import Talk

ENDINGS = {4: "teams", 5: "teams", 6: "play-on"}
WORDS = {
    "en": {
        "capture": "captures",
        "goal": "[Gg]oal",
        "threat": "danger|threatens",
        "win": "wins?\\.|finish",
    },
    "ja": {
        "capture": "取りました",
        "goal": "ゴールし",
        "threat": "危険|狙って",
        "win": "勝ち|上が",
    },
}
# Everything that holds a digit but is not a roll.
NOT_ROLLS = {
    "en": r"(?i)pieces? \d((, | and )\d)*|\d of \d|(at|to|from|step) \d+|needs (a )?\d( or 6)?"
    r"|\d+((, | and )\d)* (behind|ahead)|\d \w+ pieces",
    "ja": r"コマ\d([、と]\d)*|\d個中\d|\d+(にいた|へ|から)"
    r"|が\d+で|は\d+で(?=.{1,2}にふさ)|\d(か6)?(が必要|を待)"
    r"|\d+([、と]\d)*マス(後ろ|先)|が3回|\d位",
}
SIX_IN_WORDS = {"en": r"(?<=[a-z]) enters(?! on)|Third six", "ja": r"(?<=は)コマを出し"}


@pytest.mark.parametrize("verbosity", VERBOSITIES)
def test_no_verbosity_drops_anything(language, verbosity):
    words, threats_seen = WORDS[language], 0
    for seed in range(14):
        start = random_opening(Random(seed), house_rules=seed > 3)
        start = Position.opening(4, 2, Rules.named([ENDINGS[seed]])) if seed in ENDINGS else start
        game = finished_game(seed, start, seats=random_seats(Random(seed), len(start.steps)))
        (me,) = game.humans
        for turn in game.turns():
            if me in turn[0].before.finished:  # The rest is told in a sentence.
                break
            outcomes = [play.outcome for play in turn]
            text = as_text(narrate(Cast.of(game), verbosity, outcomes))
            numbers = re.sub(NOT_ROLLS[language], "#", text)
            if verbosity == "normal" and turn[0].before.seat != me:
                numbers = re.sub(SIX_IN_WORDS[language], "6", numbers)
            elif language == "ja":
                numbers = numbers.replace("6#続いた", "")
            assert re.findall(r"\d+", numbers) == [str(play.roll) for play in turn], text
            for name, kind in {
                "capture": events.Captured,
                "win": events.Won | events.Finished,
            }.items():
                count = sum(len(outcome.all_of(kind)) for outcome in outcomes)
                assert len(re.findall(words[name], text)) == count, text
            goals = sum(len(outcome.all_of(events.ReachedGoal)) for outcome in outcomes)
            assert len(re.findall(words["goal"], text)) == goals, text
            old, new = (
                [threat for seat in start.side(me) for threat in threats_against(position, seat)]
                for position in (outcomes[0].before, outcomes[-1].after)
            )
            for threat in () if outcomes[-1].after.is_over else new:
                if threat not in old:
                    threats_seen += 1
                    assert re.search(words["threat"], text), text
                    piece = f"(piece |コマ){threat.victim.number}"
                    victim = piece if threat.victim.seat == me else "partner|味方"
                    assert re.search(f"(?i){victim}", text), text
    assert threats_seen > 100


@pytest.mark.parametrize("verbosity", VERBOSITIES)
def test_every_movable_piece_is_offered(language, verbosity):
    for position, roll, _ in islice(random_rolls(seed=10, games=10), 0, None, 5):
        cast = Cast(position.colors, (position.seat,))
        offered = as_text(choices.options(cast, verbosity, position, roll)).splitlines()
        # In Japanese a step can follow the pieces, as in コマ1、3から4.
        heads = (
            re.match(r"(Piece |コマ)\d((, | or |、|か)\d(?!\d|から|へ| to))*", line)[0]
            for line in offered
        )
        moves = legal_moves(position, roll)
        assert len(offered) == len(distinct(moves))
        found = sorted(int(number) for head in heads for number in re.findall(r"\d", head))
        assert found == [move.piece for move in moves]
        for line, move in zip(offered, distinct(moves), strict=True):
            assert bool(re.search("captures|を取る", line)) == bool(move.captures)


@pytest.mark.parametrize(
    "names", [(), ("Maximiliana Featherstonehaugh", "山田太郎左衛門さま", "Maximilian", "Bo")]
)
def test_prompts_fit_a_braille_line(language, names):
    for position, roll, _ in islice(random_rolls(seed=11, games=15), 0, None, 3):
        everyone = range(len(position.steps))
        for cast in (
            Cast(position.colors, everyone, names),
            Cast(position.colors, (position.seat,)),
        ):
            prompts = [choices.roll_prompt(cast, v, position.seat, roll > 3) for v in VERBOSITIES]
            for move in legal_moves(position, roll):
                prompts += [choices.choice_prompt(cast, v, position, roll) for v in VERBOSITIES]
                item = choices.selection(cast, position, roll, move)
                assert cells(choices.item_prompt(item.text, item.spoken).text + " ") <= 40
            assert all(cells(prompt.text + " ") <= 30 for prompt in prompts), prompts


def test_the_worked_example_at_normal():
    talk = Talk(dice=(3, 2, 4))
    assert talk("roll") == "You roll 3.\nPiece 1, safe on a star, 18 to 21.\nPiece 2, goal, 1 of 4."
    assert (
        talk("2")
        == "Piece 2 reaches the goal, 1 of 4.\nYellow moves 2, now 6 ahead of your piece 1."
    )
    assert talk("roll").startswith("You roll 4. Piece 1 to 22.\n")


def test_a_round_at_brief_is_one_line():
    talk = Talk("red=30,56 green=1,56 yellow=yard,56 blue=1,56 turn=red", dice=(1, 3, 6, 2, 6, 4))
    assert talk("set verbosity brief", "roll").splitlines()[1] == (
        "Green 3. Yellow 6, 2, threatens piece 1. Blue 6, 4."
    )
    assert "Blue's piece 1 moves from its step 7 to its step 11." in talk("details")


def test_a_blockade_is_named():
    talk = Talk("red=27,56 green=17,17 yellow=56,2 turn=red rules=blockades", dice=(4,))
    assert "No move: piece 1 is blocked by green at 30." in talk("roll")
    assert "Blockades: No rival can land on or pass" in talk("rules")


@pytest.mark.parametrize("verbosity", VERBOSITIES)
def test_with_several_humans_every_line_says_whose(verbosity):
    talk = Talk(random_opening(Random(5), house_rules=False), humans=2, names=("ann",))
    talk(f"set verbosity {verbosity}")
    while not talk.game.is_over:
        moves = talk.game.pending_moves
        for line in [*talk(str(moves[0].piece) if moves else "roll").splitlines()]:
            assert re.match(
                "(Second: |Skill of )?(ann|Red|Green|Yellow|Blue|green|yellow|blue)", line
            ), line
            assert not re.search(r"(?i)\byour?\b", line), line


@pytest.mark.parametrize(
    ("roll", "confirmation"), [(1, "Moved."), (3, "Moved, safe."), (5, "Piece 1 in danger.")]
)
def test_at_brief_a_chosen_move_is_not_read_out_twice(roll, confirmation):
    talk = Talk("red=18,2 yellow=48,yard turn=red", dice=(roll,))
    assert talk("set verbosity brief", "roll", "1").splitlines()[0] == confirmation


def test_a_chain_of_sixes_is_one_sentence():
    talk = Talk("red=yard yellow=2 turn=red", dice=(1, 6, 6, 3))
    assert talk("roll").endswith("\nYellow moves 6, then 6, then 3.")


def test_at_brief_a_capture_follows_the_roll_that_made_it():
    talk = Talk("red=31,1 yellow=0,yard turn=red rules=capture-bonus", dice=(1, 5, 4))
    told = talk("set verbosity brief", "roll", "2")
    assert told.endswith("Yellow 5. Yellow captures your piece 1 at 31. Yellow 4.")


def test_a_name_that_fits_the_prompt_is_not_cut():
    talk = Talk(humans=2, names=("Christopher",))
    assert talk.session.prompt().text == "Christopher, roll:"


def test_a_third_six_that_opens_a_game_says_whose_it_is():
    talk = Talk("red=1 yellow=1 turn=yellow sixes=2", dice=(6,))
    assert "Yellow rolls 6. Third six, turn over." in talk.opening


@pytest.mark.parametrize(
    ("position", "cue"), [("red=55 yellow=1 turn=red", "win"), ("red=1 yellow=55 turn=red", "loss")]
)
def test_the_end_has_the_right_cue(position, cue):
    talk = Talk(position, dice=(1, 1))
    talk("roll")
    assert talk.cues[-1] == cue
