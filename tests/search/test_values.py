"""What is called exact is exact."""

import signal
from itertools import islice

import pytest

from engine import GameOverError, new_game
from engine.search import Analysis, SearchError, analyse, configure, rate_moves
from engine.search.choice import Choice
from engine.search.deepening import Deepening
from engine.search.plain import PlainSearcher
from tests.games import random_game
from tests.search.reference import endings, minimax, with_unknown_capture

RULES = [
    "kalah",
    "kalah:capture=always",
    "avalanche",
    "congkak",
    "oware",
    "togyzkumalak",
    "bestemshe",
    "mangala",
    "walak-pussa",
    "walak-pussa:style=1909",
    "walak-pussa:pits=6,rounds=3",
    "walak-pussa:style=1909,rounds=2",
]


def margins(rated):
    assert all(found.exact for found in rated)
    return {found.best: found.margin for found in rated}


@pytest.mark.parametrize("rules", RULES)
def test_exact_values_are_those_of_minimax(rules):
    found = (list(endings(rules, seed)) for seed in range(100))
    cases = [case for of_one_game in islice(filter(None, found), 5) for case in of_one_game]
    assert cases
    for game, expected in cases:
        best = analyse(game, None)
        assert best == Analysis(best.best, expected[best.best], True), game
        assert best.margin == max(expected.values()), game
        assert margins(rate_moves(game, None)) == expected, game
        assert margins(rate_moves(with_unknown_capture(game), None)) == expected, game


@pytest.mark.parametrize("rules", ["kalah", "kalah:capture=always"])
def test_kalah_is_the_same_with_and_without_its_own_search(rules, cache):
    from engine.search.compiled import searchers, table

    for seed in range(15):
        game = next(g for g in random_game(rules, seed) if sum(g.position.pits) <= 18)
        if game.is_over:
            continue
        general = searchers._General(table.new_table(1), 0, game.rules)
        expected = margins(Deepening(general, Choice(game, game.legal_moves())).run())
        for megabytes in 0, 1:
            configure(cache=cache, endgame_mb=megabytes)
            searchers.forget()
            assert margins(rate_moves(game, None)) == expected, game


@pytest.mark.parametrize(
    "position", ["0,0,0,0,1,1/0,0,0,0,0,1 22-23 s", "0,0,1,0,0,1/0,0,0,0,1,0 23-22 n"]
)
def test_a_proof_heeds_the_positions_already_seen(position):
    """The table is kept from game to game, and meets the same boards with other pasts."""
    for choice in 0, -1:
        game = new_game("oware", position)
        while not game.is_over:
            expected = margins(Deepening(PlainSearcher(), Choice(game, game.legal_moves())).run())
            assert margins(rate_moves(game, None)) == expected, game
            game = game.play(game.legal_moves()[choice])


def test_a_proof_looks_into_later_rounds():
    game = new_game("walak-pussa:pits=6,rounds=2", "1,0,0,0,0,0/0,0,0,0,0,0 41-6 s")
    assert game.play("A").position.round == 2
    expected = minimax(game, most_moves=20_000)
    assert margins(rate_moves(game, None)) == expected
    assert margins(rate_moves(with_unknown_capture(game), None)) == expected


def test_a_large_board():
    game = new_game("kalah", "0,0,0,0,0,1/0,0,0,0,0,199 0-0 s")
    assert margins(rate_moves(game, None)) == minimax(game) == {"F": -198}


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("walak-pussa", [0, 4, -16, -8, -12, -26, -26]),
        ("walak-pussa:pits=6", [-4, -6, 0, 6, -6, -2]),
    ],
)
def test_known_first_moves(rules, expected):
    rated = rate_moves(new_game(rules), None)
    assert margins(rated) == dict(zip("ABCDEFG", expected, strict=False))
    assert [found.margin for found in rated] == sorted(expected, reverse=True)


@pytest.mark.parametrize("rules", ["kalah:seeds=3", "kalah:seeds=3,capture=always"])
def test_kalah_with_three_seeds_is_won_by_two(rules):
    found = analyse(new_game(rules), None)
    assert (found.margin, found.exact) == (2, True)


@pytest.mark.parametrize("seconds", [1e-9, 0.02])
@pytest.mark.parametrize("rules", ["kalah:seeds=6", "oware"])
def test_an_unfinished_search_is_not_exact(rules, seconds):
    game = new_game(rules).play("A")
    for each in game, with_unknown_capture(game):
        rated = rate_moves(each, seconds)
        assert sorted(found.best for found in rated) == list(game.legal_moves())
        assert not any(found.exact for found in [*rated, analyse(each, seconds)])


def test_ctrl_c_stops_an_endless_search_and_spoils_nothing():
    reports = []

    def interrupt(progress):
        reports.append(progress)
        signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        analyse(new_game("oware"), None, progress=interrupt)
    assert reports[0].low < reports[0].high
    assert analyse(new_game("walak-pussa"), None) == Analysis("B", 4, True)


@pytest.mark.parametrize("search", [analyse, rate_moves])
def test_refusals(search):
    with pytest.raises(GameOverError):
        search(random_game("kalah", 0)[-1])
    for seconds in 0, -1, float("nan"), float("inf"), "2":
        with pytest.raises(SearchError, match="above 0"):
            search(new_game(), seconds)
    with pytest.raises(SearchError, match="0 for no table"):
        configure(endgame_mb=-1)
