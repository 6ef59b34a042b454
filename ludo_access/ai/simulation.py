"""Plays computer against computer. Each game has its own seed, so any number of jobs agree."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from math import floor, sqrt
from random import Random
from typing import NamedTuple

from ludo_access.ai.levels import LEVELS, Chooser
from ludo_access.engine.board import GOAL
from ludo_access.engine.moves import after_move, moves_for
from ludo_access.engine.position import Position

_BATCH = 25
_BATCHES_AHEAD = 4  # For each worker. Submitting millions at once would fill the memory.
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
    return z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)


def play_out(
    position: Position, choosers: Sequence[Chooser], rng: Random
) -> tuple[tuple[int, ...], int]:
    """Play until the first place is decided; return the winning seats and the number of rolls."""
    rolls, chance = 0, rng.random
    while True:
        roll = floor(chance() * 6) + 1
        rolls += 1
        moves = moves_for(position, roll)
        if not moves:
            position = after_move(position, roll, None)
            continue
        move = moves[0]
        if len(moves) > 1:
            move = choosers[position.seat](position, roll, moves, rng)
        position = after_move(position, roll, move)
        if move.to == GOAL:
            first = position.finished if position.rules.play_on else position.winners
            if first:
                return first, rolls


def _play_batch(opening: Position, levels: Sequence[str], seed: int, games: range) -> Totals:
    """Play the games with these numbers. Each game moves every level on by one seat."""
    players = len(levels)
    wins = [0] * players
    rolls = 0
    for game in games:
        seated = [LEVELS[levels[(seat + game) % players]].choose for seat in range(players)]
        winners, length = play_out(opening, seated, Random(f"{seed} {game}"))
        for winner in winners:
            wins[(winner + game) % players] += 1
        rolls += length
    return Totals(len(games), rolls, tuple(wins))


def _batches(games: int, jobs: int) -> Iterator[range]:
    """The games' numbers, in batches small enough to give every job some."""
    size = max(1, min(_BATCH, games // jobs))
    for first in range(0, games, size):
        yield range(first, min(first + size, games))


def _prepare_worker() -> None:
    # A forked worker inherits the parent's orderly exit, which the pool would log as a fault.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Control C is for the parent alone.
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """End this worker when its parent ends, or it would wait for work for ever."""
    from multiprocessing import parent_process

    parent = parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


@contextmanager
def _control_c_deferred() -> Iterator[None]:
    """Keep an interrupt until the block ends, as Python drops one that comes during a fork."""
    presses: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _frame: presses.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if presses:
        signal.raise_signal(signal.SIGINT)


def _in_processes(
    work: Callable[[range], Totals], batches: Iterator[range], jobs: int
) -> Iterator[Totals]:
    """Like `map`, in a pool of workers that all end when the run does, however it ends."""
    # These are slow to import, and most runs need no pool.
    from concurrent.futures import ProcessPoolExecutor, wait
    from concurrent.futures.process import BrokenProcessPool
    from multiprocessing import active_children

    other_children = set(active_children())
    with ProcessPoolExecutor(jobs, initializer=_prepare_worker) as pool:
        try:
            first_batches = islice(batches, jobs * _BATCHES_AHEAD)
            with _control_c_deferred():
                pending = deque(pool.submit(work, batch) for batch in first_batches)
            while pending:
                oldest = pending.popleft()
                while not oldest.done():
                    wait([oldest], _WAKE_SECONDS)
                yield oldest.result()
                if batch := next(batches, None):
                    pending.append(pool.submit(work, batch))
        except BrokenProcessPool:
            raise WorkerDiedError from None
        finally:
            # Left alone, the pool would finish its batches before it obeyed Control C.
            for worker in set(active_children()) - other_children:
                worker.kill()


def simulate(
    opening: Position, levels: Sequence[str], games: int, seed: int, jobs: int = 1
) -> Iterator[Totals]:
    """Play the games with seats rotated, yielding the running total as they finish."""
    work = partial(_play_batch, opening, levels, seed)
    total = Totals(0, 0, (0,) * len(levels))
    batches = _batches(games, jobs)
    workers = min(jobs, games)
    results = _in_processes(work, batches, workers) if workers > 1 else map(work, batches)
    for batch in results:
        wins = tuple(old + new for old, new in zip(total.wins, batch.wins, strict=True))
        total = Totals(total.games + batch.games, total.rolls + batch.rolls, wins)
        yield total
