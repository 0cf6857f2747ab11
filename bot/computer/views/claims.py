"""A reason in two sentences: one about the worse move, and one about the better."""

from typing import NamedTuple

from bot.games.rules.variants import pit_name
from bot.i18n import _, ngettext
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
    worse, better = pits(worse), pits(better)
    if reason.kind is Kind.SEEDS:
        return (_seeds_given if reason.is_given else _seeds_missed)(reason, worse, better)
    if reason.kind is Kind.LEFT_OVER:
        return (_left_given if reason.is_given else _left_missed)(reason, worse, better)
    if not reason.is_given:
        return _missed(reason, worse, better)
    if reason.kind is Kind.GIFT:
        return _gift(reason, worse, better)
    reply = reason.worse[1]
    return _given(
        reason, worse, better, pits(reply[0] if reason.kind is Kind.EXTRA_MOVE else reply)
    )


def too_deep() -> str:
    return _("There is no short reason: the gain comes later in the game.")


def _gift(reason: Reason, worse: str, better: str) -> Claim:
    return Claim(
        # Translators: {worse} is a move, such as "C" or "C → F".
        ngettext(
            "{worse} adds {n} seed to the opponent's row.",
            "{worse} adds {n} seeds to the opponent's row.",
            reason.more,
            worse=worse,
        ),
        # Translators: {better} is a move, such as "C" or "C → F".
        ngettext(
            "{better} adds only {n} seed to the opponent's row.",
            "{better} adds only {n} seeds to the opponent's row.",
            reason.fewer,
            better=better,
        )
        if reason.fewer
        # Translators: {better} is a move, such as "C" or "C → F".
        else _("{better} adds nothing to the opponent's row.", better=better),
    )


def _given(reason: Reason, worse: str, better: str, reply: str) -> Claim:
    if reason.kind is Kind.TUZDYK:
        return Claim(
            # Translators: {worse} and {reply} are moves, such as "C" or "C → F".
            _("After {worse}, the opponent wins a tuzdyk with {reply}.", worse=worse, reply=reply),
            # Translators: {better} is a move, such as "C" or "C → F".
            _("After {better}, no reply wins a tuzdyk.", better=better),
        )
    if reason.kind is Kind.EXTRA_MOVE:
        return Claim(
            # Translators: {worse} and {reply} are moves, such as "C" or "C → F".
            _(
                "After {worse}, the opponent earns an extra move with {reply}.",
                worse=worse,
                reply=reply,
            ),
            # Translators: {better} is a move, such as "C" or "C → F".
            _("After {better}, no reply earns an extra move.", better=better),
        )
    return Claim(
        # Translators: {worse} and {reply} are moves, such as "C" or "C → F".
        ngettext(
            "After {worse}, the opponent captures {n} seed with {reply}.",
            "After {worse}, the opponent captures {n} seeds with {reply}.",
            reason.more,
            worse=worse,
            reply=reply,
        ),
        # Translators: {better} is a move, such as "C" or "C → F".
        ngettext(
            "After {better}, the opponent can capture only {n} seed.",
            "After {better}, the opponent can capture only {n} seeds.",
            reason.fewer,
            better=better,
        )
        if reason.fewer
        # Translators: {better} is a move, such as "C" or "C → F".
        else _("After {better}, the opponent has nothing to capture.", better=better),
    )


def _missed(reason: Reason, worse: str, better: str) -> Claim:
    if reason.kind is Kind.TUZDYK:
        return Claim(
            # Translators: {worse} is a move, such as "C" or "C → F".
            _("{worse} misses a tuzdyk.", worse=worse),
            # Translators: {better} is a move, such as "C" or "C → F".
            _("{better} wins a tuzdyk.", better=better),
        )
    if reason.kind is Kind.EXTRA_MOVE:
        return Claim(
            # Translators: {worse} is a move, such as "C" or "C → F".
            _("{worse} misses an extra move.", worse=worse),
            # Translators: {better} is a move, such as "C" or "C → F".
            _("{better} ends in the store and earns an extra move.", better=better),
        )
    return Claim(
        # Translators: {worse} is a move, such as "C" or "C → F".
        ngettext(
            "{worse} captures only {n} seed.",
            "{worse} captures only {n} seeds.",
            reason.fewer,
            worse=worse,
        )
        if reason.fewer
        # Translators: {worse} is a move, such as "C" or "C → F".
        else _("{worse} captures nothing.", worse=worse),
        # Translators: {better} is a move, such as "C" or "C → F".
        ngettext(
            "{better} captures {n} seed.",
            "{better} captures {n} seeds.",
            reason.more,
            better=better,
        ),
    )


