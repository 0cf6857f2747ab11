"""From a stored rules string and moves to the engine's game."""

from collections import OrderedDict

from engine import Game, new_game

REMEMBERED = 2048
# Only a shortcut for a pure function: most games are asked for one move after the last time.
_recent: OrderedDict[tuple[str, str], Game] = OrderedDict()


def replay(rules: str, moves: str) -> Game:
    game = _recent.pop((rules, moves), None) or _recent.pop((rules, moves[:-1]), None)
    game = game or new_game(rules)
    _recent[rules, moves] = game = game.play_all(moves[len(game.moves) :])
    if len(_recent) > REMEMBERED:
        _recent.popitem(last=False)
    return game
