"""A hint, and the question that comes before one."""

from bot.chat import text
from bot.chat.message import Note, Style, button
from bot.computer.rules.hints import Hint
from bot.computer.views import advice, claims
from bot.games.rules.variants import pit_name
from bot.i18n import _, ngettext


def hint(given: Hint) -> Note:
    best, rules = given.best, given.rules
    line = advice.best_line(given.line, rules)
    return Note(
        text.lines(
            # Translators: {pit} is the name of a pit, such as "C" or "#4".
            "💡 " + _("Try **{pit}**.", pit=pit_name(rules, best.best)),
            _why(given),
            line and text.small(line),
            text.small(_forecast(best.margin, advice.certainty(best.exact))),
            advice.caveat(given.is_rough and not best.exact),
        )
    )


def _forecast(margin: int, certainty: str) -> str:
    if margin == 0:
        # Translators: {certainty} is "proven" or "estimated".
        return _("With best play it is a draw ({certainty}).", certainty=certainty)
    if margin > 0:
        # Translators: {n} counts seeds. {certainty} is "proven" or "estimated".
        return ngettext(
            "With best play you win by {n} ({certainty}).",
            "With best play you win by {n} ({certainty}).",
            margin,
            certainty=certainty,
        )
    # Translators: {n} counts seeds. {certainty} is "proven" or "estimated".
    return ngettext(
        "With best play you lose by {n} ({certainty}).",
        "With best play you lose by {n} ({certainty}).",
        -margin,
        certainty=certainty,
    )


def _why(given: Hint) -> str:
    if given.is_forced:
        return _("It is the only move.")
    if not given.comparison:
        return _("The other moves look just as good.")
    reason = given.comparison.reason
    return text.sentences(*claims.claim(reason, given.rules)) if reason else claims.too_deep()


def confirm_help(label: str, action: str, *values: int) -> Note:
    said = _("With a hint or an undo, a win in this game won't count on the leaderboard.")
    return Note(
        said,
        # Translators: A button that declines the hint or the undo.
        [button(label, action, *values, style=Style.primary), button(_("Keep playing"), "dismiss")],
    )
