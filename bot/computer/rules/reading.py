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
from engine.notation import format_position, position_and_moves
from engine.records import MAX_BYTES, Cause, Listing, Record, Remark, list_games, read_record

GAMES_LISTED = 6


@dataclass(frozen=True, slots=True)
class Listed:
    """One game of a file, or why it cannot be read."""

    number: int
    tags: Mapping[str, str]
    found: Record | Remark


@dataclass(frozen=True, slots=True)
class Contents:
    """The first games of a file, and a line about each of all its games."""

    games: list[Listed]
    index: list[str]

    @property
    def total(self) -> int:
        return len(self.index)


async def typed(
    ctx: Context, who: Caller, position: str | None, moves: str | None, rules: str
) -> list[Record]:
    """One record for each game that it fits. Only a position can do without `rules`."""
    if position:
        position, first_moves = position_and_moves(position)
        moves = f"{first_moves} {moves or ''}".strip()
        # Like its positions, Aalina's `startpos` is Oware's unless a game is chosen.
        rules = rules or ("oware" if position is None else "")
    starts = [new_game(rules)] if position is None else _fitting(position, rules)
    if not moves:
        if all(game.is_over for game in starts):
            raise Refusal("That game is over, so there is no move to analyse.")
        return [Record(game) for game in starts]
    tried = await ctx.workers.run(who.id, partial(_play_on_each, starts, moves))
    if fitting := [each for each in tried if isinstance(each, Record)]:
        return fitting
    assert isinstance(tried[0], Remark)
    if position is None and tried[0].cause is Cause.NO_SUCH_NUMBER:
        # A pasted score sheet shows its own game, whichever one the server plays.
        own = await ctx.workers.run(who.id, partial(_read, moves, None, ""))
        if isinstance(own, Record):
            return [own]
        if own.cause not in (Cause.NO_RULES, Cause.NOT_A_RECORD):
            # Translators: {remark} is a whole sentence that says why.
            raise Refusal("I can't read that record. {remark}", remark=remarks.tell(own))
    # Translators: {variant} is a game, such as "Kalah". {remark} is a whole sentence.
    raise Refusal(
        "I can't read those moves as {variant}. {remark}",
        remark=remarks.tell(tried[0]),
        variant=variants.variant_name(starts[0].rules.name),
    )


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        remark = Remark(Cause.TOO_LARGE, details={"kilobytes": MAX_BYTES // 1000})
        # Translators: {remark} is a whole sentence that says why.
        raise Refusal("I can't read that record. {remark}", remark=remarks.tell(remark))


async def attached(
    ctx: Context, who: Caller, data: bytes, number: int | None, rules: str
) -> Record | Contents:
    """`rules` serves a record that names none."""
    found = await ctx.workers.run(who.id, partial(_open, data, number, rules))
    if isinstance(found, Remark):
        # Translators: {remark} is a whole sentence that says why.
        raise Refusal("I can't read that record. {remark}", remark=remarks.tell(found))
    return found


def _fitting(position: str, rules: str) -> list[Game]:
    try:
        return fitting_games(position, rules)
    except PositionError as error:
        # Translators: {flaw} is a whole sentence. Text is a button's label.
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
    try:
        every = [] if number else list_games(data)
    except RecordError as error:
        return error.remark
    if len(every) < 2:
        return _read(data, number, rules)
    first = [_listed(each, rules) for each in every[:GAMES_LISTED]]
    return Contents(first, [each.summary() for each in every])


def _listed(game: Listing, rules: str) -> Listed:
    try:
        return Listed(game.number, game.tags, game.read(rules))
    except RecordError as error:
        return Listed(game.number, game.tags, error.remark)


def _read(data: bytes | str, number: int | None, rules: str) -> Record | Remark:
    try:
        return read_record(data, number, rules)
    except RecordError as error:
        return error.remark
