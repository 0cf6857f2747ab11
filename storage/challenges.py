"""Open challenges. One that is accepted, declined or expired is deleted."""

from dataclasses import replace

from storage.models import Challenge
from storage.transaction import Tx


async def add(tx: Tx, challenge: Challenge) -> Challenge:
    return replace(challenge, id=await tx.insert("challenges", challenge))


async def get(tx: Tx, challenge_id: int) -> Challenge | None:
    return await tx.one(Challenge, "SELECT * FROM challenges WHERE id = ?", challenge_id)


async def rematch_of(tx: Tx, game_id: int) -> Challenge | None:
    return await tx.one(Challenge, "SELECT * FROM challenges WHERE rematch_of = ?", game_id)


async def count_open(tx: Tx, guild_id: int, user_id: int) -> int:
    sql = "SELECT count(*) FROM challenges WHERE guild_id = ? AND challenger_id = ?"
    return int(await tx.value(sql, guild_id, user_id))


async def expired(tx: Tx, now: int, limit: int) -> list[Challenge]:
    sql = "SELECT * FROM challenges WHERE expires_at <= ? ORDER BY expires_at LIMIT ?"
    return await tx.all(Challenge, sql, now, limit)


async def set_message(tx: Tx, challenge_id: int, message_id: int) -> None:
    await tx.run("UPDATE challenges SET message_id = ? WHERE id = ?", message_id, challenge_id)


async def remove(tx: Tx, challenge_id: int) -> None:
    await tx.run("DELETE FROM challenges WHERE id = ?", challenge_id)
