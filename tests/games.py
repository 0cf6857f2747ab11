"""Games to test with."""

import random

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


random_games = st.builds(random_game, any_rules, st.integers(0, 10**6))
