"""Draws lines from real games for a fresh reader, and marks what the reader makes of them.

`draw FOLDER` writes lines-CODE.txt for each language. The reader writes answers-CODE.txt, with a
row for each line, such as `12|yellow|captures|red`: its number, the colors that roll or move in it,
any of `enters`, `captures` and `goal` that happen in it, and whose piece is captured. Then run
`mark FOLDER`.
"""

import os
import sys
import tempfile
from pathlib import Path
from random import Random

from ludo_access.dialog.inputs import MovePiece, Press
from ludo_access.game.table import QUICK_TABLE, Seat, Table
from ludo_access.language import using_language
from ludo_access.narration.announcement import Cue, as_text
from tests.support.program import quiet_environment
from tests.support.talk import Talk

LINES, CONTEXT = 60, 4
EVENTS = {
    Cue.ENTER: "enters",
    Cue.CAPTURE_MADE: "captures",
    Cue.CAPTURE_SUFFERED: "captures",
    Cue.GOAL: "goal",
    Cue.RIVAL_GOAL: "goal",
}
TABLES = [
    (Seat(), Seat("classic")),
    (Seat(), *[Seat("classic")] * 3),
    (Seat(name="Ann"), Seat(name="Ben"), Seat("classic")),
]


def lines_of_a_game(seats, verbosity, seed):
    """Each line that tells play, with what came before it, and the truth of it."""
    talk = Talk(Table(seats, 2, QUICK_TABLE.rules).opening(), seed=seed, seats=seats)
    talk(f"set verbosity {verbosity}")
    opening, heard, random = talk.opening.splitlines()[0], [], Random(seed)
    while not talk.game.is_over:
        first, moves = len(talk.game.plays), talk.game.pending_moves
        heard.append(talk.prompt)
        talk(MovePiece(random.choice(moves).piece) if moves else Press.ROLL)
        colors, plays = talk.game.start.colors, talk.game.plays[first:]
        for line in talk.reply.written:
            text = as_text([line]).strip()
            strokes = [stroke for each in line for stroke in each.strokes or ()]
            movers = {each.color for each in [*line, *strokes] if each.color}
            events = {EVENTS[each.cue] for each in line if each.cue in EVENTS}
            victims = {
                colors[victim.seat]
                for play in plays
                if play.move and colors[play.before.seat] in movers and "captures" in events
                for victim in play.move.captures
            }
            if movers and not talk.game.is_over:
                yield [opening, *heard[-CONTEXT:]], text, (movers, events, victims)
            heard.append(text)


def sample(language):
    with using_language(language):
        games = [(t, v, seed) for t in TABLES for v in ("normal", "brief") for seed in range(3)]
        found = [each for game in games for each in lines_of_a_game(*game)]
    return Random(language).sample(found, LINES)


def draw(folder, language):
    with (folder / f"lines-{language}.txt").open("w", encoding="utf-8") as file:
        for number, (before, line, _) in enumerate(sample(language), 1):
            print(f"# {number}", *before, f">>> {line}\n", sep="\n", file=file)


def mark(folder, language):
    rows = (folder / f"answers-{language}.txt").read_text(encoding="utf-8").split()
    right = 0
    for row, (_, line, truth) in zip(rows, sample(language), strict=True):
        answer = tuple(set(filter(None, part.split(","))) for part in row.split("|")[1:])
        right += answer == truth
        if answer != truth:
            print(row, truth, line)
    print(f"{language}: {right} of {LINES}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(quiet_environment(home))
        for code in "en", "es", "ja":
            {"draw": draw, "mark": mark}[sys.argv[1]](Path(sys.argv[2]), code)
