"""The words that the game uses in a sense of its own, and what each means."""

from typing import NamedTuple

from ludo_access.ai.levels import LEVELS
from ludo_access.language import mark
from ludo_access.narration.characters import CHARACTERS
from ludo_access.narration.questions.newcomer import CLASSIC_ORDER
from ludo_access.narration.questions.rulebook import UNLIKE_PARCHIS
from ludo_access.reading.vocabulary import VERBOSITY_WORDS


class Term(NamedTuple):
    meaning: tuple[str, ...]
    is_listed: bool  # The others are answered when asked for, but are not worth offering.


def _listed(*meaning: str) -> Term:
    return Term(meaning, is_listed=True)


def _unlisted(*meaning: str) -> Term:
    return Term(meaning, is_listed=False)


_ON_THE_LADDER = mark("The ladder's rivals, weakest first, are puppy, hare, tortoise, fox and owl.")
PARTS_OF_THE_BOARD = _YARD, _STAR, _HOME_COLUMN, _RING = (
    mark("typed: yard yards"),
    mark("typed: star stars"),
    mark("typed: home-column home column"),
    mark("typed: ring track"),
)

# By what is typed for each.
TERMS = {
    _YARD: _listed(
        mark("The yard is where your pieces wait to enter, and where a captured piece goes back.")
    ),
    mark("typed: enter enters entering"): _listed(
        mark("To enter is to bring a piece out of the yard, onto its start square."),
        mark("By the standard rules, that takes a 6."),
    ),
    mark("typed: start starts"): _listed(
        mark("A start square is where a color's pieces enter. Yours is step 0."),
        mark("By the standard rules, nobody is captured on any of the four."),
    ),
    mark("typed: step steps"): _listed(
        mark("A step is one square. At 12 means 12 steps from your own start. The goal is 56.")
    ),
    _STAR: _listed(
        mark("A star is a square where, by the standard rules, nobody is captured."),
        mark("The stars are at 8, 21, 34 and 47."),
    ),
    _HOME_COLUMN: _listed(
        mark("The steps from 51 to 55 are your home column, where no rival comes.")
    ),
    mark("typed: goal goals"): _listed(
        mark("The goal is step 56, the end of the race. The standard rules need the exact roll.")
    ),
    mark("typed: capture captures captured"): _listed(
        mark("To capture is to land on a rival's piece, which sends it back to its yard.")
    ),
    mark("typed: chases chase chasing"): _listed(
        mark("Chases means that your piece lands close enough behind a rival to capture it next.")
    ),
    mark("typed: threat threats threatens"): _listed(
        mark("A threat is a rival that could capture your piece with one roll."),
        mark("That piece is then in danger."),
    ),
    mark("typed: escapes escape"): _listed(
        mark("Escapes means that a piece in danger moves to where no single roll can capture it.")
    ),
    mark("typed: risk risks"): _listed(
        mark("The risk is the chance of losing a piece before your next turn."),
        mark("It supposes that every rival goes after that piece."),
    ),
    mark("typed: overshoots overshoot"): _listed(
        mark("Overshoots, or too high, means that a roll is more than the goal needs.")
    ),
    LEVELS["classic"].words: _listed(
        mark(
            "Classic is the middle level of the computer. Easy is weaker, and expert is stronger."
        ),
        CLASSIC_ORDER,
    ),
    mark("typed: skill"): _listed(
        mark("Skill judges your choices, not your dice, once you have made 30 of them."),
        mark("It names the rival whose play is most like yours in strength."),
        _ON_THE_LADDER,
    ),
    mark("typed: rung rungs"): _listed(
        mark("A rung is one stage of the ladder, with its own rivals. Two wins move you up.")
    ),
    mark("typed: practice"): _listed(
        mark("A practice game is left out of the stats. A game becomes one if you undo a choice.")
    ),
    mark("typed: parchís parchisi parcheesi pachisi"): _listed(*UNLIKE_PARCHIS),
    _RING: _unlisted(mark("The ring is the loop of 52 squares that all colors share.")),
    mark("typed: safety shelter leaves"): _unlisted(
        mark("Safety is a square where nobody is captured: a star, a start, or the home column."),
        mark(
            "A piece that leaves safety is not always in danger, but rivals may catch up with it."
        ),
    ),
    mark("typed: table tables"): _unlisted(
        mark("A table is a group of players, and the rules that they play by.")
    ),
    mark("typed: blockade"): _unlisted(
        mark("A blockade is two pieces of one color on a square, under the house rule blockades."),
        mark("No rival can land on or pass two pieces of one color."),
    ),
    mark("typed: points point"): _unlisted(
        mark("A point is one time in 100 of your chance to win."),
        mark("So a move that wins 71 times in 100, against 66, is 5 points better."),
    ),
    mark("typed: exposed"): _unlisted(
        mark("Exposed means off the safe squares, where a rival may catch up.")
    ),
    mark("typed: abandons abandon"): _unlisted(
        mark("Abandons means that a move leaves another of your pieces in danger.")
    ),
    mark("typed: two-dice"): _unlisted(mark("This game has one die, and no rule for two.")),
    mark("typed: leaderboard"): _unlisted(
        mark("This game has no leaderboard. Type stats for the record of those who play here.")
    ),
    LEVELS["easy"].words: _unlisted(
        mark("Easy is the weakest level of the computer. It sometimes moves without looking.")
    ),
    LEVELS["expert"].words: _unlisted(
        mark("Expert is the strongest level of the computer. It weighs every move.")
    ),
    **dict.fromkeys(
        VERBOSITY_WORDS,
        _unlisted(
            mark("Verbosity is how much is said."),
            mark(
                "Minimal leaves out the computer's quiet turns, and brief gives only their rolls."
            ),
            mark("Normal tells every move, and full adds the pieces that are near it."),
        ),
    ),
    **{
        LEVELS[name].words: _unlisted(character.introduction, _ON_THE_LADDER)
        for name, character in CHARACTERS.items()
    },
}
