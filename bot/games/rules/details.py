"""A game or a challenge with all that is needed to show it."""

from collections import OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import get_args

from bot.context import Hook
from bot.i18n import speaking
from engine import Game, Move, Side, new_game, parse_rules
from storage import games, matches, messages, people, ratings
from storage.challenges import Challenge
from storage.games import COMPUTER, StoredGame
from storage.matches import Match
from storage.messages import LiveMessage
from storage.people import BoardStyle
from storage.ratings import Rating
from storage.servers import NO_SERVER
from storage.transaction import Tx

REMEMBERED = 1024
_PLAINNESS = get_args(BoardStyle).index


@dataclass(frozen=True, slots=True)
class GameDetails:
    game: StoredGame
    # The engine's game, after the stored moves.
    state: Game
    # The last two turns, each with all its moves.
    turns: list[list[Move]]
    message: LiveMessage
    names: Mapping[int, str]
    # How each of those who look at it likes their boards.
    styles: list[BoardStyle]
    # The side that is drawn nearest.
    bottom: Side
    # In a conversation, which has no ratings: each player's wins there, and under None the draws.
    wins: Mapping[int | None, int]
    match: Match | None = None
    footnotes: Sequence[str | None] = ()

    @property
    def style(self) -> BoardStyle:
        """Motion is left out if anyone asks, but the picture only if all do."""
        pictured = [style for style in self.styles if style != "text"]
        return max(pictured, key=_PLAINNESS, default="text")

    @property
    def has_no_board(self) -> bool:
        """Discord has not taken a board with this position."""
        is_up = self.message.message_id and self.game.shown_revision == self.game.revision
        return bool(self.message.failing_since) and not is_up

    @property
    def latest(self) -> list[Move]:
        """What the player to move has not seen: at least the last move."""
        if not self.turns:
            return []
        *before, last = self.turns
        if last[0].side is self.state.turn:
            return last[-1:]
        # The computer answers before the player's own move has been drawn.
        is_reply = before and self.game.players[last[0].side] == COMPUTER
        return [before[0][-1], *last] if is_reply else last


@dataclass(frozen=True, slots=True)
class ChallengeDetails:
    challenge: Challenge
    message: LiveMessage
    names: Mapping[int, str]
    style: BoardStyle
    # The challenger's, if it is open to anyone in a server where they have played.
    rating: Rating | None = None


# Lines that other features put under a finished board.
footnotes = Hook[[Tx, GameDetails], str | None]()

# Only a shortcut for a pure function: most games are asked for a move or two after the last time.
_recent: OrderedDict[tuple[int, str, str | None], tuple[Game, list[list[Move]]]] = OrderedDict()


def replay(game: StoredGame, moves: str | None = None) -> Game:
    """The engine's game as it stands, or as it would after other `moves`."""
    return _with_turns(game, game.moves if moves is None else moves)[0]


async def shared(tx: Tx, game: StoredGame) -> GameDetails:
    """For the one live board."""
    message = await messages.of(tx, game.subject)
    with speaking(message.language):
        return await _details(tx, game, message, [p for p in game.players if p != COMPUTER])


async def seen_by(tx: Tx, game: StoredGame, user_id: int) -> GameDetails:
    """For one person's eyes, in their style and from their side."""
    return await _details(tx, game, await messages.of(tx, game.subject), [user_id])


async def of_challenge(tx: Tx, challenge: Challenge) -> ChallengeDetails:
    message, invited = await messages.of(tx, challenge.subject), challenge.opponent_id
    if invited and (language := await people.language_for(tx, challenge.guild_id, invited)):
        message = replace(message, language=language)
    names = await people.names(tx, challenge.guild_id, (challenge.challenger_id, invited))
    chosen = await people.preferences_of(tx, [challenge.challenger_id, invited or 0])
    style: BoardStyle = (
        "text" if any(each.boards == "text" for each in chosen.values()) else "still"
    )
    if invited or challenge.guild_id == NO_SERVER:
        return ChallengeDetails(challenge, message, names, style)
    pool = challenge.guild_id, parse_rules(challenge.rules).name
    rating = await ratings.get(tx, *pool, challenge.challenger_id)
    return ChallengeDetails(challenge, message, names, style, rating if rating.games else None)


async def _details(
    tx: Tx, game: StoredGame, message: LiveMessage, viewers: list[int]
) -> GameDetails:
    chosen = await people.preferences_of(tx, viewers)
    is_friendly = game.guild_id == NO_SERVER and not game.level
    found = GameDetails(
        game,
        *_with_turns(game, game.moves),
        message,
        await people.names(tx, game.guild_id, game.players),
        [each.boards for each in chosen.values()],
        Side.NORTH if viewers == [game.north_id] else Side.SOUTH,
        await games.wins_in_channel(tx, game, message.channel_id) if is_friendly else {},
        await matches.up_to(tx, game) if game.best_of > 1 else None,
    )
    return replace(found, footnotes=await footnotes(tx, found)) if game.result else found


def _with_turns(game: StoredGame, moves: str) -> tuple[Game, list[list[Move]]]:
    key = (game.id, game.rules, game.start)
    known = _recent.pop(key, None)
    if known is None or not moves.startswith(known[0].moves):
        known = new_game(game.rules, game.start), []
    state, played = known[0], [move for turn in known[1] for move in turn]
    for letter in moves[len(state.moves) :]:
        state = state.play(letter)
        assert state.last_move
        played.append(state.last_move)
    turns = [list(turn) for _side, turn in groupby(played, lambda move: move.side)]
    _recent[key] = found = state, turns[-2:]
    if len(_recent) > REMEMBERED:
        _recent.popitem(last=False)
    return found
