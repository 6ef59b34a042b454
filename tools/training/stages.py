"""What a network learns from: first the standard game, then its variants."""

from collections.abc import Iterator
from itertools import zip_longest
from random import Random
from typing import NamedTuple

import numpy as np

from ludo_access.ai import features
from ludo_access.ai.features import HALF, HEAD, MIX, RULES_OF_PLAY, STANDARD_ROWS, TERMS, WIDTH
from ludo_access.engine.board import TABLES
from ludo_access.engine.position import Position
from ludo_access.engine.rules import Rules
from tools.training.compiled import Floats, Ints
from tools.training.descent import Learner
from tools.training.fast_engine import flat
from tools.training.self_play import play_games, seed_dice

BATCH = 256
LAST_TRACE = 0.8

STANDARD_ROUNDS = {"duel": 2000, "crowd": 1000}
STANDARD_TABLES = {"duel": (2,), "crowd": (4, 4, 4, 3)}
STANDARD_STATES = 32768

VARIANT_ROUNDS = {"duel": 2400, "crowd": 1100}
VARIANTS_A_ROUND, VARIANT_STATES = 32, 2048
SCATTERED_SHARE = 0.3
# The standard game's term stands still, so that no other game can weaken it.
_VARIANT_RATES = np.array([0, 3, 3, 3, *[1.5] * len(RULES_OF_PLAY)], np.float32) * 1e-4


class Variant(NamedTuple):
    """A table and rules to train on: the terms that play it, and its openings."""

    terms: Ints
    openings: Ints


def initial_terms(seed: int) -> Floats:
    terms = np.zeros((len(TERMS), features.ROWS, WIDTH), np.float32)
    standard = terms[0, :STANDARD_ROWS]
    standard[:] = np.random.default_rng(seed).normal(0, 0.04, standard.shape)
    standard[features.UNRELATED] = standard[HEAD, :HALF] = 0
    standard[MIX:HEAD] *= 2
    return terms


def _random_variant(name: str, rng: Random) -> Variant:
    """Any table and rules, leaning to those that people choose most."""
    names = []
    if name == "duel":
        players = 2
        neighbors = rng.random() < 0.08
        (pieces,) = rng.choices((1, 2, 3, 4), (3, 47, 10, 40))
    else:
        players = rng.choice((3, 4, 4, 4))
        neighbors = False
        if players == 4 and rng.random() < 0.55:
            names.append("teams")
        (pieces,) = rng.choices((1, 2, 3, 4), (4, 28, 10, 58))
    share = rng.choice((0.05, 0.15, 0.3, 0.5, 0.5, 0.85))
    names += [rule for rule in (*RULES_OF_PLAY, "head-start") if rng.random() < share]
    if pieces == 2 and share < 0.2 and rng.random() < 0.4:
        names += ["easy-finish", "head-start"]  # The quick game.
    rules = Rules.named(names)
    terms = features.terms_for((0, 1) if neighbors else TABLES[players], pieces, rules)
    if len(terms) == 1:  # The standard game, which is no variant.
        return _random_variant(name, rng)
    return Variant(np.array(terms), flat(Position.opening(players, pieces, rules), neighbors)[None])


def _round(
    learner: Learner,
    variants: list[Variant],
    states: int,
    scatter: float,
    trace: float,
    rates: Floats,
) -> float:
    """Play each variant, learn from them by turns, and return the root mean squared error."""
    lessons = []
    for terms, openings in variants:
        weights = learner.weights(terms)
        met, targets = play_games(weights, openings, scatter, trace, states, learner.work)
        cuts = range(0, len(met) - BATCH + 1, BATCH)
        lessons.append([(terms, met[at : at + BATCH], targets[at : at + BATCH]) for at in cuts])
    batches = (batch for turn in zip_longest(*lessons) for batch in turn if batch)
    errors = [learner.learn(terms, met, targets, rates) for terms, met, targets in batches]
    return float(np.sqrt(np.mean(errors)))


def learn_standard(name: str, terms: Floats, seed: int, rounds: int) -> Iterator[float]:
    """Train the first term in place, yielding each round's error."""
    learner = Learner(terms, momentum=0.9)
    openings = np.array([flat(Position.opening(players)) for players in STANDARD_TABLES[name]])
    seed_dice(seed)
    for done, rate in enumerate(np.linspace(1e-3, 1e-5, rounds), 1):
        trace = max(LAST_TRACE, 1 - done / 1000)  # Long at first, to spread the results quickly.
        rates = np.array([rate], np.float32)
        error = _round(
            learner, [Variant(np.array([0]), openings)], STANDARD_STATES, 0.0, trace, rates
        )
        terms[:] = learner.terms
        yield error


def learn_variants(name: str, terms: Floats, seed: int, rounds: int) -> Iterator[float]:
    """Train all the other terms in place, yielding each round's error."""
    # Momentum would carry one variant's step into the terms of the next.
    learner, rng = Learner(terms, momentum=0.0), Random(seed)
    seed_dice(seed)
    for done, left in enumerate(np.linspace(1, 0, rounds, endpoint=False)):
        trace = max(LAST_TRACE, 0.95 - done / 1000)
        variants = [_random_variant(name, rng) for _ in range(VARIANTS_A_ROUND)]
        rates = _VARIANT_RATES * np.float32(left**1.5)
        error = _round(learner, variants, VARIANT_STATES, SCATTERED_SHARE, trace, rates)
        terms[:] = learner.terms
        yield error
