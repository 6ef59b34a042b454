"""What becomes of talk that rambles, hedges or names a move by what it does."""

import os
import sys
import tempfile
from collections import Counter
from enum import StrEnum
from functools import cache

from ludo_access.dialog.inputs import Press
from ludo_access.game.table import Seat
from ludo_access.language import current_language, tr, using_language
from ludo_access.narration.announcement import Cue
from tests.benchmarks.sentences import rows, state
from tests.support.program import COMPLETE_LANGUAGES, quiet_environment
from tests.support.talk import Talk

# With a 6, piece 1 reaches a star, 2 captures the puppy, 3 reaches the goal and 4 enters.
TABLE = "red=14,30,50,yard green=20,yard,yard,yard yellow=9,yard,yard,56 turn=red"
GRANDMA = {"en": "Grandma", "es": "abuela", "ja": "おばあちゃん"}


class Fate(StrEnum):
    RIGHT = "right"
    YES = "one yes away"
    DOWN = "among the other guesses"
    REFUSED = "refused or offered wrongly"
    WRONG = "answered wrongly"


def at_the_table(at_a_choice=True):
    seats = (Seat(), Seat(name=GRANDMA[current_language()]), Seat(level="puppy"))
    talk = Talk(TABLE, dice=(1, 1, 1, 6, 1, 1, 1), seats=seats, practice=True, has_keys=True)
    talk("set rate 200", "set volume 50", "set verbosity normal", "set level classic")
    talk("roll", "1", "roll")
    talk("roll" if at_a_choice else "score")
    assert not at_a_choice or talk.game.pending_moves[1].captures
    return talk


def effect(inputs, at_a_choice):
    """What is told in the end, and whether the first input was only refused or questioned."""
    talk = at_the_table(at_a_choice)
    game, before = talk.game, state(talk)
    told = talk(inputs[0])
    is_refused = talk.cues == [Cue.ERROR]
    is_unsure = is_refused and (
        "?" in told or "？" in told or tr("The Down key opens the menu.") in told
    )
    if inputs[1:]:
        told = talk(*inputs[1:])
    talk.audio.close()
    told = talk.game.seats if talk.game is not game else told
    return told, is_unsure, state(talk) != before


@cache
def effect_of_command(command, at_a_choice, _language):
    return effect([command], at_a_choice)[0]


def fate(line, commands):
    at_a_choice = not {"roll", "whatif"} & {*commands.split("|")}
    told, is_unsure, _ = effect([line], at_a_choice)
    plain = [each for each in commands.split("|") if each not in "-?"]
    wanted = [effect_of_command(each, at_a_choice, current_language()) for each in plain]
    if told in wanted or (is_unsure and not wanted):
        return Fate.RIGHT
    if not is_unsure:
        return Fate.WRONG
    if effect([line, "yes"], at_a_choice)[0] in wanted:
        return Fate.YES
    for steps in (1, 2):
        if effect([line, *[Press.NEXT_ITEM] * steps, Press.CHOOSE], at_a_choice)[0] in wanted:
            return Fate.DOWN
    return Fate.REFUSED


def changes_something(line):
    return any(effect([line], at_a_choice)[2] for at_a_choice in (False, True))


def main(name="messy-held-out"):
    for language in COMPLETE_LANGUAGES:
        os.environ.update(quiet_environment(tempfile.mkdtemp()))
        with using_language(language):
            every = rows(name, language)
            asides = [line for line, wanted in every if wanted == "-"]
            fates = {line: fate(line, wanted) for line, wanted in every if wanted != "-"}
            harmful = list(filter(changes_something, asides))
            answered = [line for line in asides if fate(line, "-") == Fate.WRONG]
        counts = Counter(fates.values())
        print(f"{language}: of {len(fates)} lines,", ", ".join(f"{counts[f]} {f}" for f in Fate))
        print(
            f"  of {len(asides)} asides, {len(answered)} answered, {len(harmful)} changed something"
        )
        if "tuning" in name:
            missed = [
                (str(f), line) for line, f in fates.items() if f not in (Fate.RIGHT, Fate.YES)
            ]
            print(*sorted(missed), *answered, *harmful, sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
