"""What a manager does about a cheat or a nuisance: barring a player, and voiding a game."""

from dataclasses import dataclass, replace

from bot.club.rules import champions, posts
from bot.computer.rules import club_games
from bot.context import Caller, Context, Refusal
from bot.games.rules import finding, turns, visibility
from bot.games.rules.details import GameDetails, seen_by
from bot.rankings.rules import ratings
from bot.tournaments.rules import details, fairness, organising, voiding
from storage import agenda, bars, games, matches, messages, tournaments
from storage import challenges as stored_challenges
from storage import ratings as stored_ratings
from storage.agenda import Subject
from storage.bars import Bar
from storage.games import StoredGame
from storage.matches import Match
from storage.tournaments import Tournament
from storage.transaction import Tx

RERATE = "rerate"
# Games rated again in one transaction, which every move in every server may have to wait for.
GAMES_AT_ONCE = 5


@dataclass(frozen=True, slots=True)
class Case:
    user_id: int
    bar: Bar | None
    games_to_void: int
    # Those that the manager played in, which they could void to be rid of their own losses.
    own_games: int
    # The bar would leave a tournament alone, because the manager could gain by it there.
    spares: bool


@dataclass(frozen=True, slots=True)
class Preview:
    """What a void would do. Each part is None if it does not apply, or is not for this manager."""

    game: GameDetails | None
    match: Match | None = None
    forecast: voiding.Forecast | None = None


async def case(ctx: Context, manager: Caller, user_id: int) -> Case:
    async with ctx.db.read_long() as tx:
        own = await organising.beyond_a_bar(tx, manager, user_id, void=True)
        counts = await bars.count_games(tx, manager.guild_id, user_id, manager.id, own)
        return Case(user_id, await bars.get(tx, manager.guild_id, user_id), *counts, bool(own))


async def of_server(ctx: Context, guild_id: int) -> list[Bar]:
    async with ctx.db.read() as tx:
        return await bars.of_server(tx, guild_id)


async def bar(
    ctx: Context, manager: Caller, user_id: int, *, void: bool
) -> tuple[list[Tournament], bool]:
    """Bar a player. Their games are voided afterwards, a few at a time, so that play goes on.

    Returns the tournaments that they were running and that this manager may see, and whether
    the bar left a tournament alone.
    """
    guild_id = manager.guild_id
    async with ctx.db.write() as tx:
        own = await organising.beyond_a_bar(tx, manager, user_id, void=void)
        if void:
            bars.queue_games(tx, guild_id, user_id, manager.id, own)
            agenda.put(tx, RERATE, Subject("server", guild_id))
        if not await bars.get(tx, guild_id, user_id):
            bars.add(tx, Bar(guild_id, user_id, tx.now))
            for challenge in await stored_challenges.of_player(tx, user_id):
                if challenge.guild_id == guild_id:
                    stored_challenges.close(tx, challenge, "removed")
            for tournament_id in own:
                tournaments.set_spared(tx, tournament_id, user_id, True)
            _titles_may_change(tx, guild_id)
        await organising.after_a_bar(tx, guild_id, user_id, but=own)
        going = await tournaments.unfinished(tx, guild_id)
        theirs = [each.id for each in going if each.organiser_id == user_id]
        seen = await visibility.tournaments_seen(tx, manager, theirs)
        return [each for each in going if each.id in seen], bool(own)


async def lift(ctx: Context, guild_id: int, user_id: int) -> None:
    async with ctx.db.write() as tx:
        bars.remove(tx, guild_id, user_id)
        await organising.after_a_bar(tx, guild_id, user_id)
        _titles_may_change(tx, guild_id)


async def preview_void(ctx: Context, manager: Caller, game_id: int) -> Preview:
    """Check that a game can be voided, and work out what would follow."""
    async with ctx.db.read() as tx:
        game = await _voidable(tx, manager, game_id)
        may_see = await visibility.may_see_game(tx, manager, game)
        seen = await seen_by(tx, game, manager.id) if may_see else None
        if not game.tournament_id:
            match = (await matches.whole(tx, game)).without(game.id)
            return Preview(seen, match if may_see and game.best_of > 1 else None)
        if not await visibility.may_see_tournament(tx, manager, game.tournament_id):
            return Preview(seen)
        event = await details.load(tx, game.tournament_id)
        return Preview(seen, forecast=voiding.forecast(event, game.id) if event else None)


async def void(ctx: Context, manager: Caller, game_id: int) -> StoredGame:
    async with ctx.db.write() as tx:
        return await _void(tx, await _voidable(tx, manager, game_id))


async def _voidable(tx: Tx, manager: Caller, game_id: int) -> StoredGame:
    """Load a game that the manager may void. Of their own that count, that is only a win."""
    game = await games.get(tx, game_id)
    # Any game of their server may count on a leaderboard, so they need not be able to see it.
    if game is None or game.guild_id != manager.guild_id or game.duel_day:
        game = await finding.visible(tx, manager, game_id)
    if game.voided:
        raise Refusal("Game {game} has been voided already.", game=game.id)
    counts = game.rated or game.tournament_id or game.duel_day
    if counts and manager.id in game.players and game.winner is not game.side_of(manager.id):
        raise Refusal(
            "You can't void a game of your own that counts, unless you won it. Ask another manager."
        )
    event = await details.load(tx, game.tournament_id) if game.tournament_id else None
    if event and manager.id not in game.players:
        fairness.check(fairness.gains_by_void(event, manager.id, game))
    return game


async def _void(tx: Tx, game: StoredGame) -> StoredGame:
    """Every rating in the game's pool will become what it would have been without the game."""
    if not game.result:
        game = await turns.finish(tx, game, "aborted", turns.Ending.CALLED_OFF)
    await club_games.game_changed(tx, game)
    for each in (game, *await matches.after(tx, game)):
        messages.redraw(tx, each.subject)
    if game.best_of > 1 and not game.tournament_id:
        match = await matches.whole(tx, game)
        last = match.games[-1]
        games.save(tx, last, replace(last, status=match.without(game.id).games[-1].status))
    if game.rated:
        await ratings.void(tx, game.id)
        agenda.put(tx, RERATE, Subject("server", game.guild_id))
        _titles_may_change(tx, game.guild_id)
    if game.tournament_id:
        details.plan_pairing(tx, game.tournament_id)
        messages.redraw(tx, Subject("tournament", game.tournament_id))
    return games.save(tx, game, replace(game, voided=True, rated=False))


def _titles_may_change(tx: Tx, guild_id: int) -> None:
    server = Subject("server", guild_id)
    agenda.hasten(tx, champions.CROWN, server)
    agenda.put(tx, posts.CORRECT_PODIUM, server, cosmetic=True)


async def rerate(ctx: Context, guild_id: int) -> None:
    """After voiding any games that wait for it, the latest first, which leaves least to redo."""
    while await _void_some(ctx, guild_id):
        pass
    more = True
    while more:
        async with ctx.db.write() as tx:
            more = await ratings.rerate(tx, guild_id, GAMES_AT_ONCE)
            stored_ratings.unlist(tx, ctx.now() - ratings.LISTED_FOR)


async def _void_some(ctx: Context, guild_id: int) -> bool:
    async with ctx.db.write() as tx:
        waiting = await bars.take_games_to_void(tx, guild_id, GAMES_AT_ONCE)
        for game_id in waiting:
            if (game := await games.get(tx, game_id)) and not game.voided:
                await _void(tx, game)
    return bool(waiting)
