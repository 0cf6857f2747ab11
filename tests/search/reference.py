"""The simplest search there is, to hold the others to."""

from dataclasses import replace

from tests.games import random_game


class TooLargeError(Exception):
    pass


def minimax(game, most_moves=400):
    """The mover's final margin after each move."""
    budget, deepest = iter(range(most_moves)), len(game.moves) + 100

    def for_south(game):
        if next(budget, None) is None or len(game.moves) > deepest or len(game.seen) > 100:
            raise TooLargeError
        if game.is_over:
            return game.position.stores[0] - game.position.stores[1]
        return (min if game.turn else max)(for_south(game.play(m)) for m in game.legal_moves())

    sign = -1 if game.turn else 1
    return {move: sign * for_south(game.play(move)) for move in game.legal_moves()}


def endings(rules, seed):
    """The last stages of a random game, as far back as minimax reaches, with their margins."""
    for game in reversed(random_game(rules, seed)[:-1]):
        try:
            yield game, minimax(game)
        except TooLargeError:
            return


def with_unknown_capture(game):
    """The same game, by a rule that the compiled search has never met."""
    rules = replace(game.rules, capture=lambda hand, last: game.rules.capture(hand, last))
    return replace(game, rules=rules)