def _left_given(reason: Reason, worse: str, better: str) -> Claim:
    return Claim(
        # Translators: {worse} is a move, such as "C" or "C → F".
        ngettext(
            "After {worse}, with good play, the opponent takes {n} seed left at the end.",
            "After {worse}, with good play, the opponent takes {n} seeds left at the end.",
            reason.more,
            worse=worse,
        ),
        # Translators: {better} is a move, such as "C" or "C → F".
        ngettext(
            "After {better}, with good play, the opponent takes only {n} seed left at the end.",
            "After {better}, with good play, the opponent takes only {n} seeds left at the end.",
            reason.fewer,
            better=better,
        )
        if reason.fewer
        # Translators: {better} is a move, such as "C" or "C → F".
        else _(
            "After {better}, with good play, the opponent takes nothing at the end.", better=better
        ),
    )


def _left_missed(reason: Reason, worse: str, better: str) -> Claim:
    return Claim(
        # Translators: {worse} is a move, such as "C" or "C → F".
        ngettext(
            "After {worse}, with good play, you take only {n} seed left at the end.",
            "After {worse}, with good play, you take only {n} seeds left at the end.",
            reason.fewer,
            worse=worse,
        )
        if reason.fewer
        # Translators: {worse} is a move, such as "C" or "C → F".
        else _("After {worse}, with good play, you take nothing at the end.", worse=worse),
        # Translators: {better} is a move, such as "C" or "C → F".
        ngettext(
            "After {better}, with good play, you take {n} seed left at the end.",
            "After {better}, with good play, you take {n} seeds left at the end.",
            reason.more,
            better=better,
        ),
    )


def _seeds_given(reason: Reason, worse: str, better: str) -> Claim:
    return Claim(
        # Translators: {worse} is a move, such as "C". {turns} is "in 3 turns".
        ngettext(
            "After {worse}, with good play, the opponent wins {n} seed ({turns}).",
            "After {worse}, with good play, the opponent wins {n} seeds ({turns}).",
            reason.more,
            worse=worse,
            turns=_within(reason.turns),
        ),
        # Translators: {better} is a move. "That time" is the turns of the sentence before.
        ngettext(
            "After {better}, with good play, the opponent wins only {n} seed in that time.",
            "After {better}, with good play, the opponent wins only {n} seeds in that time.",
            reason.fewer,
            better=better,
        )
        if reason.fewer
        # Translators: {better} is a move. "That time" is the turns of the sentence before.
        else _(
            "After {better}, with good play, the opponent wins nothing in that time.", better=better
        ),
    )


def _seeds_missed(reason: Reason, worse: str, better: str) -> Claim:
    return Claim(
        # Translators: {worse} is a move, such as "C". {turns} is "in 3 turns".
        ngettext(
            "With good play, {worse} wins only {n} seed ({turns}).",
            "With good play, {worse} wins only {n} seeds ({turns}).",
            reason.fewer,
            worse=worse,
            turns=_within(reason.turns),
        )
        if reason.fewer
        # Translators: {worse} is a move, such as "C". {turns} is "in 3 turns".
        else _(
            "With good play, {worse} wins nothing ({turns}).",
            worse=worse,
            turns=_within(reason.turns),
        ),
        # Translators: {better} is a move. "That time" is the turns of the sentence before.
        ngettext(
            "With good play, {better} wins {n} seed in that time.",
            "With good play, {better} wins {n} seeds in that time.",
            reason.more,
            better=better,
        ),
    )


def _within(turns: int) -> str:
    # Translators: In brackets, after how many seeds a move wins.
    return ngettext("in {n} turn", "in {n} turns", turns)
