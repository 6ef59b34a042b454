"""A person's place on the ladder, in a sentence."""

from ludo_access.game.ladder import RUNGS, WINS_TO_PASS, LadderProgress
from ludo_access.language import all_of, noun, tr, trn
from ludo_access.narration.characters import CHARACTERS


def _rivals(standing: LadderProgress) -> str:
    return all_of(noun(CHARACTERS[rival].name) for rival in standing.rung.rivals)


def place(standing: LadderProgress) -> str:
    if standing.is_at_the_top:
        return trn(
            "Top of the ladder, with {count} win at its last table.",
            "Top of the ladder, with {count} wins at its last table.",
            standing.wins_here,
        )
    return trn(
        "Ladder, rung {rung} out of {rungs}: one more win against {rivals} moves you up.",
        "Ladder, rung {rung} out of {rungs}: {count} wins against {rivals} move you up.",
        WINS_TO_PASS - standing.wins_here,
        rung=standing.height + 1,
        rungs=len(RUNGS),
        rivals=_rivals(standing),
    )


def place_of(name: str, standing: LadderProgress) -> str:
    """Tell anyone's rung, for the stats."""
    values = {"rung": standing.height + 1, "rivals": _rivals(standing)}
    if name:
        return tr("{name} is on rung {rung} of the ladder, facing {rivals}.", name=name, **values)
    return tr("You are on rung {rung} of the ladder, facing {rivals}.", **values)


def moved_up(standing: LadderProgress) -> str:
    return tr("You move up the ladder! Next you face {rivals}.", rivals=_rivals(standing))
