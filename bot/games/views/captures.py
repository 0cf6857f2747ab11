"""Captures in words. `players` holds what to call South and North."""

from collections.abc import Sequence

from bot.chat import text
from bot.games.views import phrases
from bot.i18n import _, ngettext
from engine import Move, Rules
from engine.steps import Capture, CaptureRule, Drop


def reason(move: Move, players: Sequence[str], rules: Rules | None) -> str:
    """Say why the seeds that `move` captured left the board."""
    first, *rest = taken = move.all(Capture)
    pit, opponent = phrases.pit_at(move, first.pit, rules), players[move.side.other]
    others = phrases.pits(move.before, [step.pit for step in rest], players, rules)
    more = None
    match first.rule:
        case CaptureRule.OPPOSITE if rest:
            # Translators: {pit} and {other} are pits, such as "e" and "B". {n} counts seeds.
            said = ngettext(
                "The last seed fell in their own empty {pit}, so it takes the {n} opposite in "
                "{opponent}'s {other}.",
                "The last seed fell in their own empty {pit}, so it takes the {n} opposite in "
                "{opponent}'s {other}.",
                rest[0].seeds,
                pit=pit,
                opponent=opponent,
                other=phrases.pit_at(move, rest[0].pit, rules),
            )
        case CaptureRule.OPPOSITE:
            said = _("The last seed fell in their own empty {pit}, so it is won.", pit=pit)
        case CaptureRule.TWOS_AND_THREES:
            # Translators: The pit now holds {n} seeds, which the mover wins. {opponent} is a
            # name.
            said = ngettext(
                "The last seed made {n} in {opponent}'s {pit}, so they are won.",
                "The last seed made {n} in {opponent}'s {pit}, so they are won.",
                first.seeds,
                opponent=opponent,
                pit=pit,
            )
            # Translators: Pits of 2 or 3 seeds are won too. {pits} is such as "Ann's b, a".
            more = _("So are the 2s and 3s just before: {pits}.", pits=others)
        case CaptureRule.EVEN:
            said = ngettext(
                "The last seed made {n} in {opponent}'s {pit}, an even number, so they are won.",
                "The last seed made {n} in {opponent}'s {pit}, an even number, so they are won.",
                first.seeds,
                opponent=opponent,
                pit=pit,
            )
        case CaptureRule.TUZDYK:
            said = _(
                "The last seed made 3 in {opponent}'s {pit}, so they are won, and the pit is "
                "now {player}'s tuzdyk.",
                opponent=opponent,
                pit=pit,
                player=players[move.side],
            )
        case CaptureRule.EATING:
            said = _eating(move, first, players, rules)
            # Translators: Walak-pussa's name for a chain of captures. {pits} is such as "Ann's
            # F, Bo's a".
            more = _("A pearl necklace! Past more gaps they also eat: {pits}.", pits=others)
    return (
        text.sentences(said, more, phrases.seeds_won(sum(step.seeds for step in taken)))
        if rest
        else said
    )


def _eating(move: Move, eaten: Capture, players: Sequence[str], rules: Rules | None) -> str:
    before, last = move.before, move.all(Drop)[-1].place
    onward = (pit % len(before.pits) for pit in range(last + 1, last + len(before.pits)))
    gap = next(pit for pit in onward if pit not in before.closed)
    pit, opponent = phrases.pit_at(move, eaten.pit, rules), players[move.side.other]
    is_own = before.owner(eaten.pit) is move.side
    if gap in before.marked and is_own:
        # Translators: A star marks a part-filled pit. "They" is the mover, who captures {n}
        # seeds.
        return ngettext(
            "A star after the last seed counts as empty, so they eat the {n} in their own {pit}.",
            "A star after the last seed counts as empty, so they eat the {n} in their own {pit}.",
            eaten.seeds,
            pit=pit,
        )
    if gap in before.marked:
        return ngettext(
            "A star after the last seed counts as empty, so they eat the {n} in "
            "{opponent}'s {pit}.",
            "A star after the last seed counts as empty, so they eat the {n} in "
            "{opponent}'s {pit}.",
            eaten.seeds,
            opponent=opponent,
            pit=pit,
        )
    if is_own:
        # Translators: "They" is the mover, who captures ("eats") {n} seeds.
        return ngettext(
            "The pit after the last seed was empty, so they eat the {n} in their own {pit}.",
            "The pit after the last seed was empty, so they eat the {n} in their own {pit}.",
            eaten.seeds,
            pit=pit,
        )
    return ngettext(
        "The pit after the last seed was empty, so they eat the {n} in {opponent}'s {pit}.",
        "The pit after the last seed was empty, so they eat the {n} in {opponent}'s {pit}.",
        eaten.seeds,
        opponent=opponent,
        pit=pit,
    )
