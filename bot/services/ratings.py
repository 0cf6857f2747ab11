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


def is_provisional(games: int) -> bool:
    return games < PROVISIONAL_GAMES


def score(row: GameRow, side: Side) -> float:
    return 0.5 if row.result == "draw" else float(row.winner is side)


def _rate(row: GameRow, south: Rating, north: Rating) -> tuple[Rating, Rating]:
    """Both players' ratings after a finished game."""
    assert row.finished_at is not None
    return (
        _after(south, north, score(row, Side.SOUTH), row.finished_at),
        _after(north, south, score(row, Side.NORTH), row.finished_at),
    )


async def record(tx: Tx, row: GameRow) -> None:
    """Rate a game, in the transaction that ends it."""
    before = [await ratings.get(tx, row.guild_id, row.variant, user) for user in row.players]
    for old, new in zip(before, _rate(row, *before), strict=True):
        await ratings.save(tx, new)
        await ratings.add_change(tx, _change(row, old, new))


def recompute(rows: Iterable[GameRow]) -> tuple[dict[int, Rating], list[RatingChange]]:
    """One pool's ratings, and each change on the way, from its games in the order rated."""
    pool: dict[int, Rating] = {}
    changes = []
    for row in rows:
        before = [pool.get(user) or Rating(row.guild_id, row.variant, user) for user in row.players]
        for old, new in zip(before, _rate(row, *before), strict=True):
            pool[new.user_id] = new
            changes.append(_change(row, old, new))
    return pool, changes


def _change(row: GameRow, old: Rating, new: Rating) -> RatingChange:
    return RatingChange(
        game_id=row.id,
        guild_id=row.guild_id,
        variant=row.variant,
        user_id=new.user_id,
        at=new.played_at,
        score=score(row, row.side_of(new.user_id)),
        before=old.rating,
        after=new.rating,
        games=new.games,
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
