"""Alpha-beta over `Game.play`. It is slow, but needs no numba and serves any rules."""

from collections.abc import Hashable
from functools import partial

from engine.game import Game
from engine.position import Position, Side
from engine.search.probes import Probe, lead, limits

_MOST_REMEMBERED = 100_000


class PlainSearcher:
    def __init__(self) -> None:
        self.nodes = 0
        self._stopped = False
        # By the hash of a position. It only orders moves, so a collision does no harm.
        self._best_moves: dict[int, str] = {}
        self._proofs: dict[tuple[Position, Hashable], tuple[int, int]] = {}

    def stop(self) -> None:
        self._stopped = True

    def probe(self, game: Game) -> Probe:
        assert game.turn is not None
        return partial(self._search, game, game.turn)

    def _search(self, game: Game, side: Side, depth: int, target: int) -> tuple[int, bool]:
        """`side` is the mover, unless the game is over."""
        # Where stores are sown no position returns, so the past does not matter.
        key = game.position, None if game.rules.sows_store else game.seen
        low, high = self._proofs.get(key) or limits(game, side)
        if low >= target or high < target:
            return low if low >= target else high, True
        if depth == 0:
            return lead(game.position, side), False
        self.nodes += 1

        first = self._best_moves.get(hash(game.position))
        best, proven = low, True
        for move in sorted(game.legal_moves(), key=lambda m: (m == first, m), reverse=True):
            if self._stopped:
                return best, False
            after = game.play(move)
            if after.turn is side.other:
                value, sure = self._search(after, side.other, depth - 1, 1 - target)
                value = -value
            else:
                value, sure = self._search(after, side, depth - 1, target)
            best, proven = max(best, value), proven and sure
            if value >= target:
                self._best_moves[hash(game.position)] = move
                proven = sure
                break
        if proven:
            self._proofs[key] = (best, high) if best >= target else (low, best)
        for memory in self._proofs, self._best_moves:
            if len(memory) > _MOST_REMEMBERED:
                memory.clear()
        return best, proven
