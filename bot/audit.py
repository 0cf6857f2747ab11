"""Checking that what is stored follows from the moves."""

import math
from dataclasses import dataclass, field

from bot.games.rules import turns
from bot.rankings.rules import ratings
from engine import MancalaError, new_game
from storage import erasure, games
from storage import ratings as stored_ratings
from storage.games import StoredGame
from storage.transaction import Tx


@dataclass(slots=True)
class Audit:
    games: int = 0
    ratings: int = 0
    problems: list[str] = field(default_factory=list)


async def audit(tx: Tx) -> Audit:
    """Replay every game, and recompute every rating from the results. `tx` is on a copy."""
    await erasure.finish(tx)
    found, last = Audit(), 0
    while rows := await games.after(tx, last, 1000):
        last = rows[-1].id
        found.games += len(rows)
        found.problems += [f"game {game.id}: {fault}" for game in rows if (fault := _fault(game))]

    for guild_id in await stored_ratings.servers_with_stale_games(tx):
        while await ratings.rerate(tx, guild_id, 1000):
            pass
    found.problems += [
        f"game {game_id}: it is rated, but changed no rating"
        for game_id in await stored_ratings.games_left_unrated(tx)
    ]
    for guild_id, variant in await stored_ratings.pools(tx):
        expected = ratings.recompute(await stored_ratings.rated_games(tx, guild_id, variant))
        actual = {each.user_id: each for each in await stored_ratings.pool(tx, guild_id, variant)}
        found.ratings += len(actual)
        for user_id in expected.keys() | actual.keys():
            a, b = expected.get(user_id), actual.get(user_id)
            if not (a and b and a.games == b.games and math.isclose(a.rating, b.rating)):
                found.problems.append(
                    f"{variant} rating of {user_id} in server {guild_id}: "
                    "it does not follow from the results"
                )
    return found


def _fault(game: StoredGame) -> str | None:
    try:
        state = new_game(game.rules, game.start).play_all(game.moves)
    except MancalaError as error:
        return f"it does not replay: {error}"
    if state.outcome:
        agrees = game.result == turns.win_for(state.outcome.winner)
    elif game.result:
        agrees = game.reason in set(turns.Ending)
    else:
        agrees = state.turn is not None and game.mover_id == game.players[state.turn]
    return None if agrees and state.moves == game.moves else "its result or turn is not its moves'"
