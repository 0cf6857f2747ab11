"""The compiled moves are the engine's moves.

Compiled modules are imported inside the tests, so that they come from the scratch cache.
"""

import itertools
import random
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import PositionError, Side, new_game
from engine.position import Position
from engine.search.probes import MAX_DEPTH, lead
from engine.steps import LapLimit
from tests.games import ALL_RULES, random_game


@cache
def compiled(function):
    import numba

    return numba.njit(function)


@cache
def callable_moves():
    """Both kinds of move take bare pointers, which Python cannot pass."""
    from engine.search.compiled import moves, packed
    from engine.search.compiled.jit import window

    def on_a_board(rules, board, index, after, trail):
        moves.play(window(rules, 0), window(board, 0), index, window(after, 0), window(trail, 0))
        return moves.legal_pits(window(rules, 0), window(board, 0))

    def on_three_words(code, board, index):
        game = window(code, 0)
        return packed.legal_pits(game, board), packed.play(game, board, index)

    return compiled(on_a_board), compiled(on_three_words)


def check_every_move(game):
    from engine.search.compiled import moves, parts

    rules = parts.encode_rules(game.rules)
    board, trail = moves.encode_game(rules, game)
    indexes = [ord(letter.upper()) - ord("A") for letter in game.legal_moves()]
    for index, letter in zip(indexes, game.legal_moves(), strict=True):
        after, played = board.copy(), game.play(letter)
        legal = callable_moves()[0](rules, board, index, after, trail[MAX_DEPTH:])
        assert legal == sum(1 << index for index in indexes), game
        assert after.tolist() == moves.encode_game(rules, played)[0].tolist(), (game, letter)
        if game.rules.rounds == 1:
            check_packed_move(game, indexes, index, played)


def check_packed_move(game, indexes, index, played):
    from engine.search.compiled import packed, words

    code = packed.encode(game.rules)
    legal, (after, won, again) = callable_moves()[1](code, words.board_of(game.position), index)
    assert legal == sum(1 << index for index in indexes), game
    if not played.is_over:
        assert after == words.board_of(played.position), played
        assert again == (played.turn is game.turn), played
    elif played.outcome.reason in ("majority", "repetition"):
        # The search sees to these two endings.
        won += (1 if again else -1) * compiled(words.surplus)(after)
    else:
        assert after == (0, 0, 0), played
    assert won == lead(played.position, game.turn) - lead(game.position, game.turn), played


def scattered(rules, rng, seeds):
    """A position that play would hardly reach."""
    width = new_game(rules).rules.pits
    while True:
        pits = [0] * (2 * width)
        for pit in rng.choices(rng.choices(range(2 * width), k=rng.randint(2, 20)), k=seeds):
            pits[pit] += 1
        rows = "/".join(",".join(map(str, row)) for row in (pits[:width], pits[width:]))
        try:
            return new_game(rules, f"{rows} 0-0 {rng.choice('sn')}")
        except PositionError:
            continue


@pytest.mark.parametrize("rules", ALL_RULES)
def test_moves_of_random_games(rules):
    for seed in range(1 if "rounds" in rules else 4):
        for game in random_game(rules, f"{rules} {seed}")[:-1]:
            check_every_move(game)


@pytest.mark.parametrize("rules", [r for r in ALL_RULES if "rounds" not in r and "seeds" not in r])
@given(seed=st.integers(0, 10**6), seeds=st.integers(2, 200))
def test_moves_of_scattered_positions(rules, seed, seeds):
    check_every_move(scattered(rules, random.Random(seed), seeds))


@pytest.mark.parametrize("seeds", [9, 8], ids=["by table", "unpacked"])
def test_moves_beside_every_pair_of_tuzdyks(seeds):
    """Pits of two seeds make many threes, and the rules forbid most of them to be claimed."""
    rng, start = random.Random(seeds), new_game("togyzkumalak")
    for south, north in itertools.product([None, *range(8)], repeat=2):
        if south == north is not None:
            continue
        tuzdyks = {row + pit for row, pit in ((0, south), (9, north)) if pit is not None}
        counts = [2] * 8 + [0, 1, 5, 7, 9, 11, 13, 21]
        pits = tuple(0 if pit in tuzdyks else rng.choice(counts) for pit in range(18))
        position = Position(pits, (0, 0), rng.choice([*Side]), tuzdyks=frozenset(tuzdyks))
        check_every_move(replace(start, rules=replace(start.rules, seeds=seeds), position=position))


def test_a_pit_that_fills_the_top_of_its_word():
    check_every_move(new_game("togyzkumalak", "1,0,0,0,0,0,2,190,3/1,1,0,0,0,0,0,1,1 0-0 s"))


def test_a_repetition_ends_the_game():
    game = new_game("oware", "0,0,0,0,0,1/0,0,0,0,0,1 23-23 s")
    while not game.is_over:
        check_every_move(game)
        game = game.play(game.legal_moves()[0])
    assert game.outcome.reason == "repetition"


def test_an_endless_sowing_stops_at_the_same_lap():
    game = new_game("walak-pussa", "7,6,5,4,3,2,1/7,6,5,4,3,2,1 0-0 s")
    assert game.play("A").last_move.all(LapLimit)
    check_every_move(game)


def test_known_parts_in_a_new_mix():
    congkak, oware = new_game("congkak"), new_game("oware").rules
    game = replace(congkak, rules=replace(congkak.rules, capture=oware.capture))
    rng = random.Random(1)
    while not game.is_over:
        check_every_move(game)
        game = game.play(rng.choice(game.legal_moves()))


@pytest.mark.parametrize("always", [False, True])
@given(seed=st.integers(0, 10**6), seeds=st.integers(2, 200))
def test_kalah_on_packed_rows(always, seed, seeds):
    from engine.search.compiled import rows

    game = scattered("kalah:capture=always" if always else "kalah", random.Random(seed), seeds)
    side = game.turn

    def packed(position):
        both = rows.to_row(position.pits[:6]), rows.to_row(position.pits[6:])
        return both[side], both[side.other]

    for letter in game.legal_moves():
        after = game.play(letter)
        pit = ord(letter.upper()) - ord("A")
        near, far, won, again = compiled(rows.play)(*packed(game.position), pit, int(always))
        if after.is_over:
            assert 0 in (near, far)
            won += sum(int(near).to_bytes(6))
        else:
            assert (near, far, again) == (*packed(after.position), after.turn is side)
        assert won == after.position.stores[side]


def test_every_board_has_its_own_place_in_the_endgame_table():
    from engine.search.compiled import endgame, rows
    from engine.search.endgames import boards

    index_of = compiled(endgame.index_of)
    places = []
    for seeds in itertools.combinations_with_replacement(range(13), 4):
        pits = [seeds.count(pit) for pit in range(12)]
        places.append(index_of(rows.to_row(pits[:6]), rows.to_row(pits[6:]), 4))
    assert sorted(places) == list(range(boards(4)))
