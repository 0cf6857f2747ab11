"""Rating finished games. Each server has one pool for each game, whatever its options."""

from collections.abc import Iterable
from dataclasses import replace

from bot.rankings.rules import glicko
from engine import Side
from storage import erasure, messages, ratings
from storage.agenda import Subject
from storage.games import StoredGame
from storage.ratings import Rating, RatingChange, Tier, is_provisional
from storage.times import DAY, HOUR
from storage.transaction import Tx

LISTED_FOR = 90 * DAY
THREADS_STAY_OPEN = 7 * DAY
_KEPT_IN_A_CHANGE = (
    *("guild_id", "variant", "user_id"),
    *("deviation", "volatility", "wins", "draws", "losses", "streak"),
)


async def record(tx: Tx, game: StoredGame) -> None:
    """Rate a game, in the transaction that ends it."""
    if not game.rated:
        return
    before = [await ratings.get(tx, game.guild_id, game.variant, user) for user in game.players]
    for side, old, new in zip(Side, before, _rate(game, *before), strict=True):
        ratings.save(tx, new)
        ratings.add_change(tx, _change(game.id, game.score(side), old, new))


async def void(tx: Tx, game_id: int) -> None:
    """Take a rated game out. Its players' later games go stale, for `rerate` to put right."""
    await erasure.finish(tx)
    before, _ = await _before_and_after(tx, game_id)
    latest = await ratings.pass_staleness_on(tx, game_id)
    ratings.remove_changes(tx, game_id)
    for rating in before:
        if rating.user_id in latest:
            (ratings.save if rating.games else ratings.remove)(tx, rating)


async def rerate(tx: Tx, guild_id: int, limit: int) -> bool:
    """Rate the earliest stale games again, and say whether more may be left.

    Each makes its players' next games stale in turn, so play can go on in between.
    """
    await erasure.finish(tx)
    for _ in range(limit):
        game_id = await ratings.first_stale_game(tx, guild_id)
        if game_id is None:
            return False
        before, pair = await _before_and_after(tx, game_id)
        latest, revised = await ratings.pass_staleness_on(tx, game_id), []
        for change, old, opponent in zip(pair, before, reversed(before), strict=True):
            new = _after(old, opponent, change.score, change.at)
            revised.append(replace(_change(game_id, change.score, old, new), id=change.id))
            if new.user_id in latest:
                ratings.save(tx, new)
        ratings.revise_changes(tx, revised)
        if list(map(_as_shown, pair)) != list(map(_as_shown, revised)):
            await _redraw(tx, game_id, tx.now - pair[0].at)
    return True


def recompute(found: Iterable[StoredGame]) -> dict[int, Rating]:
    """One pool's ratings from nothing but its games, in the order rated."""
    pool: dict[int, Rating] = {}
    for game in found:
        before = [
            pool.get(user) or Rating(game.guild_id, game.variant, user) for user in game.players
        ]
        pool.update(zip(game.players, _rate(game, *before), strict=True))
    return pool


def _as_shown(change: RatingChange) -> tuple[int, int, bool]:
    return round(change.before), round(change.after), is_provisional(change.games)


async def _redraw(tx: Tx, game_id: int, age: int) -> None:
    """The latest boards first, and the rest spread out, since there may be thousands."""
    board = await messages.get(tx, Subject("game", game_id))
    # An edit would reopen a game's own thread, and a server's old ones would all come back.
    if board and not (board.first_channel_id and age > THREADS_STAY_OPEN):
        messages.redraw(tx, board.subject, tx.now + age // HOUR)


def _rate(game: StoredGame, south: Rating, north: Rating) -> tuple[Rating, Rating]:
    """Both players' ratings after a finished game."""
    assert game.finished_at is not None
    return (
        _after(south, north, game.score(Side.SOUTH), game.finished_at),
        _after(north, south, game.score(Side.NORTH), game.finished_at),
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


async def _before_and_after(tx: Tx, game_id: int) -> tuple[list[Rating], list[RatingChange]]:
    """Both players' ratings before a game, and what it did to them."""
    *earlier, south, north = await ratings.with_previous(tx, game_id)
    last = {change.user_id: _rating_after(change) for change in earlier}
    pair = [south, north]
    return [last.get(c.user_id) or Rating(c.guild_id, c.variant, c.user_id) for c in pair], pair


def _rating_after(change: RatingChange) -> Rating:
    return Rating(
        rating=change.after,
        played_at=change.at,
        tier=_tier(change.user_id, change.games),
        **{name: getattr(change, name) for name in _KEPT_IN_A_CHANGE},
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
