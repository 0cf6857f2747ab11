"""Who won each finished tournament. One may have several winners, or none."""

from collections.abc import Iterable
from dataclasses import dataclass

from storage.transaction import Tx


@dataclass(frozen=True, slots=True)
class Win:
    """`user_id` is negative for a player who has been erased."""

    tournament_id: int
    name: str
    rules: str
    finished_at: int
    user_id: int


_WINS = """SELECT tournament_id, name, rules, finished_at, user_id
    FROM winners JOIN tournaments ON id = tournament_id WHERE guild_id = ?"""
_LATEST_FIRST = "ORDER BY finished_at DESC, tournament_id DESC, user_id"


async def of_player(tx: Tx, guild_id: int, user_id: int) -> list[Win]:
    return await tx.all(Win, f"{_WINS} AND user_id = ? {_LATEST_FIRST}", guild_id, user_id)


async def of_server(tx: Tx, guild_id: int) -> list[Win]:
    return await tx.all(Win, f"{_WINS} {_LATEST_FIRST}", guild_id)


async def of_tournament(tx: Tx, tournament_id: int) -> set[int]:
    sql = "SELECT user_id FROM winners WHERE tournament_id = ?"
    return set(await tx.column(sql, tournament_id))


def save(tx: Tx, tournament_id: int, user_ids: Iterable[int]) -> None:
    tx.execute("DELETE FROM winners WHERE tournament_id = ?", tournament_id)
    rows = ((tournament_id, user_id) for user_id in user_ids)
    tx.execute_many("INSERT INTO winners VALUES (?, ?)", rows)
