"""A move in words, read from its steps."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.i18n import N_, _, ngettext
from bot.views import text
from engine import EndReason, Move, Position, Side
from engine.steps import (
    Capture,
    Drop,
    End,
    ExtraMove,
    LapLimit,
    NewRound,
    Pass,
    Spared,
    Sweep,
)

# This many extra moves in a row are told in one sentence.
LONG_RUN = 3

END_REASONS = {
    EndReason.EMPTY_ROW: N_("A row ran empty."),
    EndReason.EMPTY_BOARD: N_("No seeds were left to sow."),
    EndReason.MAJORITY: N_("One store held more than half the seeds."),
    EndReason.NO_MOVE: N_("The player to move had no move."),
    EndReason.REPETITION: N_("The same position came round again."),
    EndReason.TOO_FEW_SEEDS: N_("Too few seeds were left for another round."),
}


def sides() -> list[str]:
    """What to call the players where nobody has a name."""
    return [f"{text.SHAPES[side]} {text.side_name(side)}" for side in Side]


def sentence(move: Move, players: Sequence[str]) -> str:
    """One sentence on a move. `players` holds what to call South and North."""
    return _(
        "{player} sowed {pit}: {details}.",
        player=players[move.side],
        pit=move.letter,
        details=_("; ").join(_details(move, players)),
    )


def story(moves: Sequence[Move], players: Sequence[str]) -> str:
    """Moves in a row, and what became of any round that they ended."""
    told = []
    for _side, group in groupby(moves, lambda move: (move.side, move.before.round)):
        *run, last = group
        if len(run) >= LONG_RUN:
            told.append(_run(run, last.before, players))
        else:
            told += [sentence(move, players) for move in run]
        told.append(sentence(last, players))
        told += [_new_round(last, step, players) for step in last.all(NewRound)]
    return text.lines(*told)


def _run(moves: Sequence[Move], after: Position, players: Sequence[str]) -> str:
    side = moves[0].side
    return _(
        "{player} sowed {pits} one after another, and won {seeds}.",
        player=players[side],
        pits=text.listing(move.letter for move in moves),
        seeds=text.seeds(after.stores[side] - moves[0].before.stores[side]),
    )


def _details(move: Move, players: Sequence[str]) -> Iterator[str]:
    before, last = move.before, move.all(Drop)[-1].place
    sown = (
        ngettext("{n} lap", "{n} laps", move.laps)
        if move.laps > 1
        else text.seeds(before.pits[move.pit])
    )
    if last < len(before.pits):
        yield _("{sown}, ending in {pit}", sown=sown, pit=before.letter(last))
    else:
        yield _("{sown}, ending in the store", sown=sown)
    if move.all(LapLimit):
        yield _("stopped at the lap limit")
    if captures := move.all(Capture):
        yield _(
            "captured {seeds} from {pits}",
            seeds=text.seeds(sum(step.seeds for step in captures)),
            pits=text.listing(before.letter(step.pit) for step in captures),
        )
    if move.all(Spared):
        yield _("no capture, since it would take all the opponent's seeds")
    if move.all(ExtraMove):
        yield _("that earns an extra move")
    for step in move.all(Pass):
        yield _("{player} has no seeds and is passed over", player=players[step.side])
    swept = [sum(step.seeds for step in move.all(Sweep) if step.side is side) for side in Side]
    if any(swept):
        shares = (
            _("{seeds} to {player}", seeds=text.seeds(count), player=player)
            for count, player in zip(swept, players, strict=True)
            if count
        )
        yield _("the final sweep gave {shares}", shares=text.listing(shares))


def _new_round(move: Move, step: NewRound, players: Sequence[str]) -> str:
    (south, north), fresh = step.score, step.position
    why = _(END_REASONS[move.all(End)[0].reason])
    if south == north:
        outcome = _("Round {n} is drawn, {score} each.", n=move.before.round, score=south)
        return text.lines(why, f"{outcome} " + _("All pits are full again."))
    winner = Side.SOUTH if south > north else Side.NORTH
    said = [
        _(
            "{player} wins round {n}, {high}–{low}.",
            player=players[winner],
            n=move.before.round,
            high=max(step.score),
            low=min(step.score),
        ),
        _(
            "Each refills their pits from what they won, and {player} keeps {seeds} in store.",
            player=players[winner],
            seeds=text.seeds(fresh.stores[winner]),
        ),
    ]
    short = [pit for pit, count in enumerate(fresh.pits) if 0 < count < max(fresh.pits)]
    for pits, rule in (
        (fresh.closed, N_("Closed for lack of seeds, and skipped: {pits}.")),
        (short, N_("The part-filled pit and the one opposite start equal: {pits}.")),
        (fresh.marked, N_("Both are marked with a star: sown into, but never lifted or eaten.")),
    ):
        if pits:
            said.append(_(rule, pits=text.listing(map(fresh.letter, sorted(pits)))))
    return text.lines(why, *said)
