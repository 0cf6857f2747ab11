"""What an erased player had used up, kept while it matters so that erasing gains them nothing.

Each row is a number, under one digest of the player's id and of what the number is about.
"""

import hashlib
from dataclasses import replace

from storage.blocks import Block
from storage.set_positions import OPEN_DAYS
from storage.times import DAY
from storage.transaction import Tx

# This many days after a date begins in UTC, it is over in every time zone.
_OVER_EVERYWHERE = 2
_UNFINISHED = "SELECT id FROM tournaments WHERE state IN ('open', 'running')"


async def keep(tx: Tx, user_id: int, alias: int) -> None:
    """Note all that a player has used up, just before they are erased."""

    def put(what: str, value: int, *, day: int | None = None, event: int | None = None) -> None:
        row = (_digest(user_id, what), value, day and day * DAY, event)
        tx.execute("INSERT INTO used VALUES (?, ?, ?, ?)", *row)

    today = tx.now // DAY
    recent = (user_id, today - _OVER_EVERYWHERE)
    sql = "SELECT 1 FROM games WHERE (south_id = ?1 OR north_id = ?1) AND rated AND started_at >= ?"
    if await tx.value(f"{sql} LIMIT 1", user_id, today * DAY):
        put(str(today), alias, day=today + 1)
    sql = "SELECT rules, duel_day FROM games WHERE south_id = ? AND duel_day > ?"
    for rules, day in await tx.fetch(sql, *recent):
        put(f"duel {rules} {day}", 1, day=day + _OVER_EVERYWHERE)
    sql = "SELECT day, variant, misses FROM puzzle_results WHERE user_id = ? AND day > ? AND misses"
    for day, variant, misses in await tx.fetch(sql, *recent):
        put(f"misses {day} {variant}", misses, day=day + _OVER_EVERYWHERE)
    sql = "SELECT count(*) FROM set_positions WHERE user_id = ? AND set_at >= ?"
    if count := await tx.value(sql, user_id, today * DAY):
        put(f"positions {today}", count, day=today + 1)
    sql = """SELECT id, set_at FROM position_tries CROSS JOIN set_positions ON id = position_id
        WHERE position_tries.user_id = ?"""
    for position_id, set_at in await tx.fetch(sql, user_id):
        put(f"try {position_id}", 1, day=set_at // DAY + OPEN_DAYS + 1)
    sql = "SELECT user_id, declined_at, pinged_at FROM blocks WHERE other_id = ? AND NOT blocked"
    for other_id, declined_at, pinged_at in await tx.fetch(sql, user_id):
        put(f"declined {other_id}", declined_at, day=today + 2)
        put(f"pinged {other_id}", pinged_at, day=today + 2)
    sql = f"""SELECT tournament_id FROM entrants AS own
        WHERE user_id = ?1 AND tournament_id IN ({_UNFINISHED}) AND (status = 'removed' OR EXISTS (
            SELECT 1 FROM pairings
            WHERE tournament_id = own.tournament_id AND ?1 IN (south_id, north_id)
        ))"""
    for tournament_id in await tx.column(sql, user_id):
        put(f"entry {tournament_id}", 1, event=tournament_id)
    for tournament_id in await tx.column(f"{_UNFINISHED} AND organiser_id = ?", user_id):
        put("organiser", alias, event=tournament_id)


def forget_lapsed(tx: Tx) -> None:
    tx.execute("DELETE FROM used WHERE until <= ?", tx.now)
    tx.execute(f"DELETE FROM used WHERE until IS NULL AND tournament_id NOT IN ({_UNFINISHED})")


async def ids_today(tx: Tx, user_id: int, day: int) -> list[int]:
    """Return a player's id, and any alias that their rated games of that day are kept under."""
    return [user_id, *await _values(tx, user_id, str(day))]


async def organiser_ids(tx: Tx, user_id: int) -> list[int]:
    """Return a player's id, and any alias under which they created an unfinished tournament."""
    return [user_id, *await _values(tx, user_id, "organiser")]


async def had_duel(tx: Tx, user_id: int, rules: str, day: int) -> bool:
    return bool(await _values(tx, user_id, f"duel {rules} {day}"))


async def had_entry(tx: Tx, user_id: int, tournament_id: int) -> bool:
    """Say whether a player was paired in a tournament, or removed from it, and then erased."""
    return bool(await _values(tx, user_id, f"entry {tournament_id}"))


async def puzzle_misses(tx: Tx, user_id: int, day: int, variant: str) -> int:
    return max(await _values(tx, user_id, f"misses {day} {variant}"), default=0)


async def positions_set(tx: Tx, user_id: int, day: int) -> int:
    return sum(await _values(tx, user_id, f"positions {day}"))


async def tried_position(tx: Tx, user_id: int, position_id: int) -> bool:
    return bool(await _values(tx, user_id, f"try {position_id}"))


async def with_waits(tx: Tx, block: Block) -> Block:
    """Add to a block the waits that its challenger had before being erased."""
    declined = await _values(tx, block.other_id, f"declined {block.user_id}")
    pinged = await _values(tx, block.other_id, f"pinged {block.user_id}")
    return replace(
        block,
        declined_at=max([block.declined_at, *declined]),
        pinged_at=max([block.pinged_at, *pinged]),
    )


def lift_waits(tx: Tx, user_id: int, challenger_id: int) -> None:
    for what in (f"declined {user_id}", f"pinged {user_id}"):
        tx.execute("DELETE FROM used WHERE digest = ?", _digest(challenger_id, what))


async def _values(tx: Tx, user_id: int, what: str) -> list[int]:
    return await tx.column("SELECT value FROM used WHERE digest = ?", _digest(user_id, what))


def _digest(user_id: int, what: str) -> str:
    return hashlib.sha256(f"{what}:{user_id}".encode()).hexdigest()
