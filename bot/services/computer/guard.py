"""No help in a contest: the games that the engine must keep out of, and noting help given."""

from collections.abc import Iterable
from dataclasses import replace

from bot.services import puzzles
from bot.services.computer.answers import closed_by
from bot.services.computer.nearness import AHEAD, OPENING_MOVES, Contest
from bot.services.context import Context
from bot.services.errors import Reason, Refusal
from bot.services.games import turns
from engine import Game
from engine.puzzles import of_the_day
from storage import games
from storage import puzzles as results
from storage.games import StoredGame

# Each move further ahead is six times the work, so only the likeliest games are followed so far.
FOLLOWED_FURTHEST, FOLLOWED_FAR, FOLLOWED = 3, 20, 200
FURTHEST, NOT_FAR = 6, 2


async def contests(
    ctx: Context, user_id: int, guild_id: int, game: Game, *, for_a_turn: bool = False
) -> list[Contest]:
    """What is in play, in any server, that a player's question about `game` may bear on.

    The computer's turns are many and tell little, so they look less far into other people's games.
    """
    async with ctx.db.read() as tx:
        rows = await games.contested(
            tx,
            user_id,
            guild_id,
            turns.fingerprint(game),
            stored=sum(game.position.stores),
            opening=OPENING_MOVES,
            limit=FOLLOWED_FAR if for_a_turn else FOLLOWED,
        )
        unsolved = [
            day
            for day in puzzles.open_days(ctx)
            if not any(each.solved_at for each in await results.of_player(tx, user_id, day))
        ]
    found = [
        Contest(
            "computer" if row.level else "rated",
            row.id,
            row.rules,
            row.start,
            row.moves,
            user_id in row.players,
            NOT_FAR
            if for_a_turn and user_id not in row.players
            else _moves_ahead(row, user_id, rank),
        )
        for rank, row in enumerate(rows)
    ]
    for puzzle in map(of_the_day, unsolved):
        found += [
            Contest("puzzle", 0, puzzle.rules, puzzle.position, puzzle.game_at(step).moves, False)
            for step in range(puzzle.difficulty)
        ]
    return found


def refusal(near: Iterable[Contest]) -> Refusal | None:
    kind = closed_by(near)
    if kind is None:
        return None
    return Refusal(Reason.POSITION_IN_PLAY if kind == "rated" else Reason.PUZZLE_OF_THE_DAY)


async def note_help(ctx: Context, near: Iterable[Contest]) -> list[int]:
    """Mark the asker's own games against the computer as assisted, and return their ids."""
    helped = sorted({each.game_id for each in near if each.kind == "computer"})
    if helped:
        async with ctx.db.write() as tx:
            for game_id in helped:
                if row := await games.get(tx, game_id):
                    await games.save(tx, row, replace(row, assisted=True))
    return helped


def _moves_ahead(row: StoredGame, user_id: int, rank: int) -> int:
    # Not from a game's first moves, or every game that begins alike would be closed for long.
    is_under_way = not row.level and len(row.moves) > OPENING_MOVES
    if is_under_way and user_id in row.players and rank < FOLLOWED_FURTHEST:
        return FURTHEST
    return AHEAD if rank < FOLLOWED_FAR else NOT_FAR
