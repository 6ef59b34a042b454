import re
from functools import cache
from itertools import islice
from random import Random

import pytest

from ludo_access import Position, legal_moves
from ludo_access.engine import events
from ludo_access.engine.rules import Rules
from ludo_access.engine.threats import threats_against
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.table import Seat
from ludo_access.narration.announcement import VERBOSITIES, as_text, cells, in_words
from ludo_access.narration.cast import Cast
from ludo_access.narration.play import choices
from ludo_access.narration.play.turns import narrate
from tests.support.games import finished_game, random_opening, random_rolls, random_seats
from tests.support.talk import Talk

ENDINGS = {4: "teams", 5: "teams", 6: "play-on"}
WORDS = {
    "en": {
        "capture": "[Cc]aptures",
        "goal": "goal",
        "threat": "danger|[Tt]hreatens|now \\d behind",
        "win": r"wins?\.|finish(es|ed)? (?!with)|finished",
        "piece": r"pieces? (\d(, | and ))*{}|partner",
    },
    "es": {
        "capture": "come [^.]*",
        "goal": "la meta",
        "threat": "peligr[oa]|[Aa]menaza|por detrás de",
        "win": "[Gg]anan?\\b|ganado|[Tt]ermina(s|do)?\\b",
        "piece": r"fichas? (\d(, | y ))*{}|pareja",
    },
    "ja": {
        "capture": "取りました",
        "goal": "ゴールし",
        "threat": "危険|狙って|狙われ",
        "win": "勝ちました|上がり(?!ます)",
        "piece": "{}番|味方",
    },
}
# Everything that holds a digit but is not a roll.
NOT_ROLLS = {
    "en": r"(?i)pieces? \d((, | and )\d)*|(at|step|ack|reach|reaches) \d+|\d out of \d"
    r"|needs a \d( or 6)?"
    r"|(win|finish) with [^.]*|\d+((, | and )\d)* (behind|ahead)|\d \w+ pieces",
    "es": r"\d de \d|\d+ casillas?"
    r"|fichas? \d((, | y )\d)*|(la|casilla) \d+|(falta|necesita) un \d( o 6)?"
    r"|\d fichas|(ganar|terminar) con [^.]*|\d+((, | y )\d)* por de",
    "ja": r"\d+(番|個|位|マス目|マス後ろ|マス戻|マス先)|\d(か6)?が必要|次に\d|が3回",
}
SIX_IN_WORDS = {
    "en": r"(?<=[a-z]) enters(?! on)|A third six",
    "ja": r"(?<=は)コマを出し",
    "es": "saca ficha|tercer seis",
}
SEVERAL_ENTRIES = {
    "en": r"enters (\d) pieces(, the last)?",
    "ja": r"コマを(\d)個出し(ました。最後)?",
    "es": r"saca (\d) fichas(, la última)?",
}


def sixes(entries):
    """The rolls that entered those pieces, but for a last one that is told as a number."""
    return " six: 6;" * (int(entries[1]) - bool(entries[2]))


@cache
def sample_games():
    games = []
    for seed in range(14):
        start = random_opening(Random(seed), house_rules=seed > 3)
        start = Position.opening(4, 2, Rules.named([ENDINGS[seed]])) if seed in ENDINGS else start
        games.append(finished_game(seed, start, seats=random_seats(Random(seed), len(start.steps))))
    return games


@pytest.mark.parametrize("verbosity", VERBOSITIES)
def test_no_verbosity_drops_anything(language, verbosity):
    words, threats_seen = WORDS[language], 0
    for game in sample_games():
        (me,) = game.local_seats
        for turn in game.turns():
            if me in turn[0].before.finished:  # Of the rest, only landmarks are told.
                break
            outcomes, is_mine = [play.outcome for play in turn], turn[0].before.seat == me
            text = as_text(in_words(narrate(Cast.of(game), verbosity, outcomes)))
            numbers = re.sub(SEVERAL_ENTRIES[language], sixes, text)
            numbers = re.sub(NOT_ROLLS[language], "#", numbers)
            if verbosity == "normal" and not is_mine:
                numbers = re.sub(SIX_IN_WORDS[language], "6", numbers)
            elif language == "ja":
                numbers = numbers.replace("6#続いた", "")
            rolls = [str(play.roll) for play in turn if is_mine or verbosity != "minimal"]
            if is_mine or verbosity != "brief":  # It tells only how far a computer has gone.
                assert re.findall(r"\d+", numbers) == rolls, text
            counts = {
                "capture": sum(len(each.all_of(events.Captured)) for each in outcomes),
                "win": sum(each.seat in each.after.finished for each in outcomes),
                "goal": sum(len(each.all_of(events.ReachedGoal)) for each in outcomes),
            }
            for name, count in counts.items():
                assert len(re.findall(words[name], text)) == count, text
            old, new = (
                [
                    threat
                    for seat in game.start.side(me)
                    for threat in threats_against(position, seat)
                ]
                for position in (outcomes[0].before, outcomes[-1].after)
            )
            for threat in () if outcomes[-1].after.is_over else new:
                if threat not in old:
                    threats_seen += 1
                    assert re.search(words["threat"], text), text
                    assert re.search(words["piece"].format(threat.victim.number), text, re.I), text
    assert threats_seen > 100


