"""Where a `/move` may be meant to go. It is played unasked only if there is one such place."""

from dataclasses import dataclass

from bot.context import Caller, Context
from bot.games.rules import details, finding, first_turn, moves, visibility
from engine import Game
from storage import challenges, messages, people
from storage.agenda import Subject
from storage.challenges import Challenge
from storage.games import StoredGame
from storage.messages import LiveMessage
from storage.servers import NO_SERVER
from storage.transaction import Tx


@dataclass(frozen=True, slots=True)
class Candidate:
    """A game or a challenge of the player's, as it stands."""

    row: StoredGame | Challenge
    message: LiveMessage
    # None for a challenge that is open to anyone.
    opponent_id: int | None
    names: dict[int, str]
    # Whether a command that is sent from here can change it.
    in_reach: bool
    # None unless the player can move in it now, from here.
    state: Game | None

    @property
    def subject(self) -> Subject:
        return self.row.subject

    @property
    def revision(self) -> int:
        return self.row.revision if isinstance(self.row, StoredGame) else len(self.row.moves)

    def letter_for(self, typed: str) -> str | None:
        """Return the letter of the typed pit, if the player can sow it now."""
        letter = self.state and moves.as_typed(self.state, typed)
        return letter if self.state and letter in self.state.legal_moves() else None


async def candidates(ctx: Context, who: Caller) -> list[Candidate]:
    """List all that a bare `/move` may be meant for, with what is in this channel first."""
    async with ctx.db.read() as tx:
        rows: list[StoredGame | Challenge] = [*await finding.in_play(tx, who)]
        for challenge in await challenges.of_player(tx, who.id):
            if who.in_own_dm or await visibility.may_see_challenge(tx, who, challenge):
                rows.append(challenge)
        listed = [await _candidate(tx, who, row) for row in await finding.in_thread(tx, who, rows)]
    return sorted(listed, key=lambda each: each.message.channel_id != who.place.channel_id)


async def named(ctx: Context, who: Caller, game_id: int) -> Candidate:
    """Load the game that the `game` option names, if it is theirs and is running."""
    async with ctx.db.read() as tx:
        game = finding.check_playing(await finding.visible(tx, who, game_id), who)
        return await _candidate(tx, who, game)


async def _candidate(tx: Tx, who: Caller, row: StoredGame | Challenge) -> Candidate:
    message, state = await messages.of(tx, row.subject), None
    if isinstance(row, StoredGame):
        opponent_id: int | None = row.opponent_of(who.id)
        in_reach = row.guild_id != NO_SERVER or message.channel_id == who.place.channel_id
        if in_reach and row.mover_id == who.id:
            state = await details.state_of(row)
    else:
        is_own = row.challenger_id == who.id
        opponent_id = row.opponent_id if is_own else row.challenger_id
        in_reach = await visibility.may_see_challenge(tx, who, row)
        if in_reach and is_own and first_turn.may_move(row):
            state = first_turn.state_of(row)
    names = await people.names(tx, row.guild_id, [opponent_id])
    return Candidate(row, message, opponent_id, names, in_reach, state)
