"""Finding the game that a player means, and may see."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from bot.chat import text
from bot.context import Caller, Context, Refusal, check_not_lost, remember
from bot.games.rules import variants, visibility
from bot.games.rules.details import GameDetails, seen_by
from bot.i18n import N_, _
from storage import duels, games, messages, missed_endings, people
from storage.challenges import Challenge
from storage.games import StoredGame
from storage.messages import LiveMessage
from storage.servers import NO_SERVER
from storage.transaction import Tx

# With the longest names and links, a list this long stays within a message.
PAGE = 10

_Row = TypeVar("_Row", bound=StoredGame | Challenge)


class Stale(Refusal):
    """The player was looking at a board that is out of date."""


@dataclass(frozen=True, slots=True)
class GameList:
    games: list[StoredGame]
    names: Mapping[int, str]
    messages: Mapping[int, LiveMessage]

    def summary(
        self,
        game: StoredGame,
        user_id: int,
        name: Callable[[Mapping[int, str], int], str] = text.name,
    ) -> str:
        opponent = name(self.names, game.opponent_of(user_id))
        variant = variants.variant_name(game.variant)
        return _("{variant} against {player}", variant=variant, player=opponent)


class WhichGame(Refusal):
    def __init__(self, found: GameList, user_id: int) -> None:
        lines = (f"`{game.id}` {found.summary(game, user_id)}" for game in found.games[:PAGE])
        asked = N_("Which game? Send the command again with the `game` option:\n{games}")
        super().__init__(asked, games=text.lines(*lines))


async def details(ctx: Context, who: Caller, game_id: int) -> GameDetails:
    async with ctx.db.read() as tx:
        game = await visible(tx, who, game_id)
        return visibility.shown_to(who, await seen_by(tx, game, who.id))


async def choose(
    ctx: Context, who: Caller, game_id: int | None, *, or_last: bool = False
) -> StoredGame:
    """Return the game that was named, or else the likeliest to look at. See also `to_change`."""
    async with ctx.db.read() as tx:
        if game_id is not None:
            return await visible(tx, who, game_id)
        found = await running(tx, who)
        if not found and or_last:
            found = await finished(tx, who, 1)
        # The bot's DM is where a player who is shut out of a server plays.
        if not who.in_own_dm:
            found = await _in_channel(tx, who, found) or found
        return await _only(tx, who, [game for game in found if game.mover_id == who.id] or found)


async def to_change(
    ctx: Context, who: Caller, game_id: int | None, *, against_computer: bool = False
) -> StoredGame:
    """Return the game that was named, or else the only one that can be meant. Never guess."""
    async with ctx.db.read() as tx:
        if game_id is not None:
            return await visible(tx, who, game_id)
        possible = await in_thread(tx, who, await in_play(tx, who))
        if against_computer:
            possible = [game for game in possible if game.level] or possible[:1]
        if all(game.result for game in possible):
            raise no_game()
        return await _only(tx, who, possible)


async def in_play(tx: Tx, who: Caller) -> list[StoredGame]:
    """List their running games here, and then those that have ended since they last acted."""
    anywhere = await games.running_anywhere(tx, who.id) + await missed_endings.of_player(tx, who.id)
    return [game for game in anywhere if await _is_here(tx, who, game)]


async def in_thread(tx: Tx, who: Caller, rows: list[_Row]) -> list[_Row]:
    """Narrow games and challenges to those in the caller's thread, if it has any."""
    return (await _in_channel(tx, who, rows) if who.in_thread else []) or rows


async def note_action(tx: Tx, who: Caller) -> None:
    """Record that a player has acted, so that `in_play` drops the games that ended before."""
    remember(tx, who)
    for game in await missed_endings.of_player(tx, who.id):
        if await _is_here(tx, who, game):
            missed_endings.remove(tx, who.id, game.id)


