"""Commands that play the game, however they are typed."""

from datetime import date
from random import Random

import pytest

from ludo_access import Position, legal_moves
from ludo_access.dialog.commands import COMMANDS
from ludo_access.dialog.inputs import Press
from ludo_access.dialog.reply import Awaits
from ludo_access.engine.rules import Rules
from ludo_access.language import tr
from ludo_access.narration.announcement import Cue, cells
from ludo_access.reading.vocabulary import YES, meaning, shown, spellings
from tests.support import wording
from tests.support.games import random_seats
from tests.support.noise import random_command
from tests.support.talk import Talk, set_daily_date

CHOOSE_AGAIN = wording.CHOOSE(piece="piece 1 or 2")


@pytest.mark.parametrize(
    "typed",
    [
        "r",
        "ROLL",
        " /Roll ",
        "\ufeffroll",
        "ｒ",
        "ｒｏｌｌ",
        "振る",
        "ふる",
        "フル",
        "\u3000振る。",
    ],
)
def test_ways_to_roll(language, typed):
    talk = Talk(dice=(3,))
    talk(typed)
    assert talk.game.pending_roll == 3


@pytest.mark.parametrize(
    "typed", ["2", "２", "move 2", "piece  2", "move piece 2", "Piece2", "コマ２", "こま\u3000２"]
)
def test_ways_to_move(language, typed):
    talk = Talk(dice=(3,))
    talk("roll", typed)
    assert talk.game.plays[0].move.piece == 2


@pytest.mark.parametrize(
    ("alias", "name"),
    [
        *zip("mpstvl", ["moves", "pieces", "score", "turn", "board", "last"], strict=True),
        ("成績", "stats"),
        ("へるぷ", "help"),
        ("コマ", "pieces"),
    ],
)
def test_aliases(alias, name):
    talk = Talk(dice=(3,))
    assert talk("roll", alias) == talk(name)


@pytest.mark.parametrize(
    ("typed", "messages"),
    [
        ("scoer", [wording.NOT_A_COMMAND(word="scoer"), wording.DID_YOU_MEAN(guess="score")]),
        ("へlp", [wording.INPUT_METHOD]),
        ("3", [wording.CANNOT_MOVE(piece="piece 3", reason="entering needs a 6"), CHOOSE_AGAIN]),
        ("9", [wording.NO_SUCH_PIECE, CHOOSE_AGAIN]),
        ("move", [wording.GIVE_A_PIECE]),
        ("roll 6", [wording.DID_YOU_MEAN_TO(guess="roll the die")]),
        ("set rate 9000", [wording.NOT_A_CHOICE(choices="a number from 80 to 900")]),
        ("set verbosity loud", [wording.NOT_A_CHOICE(choices="minimal, brief, normal or full")]),
        ("pieces blue", [wording.NOT_A_CHOICE(choices="red or yellow")]),
        ("new 5 1", [wording.NOT_A_CHOICE(choices="a number from 2 to 4")]),
        ("new 2 3", [wording.NOT_A_CHOICE(choices="a number from 1 to 2")]),
        ("new 2 1 teams", [wording.TEAMS_NEED_FOUR]),
        ("new 2 1 jokers", [wording.NOT_A_TABLE_WORD(word="jokers")]),
        ("resume 77", [wording.NO_SUCH_GAME(number=77)]),
        ("new 2 1 blockade", [wording.DID_YOU_MEAN(guess="blockades")]),
        ("why red", [wording.PLAYED_BY_HUMAN(who="red")]),
        ("ブロッケン", [wording.NOT_A_COMMAND(word="ブロッケン")]),
        ("help kyes", [wording.DID_YOU_MEAN(guess="keys")]),
        ("r\x1b[2Joll", [wording.CONTROL_CHARACTER]),
        ("ro\udcffll", [wording.NOT_TEXT]),
        ("{0.x} %s '; DROP TABLE faces", [wording.NOT_UNDERSTOOD]),
        ("say hello", [wording.ONLY_WITH_FRIENDS]),
        pytest.param("r" + " " * 1000, [wording.LINE_TOO_LONG(limit=1000)], id="too long"),
    ],
)
def test_a_mistake_is_explained_and_costs_nothing(typed, messages):
    talk = Talk(dice=(3,))
    told = talk("roll", typed)
    assert all(message.is_in(told) for message in messages), told
    assert (talk.game.plays, talk.game.pending_roll, talk.session.saved.number) == (
        [],
        3,
        1,
    )


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("設定詳しさ標準", "set verbosity normal"),
        ("位置黄", "pieces yellow"),
        ("set autoroll yes", "set autoroll on"),
        ("new 2 1 head start no safe squares", "new 2 1 head-start no-safe-squares"),
        ("新規 二人 1人 1でも出発", "new 2 1 enter-on-one"),
        ("help head start", "ヘルプ 先行スタート"),
        ("help tutor", "help set tutor"),
    ],
)
def test_words_as_they_are_heard(typed, clean):
    talk = Talk()
    assert talk(typed) == Talk()(clean) and Cue.ERROR not in talk.cues


def test_another_command_says_that_it_ends_a_question():
    talk = Talk()
    assert wording.OR_CANCEL.ends(talk("new", "no"))
    assert talk("score") == f"{wording.CANCELLED.text}\n{talk('score')}"


