"""A game or a challenge with all that is needed to show it."""

import asyncio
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
from storage.messages import LiveMessage, Place
from storage.people import BoardStyle
from storage.ratings import Rating
from storage.servers import NO_SERVER
from storage.transaction import Tx

REMEMBERED = 1024
# More moves than this take long enough to be played in a thread.
_MOST_ON_THE_LOOP = 100
_PLAINNESS = get_args(BoardStyle).index
# The engine's game, and its last two turns.
_Replayed = tuple[Game, list[list[Move]]]


@dataclass(frozen=True, slots=True)
class Event:
    """A finished game's tournament: where its standings are, and what it says under the board."""

    id: int
    place: Place
    note: str | None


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
    # Once it has ended: each player's wins over the other until then, and under None the draws.
    wins: Mapping[int | None, int]
    match: Match | None = None
    footnotes: Sequence[str | None] = ()
    # `visibility.shown_to` leaves it out for those who may not see the tournament.
    event: Event | None = None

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
event_of = Hook[[Tx, StoredGame], Event | None]()

# Only a shortcut for a pure function: most games are asked for a move or two after the last time.
_recent: OrderedDict[tuple[int, str, str | None], _Replayed] = OrderedDict()


def replay(game: StoredGame) -> Game:
    """Return the engine's game, on the spot. Where the game may be long, await `state_of`."""
    return _remember(game, _play_on(_recall(game, game.moves), game.moves))[0]


async def state_of(game: StoredGame, moves: str | None = None) -> Game:
    """Return the engine's game as it stands, or as it would after other `moves`."""
    return (await _with_turns(game, game.moves if moves is None else moves))[0]


async def shared(tx: Tx, game: StoredGame) -> GameDetails:
    """Load a game's details for its one live board."""
    message = await messages.of(tx, game.subject)
    with speaking(message.language):
        return await _details(tx, game, message, [p for p in game.players if p != COMPUTER])


async def seen_by(tx: Tx, game: StoredGame, user_id: int) -> GameDetails:
    """Load a game's details for one person, in their style and from their side."""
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
    details = GameDetails(
        game,
        *await _with_turns(game, game.moves),
        message,
        await people.names(tx, game.guild_id, game.players),
        [each.boards for each in chosen.values()],
        Side(game.facing if viewers[1:] else viewers == [game.north_id]),
        await _wins(tx, game, message),
        await matches.up_to(tx, game) if game.best_of > 1 else None,
    )
    if not game.result:
        return details
    event = next(filter(None, await event_of(tx, game)), None)
    return replace(details, footnotes=await footnotes(tx, details), event=event)


async def _wins(tx: Tx, game: StoredGame, message: LiveMessage) -> dict[int | None, int]:
    """Count a pair's wins in this server or conversation, if this game added to them."""
    if game.result in (None, "aborted") or game.voided or min(game.players) <= COMPUTER:
        return {}
    channel_id = message.channel_id if game.guild_id == NO_SERVER else None
    return await games.wins_up_to(tx, game, channel_id)


async def _with_turns(game: StoredGame, moves: str) -> _Replayed:
    known = _recall(game, moves)
    if len(moves) - len(known[0].moves) > _MOST_ON_THE_LOOP:
        return _remember(game, await asyncio.to_thread(_play_on, known, moves))
    return _remember(game, _play_on(known, moves))


def _recall(game: StoredGame, moves: str) -> _Replayed:
    known = _recent.pop((game.id, game.rules, game.start), None)
    if known and moves.startswith(known[0].moves):
        return known
    return new_game(game.rules, game.start), []


def _play_on(known: _Replayed, moves: str) -> _Replayed:
    state, played = known[0], [move for turn in known[1] for move in turn]
    for letter in moves[len(state.moves) :]:
        state = state.play(letter)
        assert state.last_move
        played.append(state.last_move)
    return state, [list(turn) for _side, turn in groupby(played, lambda move: move.side)][-2:]


def _remember(game: StoredGame, replayed: _Replayed) -> _Replayed:
    _recent[game.id, game.rules, game.start] = replayed
    if len(_recent) > REMEMBERED:
        _recent.popitem(last=False)
    return replayed
