"""Practice puzzles that fit a player: in their own game, and as hard as their rating says."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.context import Caller, Context, remember, unknown_button
from engine import parse_rules
from engine.puzzles import Puzzle, for_practice, is_for_practice
from storage import puzzles, servers
from storage.puzzles import Played, PuzzleRating
from storage.transaction import Tx

# As a difficulty, this leaves the choice to the player's rating.
BY_RATING = 0
# Each difficulty is an Elo opponent whose rating never moves.
_RATINGS = {1: 1000, 2: 1200, 3: 1400}
_K_FACTOR = 64
_RECENT_GAMES = 10


class Change(NamedTuple):
    rating: int
    by: int


@dataclass(frozen=True, slots=True)
class Fit:
    """What a player practises after a puzzle, and whether it is a daily in a game new to them."""

    variant: str
    difficulty: int
    needs_rule: bool = False


async def serve(ctx: Context, who: Caller, variant: str | None, difficulty: int) -> Puzzle:
    """Give a player a puzzle that they have not seen, or else the one seen longest ago."""
    async with ctx.db.write() as tx:
        variant = variant or await _own_game(tx, who, await puzzles.games_played(tx, who.id))
        choices = [
            puzzle
            for puzzle in for_practice(variant)
            if difficulty in (BY_RATING, puzzle.difficulty)
        ]
        if not choices:
            raise unknown_button()
        turns = await puzzles.turns(tx, who.id)
        rating = (await puzzles.rating(tx, who.id)).rating

        def order(puzzle: Puzzle) -> tuple[bool, int, int]:
            gap = abs(_RATINGS[puzzle.difficulty] - rating)
            return puzzle.id in turns, gap, turns.get(puzzle.id, 0)

        ctx.rng.shuffle(choices)
        chosen = min(choices, key=order)
        before = await puzzles.practised(tx, who.id, chosen.id)
        turn = 1 + max(turns.values(), default=0)
        puzzles.save_practice(tx, replace(before, turn=turn, by_rating=difficulty == BY_RATING))
    return chosen


async def rate(ctx: Context, who: Caller, puzzle: Puzzle, solved: bool) -> Change | None:
    """Rate a first try at a practice puzzle, and return the change once the rating is shown."""
    if not is_for_practice(puzzle):
        return None
    async with ctx.db.write() as tx:
        given = await puzzles.practised(tx, who.id, puzzle.id)
        if given.first_try:
            return None
        old = await puzzles.rating(tx, who.id)
        expected = 1 / (1 + 10 ** ((_RATINGS[puzzle.difficulty] - old.rating) / 400))
        by = round(_K_FACTOR * (solved - expected))
        new = PuzzleRating(who.id, old.rating + by, old.tries + 1)
        remember(tx, who)
        puzzles.save_practice(tx, replace(given, first_try="solved" if solved else "missed"))
        puzzles.save_rating(tx, new)
    return Change(new.rating, by) if new.is_shown else None


async def fit(ctx: Context, who: Caller, puzzle: Puzzle) -> Fit:
    """Practice goes on as it was asked for, and a daily puzzle leads to the player's own game."""
    async with ctx.db.read() as tx:
        if is_for_practice(puzzle):
            given = await puzzles.practised(tx, who.id, puzzle.id)
            return Fit(puzzle.rules, BY_RATING if given.by_rating else puzzle.difficulty)
        played = await puzzles.games_played(tx, who.id)
        is_new = all(game.variant != puzzle.rules for game in played)
        return Fit(await _own_game(tx, who, played), BY_RATING, is_new)


async def _own_game(tx: Tx, who: Caller, played: list[Played]) -> str:
    """Return their commonest recent game, leaving out duels, whose game they did not pick."""
    recent = [game.variant for game in played if not game.is_duel][:_RECENT_GAMES]
    if recent:
        return Counter(recent).most_common(1)[0][0]
    return parse_rules((await servers.get(tx, who.guild_id)).rules).name
