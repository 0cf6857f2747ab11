"""The learned evaluations: their arithmetic, their search and their training."""

import random
from dataclasses import replace

import pytest

from engine import VARIANTS, new_game
from engine.search import analyse, evaluations, train
from engine.search.choice import Choice
from engine.search.deepening import Deepening
from engine.search.loading import Loader
from engine.search.plain import PlainSearcher
from engine.search.probes import lead
from engine.search.thinking import think
from tests.games import ALL_RULES, random_game
from tests.search.reference import endings, with_unknown_capture

LEARNED = [rules for rules in VARIANTS if evaluations.exists(new_game(rules).rules)]


def estimate(game, moves, depth, to_win=False, weights=None):
    from engine.search.compiled import estimator

    if weights is None:
        weights = estimator.load(evaluations.path_of(game.rules))
    return estimator.Estimator(weights, game, to_win=to_win).best_of(moves, depth)


def test_every_file_belongs_to_a_game_and_no_other():
    paths = {evaluations.path_of(new_game(rules).rules) for rules in ALL_RULES}
    oware = new_game("oware")
    assert set(evaluations.path_of(oware.rules).parent.glob("*.npy")) <= paths
    assert "oware" in LEARNED
    assert not evaluations.exists(with_unknown_capture(oware).rules)
    assert not evaluations.exists(replace(oware.rules, name="mine"))


@pytest.mark.parametrize("rules", LEARNED)
def test_the_compiled_network_is_the_one_described(rules):
    import numpy as np

    from engine.search.compiled import network as n

    weights = np.load(evaluations.path_of(new_game(rules).rules)).astype(int)
    assert weights.shape == (n.rows_for(new_game(rules).rules.pits), n.HIDDEN)
    games = random_game(rules, 1)[:-1]
    if rules == "togyzkumalak":
        games.append(new_game(rules, "1,t,64,2,1,0,3,1,0/2,1,1,0,t,3,1,0,83 0-0 s"))
    for game in games:
        move = game.legal_moves()[-1]
        if (after := game.play(move)).is_over or len(game.legal_moves()) == 1:
            continue
        position, seeds = after.position, sum(after.position.pits)
        pairs = zip(position.row(after.turn), position.row(after.turn.other), strict=True)
        pits = [pit for pair in pairs for pit in pair]
        if position.width < 9:
            step, band = 24, 4
            counts = [min(position.pits[pit], 23) for pit in pits]
        else:
            step, band = 64, 8
            counts = [min(c, 45 + (c - 45) % 18) for c in (position.pits[pit] for pit in pits)]
            counts = [
                63 if pit in position.tuzdyks else c for pit, c in zip(pits, counts, strict=True)
            ]
        hidden = sum(weights[n.OUTPUTS + at * step + count] for at, count in enumerate(counts))
        value = hidden.clip(0) @ weights[min(seeds // band, n.OUTPUTS - 1)]
        ahead = np.clip(value / n.INPUT_ONE / n.OUTPUT_ONE, -seeds, seeds)
        expected = lead(position, game.turn) + (ahead if after.turn is game.turn else -ahead)
        assert estimate(game, [move], 1)[1] == pytest.approx(expected, abs=1 / n.SEED)


@pytest.mark.parametrize("to_win", [False, True])
@pytest.mark.parametrize("rules", LEARNED)
def test_a_deep_estimate_of_an_ending_is_its_margin_in_seeds(rules, to_win):
    for game, margins in (case for seed in range(3) for case in endings(rules, seed)):
        move, margin = estimate(game, game.legal_moves(), 100, to_win)
        assert margin == margins[move] == max(margins.values()), game


def test_an_estimate_heeds_the_positions_already_seen():
    from engine.search.compiled.searchers import forget

    game = new_game("oware", "4,3,4,3,4,14/1,0,1,0,1,1 6-6 s").play_all("Aa")
    unseen = estimate(game, ["B"], 2)[1]
    game = replace(game, seen=game.seen.insert(game.play("B").position))
    end = game.play("B")
    assert end.outcome.reason == "repetition"
    forget()
    assert estimate(game, ["B"], 2)[1] == lead(end.position, game.turn) != unseen


def test_an_estimate_stays_within_what_is_proven(cache):
    choice = Choice(new_game("oware"), ["A", "BC"])
    (first,), (second, third) = choice.groups
    first.high, second.low, third.high = -9, 7, 7
    loader = Loader(cache, 0, wait=True)
    found = think(loader, choice, loader.deadline(choice.game.rules, 0.05))
    assert [(each.best, each.margin, each.exact) for each in found] == [
        ("B", 7, False),
        ("A", -9, False),
    ]


def test_oware_sees_more_than_the_stores():
    """The stores are level, but South has all the play."""
    game = new_game("oware", "4,3,4,3,4,14/1,0,1,0,1,1 6-6 s")
    assert Deepening(PlainSearcher(), Choice(game, ["A"])).run(depth=1)[0].margin == 0
    assert estimate(game, ["A"], 1)[1] > 5


def test_training_is_seeded_and_learns(tmp_path):
    import numpy as np

    from engine.search.compiled.network import aligned

    def trained(seed, games):
        out = tmp_path / "weights"
        train.main(["kalah", f"--games={games}", f"--seed={seed}", f"--out={out}"])
        return np.load(out)

    assert (trained(1, 20) == trained(1, 20)).all()
    assert (trained(1, 20) != trained(2, 20)).any()
    stages = [game for seed in range(30) for game in random_game("kalah", seed)]
    cases = random.Random(0).sample([g for g in stages if 8 < sum(g.position.pits) < 18], 100)

    def error(weights):
        guesses = (
            estimate(game, game.legal_moves(), 1, weights=aligned(weights)) for game in cases
        )
        return sum(
            abs(m - analyse(g, None).margin) for g, (_, m) in zip(cases, guesses, strict=True)
        )

    weights = trained(1, 3000)
    assert error(weights) < 0.8 * error(0 * weights)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chess"], "There is no game"),
        (["walak-pussa:rounds=3"], "Leave out rounds"),
        (["oware", "--games=0"], "1 or more"),
        (["oware", "--out=nowhere/weights"], "cannot be written"),
    ],
)
def test_training_refuses(arguments, cause, capsys):
    with pytest.raises(SystemExit):
        train.main(arguments)
    assert cause in capsys.readouterr().err


def test_weights_that_grow_large_keep_their_meaning_in_16_bits():
    import numpy as np

    from engine.search.compiled import network, training

    game = new_game("togyzkumalak")
    weights = np.zeros((network.rows_for(9), network.HIDDEN), np.float32)
    # One unit adds up to 18 * 20, where 16 bits hold 128.
    weights[: network.OUTPUTS, 0], weights[network.OUTPUTS :, 0] = 0.1, 20
    rounded = network.aligned(training._rounded(weights, 9))
    assert estimate(game, ["A"], 1, weights=rounded)[1] == pytest.approx(-36, abs=0.2)
