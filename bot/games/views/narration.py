"""Moves in words, read from their steps. `players` holds what to call South and North.

Pits are called by their letters, unless `rules` are given that number them.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.chat import text
from bot.games.rules.variants import pit_name
from bot.games.views import captures, endings, phrases, tuzdyks
from bot.i18n import _, ngettext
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
    last = turn[-1]
    player, pits, taken = players[last.side], _letters(turn, rules), last.all(Capture)
    if not taken:
        if last.all(ExtraMove):
            return _(
                "{player} sowed {pits} into the store: an extra move.", player=player, pits=pits
            )
        # Translators: {player} is a name, or "South", of unknown gender: use the present tense
        # if the past shows it. {pits} is one pit or several, such as "C" or "#7, #2".
        return _("{player} sowed {pits}.", player=player, pits=pits)
    total = sum(step.seeds for step in taken)
    match taken[0].rule:
        case CaptureRule.OPPOSITE if taken[1:]:
            # Translators: {n} counts the seeds in the pit opposite.
            return ngettext(
                "{player} sowed {pits}, ended in an empty pit and captured that seed and the "
                "{n} opposite.",
                "{player} sowed {pits}, ended in an empty pit and captured that seed and the "
                "{n} opposite.",
                taken[-1].seeds,
                player=player,
                pits=pits,
            )
        case CaptureRule.OPPOSITE:
            return _(
                "{player} sowed {pits}, ended in an empty pit and won that seed.",
                player=player,
                pits=pits,
            )
        case CaptureRule.TWOS_AND_THREES:
            return ngettext(
                "{player} sowed {pits}, made a two or a three and captured {n} seed.",
                "{player} sowed {pits}, made a two or a three and captured {n} seeds.",
                total,
                player=player,
                pits=pits,
            )
        case CaptureRule.EATING:
            return ngettext(
                "{player} sowed {pits}, stopped at a gap and ate {n} seed beyond it.",
                "{player} sowed {pits}, stopped at a gap and ate {n} seeds beyond it.",
                total,
                player=player,
                pits=pits,
            )
        case CaptureRule.EVEN:
            return ngettext(
                "{player} sowed {pits}, made an even number and captured {n} seed.",
                "{player} sowed {pits}, made an even number and captured {n} seeds.",
                total,
                player=player,
                pits=pits,
            )
        case CaptureRule.TUZDYK:
            return _(
                "{player} sowed {pits}, made a three in the other row's {pit} and won that pit "
                "as a tuzdyk.",
                player=player,
                pits=pits,
                pit=phrases.pit_at(last, taken[0].pit, rules),
            )


def lifting(move: Move, lift: Lift, players: Sequence[str], rules: Rules | None) -> str:
    """Say how many seeds began a lap, and which pit they came from."""
    player, pit = players[move.side], phrases.pit_at(move, lift.pit, rules)
    if move.before.owner(lift.pit) is move.side:
        return ngettext(
            "{player} lifted {n} seed from their own {pit}.",
            "{player} lifted {n} seeds from their own {pit}.",
            lift.seeds,
            player=player,
            pit=pit,
        )
    return ngettext(
        "{player} lifted {n} seed from {opponent}'s {pit}.",
        "{player} lifted {n} seeds from {opponent}'s {pit}.",
        lift.seeds,
        player=player,
        opponent=players[move.side.other],
        pit=pit,
    )


def landing(move: Move, place: int, players: Sequence[str], rules: Rules | None) -> str:
    """Say that a last seed fell in `place`, which is a pit or the mover's store."""
    if place >= len(move.before.pits):
        return _("The last seed fell in the store.")
    pit = phrases.pit_at(move, place, rules)
    if move.before.owner(place) is move.side:
        # Translators: "Their own" is the mover's. {pit} is a pit's name, such as "C" or "#7".
        return _("The last seed fell in their own {pit}.", pit=pit)
    # Translators: {opponent} is a name. {pit} is a pit's name, such as "C" or "#7".
    return _(
        "The last seed fell in {opponent}'s {pit}.", opponent=players[move.side.other], pit=pit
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
        # Translators: The player misses a turn.
        yield _("{player} has no seeds and is passed over.", player=players[step.side])


def _sowing(move: Move, players: Sequence[str], pictured: bool, rules: Rules | None) -> str:
    player, pit = players[move.side], pit_name(rules, move.letter)
    if pictured:
        # Translators: {pit} is a pit's name, such as "C" or "#7".
        return _("{player} sowed {pit}.", player=player, pit=pit)
    lift = move.all(Lift)[0]
    if move.laps > 1:
        # Translators: A lap is one lifting and sowing, in a move that goes on from pit to pit.
        said = ngettext(
            "{player} sowed {pit}: {n} lap.",
            "{player} sowed {pit}: {n} laps.",
            move.laps,
            player=player,
            pit=pit,
        )
    elif lift.left:
        said = ngettext(
            "{player} sowed {pit}: {n} seed, with one left behind.",
            "{player} sowed {pit}: {n} seeds, with one left behind.",
            lift.seeds,
            player=player,
            pit=pit,
        )
    else:
        said = ngettext(
            "{player} sowed {pit}: {n} seed.",
            "{player} sowed {pit}: {n} seeds.",
            lift.seeds,
            player=player,
            pit=pit,
        )
    # The other captures say for themselves where the last seed fell.
    if all(step.rule is CaptureRule.EATING for step in move.all(Capture)):
        return text.sentences(said, landing(move, move.all(Drop)[-1].place, players, rules))
    return said


def _effects(move: Move, players: Sequence[str], rules: Rules | None) -> Iterator[str]:
    yield from tuzdyks.tolls(move, players)
    if move.all(Capture):
        yield captures.reason(move, players, rules)
    yield from aftermath(move, players, rules)
    if move.all(End):
        yield endings.cause(move, players)
        yield endings.sweep(move, players)


def _summary(turn: Sequence[Move], players: Sequence[str], rules: Rules | None) -> str:
    said = ngettext(
        "{player} sowed {pits}: {n} move in a row.",
        "{player} sowed {pits}: {n} moves in a row.",
        len(turn),
        player=players[turn[0].side],
        pits=_letters(turn, rules),
    )
    return text.sentences(said, phrases.seeds_won(_won(turn)))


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
