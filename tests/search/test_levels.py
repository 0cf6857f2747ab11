import random
from collections import Counter

import pytest

from engine import VARIANTS, GameOverError, Side, new_game
from engine.search import SearchError, analyse, choose_move, choose_turn, levels
from engine.search.loading import Loader
from tests.games import random_game
from tests.search.reference import endings, with_unknown_capture


def is_whole_turn(game, letters):
    side = game.turn
    for letter in letters:
        if game.turn is not side or letter not in game.legal_moves():
            return False
        game = game.play(letter)
    return game.turn is not side


@pytest.mark.parametrize("level", range(1, 6))
@pytest.mark.parametrize("rules", [*VARIANTS, "walak-pussa:rounds=3"])
def test_a_seed_gives_the_same_whole_turn(rules, level):
    stages = random_game(rules, level)
    for game in stages[len(stages) // 2], stages[-2]:
        letters = choose_turn(game, level, seed=7)
        assert is_whole_turn(game, letters)
        analyse(game, 0.005)
        assert choose_turn(game, level, seed=7) == letters
        assert choose_move(game, level, seed=7) == letters[0]


@pytest.mark.parametrize("rules", VARIANTS)
def test_level_6_finishes_its_turn_with_no_time_left(rules, cache):
    game = new_game(rules)
    assert is_whole_turn(game, levels.turn(Loader(cache, 0, wait=True), game, 6, 1, seconds=0))


@pytest.mark.parametrize("rules", VARIANTS)
def test_level_6_plays_an_ending_perfectly(rules):
    for game, margins in endings(rules, 11):
        assert margins[choose_move(game, 6)] == max(margins.values())


def test_unknown_rules_are_played_too():
    game = with_unknown_capture(new_game("walak-pussa:pits=6"))
    assert is_whole_turn(game, choose_turn(game, 4))


def test_level_1_likes_a_capture_but_may_miss_it():
    game = new_game("kalah", "1,0,1,1,1,3/2,2,0,0,8,2 0-0 s")
    chosen = Counter(choose_move(game, 1, seed) for seed in range(600))
    assert set(chosen) == set(game.legal_moves())
    assert chosen.most_common(1)[0][0] == "A"
    assert 135 < chosen["A"] < 210


def test_random_play_takes_its_share_from_level_1():
    points = 0
    for seed in range(100):
        game, rng, child = new_game("kalah"), random.Random(seed), Side(seed % 2)
        while not game.is_over:
            at_random = game.turn is child
            game = game.play(
                rng.choice(game.legal_moves()) if at_random else choose_move(game, 1, seed)
            )
        points += {child: 1, None: 0.5}.get(game.outcome.winner, 0)
    assert 30 <= points < 50


def test_level_1_overlooks_a_threat_that_level_3_sees():
    game = new_game("oware", "1,2,2,0,0,1/0,0,0,0,0,3 19-20 s")

    def losses(level):
        replies = (game.play(choose_move(game, level, seed)) for seed in range(30))
        return sum(reply.play("f").position.stores[Side.NORTH] > 20 for reply in replies)

    assert losses(3) == 0 < losses(1)


@pytest.mark.parametrize("choose", [choose_move, choose_turn])
def test_refusals(choose):
    with pytest.raises(GameOverError):
        choose(random_game("kalah", 0)[-1], 1)
    for level in 0, 7, "3", 2.0, None:
        with pytest.raises(SearchError, match="from 1 to 6"):
            choose(new_game(), level)
