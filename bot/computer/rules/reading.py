"""From what a player typed or attached to the games that it may mean."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from bot.computer.rules import remarks
from bot.context import Caller, Context, Refusal
from bot.games.rules import variants
from bot.i18n import _
from engine import Game, PositionError, RecordError, new_game
from engine.game import fitting_games
from engine.notation import format_position
from engine.records import MAX_BYTES, Cause, Record, Remark, list_games, read_record

GAMES_LISTED = 6


@dataclass(frozen=True, slots=True)
class Listed:
    """One game of a file, or why it cannot be read."""

    number: int
    tags: Mapping[str, str]
    found: Record | Remark


@dataclass(frozen=True, slots=True)
class Contents:
    """The first games of a file that holds `total`."""

    games: list[Listed]
    total: int


async def typed(
    ctx: Context, who: Caller, position: str | None, moves: str | None, rules: str
) -> list[Record]:
    """One record for each game that it fits. Only a position can do without `rules`."""
    starts = _fitting(position, rules) if position else [new_game(rules)]
    if not moves:
        if all(game.is_over for game in starts):
            raise Refusal("That game is over, so there is no move to analyse.")
        return [Record(game) for game in starts]
    tried = await ctx.workers.run(who.id, partial(_play_on_each, starts, moves))
    if fitting := [each for each in tried if isinstance(each, Record)]:
        return fitting
    assert isinstance(tried[0], Remark)
    raise Refusal(
        "I can't read those moves as {variant}. {remark}",
        remark=remarks.tell(tried[0]),
        variant=variants.variant_name(starts[0].rules.name),
    )


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        remark = Remark(Cause.TOO_LARGE, details={"kilobytes": MAX_BYTES // 1000})
        raise Refusal("I can't read that record. {remark}", remark=remarks.tell(remark))


async def attached(
    ctx: Context, who: Caller, data: bytes, number: int | None, rules: str
) -> Record | Contents:
    """`rules` serves a record that names none."""
    found = await ctx.workers.run(who.id, partial(_open, data, number, rules))
    if isinstance(found, Remark):
        raise Refusal("I can't read that record. {remark}", remark=remarks.tell(found))
    return found


def _fitting(position: str, rules: str) -> list[Game]:
    try:
        return fitting_games(position, rules)
    except PositionError as error:
        raise Refusal(
            "{flaw} The Text button under any board shows a position to copy.",
            flaw=_(remarks.FLAWS[error.flaw]),
        ) from None


def _play_on_each(starts: list[Game], moves: str) -> list[Record | Remark]:
    def tag(game: Game) -> str:
        # After the moves, so that a fault's line and column are those that were typed.
        classic = game.start == game.rules.start
        return "" if classic else f'\n[Position "{format_position(game.start)}"]'

    return [_read(moves + tag(game), None, str(game.rules)) for game in starts]


def _open(data: bytes, number: int | None, rules: str) -> Record | Contents | Remark:
    found = _read(data, number, rules)
    if not isinstance(found, Remark) or found.cause is not Cause.SEVERAL_GAMES:
        return found
    every = list_games(data)
    first = every[:GAMES_LISTED]
    return Contents(
        [Listed(g.number, g.tags, _read(data, g.number, rules)) for g in first], len(every)
    )


def _read(data: bytes | str, number: int | None, rules: str) -> Record | Remark:
    try:
        return read_record(data, number, rules)
    except RecordError as error:
        return error.remark
