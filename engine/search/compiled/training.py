"""Learning an evaluation by self-play, from weights that know nothing."""

from collections.abc import Iterator

import numpy as np

from engine.position import Position, Side
from engine.rules import Rules
from engine.search import evaluations
from engine.search.compiled import network, selfplay
from engine.search.compiled.estimator import new_work
from engine.search.compiled.jit import Words
from engine.search.compiled.network import OUTPUTS, Weights
from engine.search.compiled.selfplay import Floats
from engine.search.compiled.words import NINTH, board_of
from engine.variants import every_rules, parse_rules

BATCH = 1000
_FIRST_RATE, _LAST_RATE = 0.006, 0.0002
# A wide board has more moves to search and more weights to fit, so it needs quicker games.
_DEPTHS, _WIDE_DEPTHS = (3, 4, 5, 6), (1, 1, 1, 2, 2, 3)
_LARGEST_SUM = 32_000


def train(rules: Rules, games: int, seed: int) -> Iterator[tuple[int, float, Weights]]:
    """After each batch of games: how many are played, the mean error in seeds, and the weights."""
    rng = np.random.default_rng(seed)
    weights = rng.normal(0, 0.05, (network.rows_for(rules.pits), network.HIDDEN)).astype(np.float32)
    weights[:OUTPUTS] = rng.choice([-0.15, 0.15], network.HIDDEN)
    work = new_work(rules, selfplay.LONGEST_GAME)
    depths = _WIDE_DEPTHS if rules.pits > NINTH else _DEPTHS
    name = evaluations.name_of(rules)
    sizes = [r.seeds for r in map(parse_rules, every_rules()) if evaluations.name_of(r) == name]
    for played in range(0, games, BATCH):
        done, count = played / games, min(BATCH, games - played)
        # Shallow searches teach the most for their time at first, and deeper ones refine it.
        depth = depths[int(done * len(depths))]
        starts = _starts(rules.pits, rng.choice(sizes, count), rng)
        player = network.aligned(_rounded(weights, rules.pits))
        boards, targets = selfplay.play_games(work, player, starts, depth, rng)
        rate = _LAST_RATE + (_FIRST_RATE - _LAST_RATE) * (1 - done) ** 2
        order = rng.permutation(len(boards))
        error = selfplay.fit(weights, rules.pits, boards, targets, order, rate)
        yield played + count, error, _rounded(weights, rules.pits)


def _starts(width: int, sizes: Words, rng: np.random.Generator) -> Words:
    """Full boards, with from none to most of their seeds thrown into other pits."""
    pits = np.repeat(sizes[:, None], 2 * width, axis=1)
    thrown = rng.binomial(pits, rng.random((len(sizes), 1)) ** 2)
    pits += rng.multinomial(thrown.sum(axis=1), [1 / (2 * width)] * (2 * width)) - thrown
    return np.array([board_of(Position(tuple(row), (0, 0), Side.SOUTH)) for row in pits.tolist()])


def _rounded(weights: Floats, width: int) -> Weights:
    scaled = weights * network.INPUT_ONE
    scaled[:OUTPUTS] = weights[:OUTPUTS] * network.OUTPUT_ONE
    # A unit whose sum could overflow 16 bits is scaled down, and weighs as much more.
    pits = scaled[OUTPUTS:].reshape(2 * width, -1, network.HIDDEN)
    most = np.maximum(pits.max(axis=1).sum(axis=0), -pits.min(axis=1).sum(axis=0))
    excess = np.maximum(most / _LARGEST_SUM, 1)
    scaled[OUTPUTS:] /= excess
    scaled[:OUTPUTS] *= excess
    return scaled.round().astype(np.int16)
