"""The end of a round or of play, in words. `players` holds what to call South and North."""

from collections.abc import Sequence

from bot.chat import text
from bot.games.views import phrases
from bot.i18n import N_, _, ngettext
from engine import EndReason, Game, Move, Position, Rules, Side
from engine.stages import stages
from engine.steps import End, NewRound, Sweep


def last_count_decides(rules: Rules) -> str | None:
    """Give the warning for games of several rounds, where winning most of them is not winning."""
    return _("Only the last round's count decides the game.") if rules.rounds > 1 else None


def cause(move: Move, players: Sequence[str]) -> str:
    """Why play stopped after `move`."""
    match move.all(End)[0].reason:
        case EndReason.EMPTY_ROW:
            holding = {move.before.owner(step.pit) for step in move.all(Sweep)}
            if not holding:
                return _("No seeds were left to sow.")
            return _("{player}'s row ran empty.", player=players[holding.pop().other])
        case EndReason.NO_MOVE:
            return _("{player} had no move.", player=players[move.side.other])
        case EndReason.MAJORITY:
            # A seed that falls in a tuzdyk can take the opponent past half.
            south, north = next(
                each for each in stages(move) if isinstance(each.steps[0], End)
            ).after.stores
            return _("{player} had won more than half the seeds.", player=players[north > south])
        case EndReason.REPETITION:
            return _("The same position came round again.")
        case _:
            return _("No seeds were left to sow.")


def no_next_round(state: Game, players: Sequence[str]) -> str | None:
    """Why a game ended before its last round, if it did."""
    outcome = state.outcome
    if not outcome or outcome.reason is not EndReason.TOO_FEW_SEEDS or outcome.winner is None:
        return None
    return _("{player} has too few seeds for another round.", player=players[outcome.winner.other])


def sweep(move: Move, players: Sequence[str]) -> str:
    """Where the seeds that were left on the board went, if there were any."""
    swept = [sum(step.seeds for step in move.all(Sweep) if step.side is side) for side in Side]
    shares = text.listing(
        # Translators: Who gets the seeds left at the end. It is listed after a colon.
        ngettext("{n} seed to {player}", "{n} seeds to {player}", count, player=player)
        for count, player in zip(swept, players, strict=True)
        if count
    )
    if any(step.side is not move.before.owner(step.pit) for step in move.all(Sweep)):
        # Translators: {shares} is such as "13 seeds to Ann".
        return _("The empty row's owner takes what is left in the other: {shares}.", shares=shares)
    # Translators: {shares} is such as "3 seeds to Ann, 5 seeds to Bo".
    return shares and _("Each keeps what is left in their row: {shares}.", shares=shares)


def round_result(move: Move, players: Sequence[str]) -> str:
    """The count of the round that `move` ended, if another follows."""
    for step in move.all(NewRound):
        number, high, low = move.before.round, max(step.score), min(step.score)
        if high == low:
            # Translators: A round of one game. Each player has {n} seeds.
            return ngettext(
                "Round {round} ended level, {n} each.",
                "Round {round} ended level, {n} each.",
                high,
                round=number,
            )
        # Translators: {player} won round {n} of one game. {score} is such as "26–22".
        return _(
            "Round {n} ended {score} for {player}.",
            n=number,
            score=phrases.score(high, low),
            player=players[step.score.index(high)],
        )
    return ""


def new_round(move: Move, players: Sequence[str]) -> str:
    """The count of the round that `move` ended and the layout of the next, if there is one."""
    for step in move.all(NewRound):
        if max(step.score) == min(step.score):
            layout = _("All pits are full again.")
        else:
            layout = _layout(step.position, Side(step.score.index(max(step.score))), players)
        return text.lines(round_result(move, players), layout)
    return ""


def refill(move: Move, players: Sequence[str]) -> str:
    """Say briefly why the board looks as it does after a move that began a new round."""
    fresh = move.all(NewRound)[0].position
    said = [_("Each refilled their pits from what they won.")]
    for pits, rule in (
        # Translators: {pits} is such as "Ann's F, G".
        (fresh.closed, N_("Closed for lack of seeds, and skipped: {pits}.")),
        (fresh.marked, N_("Part-filled and starred, so never lifted or eaten: {pits}.")),
    ):
        if pits:
            said.append(_(rule, pits=phrases.pits(fresh, sorted(pits), players)))
    return text.sentences(*said, _("Only the last round counts."))


def _layout(fresh: Position, leader: Side, players: Sequence[str]) -> str:
    said = [
        ngettext(
            "Each refilled their pits from what they won, and {player} kept {n} seed in store.",
            "Each refilled their pits from what they won, and {player} kept {n} seeds in store.",
            fresh.stores[leader],
            player=players[leader],
        )
    ]
    short = {pit for pit, count in enumerate(fresh.pits) if 0 < count < max(fresh.pits)}
    for pits, rule in (
        (fresh.closed, N_("Closed for lack of seeds, and skipped: {pits}.")),
        (short, N_("The part-filled pit and the one opposite start equal: {pits}.")),
        # Translators: Both are pits.
        (fresh.marked, N_("Both are marked with a star: sown into, but never lifted or eaten.")),
    ):
        if pits:
            said.append(_(rule, pits=phrases.pits(fresh, sorted(pits), players)))
    return text.sentences(*said)
