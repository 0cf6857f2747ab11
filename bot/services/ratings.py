"""Rating finished games. Each server has one pool for each game, whatever its options."""

from collections.abc import Iterable
from dataclasses import replace

from bot.services import glicko
from engine import Side
from storage import ratings
from storage.models import DAY, GameRow, Rating, RatingChange, Tier
from storage.transaction import Tx

PROVISIONAL_GAMES = 5
LISTED_FOR = 90 * DAY
# Few enough that rating them again does not hold up the event loop.
GAMES_AT_ONCE = 100
_KEPT_IN_A_CHANGE = (
    *("guild_id", "variant", "user_id"),
    *("deviation", "volatility", "wins", "draws", "losses", "streak"),
)


def is_provisional(games: int) -> bool:
    return games < PROVISIONAL_GAMES


def score(row: GameRow, side: Side) -> float:
    return 0.5 if row.result == "draw" else float(row.winner is side)


async def record(tx: Tx, row: GameRow) -> None:
    """Rate a game, in the transaction that ends it."""
    before = [await ratings.get(tx, row.guild_id, row.variant, user) for user in row.players]
    for side, old, new in zip(Side, before, _rate(row, *before), strict=True):
        await ratings.save(tx, new)
        await ratings.add_change(tx, _change(row.id, score(row, side), old, new))


async def strike(tx: Tx, game_id: int) -> None:
    """Make every rating what it would have been without a rated game.

    Only later games of its players are rated again, and those of whoever they then met, and so on.
    """
    batch = await ratings.changes(tx, game_id)
    touched = {change.user_id: await _rating_before(tx, change) for change in batch}
    await ratings.remove_changes(tx, game_id)
    while batch := await ratings.changes_after(tx, batch[-1], GAMES_AT_ONCE):
        revised = []
        for pair in zip(batch[::2], batch[1::2], strict=True):
            if any(change.user_id in touched for change in pair):
                before = [touched.get(c.user_id) or await _rating_before(tx, c) for c in pair]
                for change, old, opponent in zip(pair, before, reversed(before), strict=True):
                    touched[old.user_id] = new = _after(old, opponent, change.score, change.at)
                    redone = _change(change.game_id, change.score, old, new)
                    revised.append(replace(redone, id=change.id))
        await ratings.revise_changes(tx, revised)
    for rating in touched.values():
        await (ratings.save if rating.games else ratings.remove)(tx, rating)


def recompute(rows: Iterable[GameRow]) -> dict[int, Rating]:
    """One pool's ratings from nothing but its games, in the order rated."""
    pool: dict[int, Rating] = {}
    for row in rows:
        before = [pool.get(user) or Rating(row.guild_id, row.variant, user) for user in row.players]
        pool.update(zip(row.players, _rate(row, *before), strict=True))
    return pool


def _rate(row: GameRow, south: Rating, north: Rating) -> tuple[Rating, Rating]:
    """Both players' ratings after a finished game."""
    assert row.finished_at is not None
    return (
        _after(south, north, score(row, Side.SOUTH), row.finished_at),
        _after(north, south, score(row, Side.NORTH), row.finished_at),
    )


def _change(game_id: int, points: float, old: Rating, new: Rating) -> RatingChange:
    return RatingChange(
        game_id=game_id,
        at=new.played_at,
        score=points,
        before=old.rating,
        after=new.rating,
        **{name: getattr(new, name) for name in _KEPT_IN_A_CHANGE},
    )


async def _rating_before(tx: Tx, change: RatingChange) -> Rating:
    last = await ratings.change_before(tx, change)
    if last is None:
        return Rating(change.guild_id, change.variant, change.user_id)
    return Rating(
        rating=last.after,
        played_at=last.at,
        tier=_tier(last.user_id, last.games),
        **{name: getattr(last, name) for name in _KEPT_IN_A_CHANGE},
    )


def _tier(user_id: int, games: int) -> Tier:
    if user_id < 0:
        return Tier.UNLISTED
    return Tier.PROVISIONAL if is_provisional(games) else Tier.ESTABLISHED


def _skill(player: Rating, now: int) -> glicko.Skill:
    days = max(0, now - player.played_at) / DAY if player.games else 0
    return glicko.idle(glicko.Skill(player.rating, player.deviation, player.volatility), days)


def _after(player: Rating, opponent: Rating, points: float, now: int) -> Rating:
    skill = glicko.update(_skill(player, now), [(_skill(opponent, now), points)])
    streaks = {1.0: max(player.streak, 0) + 1, 0.5: 0, 0.0: min(player.streak, 0) - 1}
    return replace(
        player,
        rating=skill.rating,
        deviation=skill.deviation,
        volatility=skill.volatility,
        wins=player.wins + (points == 1),
        draws=player.draws + (points == 0.5),
        losses=player.losses + (points == 0),
        streak=streaks[points],
        played_at=now,
        tier=_tier(player.user_id, player.games + 1),
    )
