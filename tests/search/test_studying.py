"""Best lines, and many positions in one budget."""

import pytest

from engine import GameOverError, IllegalMoveError, new_game, search
from engine.search import SearchError, best_line, rate_moves, rate_positions
from engine.search.probes import lead
from tests.games import random_game
from tests.search.reference import endings


@pytest.mark.parametrize("rules", ["kalah", "oware", "congkak", "walak-pussa"])
def test_the_line_of_a_proven_move_ends_with_its_margin(rules):
    game, margins = max(
        (case for seed in range(3) for case in endings(rules, seed)), key=lambda case: len(case[1])
    )
    for move, margin in margins.items():
        line = best_line(game, move, seconds=60, length=100)
        end = game.play_all(line)
        assert line[0] == move and end.is_over
        assert lead(end.position, game.turn) == margin


@pytest.mark.parametrize("seconds", [1e-9, 0.05])
def test_a_line_has_its_length_in_any_time(seconds):
    game = new_game("oware").play("A")
    line = best_line(game, seconds=seconds, length=5)
    assert len(line) == 5 and game.play_all(line).moves == "A" + line
    assert best_line(new_game(), seconds=seconds, length=2) == "CF"


def test_a_line_refuses():
    with pytest.raises(IllegalMoveError):
        best_line(new_game().play("C"), "C")
    with pytest.raises(SearchError, match="1 or more"):
        best_line(new_game(), length=0)
    with pytest.raises(GameOverError):
        best_line(random_game("kalah", 0)[-1])


def test_positions_are_rated_as_they_are_one_by_one():
    stages = random_game("kalah", 2)[-2:-12:-1]
    assert rate_positions(stages, 60) == [rate_moves(stage, None) for stage in stages]
    assert rate_positions([]) == []
    with pytest.raises(GameOverError):
        rate_positions(random_game("kalah", 2))


@pytest.mark.parametrize("count", [10, 1000])
def test_positions_keep_to_their_time_though_every_search_runs_late(count, monkeypatch):
    now, searched = [0.0], []

    def late(loader, choice, deadline):
        searched.append(choice.game)
        now[0] = deadline + 0.01

    for module in search, search.loading:
        monkeypatch.setattr(module, "perf_counter", lambda: now[0])
    monkeypatch.setattr(search, "think", late)
    stages = [new_game("oware") for _ in range(count)]
    rated = rate_positions(stages, 1)
    assert [len(moves) for moves in rated] == [6] * count
    assert 0.9 < now[0] <= 1
    tenths = {10 * at // count for at, game in enumerate(stages) if id(game) in map(id, searched)}
    assert tenths == set(range(10))


def test_a_line_says_how_much_of_it_is_proven():
    ending = new_game("kalah", "0,1,0,0,2,1/1,0,2,0,0,1 20-20 s")
    sure = search.find_line(ending, "F", 60)
    assert sure.proven == len(sure.moves) > 2
    unsure = search.find_line(new_game("oware"), "A", 0.05)
    assert (unsure.proven, len(unsure.moves)) == (1, 8)
