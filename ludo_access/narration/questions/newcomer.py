"""Short answers to what a newcomer asks, by the rules in force."""

from ludo_access.engine.rules import Rules
from ludo_access.language import mark, tr

CLASSIC_ORDER = mark(
    "The classic computer does the first of these that it can: capture, reach the goal, "
    "escape danger, enter a piece, or move its leading piece."
)


def what_ludo_is(_rules: Rules) -> list[str]:
    return [
        # Translators: if your players know a game like it, name that too.
        tr("Ludo is a race with one die, and comes from the Indian game pachisi."),
        tr("Your pieces go once around a ring, clockwise, and then into your goal."),
        tr("Landing on rivals sends them back to their yard."),
    ]


def what_a_six_does(rules: Rules) -> list[str]:
    told = [tr("A 6 enters a piece, or moves one six steps. Then you roll again.")]
    if not rules.unlimited_sixes:
        told.append(tr("The third 6 in a row is not played, and ends the turn."))
    return told


def sharing_a_square(rules: Rules) -> list[str]:
    if rules.blockades:
        told = [tr("No rival can land on or pass two pieces of one color.")]
    elif rules.no_safe_squares:
        told = [tr("Land on two rival pieces, and you capture both.")]
    else:
        told = [tr("Land on two rival pieces, and you capture both, unless the square is safe.")]
    told.append(tr("Your own pieces may share a square."))
    if not rules.blockades:
        told.append(tr("They block nobody, and can be captured together."))
    if not rules.no_safe_squares:
        told.append(tr("Rivals share only a start square or a star, where nobody is captured."))
    return told


def playing_together(_rules: Rules) -> list[str]:
    return [
        tr("Up to four people can play on one computer, taking turns at its keyboard."),
        tr("In the menu, take New game, and then Choose players and rules."),
    ]


def how_the_computer_chooses(_rules: Rules) -> list[str]:
    return [
        tr(CLASSIC_ORDER),
        tr("Expert and the owl weigh each move's chance to win. The other animals have habits."),
        tr("The computer rolls the same die as you, and never knows the next roll."),
    ]


def your_data(_rules: Rules) -> list[str]:
    return [
        tr("Your games and your record stay on this computer."),
        tr("The game goes online only when you ask to meet a friend, or to fetch a voice."),
        tr("If you switch on look-for-friends, it also goes online at each start."),
    ]