def test_new_quick_is_not_remembered():
    assert Talk()("new", "new quick", "position").endswith("rules=easy-finish,head-start")
    assert Talk()("set autoroll").startswith("Autoroll: off.")
    assert Talk()("new 2 1", "position") == str(Position.opening(2))


def test_a_move_before_the_roll():
    assert Talk()("2") == f"{wording.NOTHING_TO_CHOOSE.text} {wording.HOW_TO_ROLL.text}"


def test_a_roll_cannot_be_rolled_again():
    talk = Talk(dice=(3, 6))
    assert talk("roll") == talk("roll")


def test_help_is_short_and_covers_every_command(language):
    talk = Talk()
    assert len(talk("help").splitlines()) == 3
    for words in COMMANDS:
        told = talk(f"help {meaning(words)}")
        assert told.endswith(tr(COMMANDS[words].help))
        assert shown(words) in told or language == "ja", words
    assert talk("help screen readers") == talk("help braille")


def test_new_asks_two_questions_and_survives_wrong_answers():
    talk = Talk()
    assert talk("new") and talk.prompt == "Players, from 2 to 4:"
    assert "from 2 to 4" in talk("9")
    assert talk("３") and talk.prompt == "Humans, from 1 to 3:"
    assert "from 1 to 3" in talk("help", "x")
    assert talk("2") and [seat.is_person for seat in talk.game.seats] == [True, True, False]
    talk("new", "cancel", "2")
    assert len(talk.game.start.steps) == 3


def test_new_remembers_rules_until_standard():
    talk = Talk()
    talk("new 2 1 Head-Start, blockades 2 pieces")
    assert Talk()("new 3 1", "position") == (
        "red=0,yard green=0,yard yellow=0,yard turn=red rules=blockades,head-start"
    )
    assert Talk()("new standard", "2", "1", "position") == str(Position.opening(2))


def test_autoroll_stops_after_four_rounds_at_a_choice_and_at_a_capture():
    talk = Talk("red=yard yellow=yard turn=red", dice=(1,) * 20)
    assert wording.YOU_ROLL.count_in(talk("set autoroll on", "roll")) == 4
    talk = Talk("red=1,yard yellow=yard,yard turn=red", dice=(1, 1, 6))
    talk("roll")
    assert (len(talk.game.plays), talk.game.pending_roll) == (2, 6)
    talk = Talk("red=3 yellow=27 turn=red", dice=(1, 1, 1, 3))
    talk("roll")
    assert len(talk.game.plays) == 4 and talk.game.plays[-1].move.captures
    assert Cue.CAPTURE_SUFFERED in talk.cues


def test_names_stay_text():
    names = ("{0} %s", "'); DROP TABLE games;--")
    talk = Talk(dice=(4, 6), humans=2, names=names)
    told = talk("roll")
    assert wording.ROLLS(who=names[0], roll=4).is_in(told) and f"{names[1]}'s piece 1" in told
    assert [seat.name for seat in talk.saver.load(1).game.seats] == [*names]


MAY_CHANGE_THE_GAME = (
    "new", "rematch", "continue", "resume", "tutorial", "daily", "ladder", "retry", "move",
)  # fmt: skip


@pytest.mark.soak
def test_ten_thousand_random_commands_change_the_game_only_by_legal_action(language, monkeypatch):
    set_daily_date(monkeypatch, date(2027, 3, 1))  # The daily game takes its dice from this.
    rng, talk, moved = (
        Random(language),
        Talk(Position.opening(4, 4, Rules(teams=True)), seats=random_seats(Random(1), 4, 2)),
        0,
    )
    for _ in range(10_000):
        game, typed = talk.game, random_command(rng, language)
        plays, pending = list(game.plays), game.pending_roll
        own_dice = talk.open_games.own_game.dice
        is_consent = talk.reply.awaits == Awaits.ANSWER and typed in spellings(YES, language)
        told, name = talk(typed), typed.meant
        if is_consent:  # The letter for the score is also the Spanish for yes.
            continue
        if talk.reply.menu:
            told = talk.prompt
            talk(Press.CLOSE_MENU)
        assert "\x1b" not in told and cells(talk.prompt) < 30, typed
        if len(told) < 3:  # The next prompt alone answers an uneventful move.
            assert talk.session.verbosity == "minimal" and len(game.plays) > len(plays), typed
        if name not in MAY_CHANGE_THE_GAME and talk.open_games.mode.policy.is_stored:
            assert talk.game.dice is own_dice, typed
        if name not in ("roll", "move", "away", "undo"):
            assert (game.plays, game.pending_roll) == (plays, pending), typed
        elif name != "undo":
            assert game.plays[: len(plays)] == plays
            for number, play in enumerate(game.plays[len(plays) :], len(plays)):
                assert play.roll == game.dice.roll(number)
                assert play.move in (legal_moves(play.before, play.roll) or [None])
                moved += 1
    talk.audio.close()
    assert moved > 500


@pytest.mark.parametrize(
    ("name", "typed"), [("一郎", "一郎"), ("ハナ", "はな"), ("Mary Jo", "MARY jo")]
)
def test_a_human_can_be_asked_about_by_name(name, typed):
    talk = Talk(humans=2, names=("Ann", name))
    assert talk(f"pieces {typed}") == talk("pieces yellow")
