"""A reason in two sentences: one about the worse move, and one about the better."""

from typing import NamedTuple

from bot.games.rules.variants import pit_name
from bot.games.views import phrases
from bot.i18n import N_, _, ngettext
from engine import Rules
from engine.advice import Kind, Reason


class Claim(NamedTuple):
    worse: str
    better: str


def claim(reason: Reason, rules: Rules) -> Claim:
    def pits(letters: str) -> str:
        return " → ".join(pit_name(rules, letter) for letter in letters)

    # A claim about a capture or about the reply names the whole turn, extra moves included.
    is_later = reason.kind in (Kind.SEEDS, Kind.LEFT_OVER)
    is_whole = reason.kind is Kind.CAPTURE or (reason.is_given and not is_later)
    worse, better = (
        turns[0] if is_whole else turns[0][0] for turns in (reason.worse, reason.better)
    )
    values = {
        "worse": pits(worse),
        "better": pits(better),
        "more": phrases.seeds(reason.more),
        "fewer": phrases.seeds(reason.fewer),
    }
    if reason.kind is Kind.SEEDS:
        return (_seeds_given if reason.is_given else _seeds_missed)(reason, values)
    if reason.kind is Kind.LEFT_OVER:
        return Claim(*(_(sentence, **values) for sentence in _left_over(reason)))
    if reason.is_given and reason.kind is not Kind.GIFT:
        reply = reason.worse[1]
        values["reply"] = pits(reply[0] if reason.kind is Kind.EXTRA_MOVE else reply)
    sentences = _given(reason) if reason.is_given else _missed(reason)
    return Claim(*(_(sentence, **values) for sentence in sentences))


def too_deep() -> str:
    return _("There is no short reason: the gain comes later in the game.")


def _given(reason: Reason) -> tuple[str, str]:
    if reason.kind is Kind.GIFT:
        return (
            N_("{worse} adds {more} to the opponent's row."),
            N_("{better} adds only {fewer} to the opponent's row.")
            if reason.fewer
            else N_("{better} adds nothing to the opponent's row."),
        )
    if reason.kind is Kind.TUZDYK:
        return (
            N_("After {worse}, the opponent wins a tuzdyk with {reply}."),
            N_("After {better}, no reply wins a tuzdyk."),
        )
    if reason.kind is Kind.EXTRA_MOVE:
        return (
            N_("After {worse}, the opponent earns an extra move with {reply}."),
            N_("After {better}, no reply earns an extra move."),
        )
    return (
        N_("After {worse}, the opponent captures {more} with {reply}."),
        N_("After {better}, the opponent can capture only {fewer}.")
        if reason.fewer
        else N_("After {better}, the opponent has nothing to capture."),
    )


def _missed(reason: Reason) -> tuple[str, str]:
    if reason.kind is Kind.TUZDYK:
        return N_("{worse} misses a tuzdyk."), N_("{better} wins a tuzdyk.")
    if reason.kind is Kind.EXTRA_MOVE:
        return (
            N_("{worse} misses an extra move."),
            N_("{better} ends in the store and earns an extra move."),
        )
    return (
        N_("{worse} captures only {fewer}.") if reason.fewer else N_("{worse} captures nothing."),
        N_("{better} captures {more}."),
    )


def _left_over(reason: Reason) -> tuple[str, str]:
    if reason.is_given:
        return (
            N_("After {worse}, with good play, the opponent takes {more} left at the end."),
            N_("After {better}, with good play, the opponent takes only {fewer} left at the end.")
            if reason.fewer
            else N_("After {better}, with good play, the opponent takes nothing at the end."),
        )
    return (
        N_("After {worse}, with good play, you take only {fewer} left at the end.")
        if reason.fewer
        else N_("After {worse}, with good play, you take nothing at the end."),
        N_("After {better}, with good play, you take {more} left at the end."),
    )


def _seeds_given(reason: Reason, values: dict[str, str]) -> Claim:
    return Claim(
        ngettext(
            "After {worse}, with good play, the opponent wins {more} in {n} turn.",
            "After {worse}, with good play, the opponent wins {more} in {n} turns.",
            reason.turns,
            **values,
        ),
        _("After {better}, with good play, the opponent wins only {fewer} in that time.", **values)
        if reason.fewer
        else _("After {better}, with good play, the opponent wins nothing in that time.", **values),
    )


def _seeds_missed(reason: Reason, values: dict[str, str]) -> Claim:
    return Claim(
        ngettext(
            "With good play, {worse} wins only {fewer} in {n} turn.",
            "With good play, {worse} wins only {fewer} in {n} turns.",
            reason.turns,
            **values,
        )
        if reason.fewer
        else ngettext(
            "With good play, {worse} wins nothing in {n} turn.",
            "With good play, {worse} wins nothing in {n} turns.",
            reason.turns,
            **values,
        ),
        _("With good play, {better} wins {more} in that time.", **values),
    )
