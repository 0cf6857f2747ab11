"""A challenger's first turn, which they may play before anyone accepts."""

from dataclasses import replace

from bot.context import Caller, Context, Refusal
from bot.games.rules import challenges, clocks, finding, moves, visibility
from engine import Game, Side, new_game
from storage import challenges as stored_challenges
from storage import messages
from storage.challenges import Challenge


def state_of(challenge: Challenge) -> Game:
    return new_game(challenge.rules, challenge.start).play_all(challenge.moves)


def may_move(challenge: Challenge) -> bool:
    """Not with a quick clock, which would start with the opponent's turn."""
    is_theirs = challenge.first != "opponent" and not clocks.is_quick(challenge.clock)
    has_start = bool(challenge.start) or not challenge.fair
    return is_theirs and has_start and state_of(challenge).turn is Side.SOUTH


async def waiting_for(ctx: Context, who: Caller) -> list[Challenge]:
    """Their challenges here that a bare `/move` may be meant for."""
    async with ctx.db.read() as tx:
        found = [
            each
            for each in await stored_challenges.of_player(tx, who.id)
            if each.challenger_id == who.id
            and may_move(each)
            and await visibility.may_see_challenge(tx, who, each)
        ]
        if found and any(game.mover_id == who.id for game in await finding.running(tx, who)):
            # They have not said that they want the first move of the others.
            return [each for each in found if each.first == "me"]
        return found


async def play(ctx: Context, who: Caller, challenge_id: int, played: int, pit: str) -> Challenge:
    """Where the first move was left to chance, this takes it."""
    async with ctx.db.write() as tx:
        challenge = await challenges.still_open(tx, who, challenge_id)
        if who.id != challenge.challenger_id:
            raise Refusal("These are the challenger's pits. Press Accept to play against them.")
        if played != len(challenge.moves) or not may_move(challenge):
            raise Refusal("You have made that move already. Wait for someone to accept.")
        state = moves.try_move(state_of(challenge), pit)
        if state.is_over:
            raise Refusal("That would end the game before anyone has joined it. Sow another pit.")
        messages.show_soon(tx, challenge.subject)
        return stored_challenges.save(
            tx, challenge, replace(challenge, first="me", moves=state.moves)
        )
