"""Finding the game that a player means, and may see."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from bot.chat import text
from bot.context import Caller, Context, Refusal, check_not_lost
from bot.games.rules import variants, visibility
from bot.games.rules.details import GameDetails, seen_by
from bot.i18n import N_, _
from storage import games, messages, people
from storage.games import StoredGame
from storage.messages import LiveMessage
from storage.servers import NO_SERVER
from storage.transaction import Tx

# With the longest names and links, a list this long stays within a message.
PAGE = 10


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
        self.found = found


async def details(ctx: Context, who: Caller, game_id: int) -> GameDetails:
    async with ctx.db.read() as tx:
        game = await visible(tx, who, game_id)
        seen = await seen_by(tx, game, who.id)
        # A finished game's footnotes say how its tournament stands, and link to it.
        event = seen.footnotes and game.tournament_id
        if event and not await visibility.may_see_tournament(tx, who, event):
            return replace(seen, footnotes=())
        return seen


async def choose(
    ctx: Context,
    who: Caller,
    game_id: int | None,
    *,
    by_turn: bool = True,
    or_last: bool = False,
    against_computer: bool = False,
    to_move: bool = False,
) -> StoredGame:
    """The game that was named, or else the obvious one: in this channel, on their turn."""
    async with ctx.db.read() as tx:
        if game_id is not None:
            return await visible(tx, who, game_id)
        found = await running(tx, who)
        if not found and or_last:
            found = await finished(tx, who, 1)
        if not found:
            raise Refusal("You have no game going here. Start one with `/challenge` or `/play`.")
        if against_computer:
            found = [game for game in found if game.level] or found[:1]
        if len(found) > 1:
            boards = await messages.by_id(tx, "game", [game.id for game in found])
            here = [game for game in found if boards[game.id].channel_id == who.place.channel_id]
            # The bot's DM is where a player who is shut out of a server plays.
            found = found if who.in_own_dm else here or found
        if by_turn:
            found = [game for game in found if game.mover_id == who.id] or found
        if len(found) > 1 or (to_move and await _may_mean_another(tx, who, found[0])):
            raise WhichGame(await game_list(tx, found), who.id)
        return found[0]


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


async def _may_mean_another(tx: Tx, who: Caller, game: StoredGame) -> bool:
    """Whether they last played or called up another game, and this is not simply their next."""
    last_id = await people.last_game_id(tx, who.guild_id, who.id)
    last = await games.get(tx, last_id) if last_id and last_id != game.id else None
    if last is None or game.mover_id != who.id:
        return False
    return not (game.id > last.id and last.finished_at and last.finished_at <= game.started_at)
