"""Short answers to what a newcomer asks, by the rules in force."""

from ludo_access.engine.rules import Rules
from ludo_access.language import tr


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
        own = tr("No rival can land on or pass two pieces of one color.")
    else:
        own = tr("They block nobody, and can be captured together.")
    told = [tr("Your own pieces may share a square."), own]
    if not rules.no_safe_squares:
        told.append(tr("Rivals share only a start square or a star, where nobody is captured."))
    return told


def how_the_computer_chooses(_rules: Rules) -> list[str]:
    return [
        tr("The computer rolls the same die as you, and never knows the next roll."),
        tr("Most levels follow rules of thumb. The strongest weigh each move's chance to win."),
    ]


def your_data(_rules: Rules) -> list[str]:
    return [
        tr("Your games and your record stay on this computer."),
        tr("The game goes online only when you ask to meet a friend, or to fetch a voice."),
    ]
