"""Each server's settings, and the servers that the bot is not in."""

from dataclasses import dataclass

from storage.agenda import Subject
from storage.times import DAY
from storage.transaction import Tx

# The `guild_id` of what belongs to no server.
NO_SERVER = 0
# As `organiser_role_id`.
MANAGERS_ONLY = 0


@dataclass(frozen=True, slots=True)
class Server:
    guild_id: int
    rules: str = "kalah"
    fair: bool = False
    # Whether a manager named the game. Until then the daily puzzles are of mixed games.
    chose_game: bool = False
    clock: int = DAY
    threads: bool = False
    language: str | None = None
    # An IANA name.
    timezone: str | None = None
    # The club's channel, and the language of the manager who named it.
    channel_id: int | None = None
    founder_language: str | None = None
    # Whether the server may have a morning post.
    daily: bool = True
    # These two do nothing without the club's channel.
    monthly: bool = True
    keep_games: bool = False
    champion_role_id: int | None = None
    # Who may create tournaments, besides managers. None is everyone.
    organiser_role_id: int | None = None

    @property
    def subject(self) -> Subject:
        return Subject("server", self.guild_id)

    @property
    def club_language(self) -> str:
        return self.language or self.founder_language or "en"


@dataclass(frozen=True, slots=True)
class Absence:
    """If `used_at` is set, the server has the commands without the bot, and has not left."""

    guild_id: int
    left_at: int
    used_at: int | None = None


async def get(tx: Tx, guild_id: int) -> Server:
    stored = await tx.one(Server, "SELECT * FROM servers WHERE guild_id = ?", guild_id)
    return stored or Server(guild_id)


def save(tx: Tx, server: Server) -> None:
    tx.upsert("servers", server, "guild_id")


async def known(tx: Tx) -> set[int]:
    """Servers that anything is stored for."""
    sql = """SELECT guild_id FROM servers UNION SELECT guild_id FROM bars
        UNION SELECT guild_id FROM members WHERE guild_id != 0"""
    return set(await tx.column(sql))


async def absences(tx: Tx) -> dict[int, Absence]:
    return {each.guild_id: each for each in await tx.all(Absence, "SELECT * FROM absences")}


async def absence(tx: Tx, guild_id: int) -> Absence | None:
    return await tx.one(Absence, "SELECT * FROM absences WHERE guild_id = ?", guild_id)


def save_absence(tx: Tx, absence: Absence) -> None:
    tx.upsert("absences", absence, "guild_id")


def remove_absence(tx: Tx, guild_id: int) -> None:
    tx.execute("DELETE FROM absences WHERE guild_id = ?", guild_id)


def note_use_without_the_bot(tx: Tx, guild_id: int) -> None:
    sql = (
        "INSERT INTO absences VALUES (?1, ?2, ?2) ON CONFLICT (guild_id) DO UPDATE SET used_at = ?2"
    )
    tx.execute(sql, guild_id, tx.now)
