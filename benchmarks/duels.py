"""How long and how level each game's duel is, with level 3 on both sides."""

from statistics import mean, median

from engine import VARIANTS, Side, new_game
from engine.search.probes import lead
from engine.starts import start_of_the_day
from engine.starts.find_late import play_out, south_moves

DAYS = 32


def main():
    print("| game | player's moves: median | most | mean margin |\n| --- | --- | --- | --- |")
    for rules in VARIANTS:
        games = [
            play_out(new_game(rules, start_of_the_day(rules, day)), day)
            for day in range(20_000, 20_000 + DAYS)
        ]
        moves = [south_moves(game) for game in games]
        margin = mean(lead(game.position, Side.SOUTH) for game in games)
        print(f"| `{rules}` | {median(moves):.0f} | {max(moves)} | {margin:+.0f} |", flush=True)


if __name__ == "__main__":
    main()
