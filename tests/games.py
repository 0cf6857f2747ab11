"""Games to test with."""

import random
from dataclasses import replace

from hypothesis import strategies as st

from engine import VARIANTS, new_game
from engine.variants import every_rules

ALL_RULES = list(every_rules())

any_rules = st.sampled_from(list(VARIANTS)).flatmap(
    lambda name: st.sampled_from([rules for rules in ALL_RULES if rules.startswith(name)])
)


def random_game(rules, seed):
    """Every stage of one random game, from the start to its end."""
    rng = random.Random(seed)
    stages = [new_game(rules)]
    while not stages[-1].is_over:
        assert len(stages) < 5000, "the game does not end"
        stages.append(stages[-1].play(rng.choice(stages[-1].legal_moves())))
    return stages


def oware_without_captures(length):
    """The moves of a game in which every position could still return, the costliest kind."""
    rng = random.Random(1)
    start = new_game("oware")
    path, seen = [start], set()
    while len(path) <= length:
        game = replace(start, position=path[-1].position)
        seen.add(game.position)
        moves = rng.sample(game.legal_moves(), len(game.legal_moves()))
        for after in map(game.play, moves):
            if not any(after.position.stores) and after.position not in seen:
                path.append(after)
                break
        else:
            path.pop()
    return "".join(game.moves for game in path)


random_games = st.builds(random_game, any_rules, st.integers(0, 10**6))


async def store_finished(club, variant, moves):
    """A game of these moves that Bob has resigned to Alice, stored without the presses."""
    table = await club.win(club.alice, club.bob, variant=variant, rated=False)
    club.sql("UPDATE games SET moves = ?, start = NULL WHERE id = ?", moves, table.id)
    return table
