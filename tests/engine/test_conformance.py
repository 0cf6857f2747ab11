import json
from pathlib import Path

import pytest

from engine import new_game

DATA = json.loads((Path(__file__).parents[1] / "data/conformance.json").read_text())


@pytest.mark.parametrize("case", DATA["examples"], ids=lambda case: case["about"])
def test_example(case):
    assert new_game(case["rules"], case["from"]).play(case["move"]).notation() == case["to"]


@pytest.mark.parametrize("case", DATA["legal"], ids=lambda case: case["about"])
def test_legal_moves(case):
    assert "".join(new_game(case["rules"], case["position"]).legal_moves()) == case["moves"]


@pytest.mark.parametrize("rules", DATA["perft"])
def test_move_counts(rules):
    expected = DATA["perft"][rules]
    counts = [0] * len(expected)

    def walk(game, depth):
        moves = game.legal_moves()
        counts[depth] += len(moves)
        if depth + 1 < len(counts):
            for move in moves:
                walk(game.play(move), depth + 1)

    walk(new_game(rules), 0)
    assert counts == expected


@pytest.mark.parametrize("case", DATA["games"], ids=lambda case: case["rules"])
def test_whole_game(case):
    game = new_game(case["rules"])
    for turn in case["turns"]:
        legal, move, after = turn.split(" ", 2)
        assert "".join(game.legal_moves()) == legal
        game = game.play(move)
        assert game.notation() == after
    assert game.is_over
