"""Words for each roll and minutes of speech, over whole piped games with the expert choosing."""

import os
import statistics
import tempfile
from contextlib import redirect_stdout

from ludo_access import choose_move
from ludo_access.audio.instruments import SAMPLE_RATE
from ludo_access.audio.protocol import AudioRequest
from ludo_access.audio.renderer import SpeechRenderer
from ludo_access.audio.synths.system import SystemVoices
from ludo_access.engine.rules import STANDARD
from ludo_access.game.table import QUICK_TABLE, Table, humans_first
from ludo_access.language import writing
from ludo_access.narration.announcement import VERBOSITIES
from ludo_access.settings.values import Settings
from tests.support.program import is_prompt, quiet_environment, said
from tests.support.talk import Talk


def play(seed, players=4, pieces=4, verbosity=None, quick=False):
    """The real program's transcript, and the rolls. The choices are found in a rehearsal."""
    table = Table(humans_first(players), pieces, QUICK_TABLE.rules if quick else STANDARD)
    talk, typed = Talk(table.opening(), seed=seed, quick=quick, practice=True), []
    while not talk.game.is_over:
        pending = talk.game.pending
        typed.append(str(choose_move(*pending, "expert").piece) if pending else "roll")
        talk(typed[-1])
    flags = ["--quick"] * quick + ["--verbosity", verbosity] * bool(verbosity)
    told = said("--seed", seed, "--players", players, "--pieces", pieces, *flags, typed=typed)
    assert "You win." in told or " wins." in told
    return told, len(talk.game.plays)


def words_a_roll(played):
    return sum(len(told.split()) for told, _ in played) / sum(rolls for _, rolls in played)


def main(folder):
    speech = SpeechRenderer({"pyttsx3": lambda: SystemVoices(folder)}, lambda *_: None)
    request, seconds = AudioRequest(0, [], "en", Settings.rate.default, 100, {}, []), {}

    def minutes(told):
        """As the game's own voice renders it, pauses included."""
        sentences = [each for line in told.splitlines() for each in writing().sentences(line)]
        for each in {*sentences} - seconds.keys():
            with redirect_stdout(None):  # pyttsx3 prints each file's name.
                seconds[each] = len(speech.render(each, request)) / SAMPLE_RATE
            assert seconds[each], each
        return sum(map(seconds.__getitem__, sentences)) / 60

    for verbosity in VERBOSITIES:
        played = [play(seed, verbosity=verbosity) for seed in range(40)]
        spoken = statistics.mean(minutes(told) for told, _ in played)
        print(f"{verbosity}: {words_a_roll(played):.2f} words a roll, {spoken:.1f} minutes a game")
    for name, pieces in ("short", 2), ("medium", 2), ("full length", 4):
        for players in (2, 3, 4):
            games = [play(seed, players, pieces, quick=name == "short")[0] for seed in range(15)]
            lengths = (minutes(t) + sum(map(is_prompt, t.splitlines())) / 60 for t in games)
            print(f"{name}, {players} players: {statistics.median(lengths):.1f} minutes")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(quiet_environment(home))
        main(home)