def test_rivals_that_cannot_move_share_a_sentence_and_keep_their_rolls():
    talk = Talk("red=1 green=yard yellow=6 blue=yard turn=red", dice=(1, 2, 3, 5))
    assert talk("roll").splitlines()[1:] == [
        "Green and blue roll 2 and 5, and cannot enter.",
        "Yellow moves 3.",
    ]


def test_minimal_leaves_the_rivals_rolls_to_questions():
    talk = Talk("red=1 green=yard yellow=6 blue=yard turn=red", dice=(1, 2, 3, 5))
    assert talk("set verbosity minimal", "roll") == "Rolled 1. Moved."
    assert talk("last").endswith("roll 2 and 5, and cannot enter.\nYellow moves 3.")
    assert "Yellow rolled 3." in talk("rolls") and "Yellow rolls 3, and" in talk("details")
    talk = Talk("red=1,9 yellow=5,yard turn=red", dice=(1, 1))
    assert (talk("roll", "2"), talk("repeat")) == ("", "You reach 10.\nYellow moves 1.")


@pytest.mark.parametrize("verbosity", VERBOSITIES)
@pytest.mark.parametrize(
    ("position", "warning"),
    [
        ("red=1,5 yellow=56,47 turn=red", "Yellow can win with a 6."),
        ("red=1,5 yellow=56,50 turn=red rules=easy-finish", "Yellow can win with 3 or more."),
        ("red=1,5 green=56,56 yellow=56,47 turn=red rules=play-on", "Yellow can finish with a 6."),
    ],
)
def test_a_coming_win_is_told_when_it_comes_and_at_a_choice(verbosity, position, warning):
    talk = Talk(position, dice=(1, 3, 1))
    assert warning in talk(f"set verbosity {verbosity}", "roll", "1") and warning in talk("roll")


@pytest.mark.parametrize(
    "names", [(), ("Maximiliana Featherstonehaugh", "山田太郎左衛門さま", "Maximilian", "Bo")]
)
def test_prompts_fit_a_braille_line(language, names):
    for position, roll, _ in islice(random_rolls(seed=11, games=15), 0, None, 17):
        everyone = range(len(position.steps))
        for cast in (
            Cast(position.colors, everyone, names),
            Cast(position.colors, (position.seat,)),
        ):
            prompts = [choices.roll_prompt(cast, v, position.seat, roll > 3) for v in VERBOSITIES]
            prompts += [choices.choice_prompt(cast, v, position.seat) for v in VERBOSITIES]
            for move in legal_moves(position, roll):
                item = choices.selection(cast, position, roll, move)
                assert cells(choices.item_prompt(item.text, item.spoken).text + " ") <= 40
            assert all(cells(prompt.text + " ") <= 30 for prompt in prompts), prompts


def test_the_worked_example_at_normal():
    talk = Talk(dice=(3, 2, 4))
    assert (
        talk("roll")
        == "You roll 3.\nPiece 1 lands safe at 21. Chases yellow.\nPiece 2 reaches the goal."
    )
    assert (
        talk("2")
        == "Piece 2 reaches the goal: 1 out of 4.\nYellow moves 2, now 6 ahead of your piece 1."
    )
    assert talk("roll").startswith("You roll 4. Piece 1 reaches 22.\n")


def test_a_round_at_brief_is_one_line():
    talk = Talk("red=30,56 green=1,56 yellow=yard,56 blue=1,56 turn=red", dice=(1, 3, 6, 2, 6, 4))
    assert talk("set verbosity brief", "roll").splitlines()[1] == (
        "Green moves 3. Yellow enters. Yellow threatens your piece 1. Blue moves 10."
    )
    assert "Blue rolls 4, and piece 1 reaches its step 11." in talk("details")


