"""Computer against computer. Each game has its own seed, so any number of jobs agree."""

import math
import signal
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from ludo_access.ai.levels import LEVELS, Chooser
from ludo_access.engine.board import GOAL
from ludo_access.engine.moves import after_move, moves_for
from ludo_access.engine.position import Position

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_BATCH = 25
_WAKE_SECONDS = 0.1  # Windows notices Control C only between waits.


class WorkerDiedError(Exception):
    """A worker process ended before it had played its games."""


class Totals(NamedTuple):
    games: int
    rolls: int
    wins: tuple[int, ...]  # In the order of the levels.


def margin(wins: int, games: int) -> float:
    """Half the width of the 95% Wilson interval, which stays honest near 0% and 100%."""
    z = 1.96
    return z * math.sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)


def play_out(
    position: Position, choosers: Sequence[Chooser], rng: Random
) -> tuple[tuple[int, ...], int]:
    """Play until the first place is decided; return the winning seats and the number of rolls."""
    rolls, chance = 0, rng.random
    while True:
        roll = int(chance() * 6) + 1
        rolls += 1
        moves = moves_for(position, roll)
        if not moves:
            position = after_move(position, roll, None)
            continue
        move = choosers[position.seat](position, roll, moves, rng) if moves[1:] else moves[0]
        position = after_move(position, roll, move)
        if move.to == GOAL:
            first = position.finished if position.rules.play_on else position.winners
            if first:
                return first, rolls


def _play_batch(opening: Position, levels: Sequence[str], seed: int, games: range) -> Totals:
    wins, rolls, players = [0] * len(levels), 0, len(levels)
    for game in games:
        seated = [LEVELS[levels[(seat + game) % players]].choose for seat in range(players)]
        winners, length = play_out(opening, seated, Random(f"{seed} {game}"))
        for winner in winners:
            wins[(winner + game) % players] += 1
        rolls += length
    return Totals(len(games), rolls, tuple(wins))


def _work_through(work: Callable[[range], Totals], share: range, results: "Connection") -> None:
    from multiprocessing import parent_process

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Control C is for the parent alone.
    parent = parent_process()
    for batch in _batches(share):
        if parent and not parent.is_alive():
            return
        results.send(work(batch))


def _batches(games: range) -> Iterator[range]:
    return (games[first : first + _BATCH] for first in range(0, len(games), _BATCH))


def _in_processes(work: Callable[[range], Totals], games: range, jobs: int) -> Iterator[Totals]:
    """Each worker has its own pipe, which closes if it dies. A pool would wait for ever."""
    from multiprocessing import Pipe, Process
    from multiprocessing.connection import wait

    workers, owed = [], {}
    try:
        for job in range(min(jobs, len(games))):
            reader, writer = Pipe(duplex=False)
            with writer:
                workers.append(Process(target=_work_through, args=(work, games[job::jobs], writer)))
                workers[-1].start()  # Listed first, as Control C may come as soon as it runs.
            owed[reader] = len(games[job::jobs])
        while waiting := [reader for reader in owed if owed[reader]]:
            ready = wait(waiting, _WAKE_SECONDS)
            for reader in filter(ready.__contains__, waiting):
                try:
                    batch: Totals = reader.recv()
                except (EOFError, OSError):
                    raise WorkerDiedError from None
                owed[reader] -= batch.games
                yield batch
    finally:
        started = [worker for worker in workers if worker.pid]
        for worker in started:
            worker.kill()
        for worker in started:
            worker.join()


def simulate(
    opening: Position, levels: Sequence[str], games: int, seed: int, jobs: int = 1
) -> Iterator[Totals]:
    """Play the games with seats rotated, yielding the running total as they finish."""
    work = partial(_play_batch, opening, levels, seed)
    total = Totals(0, 0, (0,) * len(levels))
    numbers = range(games)
    for batch in _in_processes(work, numbers, jobs) if jobs > 1 else map(work, _batches(numbers)):
        wins = tuple(map(sum, zip(total.wins, batch.wins, strict=True)))
        total = Totals(total.games + batch.games, total.rolls + batch.rolls, wins)
        yield total
