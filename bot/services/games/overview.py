"""All that a player has going: here, or in their own DM, everywhere."""

from dataclasses import dataclass, replace

from bot.services.context import Context, Visitor
from bot.services.games import finding, invitations, matching
from bot.services.games.finding import GameList
from bot.services.games.invitations import Invitation
from storage import challenges as stored_challenges
from storage import games, people, postings, tournaments
from storage.postings import Posting
from storage.tournaments import Tournament
from storage.transaction import Tx


@dataclass(frozen=True, slots=True)
class Overview:
    games: GameList
    challenges: list[Invitation]
    tournaments: list[tuple[Tournament, Posting]]
    # Other people's challenges that they could take.
    open: list[Invitation]


async def load(ctx: Context, who: Visitor) -> Overview:
    async with ctx.db.read_long() as tx:
        waiting = [
            await invitations.of(tx, each)
            for each in await stored_challenges.of_player(tx, who.id)
            if who.in_own_dm or await finding.is_here(tx, who, each.guild_id, each.subject)
        ]
        entered = [
            (each, await postings.of(tx, each.subject))
            for each in await tournaments.of_player(tx, who.id)
            if who.in_own_dm or each.guild_id == who.guild_id
        ]
        return Overview(await _games(tx, who), waiting, entered, await matching.open_to(tx, who))


async def _games(tx: Tx, who: Visitor) -> GameList:
    if who.in_own_dm:
        rows = await games.running_anywhere(tx, who.id)
    else:
        rows = await games.running(tx, who.guild_id, who.id, who.only_channel)
    rows.sort(key=lambda row: (row.mover_id != who.id, row.id))
    names: dict[int, str] = {}
    for guild_id in {row.guild_id for row in rows}:
        players = (player for row in rows if row.guild_id == guild_id for player in row.players)
        names |= await people.names(tx, guild_id, players)
    return replace(await finding.game_list(tx, who.guild_id, rows), names=names)
