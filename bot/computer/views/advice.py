"""The computer's judgement in words: why a move is good, and how play would go on."""

from collections.abc import Iterator
from itertools import groupby

from bot.chat import text
from bot.computer.rules.coaching import Continuation
from bot.games.rules.variants import pit_name
from bot.games.views import phrases
from bot.i18n import N_, _
from engine import Rules, Side
from engine.advice import Merits

_REASONS_GIVEN = 2


def why(seen: Merits, rules: Rules | None = None) -> str:
    if seen.forced:
        return _("it is the only move")
    reasons = list(_at_once(seen, rules)) or list(_in_time(seen, rules))[:1]
    return _("; ").join(reasons[:_REASONS_GIVEN])


def best_line(line: Continuation, rules: Rules) -> str | None:
    if len(line.moves) < 2:
        return None
    turns = (
        f"{phrases.side_name(Side(is_north))}\u00a0"
        + " ".join(pit_name(rules, each) for each in turn)
        for is_north, turn in groupby(line.moves, str.islower)
    )
    said = N_("Best line: {line}") if line.is_proven else N_("Likely line: {line}")
    return _(said, line=text.listing(turns))


def certainty(exact: bool) -> str:
    return _("proven") if exact else _("estimated")


def caveat(is_rough: bool) -> str | None:
    said = _("The computer is not at full strength just now, so its estimates may be well off.")
    return text.small("⚠️ " + said) if is_rough else None


def _at_once(seen: Merits, rules: Rules | None) -> Iterator[str]:
    if seen.wins:
        yield _("it wins the game")
    if seen.extra_move:
        yield _("it earns an extra move")
    if seen.tuzdyk:
        yield _("it wins the opponent's {pit} as a tuzdyk", pit=pit_name(rules, seen.tuzdyk))
    elif seen.captured:
        yield _("it captures {seeds}", seeds=phrases.seeds(seen.captured))
    if seen.stops_tuzdyk:
        yield _("it stops the opponent from winning a tuzdyk")
    if seen.stopped:
        yield _("it stops a capture of {seeds}", seeds=phrases.seeds(seen.stopped))
    if seen.banked > 1:
        yield _("it sows {seeds} into the store", seeds=phrases.seeds(seen.banked))
    if seen.tuzdyk_threat:
        yield _("it threatens to win a tuzdyk with {pit}", pit=pit_name(rules, seen.tuzdyk_threat))
    if seen.threat and seen.threat.pit != seen.tuzdyk_threat:
        yield _(
            "it threatens to capture {seeds} with {pit}",
            seeds=phrases.seeds(seen.threat.seeds),
            pit=pit_name(rules, seen.threat.pit),
        )
    if seen.spoiled:
        yield _("it spoils the opponent's extra move from {pit}", pit=pit_name(rules, seen.spoiled))
    if seen.toll:
        yield _("it sows {seeds} into the tuzdyk", seeds=phrases.seeds(seen.toll))
    if seen.tuzdyk_risk and not seen.stops_tuzdyk:
        yield _(
            "it is safer than {pit}, which lets the opponent win a tuzdyk",
            pit=pit_name(rules, seen.tuzdyk_risk),
        )
    elif seen.avoided and not seen.stopped:
        yield _(
            "it is safer than {pit}, which lets the opponent capture {seeds}",
            pit=pit_name(rules, seen.avoided.pit),
            seeds=phrases.seeds(seen.avoided.seeds),
        )


def _in_time(seen: Merits, rules: Rules | None) -> Iterator[str]:
    if seen.later:
        yield _(
            "in the best line it leads to a capture of {seeds} with {pit}",
            seeds=phrases.seeds(seen.later.seeds),
            pit=pit_name(rules, seen.later.pit),
        )
    if seen.prepared:
        yield _("it sets up an extra move from {pit}", pit=pit_name(rules, seen.prepared))
    if seen.cramps:
        yield _("it leaves the opponent only one move")
    if seen.held_to == 0:
        yield _("it leaves the opponent no seed to win next, as some other moves would")
    elif seen.held_to:
        yield _("it holds the opponent's next move to {seeds}", seeds=phrases.seeds(seen.held_to))
    if seen.hoards:
        yield _("it gives the opponent no new seeds to play with")
    mine, theirs = seen.race
    if mine > theirs:
        yield _(
            "over the best line it wins {seeds} to the opponent's {theirs}",
            seeds=phrases.seeds(mine),
            theirs=theirs,
        )
    kept = (
        N_("it leaves {seeds} in the row, and the first to empty theirs takes the rest")
        if seen.races_to_empty
        else N_("it keeps {seeds} in the row for later moves")
    )
    yield _(kept, seeds=phrases.seeds(seen.kept))
