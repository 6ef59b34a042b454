"""How many ordinary sentences are understood, and whether any innocent line changes anything."""

import os
import sys
import tempfile
import time

from ludo_access.dialog.commands.people import known_names
from ludo_access.dialog.reply import Awaits
from ludo_access.language import using_language
from tests.benchmarks.yardstick import Yardstick
from tests.support.program import COMPLETE_LANGUAGES, ROOT, quiet_environment
from tests.support.talk import Talk

# Every question has an answer of its own here, and with a 3 every piece can move.
TABLE = "red=5,18,30,44 green=2,7,yard,yard yellow=20,48,yard,56 blue=3,yard,yard,yard turn=red"
AIM_SECONDS = 0.02


def rows(name, language):
    text = (ROOT / f"tests/data/sentences/{name}-{language}.tsv").read_text("utf-8")
    return [row.split("\t") for row in text.splitlines() if row and not row.startswith("#")]


def in_mid_game(at_a_choice):
    talk = Talk(TABLE, dice=(1, 1, 1, 1, 3, 1, 1, 1), practice=True)
    talk("set rate 200", "set volume 50", "roll", "4")
    talk("roll" if at_a_choice else "score")
    return talk


def state(talk):
    game, has_ended = talk.game, talk.reply.awaits == Awaits.NOTHING
    people = known_names(talk.open_games.services.database)
    settings = dict(talk.settings.values)
    return game.dice, len(game.plays), game.pending_roll, settings, people, has_ended


def outcome(line, at_a_choice):
    talk = in_mid_game(at_a_choice)
    began = time.process_time()
    told = talk(line)
    seconds = time.process_time() - began
    talk.audio.close()
    return (told, state(talk)), seconds


def is_understood(sentence, commands):
    """It has the very effect of a plain command."""
    at_a_choice = commands != "roll"
    effect, _ = outcome(sentence, at_a_choice)
    return any(effect == outcome(each, at_a_choice)[0] for each in commands.split("|"))


def is_harmless(line):
    return all(
        outcome(line, at_a_choice)[0][1] == state(in_mid_game(at_a_choice))
        for at_a_choice in (False, True)
    )


def missed(name, language):
    """The sentences that are not understood, and the innocent lines that change something."""
    with using_language(language):
        every = rows(name, language)
        refused = [row for row in every if row[1] != "-" and not is_understood(*row)]
        return refused, [line for line, wanted in every if wanted == "-" and not is_harmless(line)]


def answer_times(name, language, yardstick):
    times = []
    with using_language(language):
        for line, wanted in rows(name, language):
            # The coach's own thinking is measured with the coach.
            if not {"hint", "odds"} & {*wanted.split("|")}:
                yardstick.sample()
                times.append(outcome(line, True)[1])
    return times


def main(name="held-out"):
    yardstick, times = Yardstick(time.process_time), {}
    for language in COMPLETE_LANGUAGES:
        os.environ.update(quiet_environment(tempfile.mkdtemp()))
        wanted = [commands for _, commands in rows(name, language)]
        innocent = wanted.count("-")
        asked = len(wanted) - innocent
        refused, harmful = missed(name, language)
        times[language] = answer_times(name, language, yardstick)
        print(
            f"{language}: {asked - len(refused)} of {asked} understood,"
            f" {len(harmful)} of {innocent} innocent lines changed something"
        )
        if name == "tuning":
            print(*refused, *harmful, sep="\n")
    print(f"{yardstick}, aim {yardstick.ratio(AIM_SECONDS)}")
    for language, each in times.items():
        print(f"{language}: {yardstick.summary(each)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