async def last_played(ctx: Context, who: Caller) -> int | None:
    """The id of their game here in which something last happened, be it running or over."""
    async with ctx.db.read() as tx:
        found = await finished(tx, who, 1)
        found += await running(tx, who)
    latest = max(found, key=lambda game: game.finished_at or game.acted_at(who.id), default=None)
    return latest.id if latest else None


async def running(tx: Tx, who: Caller) -> list[StoredGame]:
    """Their games here or, in their own DM, everywhere. Those that wait for them come first."""
    if who.in_own_dm:
        found = await games.running_anywhere(tx, who.id)
    else:
        found = []
        for guild_id, channel_id in _scopes(who):
            found += await games.running(tx, guild_id, who.id, channel_id)
    return sorted(found, key=lambda game: game.mover_id != who.id)


async def finished(tx: Tx, who: Caller, limit: int) -> list[StoredGame]:
    """Their latest finished games here."""
    found = []
    for guild_id, channel_id in _scopes(who):
        found += await games.finished(tx, guild_id, who.id, channel_id, limit)
    return sorted(found, key=lambda game: (game.finished_at, game.id), reverse=True)[:limit]


async def visible(tx: Tx, who: Caller, game_id: int) -> StoredGame:
    """Load a game. One that they may not see is refused just like one that does not exist."""
    game = await games.get(tx, game_id)
    if game and await visibility.may_see_game(tx, who, game):
        return game
    await check_not_lost(tx, "games", game_id)
    raise Refusal("There is no game {game} here. `/games` lists yours.", game=game_id)


def check_playing(game: StoredGame, who: Caller, revision: int | None = None) -> StoredGame:
    """Refuse unless the game is the caller's, is running, and is still as they saw it."""
    if who.id not in game.players:
        raise spectator()
    if game.result:
        raise Stale("This game is over. Start another with `/challenge`.")
    if revision not in (None, game.revision) and game.status == "restored":
        raise Stale(
            "This game was restored from a backup, so nothing was played. Look at the board again."
        )
    if revision not in (None, game.revision):
        raise Stale(
            "The game has moved on since that board, so nothing was played. Look at the board "
            "again."
        )
    return game


def no_game() -> Refusal:
    return Refusal("You have no game going here. Start one with `/challenge` or `/play`.")


def spectator() -> Refusal:
    return Refusal("You are not playing in this game. Start your own with `/challenge`.")


async def game_list(tx: Tx, found: list[StoredGame]) -> GameList:
    names: dict[int, str] = {}
    for guild_id in {game.guild_id for game in found}:
        players = (player for game in found if game.guild_id == guild_id for player in game.players)
        names |= await people.names(tx, guild_id, players)
    return GameList(found, names, await messages.by_id(tx, "game", [game.id for game in found]))


def _scopes(who: Caller) -> list[tuple[int, int | None]]:
    """A server's games, and this channel's own, which may be from before the app was added."""
    own = NO_SERVER, who.place.channel_id
    return [own] if who.guild_id == NO_SERVER else [(who.guild_id, None), own]


async def _is_here(tx: Tx, who: Caller, game: StoredGame) -> bool:
    if who.in_own_dm or game.guild_id == who.guild_id != NO_SERVER:
        return True
    # A player has one duel a day, which is shown in each server where they enter it.
    if game.duel_day is not None and await duels.is_entered(tx, who.guild_id, game):
        return True
    return game.guild_id == NO_SERVER and bool(await _in_channel(tx, who, [game]))


async def _in_channel(tx: Tx, who: Caller, rows: list[_Row]) -> list[_Row]:
    here = who.place.channel_id
    return [row for row in rows if (await messages.of(tx, row.subject)).channel_id == here]


async def _only(tx: Tx, who: Caller, possible: list[StoredGame]) -> StoredGame:
    if not possible:
        raise no_game()
    if len(possible) > 1:
        raise WhichGame(await game_list(tx, possible), who.id)
    return possible[0]
