"""Gathering games for a record file: one, a tournament's, or all of a player's."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from bot.context import Caller, Context, Refusal
from bot.games.rules import finding, visibility
from bot.games.rules.turns import Ending
from storage import exports, messages, pairings, people, tournaments
from storage.games import StoredGame
from storage.tournaments import Tournament
from storage.transaction import Tx

GAMES_A_FILE = 2000


@dataclass(frozen=True, slots=True)
class Export:
    """The games for a record file. If there are more than it takes, another file is needed."""

    games: list[StoredGame]
    # By server, since a player's name differs from one to the next.
    names: Mapping[int, Mapping[int, str]]
    # The names of the tournaments that the reader may see, by id.
    events: Mapping[int, str]


async def of_game(ctx: Context, who: Caller, game_id: int) -> Export:
    async with ctx.db.read() as tx:
        return await _with_names(tx, who, [await finding.visible(tx, who, game_id)])


async def of_tournament(ctx: Context, who: Caller, tournament_id: int, offset: int) -> Export:
    async with ctx.db.read_long() as tx:
        tournament = await tournaments.get(tx, tournament_id)
        if tournament is None or not await visibility.may_see_tournament(tx, who, tournament_id):
            raise Refusal(
                "There is no tournament {number} here. Pick one from the list that `tournament` "
                "offers.",
                number=tournament_id,
            )
        games = (await _all_of(tx, who, tournament))[offset:][: GAMES_A_FILE + 1]
        if not games:
            raise Refusal(
                "No game of that tournament has begun, or you cannot see its channel, so there is "
                "nothing to export."
            )
        return await _with_names(tx, who, games)


async def of_player(ctx: Context, who: Caller, offset: int) -> Export:
    """Their finished games here or, in their own DM, everywhere."""
    guild_id, channel_id = (None, None) if who.in_own_dm else (who.guild_id, who.only_channel)
    async with ctx.db.read_long() as tx:
        games = await exports.of_player(tx, who.id, guild_id, channel_id, offset, GAMES_A_FILE + 1)
        if not games:
            raise Refusal("No finished games here yet.")
        return await _with_names(tx, who, games)


async def events(ctx: Context, who: Caller) -> list[tuple[int, str, int]]:
    async with ctx.db.read() as tx:
        begun = await exports.events(tx, who.guild_id)
        seen = await visibility.tournaments_seen(tx, who, [event[0] for event in begun])
    return [event for event in begun if event[0] in seen]


async def _all_of(tx: Tx, who: Caller, tournament: Tournament) -> list[StoredGame]:
    """List a tournament's games by round. A result given without a game is a game of no moves."""
    games = await tournaments.games(tx, tournament.id)
    given = (Ending.FORFEIT, Ending.DECIDED)
    last = {game.pairing_id: game for game in games}
    shown = {key for key, game in last.items() if game.reason in given and not game.voided}
    boards = await messages.by_id(tx, "game", [game.id for game in games if not game.result])
    hidden = {
        game.id
        for game in games
        if game.id in boards and not visibility.may_see_board(who, game, boards[game.id].place)
    }
    games = [game for game in games if game.id not in hidden]
    games += [
        StoredGame(
            guild_id=tournament.guild_id,
            rules=tournament.rules,
            south_id=each.south_id,
            north_id=each.north_id,
            mover_id=None,
            rated=False,
            started_at=each.ruled_at or 0,
            result=each.ruling,
            reason=Ending.DECIDED if each.reason == "decided" else Ending.FORFEIT,
            tournament_id=tournament.id,
            round=each.round,
            pairing_id=each.id,
        )
        for each in await pairings.of_tournament(tx, tournament.id)
        if each.ruling and each.north_id and each.id not in shown
    ]
    return sorted(games, key=lambda game: (game.round, game.pairing_id))


async def _with_names(tx: Tx, who: Caller, games: list[StoredGame]) -> Export:
    players = defaultdict[int, set[int]](set)
    for game in games:
        players[game.guild_id].update(game.players)
    events = {game.tournament_id for game in games if game.tournament_id}
    return Export(
        games,
        {guild_id: await people.names(tx, guild_id, ids) for guild_id, ids in players.items()},
        await exports.event_names(tx, await visibility.tournaments_seen(tx, who, events)),
    )
