"""Moves in words, read from their steps. `players` holds what to call South and North.

Pits are called by their letters, unless `rules` are given that number them.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.chat import text
from bot.games.rules.variants import pit_name
from bot.games.views import endings, phrases, tuzdyks
from bot.i18n import N_, _, ngettext
from engine import Move, Rules, Side
from engine.steps import (
    Capture,
    CaptureRule,
    Drop,
    End,
    ExtraMove,
    LapLimit,
    Lift,
    NewRound,
    Pass,
    Spared,
)

# This many moves in a row are summed up in one sentence, which lists at most so many pits.
LONG_TURN, _MOST_LISTED = 3, 6
_CAPTURES = {
    CaptureRule.OPPOSITE: N_(
        "{player} sowed {pits}, ended in an empty pit and captured that seed and the {n} opposite."
    ),
    CaptureRule.TWOS_AND_THREES: N_(
        "{player} sowed {pits}, made a two or a three and captured {seeds}."
    ),
    CaptureRule.EATING: N_("{player} sowed {pits}, stopped at a gap and ate {seeds} beyond it."),
    CaptureRule.EVEN: N_("{player} sowed {pits}, made an even number and captured {seeds}."),
    CaptureRule.TUZDYK: N_(
        "{player} sowed {pits}, made a three in the other row's {pit} and won that pit as a tuzdyk."
    ),
}


def sides() -> list[str]:
    """What to call the players where nobody has a name."""
    return [f"{phrases.SHAPES[side]} {phrases.side_name(side)}" for side in Side]


def story(
    moves: Sequence[Move],
    players: Sequence[str],
    rules: Rules | None = None,
    *,
    pictured: bool = False,
    rounds: bool = True,
) -> str:
    """Moves in a row. If they are `pictured`, what the picture shows is left out.

    With `rounds`, it also tells what became of any round that they ended.
    """
    told = []
    for _side, group in groupby(moves, lambda move: (move.side, move.before.round)):
        turn = list(group)
        if len(turn) >= LONG_TURN:
            told.append(
                text.sentences(_summary(turn, players, rules), *_effects(turn[-1], players, rules))
            )
        else:
            told += [
                text.sentences(
                    _sowing(move, players, pictured, rules), *_effects(move, players, rules)
                )
                for move in turn
            ]
        if rounds:
            told.append(endings.new_round(turn[-1], players))
    return text.lines(*told)


def brief(moves: Sequence[Move], players: Sequence[str], rules: Rules | None = None) -> str:
    """Tell moves in few words, to stand beside their picture."""
    told: list[str] = []
    for run in _runs(moves):
        last = run[-1]
        told += [gist(run, players, rules), *tuzdyks.tolls(last, players)]
        if rules and rules.has_tuzdyks:
            told += tuzdyks.denied(last)
        if last.all(NewRound):
            told += [endings.cause(last, players), endings.round_result(last, players)]
            told.append(endings.refill(last, players))
        elif last.all(End):
            told += [endings.cause(last, players), endings.sweep(last, players)]
        told += _surprises(last, players)
    return text.sentences(*told)


def gist(turn: Sequence[Move], players: Sequence[str], rules: Rules | None = None) -> str:
    """Tell one player's turn in a sentence, with the reason for any capture."""
    last, said = turn[-1], N_("{player} sowed {pits}.")
    taken = last.all(Capture)
    if taken:
        said = _CAPTURES[taken[0].rule]
        if taken[0].rule is CaptureRule.OPPOSITE and not taken[1:]:
            said = N_("{player} sowed {pits}, ended in an empty pit and won that seed.")
    elif last.all(ExtraMove):
        said = N_("{player} sowed {pits} into the store: an extra move.")
    return _(
        said,
        player=players[last.side],
        pits=_letters(turn, rules),
        seeds=phrases.seeds(sum(step.seeds for step in taken)),
        n=taken[-1].seeds if taken else 0,
        pit=pit_name(rules, last.before.letter(taken[0].pit)) if taken else "",
    )


def place(move: Move, number: int, players: Sequence[str], rules: Rules | None) -> str:
    """A pit or store as seen from the player who made `move`."""
    return (
        _("the store") if number >= len(move.before.pits) else _pits(move, [number], players, rules)
    )


