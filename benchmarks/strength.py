"""How well the computer plays: `python -m benchmarks.strength MATCH [RULES ...]`.

Each start is played twice, with the sides swapped. A draw is half a point.
"""

import argparse
import itertools
import os
import random
from contextlib import closing

from benchmarks import players
from benchmarks.players import Timed, at_random, level, level_6_by_the_move
from engine import VARIANTS, Side, new_game
from engine.search import LEVELS, evaluations
from engine.starts import fair_starts
from engine.uci.match import play_match
from engine.uci.players import Computer, Program
from engine.uci.score import Score


def opened(rules, seed, fair):
    """A fair start if the rules have any, and else the classic one after two random moves."""
    if fair and (starts := fair_starts(rules)):
        return new_game(rules, random.Random(0).sample(starts, len(starts))[seed % len(starts)])
    game = new_game(rules)
    for _ in range(2):
        game = game.play(at_random(game, seed))
    return game


def south_margin(game, south, north, seed):
    players.LOADER.deadline(game.rules, 0)  # Compile and load before the game.
    from engine.search.compiled.searchers import forget

    # Level 6 must not learn from the games before.
    forget()
    while not game.is_over:
        game = game.play_all((south if game.turn is Side.SOUTH else north)(game, seed))
    return game.position.stores[Side.SOUTH] - game.position.stores[Side.NORTH]


def match(rules, player, opponent, options, fair=True):
    score = Score()
    for seed in range(options.games):
        game = opened(rules, seed // 2, fair)
        if seed % 2:
            margin = -south_margin(game, opponent, player, seed)
        else:
            margin = south_margin(game, player, opponent, seed)
        score[(margin > 0) - (margin < 0)] += 1
        if options.verbose:
            print(f"{game.moves or game.notation()}: {margin:+}, so far {score}", flush=True)
    return score


def duel(rules, name, opponent, options, fair=True):
    """Level 6 and its opponent have the same limit for each move."""
    we, they = Timed(level_6_by_the_move(options.seconds)), Timed(opponent)
    score = match(rules, we, they, options, fair)
    print(f"{rules} v {name}: {score}; level 6 {we}, {name} {they}", flush=True)


def ladder(options):
    """Random play against level 1, and each level against the one below."""
    for rules in options.rules or VARIANTS:
        won = match(rules, at_random, level(1), options).share
        print(f"{rules}, {options.games} games:  random v 1 {won:.0%}", end="", flush=True)
        for lower, upper in itertools.pairwise(LEVELS):
            won = match(rules, level(upper, options.seconds), level(lower), options).share
            print(f"  {upper} v {lower} {won:.0%}", end="", flush=True)
        print()


def against_aalina(options):
    """Aalina has no opening book. It keeps its endgame table, and does not ponder."""
    start, score = new_game("oware"), Score()
    we = Computer(players.LOADER, start.rules, LEVELS[-1], options.seconds)
    they = Program(options.aalina, start.rules, options.seconds, {"OwnBook": "false"})
    # The compiler is a child process too, and its time is not Aalina's.
    we.new_game()
    before = os.times()
    with closing(they):
        they.new_game()
        # Java compiles as it runs, so the first search is not one that counts.
        they.choose(start, 5)
        for played in play_match(they, we, options.games):
            score[-played.sign] += 1
            if played.fault:
                print(f"Aalina {played.fault}", flush=True)
            if options.verbose:
                print(f"{played.record.game.notation()}, so far {score}", flush=True)
    after = os.times()
    ours, theirs = after.user - before.user, after.children_user - before.children_user
    print(f"oware v Aalina: {score}; level 6 {we.pace}, Aalina {they.pace}")
    print(f"processor time: ours {ours:.0f} s, Aalina's {theirs:.0f} s")


def evaluation(options):
    """Level 6 against Aalina, or without it, against itself with no learned evaluation."""
    if options.aalina:
        against_aalina(options)
        return
    learned = [rules for rules in VARIANTS if evaluations.exists(new_game(rules).rules)]
    for rules in options.rules or learned:
        players.STORES_ALONE.deadline(new_game(rules).rules, 0)
        opponent = level_6_by_the_move(options.seconds, players.STORES_ALONE)
        duel(rules, "stores alone", opponent, options)


def against_mcts(options):
    for rules in options.rules or players.OPEN_SPIEL:
        # OpenSpiel knows only the classic start.
        duel(rules, "MCTS", players.mcts(rules, options.seconds), options, fair=False)


def perfect(options):
    """Level 6 with its full time, as South in Kalah, where best play wins by 8."""
    south = Timed(level(6))
    opponents = {"random": at_random} | {f"level {number}": level(number) for number in LEVELS}
    for name, north in opponents.items():
        margins = [south_margin(new_game(), south, north, seed) for seed in range(options.games)]
        print(f"{name}: {sorted(margins)}", flush=True)
    print(f"longest turn {south.longest:.2f} s")


def main():
    matches = {"ladder": ladder, "evaluation": evaluation, "mcts": against_mcts, "perfect": perfect}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("match", choices=matches)
    parser.add_argument("rules", nargs="*")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=0.1, help="the time of level 6")
    parser.add_argument("--aalina", metavar="COMMAND", help="for evaluation: what starts Aalina")
    parser.add_argument("--verbose", action="store_true", help="print each game's margin")
    options = parser.parse_args()
    matches[options.match](options)


if __name__ == "__main__":
    main()
