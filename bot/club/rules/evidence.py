"""A manager's report on one player's recent rated games, beside other players'. None is stored."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.computer.rules import accuracy
from bot.computer.rules.accuracy import Accuracy
from bot.context import Caller, Context, Refusal
from bot.games.rules import clocks
from bot.games.rules.turns import OPENING_MOVES
from engine import Side
from storage import bars, evidence
from storage.games import StoredGame

THEIR_GAMES, OTHERS_GAMES = 20, 30
# `benchmarks.evidence` shows what so little can tell.
FEWEST_GAMES, FEWEST_CHOICES, FEW_GAMES = 5, 40, 10
FEWEST_TIMES = 20
# So that one busy player does not stand for the whole server.
_MOST_OF_ONE_OTHER = 10
_LOOKED_THROUGH = 200
_NOT_MEASURED = Accuracy(is_rough=True)


@dataclass(frozen=True, slots=True)
class Seat:
    """One player's half of a game."""

    game: StoredGame
    side: Side
    accuracy: Accuracy = _NOT_MEASURED

    @property
    def user_id(self) -> int:
        return self.game.players[self.side]

    @property
    def seconds(self) -> list[int]:
        """What their moves after the opening took, as far as it is known."""
        timed = list(zip(self.game.moves, self.game.seconds_taken, strict=True))[
            OPENING_MOVES + 1 :
        ]
        letters = self.game.letters_of(self.user_id)
        return [taken for move, taken in timed if move in letters and taken is not None]


@dataclass(frozen=True, slots=True)
class Sample:
    seats: Sequence[Seat] = ()

    @property
    def total(self) -> Accuracy:
        return accuracy.total(seat.accuracy for seat in self.seats)

    @property
    def is_enough(self) -> bool:
        return len(self.seats) >= FEWEST_GAMES and self.total.real_choices >= FEWEST_CHOICES

    @property
    def by_player(self) -> list["Sample"]:
        players = dict.fromkeys(seat.user_id for seat in self.seats)
        return [Sample([seat for seat in self.seats if seat.user_id == each]) for each in players]

    def seconds(self, *, quick: bool) -> list[int]:
        """Quick and slow games are kept apart, since their times have nothing in common."""
        alike = (seat for seat in self.seats if clocks.is_quick(seat.game.clock) == quick)
        return [taken for seat in alike for taken in seat.seconds]


@dataclass(frozen=True, slots=True)
class Report:
    user_id: int
    variant: str
    # The others that they have lately played. Figures from two games cannot be compared.
    other_variants: list[str]
    theirs: Sample
    others: Sample


async def report(ctx: Context, manager: Caller, user_id: int, variant: str = "") -> Report:
    """By default, on the game that they have played most."""
    guild_id = manager.guild_id
    async with ctx.db.read_long() as tx:
        recent = await evidence.of_player(tx, guild_id, user_id, _LOOKED_THROUGH)
        if not recent:
            raise Refusal("They have finished no rated game here, so there is nothing to look at.")
        played = [name for name, _count in Counter(g.variant for g in recent).most_common()]
        variant = variant if variant in played else played[0]
        of_server = await evidence.of_server(tx, guild_id, variant, _LOOKED_THROUGH)
        left_out = {user_id, *(bar.user_id for bar in await bars.of_server(tx, guild_id))}
    seats = [Seat(game, game.side_of(user_id)) for game in recent if game.variant == variant]
    theirs = await _measured(ctx, manager, seats[:THEIR_GAMES])
    others = _others(of_server, user_id, left_out) if theirs.is_enough else []
    both = [theirs, await _measured(ctx, manager, others)]
    if not (both[1].seats or theirs.seats)[-1].accuracy.is_rough:
        # A worker that had only just started has found its strength since.
        both = [await _measured(ctx, manager, each.seats) for each in both]
    played.remove(variant)
    return Report(user_id, variant, played, *both)


def _others(games: list[StoredGame], user_id: int, left_out: set[int]) -> list[Seat]:
    """Their opponents come last, since anyone looks worse against an engine."""
    seats, taken = [], Counter[int]()
    for game in sorted(games, key=lambda game: user_id in game.players):
        for seat in (Seat(game, side) for side in Side):
            taken[seat.user_id] += 1
            if seat.user_id not in left_out and taken[seat.user_id] <= _MOST_OF_ONE_OTHER:
                seats.append(seat)
    return seats[:OTHERS_GAMES]


async def _measured(ctx: Context, manager: Caller, seats: Sequence[Seat]) -> Sample:
    """A job for each game that has only rough figures, so that other players' turns fit between."""

    async def measure(seat: Seat) -> Seat:
        game, seconds = seat.game, accuracy.SECONDS_A_POSITION
        job = partial(accuracy.measure, game.rules, game.start, game.moves, seat.side, seconds)
        return replace(seat, accuracy=await ctx.workers.run(manager.id, job))

    return Sample([await measure(seat) if seat.accuracy.is_rough else seat for seat in seats])
