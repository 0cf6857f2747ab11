"""The computer's judgement in words: how play would go on, and how sure that is."""

from itertools import groupby

from bot.chat import text
from bot.computer.rules.coaching import Continuation
from bot.games.rules.variants import pit_name
from bot.games.views import phrases
from bot.i18n import N_, _
from engine import Rules, Side


def best_line(line: Continuation, rules: Rules) -> str | None:
    if len(line.moves) < 2:
        return None
    turns = (
        f"{phrases.side_name(Side(is_north))}\u00a0"
        + " ".join(pit_name(rules, each) for each in turn)
        for is_north, turn in groupby(line.moves, str.islower)
    )
    # Translators: A line is a sequence of moves, such as "South C F, North b".
    said = N_("Best line: {line}") if line.is_proven else N_("Likely line: {line}")
    return _(said, line=text.listing(turns))


def certainty(exact: bool) -> str:
    # Translators: Stands alone after a value: the computer is sure of it.
    return _("proven") if exact else _("estimated")


def caveat(is_rough: bool) -> str | None:
    said = _("The computer is not at full strength just now, so its estimates may be well off.")
    return text.small("⚠️ " + said) if is_rough else None
