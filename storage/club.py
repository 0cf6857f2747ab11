"""What a club has done by itself: its latest posts, and the roles that it has given."""

from dataclasses import dataclass

from storage.transaction import Tx


@dataclass(frozen=True, slots=True)
class Post:
    """`issue` says which one: a podium's month, or a panel's channel."""

    guild_id: int
    kind: str
    issue: int = 0
    message_id: int | None = None
    # Set while it is being sent.
    tried_at: int | None = None


@dataclass(frozen=True, slots=True)
class Champion:
    guild_id: int
    user_id: int
    role_id: int


async def latest_post(tx: Tx, guild_id: int, kind: str) -> Post:
    sql = "SELECT * FROM club_posts WHERE guild_id = ? AND kind = ?"
    return await tx.one(Post, sql, guild_id, kind) or Post(guild_id, kind)


def save_post(tx: Tx, post: Post) -> None:
    tx.upsert("club_posts", post, "guild_id, kind")


async def champions(tx: Tx, guild_id: int) -> list[Champion]:
    return await tx.all(Champion, "SELECT * FROM champions WHERE guild_id = ?", guild_id)


async def roles_of(tx: Tx, user_id: int) -> list[Champion]:
    return await tx.all(Champion, "SELECT * FROM champions WHERE user_id = ?", user_id)


def add_champion(tx: Tx, champion: Champion) -> None:
    tx.upsert("champions", champion, "guild_id, user_id, role_id")


def remove_champion(tx: Tx, champion: Champion) -> None:
    sql = "DELETE FROM champions WHERE guild_id = ? AND user_id = ? AND role_id = ?"
    tx.execute(sql, champion.guild_id, champion.user_id, champion.role_id)
