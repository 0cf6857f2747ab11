"""How many mistakes get a concrete reason: `python -m benchmarks.reasons [RULES ...]`.

Level 2 plays level 3 until it has lost enough games, and each is reviewed as the bot reviews it.
"""

import argparse
from collections import Counter
from itertools import count, islice

from bot.computer.rules import coaching, reviews
from bot.computer.views import claims
from engine import Side, advice, new_game, search


def lost_games(rules):
    for seed in count():
        game, loser = new_game(rules), Side(seed % 2)
        while not game.is_over:
            level = 2 if game.turn is loser else 3
            game = game.play_all(search.choose_turn(game, level, seed * 1000 + len(game.moves)))
        if game.outcome.winner is loser.other:
            yield game, loser


def explained(game, loser, seconds):
    """Yield each mistake that the review lists, with its reason or None."""
    rated = reviews.rate(game, set(range(len(game.moves))), seconds / len(game.moves))
    winners = {game.position.letter(pit) for pit in game.position.row(loser.other)}
    for_lines = coaching.COMPARISON_SECONDS * seconds / coaching.REVIEW_SECONDS
    for mistake in reviews.summarise(game, rated, winners).mistakes:
        pits = [mistake.better.best, mistake.played.best]
        better, worse = coaching.lines(mistake.before, pits, for_lines)
        yield mistake, advice.reason(mistake.before, worse, better, mistake.cost)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=["kalah", "oware", "togyzkumalak"])
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=coaching.REVIEW_SECONDS, help="a review's")
    parser.add_argument("--show", type=int, default=0, help="print this many games' reasons")
    options = parser.parse_args()
    for rules in options.rules:
        kinds = Counter()
        for number, (game, loser) in enumerate(islice(lost_games(rules), options.games)):
            for mistake, reason in explained(game, loser, options.seconds):
                kinds[f"{reason.kind.name.lower()} in {reason.turns}" if reason else "none"] += 1
                if number < options.show:
                    said = claims.claim(reason, game.rules) if reason else [claims.too_deep()]
                    print(mistake.before.notation(), f"cost {mistake.cost}:", *said)
        print(
            f"{rules}, {options.games} games at {options.seconds} s a review: "
            f"{1 - kinds['none'] / kinds.total():.0%} of {kinds.total()} mistakes have a reason "
            f"({', '.join(f'{kind}: {n}' for kind, n in kinds.most_common())})",
            flush=True,
        )


if __name__ == "__main__":
    main()