def test_a_blockade_is_named():
    talk = Talk("red=27,56 green=17,17 yellow=56,2 turn=red rules=blockades", dice=(4,))
    assert "No move: piece 1 is blocked by green at 30." in talk("roll")
    assert "Blockades: No rival can land on or pass" in talk("rules")


@pytest.mark.parametrize("verbosity", VERBOSITIES)
def test_with_several_humans_nobody_is_you_and_a_turn_opens_with_its_player(verbosity):
    talk = Talk(random_opening(Random(5), house_rules=False), humans=2, names=("Ann", "Ben"))
    talk(f"set verbosity {verbosity}")
    told = []
    while not talk.game.is_over:
        moves, seat = talk.game.pending_moves, talk.game.position.seat
        first_play, name = len(talk.game.plays), ("Ann", "Ben")[seat]
        assert talk.prompt.startswith(name)
        reply = talk(str(moves[0].piece) if moves else "roll")
        assert not re.search(r"(?i)\byour?\b", reply), reply
        is_own = all(play.before.seat == seat for play in talk.game.plays[first_play:])
        told += reply.splitlines()[: None if is_own else 1]
        if talk.game.position.seat != seat or not is_own:
            assert told[0].startswith(name), told
            told = []


@pytest.mark.parametrize(("roll", "confirmation"), [(1, "You reach 19."), (3, "You reach 21.")])
def test_at_brief_a_chosen_move_is_not_read_out_twice(roll, confirmation):
    talk = Talk("red=18,2 yellow=48,yard turn=red", dice=(roll,))
    assert talk("set verbosity brief", "roll", "1").splitlines()[0] == confirmation


def test_a_chain_of_sixes_is_one_sentence():
    talk = Talk("red=yard yellow=2 turn=red", dice=(1, 6, 6, 3))
    assert talk("roll").endswith("\nYellow moves 6, then 6, then 3.")


def test_at_brief_a_capture_names_who_made_it_and_who_pays():
    talk = Talk("red=31,1 yellow=0,yard turn=red rules=capture-bonus", dice=(1, 5, 4))
    told = talk("set verbosity brief", "roll", "2")
    assert told.endswith("Yellow captures your piece 1. Your piece goes back 31 steps.")


def test_a_name_that_fits_the_prompt_is_not_cut():
    talk = Talk(humans=2, names=("Christopher",))
    assert talk.prompt == "Christopher, roll:"


def test_a_third_six_that_opens_a_game_says_whose_it_is():
    talk = Talk("red=1 yellow=1 turn=yellow sixes=2", dice=(6,))
    assert "Yellow rolls 6. A third six ends the turn." in talk.opening


@pytest.mark.parametrize(
    ("position", "cue"), [("red=55 yellow=1 turn=red", "win"), ("red=1 yellow=55 turn=red", "loss")]
)
def test_the_end_has_the_right_cue(position, cue):
    talk = Talk(position, dice=(1, 1))
    talk("roll")
    assert talk.cues[-1] == cue


def test_a_win_is_coming_once_the_partner_has_finished():
    start = "red=1,5 green=55,56 yellow=1,5 blue=54,56 turn=red rules=teams"
    told = Talk(start, dice=(1, 1, 1, 5, 3, 4))("roll", "1")
    assert "Green has finished. Blue can win with a 2." in told


def test_pieces_that_all_wait_in_the_yard_give_one_reason_between_them():
    talk = Talk("red=yard,yard,yard yellow=1,2,3 turn=red", dice=(2,))
    told = talk("set verbosity full", "roll")
    assert told.startswith("You roll 2. No move: entering needs a 6.\n")


def test_a_rivals_capture_is_not_lost_in_the_threat_that_follows():
    talk = Talk("red=29,33,5 yellow=1,56,56 turn=yellow", dice=[2])
    assert "captures your piece 1" in talk.opening and "piece 2" in talk.opening


@pytest.mark.parametrize("verbosity", VERBOSITIES)
def test_a_friends_move_is_told_as_fully_as_ones_own(verbosity):
    game = Game(
        Position.parse("red=30 yellow=3 turn=yellow"), Dice(0, (5,)), (Seat(), Seat(name="Ben"))
    )
    game.roll()
    game.seats = Seat(), Seat(name="Ben", is_remote=True)
    told = as_text(narrate(Cast.of(game), verbosity, [game.plays[0].outcome]))
    assert told.startswith("Ben rolls 5. ") and "safe" in told.lower()
    assert verbosity == "minimal" or ("Ben's piece 1" in told and "8" in told)
