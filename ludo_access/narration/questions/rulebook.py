"""The rules in force, in words."""

from typing import NamedTuple

from ludo_access.engine.position import Position
from ludo_access.language import mark, noun, tr, trn
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.narration.sentences import entry_rolls

UNLIKE_PARCHIS = (
    mark("This is Ludo, which is close kin to parchís. Its standard rules differ in these ways."),
    mark("A 6 enters a piece, not a 5."),
    mark("Nobody counts 20 for a capture, or 10 for the goal."),
    mark("The ring has 52 squares, not 68, and each color counts them from its own start."),
    mark("A third 6 only ends the turn, and a 6 never counts as 7."),
    mark("Two pieces together do not block the way. For that, type new blockades."),
)


class Wording(NamedTuple):
    gist: str  # Fits a braille line beside the rule's name.
    effect: str


HOUSE_RULES = {
    mark("blockades"): Wording(
        mark("Pairs block the way"), mark("No rival can land on or pass two pieces of one color.")
    ),
    mark("capture-bonus"): Wording(mark("An extra roll"), mark("A capture earns another roll.")),
    mark("easy-finish"): Wording(
        mark("No exact roll"), mark("A roll larger than needed also reaches the goal.")
    ),
    mark("enter-on-one"): Wording(
        mark("A 1 enters too"), mark("A 1 also enters a piece, with no extra roll.")
    ),
    mark("goal-bonus"): Wording(
        mark("An extra roll"), mark("Reaching the goal earns another roll.")
    ),
    mark("head-start"): Wording(
        mark("One piece is out"), mark("Piece 1 begins on its start square.")
    ),
    mark("no-safe-squares"): Wording(
        mark("No shelter"), mark("Captures happen on starts and stars too.")
    ),
    mark("play-on"): Wording(
        mark("For second place too"), mark("Play goes on for second and third place.")
    ),
    mark("running-start"): Wording(
        mark("All pieces are out"), mark("Every piece begins on the board.")
    ),
    mark("teams"): Wording(
        mark("Two against two"),
        mark(
            "Red and yellow play against green and blue. Partners never capture each other, "
            "and win when both have finished."
        ),
    ),
    mark("three-tries"): Wording(
        mark("To enter a piece"),
        mark("With all unfinished pieces in the yard, you get three tries."),
    ),
    mark("unlimited-sixes"): Wording(
        mark("All are played"), mark("The third 6 is played like any other.")
    ),
}


def house_rules(names: tuple[str, ...]) -> list[str]:
    return [
        tr("{rule}: {effect}", rule=noun(name), effect=tr(HOUSE_RULES[name].effect))
        for name in names
    ]


def _aim(position: Position) -> str:
    if position.rules.teams:
        return tr("Be the first team to bring all its pieces to the goal, at step 56.")
    return trn(
        "Be first to bring your piece to the goal, at step 56.",
        "Be first to bring all {count} pieces to the goal, at step 56.",
        len(position.steps[0]),
    )


def rules(position: Position) -> Announcement:
    in_force = position.rules
    told = [
        _aim(position),
        tr("A {rolls} enters a piece from the yard onto step 0.", rolls=entry_rolls(position)),
        tr("A 6 earns another roll."),
    ]
    if not in_force.unlimited_sixes:
        told.append(tr("The third 6 in a row is not played, and ends the turn."))
    told.append(tr("Landing on rivals sends them back to their yard."))
    if not in_force.no_safe_squares:
        told.append(tr("Nobody is captured on a start square or a star."))
    told.append(tr("The steps from 51 to 55 are your home column, where no rival comes."))
    if not in_force.easy_finish:
        told.append(tr("The goal needs the exact roll."))
    told.append(tr("If you can move, you must."))
    return lines(*told, *house_rules(in_force.names))
