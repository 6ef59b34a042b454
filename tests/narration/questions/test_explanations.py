"""The wording of help, the tutorial, the verdict on the dice and a spoken position."""

from ludo_access import Position
from ludo_access.ai.classic import Priority
from ludo_access.dialog.inputs import Press
from ludo_access.narration.announcement import as_text
from ludo_access.narration.questions.whereabouts import notation
from ludo_access.narration.records import dice
from tests.support.program import EXAMPLE
from tests.support.talk import Talk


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


def test_dice_verdicts():
    overall = {"red": [20] * 6, "green": [32, 8, 29, 11, 20, 20], "blue": [90, 6, 6, 6, 6, 6]}
    told = as_text(dice(Talk().game, overall))
    for verdict in (
        "You: 0 rolls, too few",
        "Red: 120 rolls, ordinary",
        "Green: 120 rolls, uneven",
        "Blue: 120 rolls, very uneven",
    ):
        assert verdict in told


def test_notation_is_spoken_as_words():
    assert notation(Position.parse(f"{EXAMPLE} sixes=1"))[0].spoken == (
        "Red: 18, 53, yard, yard. Yellow: 48, yard, yard, yard. Turn: red. 1 six so far."
    )
