"""A game with all that is needed to show it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import get_args

from bot.services.games.replay import with_turns
from bot.services.tournaments import progress
from bot.services.tournaments.progress import Progress
from engine import Game, Move, Side
from storage import clocks, games, people, postings, ratings
from storage.clocks import Clock
from storage.games import COMPUTER, StoredGame
from storage.people import BoardStyle
from storage.postings import Posting
from storage.ratings import RatingChange
from storage.servers import NO_SERVER
from storage.transaction import Tx

_PLAINNESS = get_args(BoardStyle).index


@dataclass(frozen=True, slots=True)
class GameDetails:
    stored: StoredGame
    game: Game
    # The last two turns, each with all its moves.
    turns: list[list[Move]]
    posting: Posting
    clock: Clock | None
    names: Mapping[int, str]
    changes: list[RatingChange]
    # How each of those who look at it likes their boards.
    styles: list[BoardStyle]
    # The side that is drawn nearest.
    bottom: Side
    # In a conversation, which has no ratings: each player's wins there, and under None the draws.
    wins: Mapping[int | None, int] = field(default_factory=dict)
    # For a tournament's game that is over.
    progress: Progress | None = None

    @property
    def style(self) -> BoardStyle:
        """Motion is left out if anyone asks, but the picture only if all do."""
        pictured = [style for style in self.styles if style != "text"]
        return max(pictured, key=_PLAINNESS, default="text")

    @property
    def latest(self) -> list[Move]:
        """What the player to move has not seen: at least the last move."""
        if not self.turns:
            return []
        *before, last = self.turns
        if last[0].side is self.game.turn:
            return last[-1:]
        # The computer answers before the player's own move has been drawn.
        is_reply = before and self.stored.players[last[0].side] == COMPUTER
        return [before[0][-1], *last] if is_reply else last


async def shared(tx: Tx, row: StoredGame) -> GameDetails:
    """For the one live board."""
    return await _details(tx, row, [player for player in row.players if player != COMPUTER])


async def seen_by(tx: Tx, row: StoredGame, user_id: int) -> GameDetails:
    """For one person's eyes, in their style and from their side."""
    return await _details(tx, row, [user_id])


async def _details(tx: Tx, row: StoredGame, viewers: Sequence[int]) -> GameDetails:
    game, turns = with_turns(row)
    chosen = await people.preferences_of(tx, viewers)
    posting = await postings.of(tx, row.subject)
    is_friendly = row.guild_id == NO_SERVER and not row.level
    return GameDetails(
        row,
        game,
        turns,
        posting,
        await clocks.get(tx, row.id) if row.clock and not row.result else None,
        await people.names(tx, row.guild_id, row.players),
        await ratings.changes(tx, row.id) if row.result and row.rated else [],
        [each.boards for each in chosen.values()],
        Side.NORTH if list(viewers) == [row.north_id] else Side.SOUTH,
        await games.wins_in_channel(tx, row, posting.channel_id) if is_friendly else {},
        progress=await progress.of(tx, row),
    )