def capture(move: Move, players: Sequence[str], rules: Rules | None) -> str:
    """Why the seeds that `move` captured left the board."""
    first, *rest = taken = move.all(Capture)
    total = phrases.seeds(sum(step.seeds for step in taken))
    others = _pits(move, [step.pit for step in rest], players, rules)
    match first.rule:
        case CaptureRule.OPPOSITE if rest:
            return _(
                "The last seed fell in their own empty {pit}, so it takes the {n} opposite in "
                "{other}: {seeds} won.",
                pit=pit_name(rules, move.before.letter(first.pit)),
                n=rest[0].seeds,
                other=others,
                seeds=total,
            )
        case CaptureRule.OPPOSITE:
            return _(
                "The last seed fell in their own empty {pit}, so it is won.",
                pit=pit_name(rules, move.before.letter(first.pit)),
            )
        case CaptureRule.TWOS_AND_THREES:
            pit = place(move, first.pit, players, rules)
            return text.sentences(
                _("The last seed made {n} in {pit}, so they are won.", n=first.seeds, pit=pit),
                others
                and _(
                    "So are the 2s and 3s just before, in {pits}: {seeds} in all.",
                    pits=others,
                    seeds=total,
                ),
            )
        case CaptureRule.EVEN:
            return _(
                "The last seed made {n} in {pit}, an even number, so they are won.",
                n=first.seeds,
                pit=place(move, first.pit, players, rules),
            )
        case CaptureRule.TUZDYK:
            return _(
                "The last seed made 3 in {pit}, so they are won, and the pit is now {player}'s "
                "tuzdyk.",
                pit=place(move, first.pit, players, rules),
                player=players[move.side],
            )
        case CaptureRule.EATING:
            return text.sentences(
                _eating(move, first, players, rules),
                others
                and _(
                    "A pearl necklace: past more gaps they also eat {pits}, for {seeds} in all.",
                    pits=others,
                    seeds=total,
                ),
            )


def aftermath(move: Move, players: Sequence[str], rules: Rules | None) -> Iterator[str]:
    """What cut `move` short, and who plays next if it is not simply the other side."""
    yield from _surprises(move, players)
    if rules and rules.has_tuzdyks:
        yield from tuzdyks.denied(move)
    if move.all(ExtraMove):
        yield _("That earns an extra move.")


def _runs(moves: Sequence[Move]) -> Iterator[list[Move]]:
    """Split moves into runs of one player's, in which only the last captures or ends a round."""
    for _side, turn in groupby(moves, lambda move: move.side):
        run: list[Move] = []
        for move in turn:
            run.append(move)
            if any(isinstance(step, Capture | End) for step in move.steps):
                yield run
                run = []
        if run:
            yield run


def _surprises(move: Move, players: Sequence[str]) -> Iterator[str]:
    if move.all(LapLimit):
        yield _("The sowing stopped at the lap limit.")
    if move.all(Spared):
        yield _("Nothing is captured, since it would take all the opponent's seeds.")
    for step in move.all(Pass):
        yield _("{player} has no seeds and is passed over.", player=players[step.side])


def _pits(move: Move, numbers: Sequence[int], players: Sequence[str], rules: Rules | None) -> str:
    position = move.before
    return text.listing(
        _("their own {pits}", pits=phrases.pit_names(position, group, rules))
        if side is move.side
        else phrases.pits(position, group, players, rules)
        for side, group in groupby(numbers, position.owner)
    )


def _sowing(move: Move, players: Sequence[str], pictured: bool, rules: Rules | None) -> str:
    player = players[move.side]
    if pictured:
        return _("{player} sowed {pit}.", player=player, pit=pit_name(rules, move.letter))
    lift = move.all(Lift)[0]
    sown = (
        ngettext("{n} lap", "{n} laps", move.laps) if move.laps > 1 else phrases.seeds(lift.seeds)
    )
    if lift.left:
        sown = _("{sown}, with one left behind", sown=sown)
    # The other captures say for themselves where the last seed fell.
    if all(step.rule is CaptureRule.EATING for step in move.all(Capture)):
        last = place(move, move.all(Drop)[-1].place, players, rules)
        sown = _("{sown}, ending in {pit}", sown=sown, pit=last)
    return _(
        "{player} sowed {pit}: {details}.",
        player=player,
        pit=pit_name(rules, move.letter),
        details=sown,
    )


def _effects(move: Move, players: Sequence[str], rules: Rules | None) -> Iterator[str]:
    yield from tuzdyks.tolls(move, players)
    if move.all(Capture):
        yield capture(move, players, rules)
    yield from aftermath(move, players, rules)
    if move.all(End):
        yield endings.cause(move, players)
        yield endings.sweep(move, players)


def _eating(move: Move, eaten: Capture, players: Sequence[str], rules: Rules | None) -> str:
    before, last = move.before, move.all(Drop)[-1].place
    onward = (pit % len(before.pits) for pit in range(last + 1, last + len(before.pits)))
    gap = next(pit for pit in onward if pit not in before.closed)
    said = (
        N_("A star after the last seed counts as empty, so they eat the {n} in {pit}.")
        if gap in before.marked
        else N_("The pit after the last seed was empty, so they eat the {n} in {pit}.")
    )
    return _(said, n=eaten.seeds, pit=place(move, eaten.pit, players, rules))


def _summary(turn: Sequence[Move], players: Sequence[str], rules: Rules | None) -> str:
    return _(
        "{player} sowed {pits}: {n} moves in a row, which won {seeds}.",
        player=players[turn[0].side],
        pits=_letters(turn, rules),
        n=len(turn),
        seeds=phrases.seeds(_won(turn)),
    )


def _won(turn: Sequence[Move]) -> int:
    into_store = Drop(turn[0].before.store(turn[0].side))
    return sum(
        move.steps.count(into_store) + sum(step.seeds for step in move.all(Capture))
        for move in turn
    )


def _letters(turn: Sequence[Move], rules: Rules | None) -> str:
    letters = [pit_name(rules, move.letter) for move in turn]
    if len(letters) > _MOST_LISTED:
        letters[3:-1] = ["…"]
    return text.listing(letters)
