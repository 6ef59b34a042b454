"""The subcommands that need neither the data file nor a conversation: analyze and simulate."""

import json
import sys
import time

from ludo_access.ai.levels import DEFAULT_LEVEL, LEVELS
from ludo_access.ai.simulation import WorkerDiedError, margin, simulate
from ludo_access.cli.command_line import CommandLine, read_position
from ludo_access.coach import analysis
from ludo_access.engine.board import PIECES, TABLES
from ludo_access.engine.position import Position
from ludo_access.engine.rules import STANDARD
from ludo_access.language import noun, tr, trn
from ludo_access.narration.announcement import Announcement, Sentence, as_text, lines
from ludo_access.reading import vocabulary
from ludo_access.reading.refusal import Failure, Refusal, refuse_unplayable

PROGRESS_SECONDS = 5
_MOST_GAMES, _MOST_JOBS = 10_000_000, 60


def report(command_line: CommandLine, told: Announcement) -> None:
    """Print an answer. Storage and audio are loaded only if it is to be spoken."""
    if not command_line.switch("--speech"):
        print(as_text(told), end="")
        return
    from ludo_access.cli import wiring

    with wiring.report_session(command_line) as (services, audio):
        wiring.tell(told, services, audio)


def as_json(value: object) -> Announcement:
    return [[Sentence(json.dumps(value), spoken="")]]


def run_analyze(command_line: CommandLine) -> None:
    if not command_line.words:
        raise Refusal(
            tr('Give a position, as in ludo analyze "red=18,yard yellow=48,yard turn=red".')
        )
    position = read_position(" ".join(command_line.words))
    level = command_line.choice("--level", vocabulary.LEVEL_WORDS) or DEFAULT_LEVEL
    if "--json" in command_line.flags:
        report(command_line, as_json(analysis.as_json(position, level)))
        return
    from ludo_access.narration.coaching import hints

    report(command_line, hints.analysis_table(position, level))


def run_simulate(command_line: CommandLine) -> None:
    report(command_line, _simulation(command_line))


def _simulation(command_line: CommandLine) -> Announcement:
    levels = command_line.choices("--levels", [level.words for level in LEVELS.values()])
    if len(levels) not in TABLES:
        raise Refusal(tr("Give from 2 to 4 levels, as in --levels expert,classic."))
    games = command_line.number("--games", range(1, _MOST_GAMES + 1), 1000)
    jobs = command_line.number("--jobs", range(1, _MOST_JOBS + 1), 1)
    pieces = command_line.number("--pieces", range(1, PIECES + 1), PIECES)
    opening = Position.opening(len(levels), pieces, command_line.rules(STANDARD))
    refuse_unplayable(opening.rules, len(levels))
    reported = time.monotonic()
    try:
        for tally in simulate(opening, levels, games, command_line.seed(), jobs):
            if time.monotonic() - reported >= PROGRESS_SECONDS and tally.games < games:
                reported = time.monotonic()
                print(
                    tr("Played {done} games out of {total}.", done=tally.games, total=games),
                    file=sys.stderr,
                )
    except WorkerDiedError:
        raise Failure(tr("A worker process ended early. Try again with fewer --jobs.")) from None
    if "--json" in command_line.flags:
        return as_json(tally._asdict())
    shares = (
        tr(
            "Player {number}, {level}: {won} won, {percent} percent, give or take {margin}.",
            number=number,
            level=noun(level),
            won=won,
            percent=f"{100 * won / games:.1f}",
            margin=f"{100 * margin(won, games):.1f}",
        )
        for number, (level, won) in enumerate(zip(levels, tally.wins, strict=True), 1)
    )
    total = trn(
        "{count} game, {rolls} rolls. Margins are at 95 percent confidence.",
        "{count} games, {rolls} rolls, seats rotated. Margins are at 95 percent confidence.",
        games,
        rolls=tally.rolls,
    )
    return lines(*shares, total)
