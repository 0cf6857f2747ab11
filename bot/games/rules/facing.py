"""Which way a shared board faces: towards the player to whom it was last brought."""

from dataclasses import replace

from bot.games.rules import clocks
from storage import games, messages, people
from storage.games import StoredGame
from storage.times import MINUTE
from storage.transaction import Tx

# Someone who has pressed a button within this time is taken to be at the board.
AT_THE_BOARD = 2 * MINUTE


def may_turn(game: StoredGame) -> bool:
    """Whether a board is ever turned round. With a quick clock, both players are looking at it."""
    return game.is_in_a_server and not clocks.is_quick(game.clock)


async def turn_to(tx: Tx, game: StoredGame, user_id: int) -> None:
    """Have the board face a player from now on, and speak their language."""
    games.save(tx, game, replace(game, facing=game.side_of(user_id)))
    message = await messages.of(tx, game.subject)
    if language := await people.language_for(tx, game.guild_id, user_id):
        messages.save(tx, message, replace(message, language=language))


def turns_for_a_command(game: StoredGame, user_id: int, now: int) -> bool:
    """Whether a board that a player calls up turns to them. It does not, under the other's eyes."""
    is_watched = now < game.acted_at(game.opponent_of(user_id)) + AT_THE_BOARD
    return may_turn(game) and game.facing != game.side_of(user_id) and not is_watched
