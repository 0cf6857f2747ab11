"""A challenger's first turn, which they may play before anyone accepts."""

from dataclasses import replace

from bot.context import Caller, Context, Refusal
from bot.games.rules import challenges, clocks, finding, moves
from engine import Game, Side, new_game
from storage import challenges as stored_challenges
from storage import messages
from storage.challenges import Challenge


def state_of(challenge: Challenge) -> Game:
    return new_game(challenge.rules, challenge.start).play_all(challenge.moves)


def may_move(challenge: Challenge) -> bool:
    """Say whether the challenger can move now. A quick clock would start on the wrong turn."""
    is_theirs = challenge.first != "opponent" and not clocks.is_quick(challenge.clock)
    has_start = bool(challenge.start) or not challenge.fair
    return is_theirs and has_start and state_of(challenge).turn is Side.SOUTH


async def play(ctx: Context, who: Caller, challenge_id: int, played: int, pit: str) -> Challenge:
    """Play the challenger's move. If who starts was left to chance, they now start."""
    async with ctx.db.write() as tx:
        challenge = await challenges.still_open(tx, who, challenge_id)
        if who.id != challenge.challenger_id:
            raise Refusal("These are the challenger's pits. Press Accept to play against them.")
        if played != len(challenge.moves) or not may_move(challenge):
            raise Refusal("You have made that move already. Wait for someone to accept.")
        state = moves.try_move(state_of(challenge), pit)
        if state.is_over:
            raise Refusal("That would end the game before anyone has joined it. Sow another pit.")
        await finding.note_action(tx, who)
        messages.show_soon(tx, challenge.subject)
        return stored_challenges.save(
            tx, challenge, replace(challenge, first="me", moves=state.moves)
        )
