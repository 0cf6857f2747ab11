"""A manager's report on a player. It gives figures and what they rest on, and never a verdict."""

from collections.abc import Callable
from statistics import quantiles

from bot.chat import text
from bot.chat.message import Card, Part, button, in_rows
from bot.club.rules import evidence
from bot.club.rules.evidence import Report, Sample
from bot.games.rules import variants
from bot.games.views import phrases
from bot.i18n import _, ngettext
from storage.times import HOUR, MINUTE


def report(found: Report) -> Card:
    theirs = found.theirs
    # Translators: Stands alone under the heading, and is about one player.
    games = ngettext("their last {n} rated game", "their last {n} rated games", len(theirs.seats))
    choices = [
        button(variants.variant_name(each), "evidence", found.user_id, each)
        for each in found.other_variants
    ]
    return Card(
        [
            text.lines(
                "### " + _("Report on {player}", player=text.mention(found.user_id)),
                text.small(text.dotted(variants.variant_name(found.variant), games)),
            ),
            *(_figures(theirs, found.others) if theirs.is_enough else [_too_little(theirs)]),
            *in_rows(choices, 3),
        ]
    )


def _too_little(theirs: Sample) -> str:
    return text.sentences(
        _("There is too little to go on."),
        ngettext(
            "A report needs {n} rated game.",
            "A report needs {n} rated games.",
            evidence.FEWEST_GAMES,
        ),
        ngettext(
            "It also needs {n} real choice in all, where the move mattered.",
            "It also needs {n} real choices in all, where the move mattered.",
            evidence.FEWEST_CHOICES,
        ),
        _("Real choices so far: {n}.", n=theirs.total.real_choices),
    )


def _figures(theirs: Sample, others: Sample) -> list[Part | None]:
    def beside(describe: Callable[[Sample], str]) -> str:
        return _beside(describe(theirs), describe(others) if others.is_enough else None)

    by_game = (
        f"{phrases.game_number(seat.game.id)}:\u00a0{each.agreed}/{each.real_choices}"
        for seat in theirs.seats
        if (each := seat.accuracy).real_choices
    )
    rough = _(
        "The engine was weaker than usual, as it is just after the bot starts. Ask again in a few "
        "minutes."
    )
    few = ngettext(
        "With fewer than {n} game, luck can move these figures a lot.",
        "With fewer than {n} games, luck can move these figures a lot.",
        evidence.FEW_GAMES,
    )
    lost = _(
        "This is how many seeds worse than the engine's move their move was, on average over the "
        "real choices. Lower is stronger, and 0 means always as good as the engine."
    )
    return [
        "⚠️ " + few if len(theirs.seats) < evidence.FEW_GAMES else None,
        "⚠️ " + rough if theirs.total.is_rough or others.total.is_rough else None,
        text.lines(
            text.bold(_("Played the engine's move")),
            beside(_agreement),
            _highest(others),
            text.small(_("This player, game by game:")),
            text.small(text.dotted(*by_game)),
        ),
        text.lines(
            # Translators: A heading: the average number of seeds lost per move.
            text.bold(_("Seeds lost a move")),
            beside(lambda each: text.number(each.total.lost_a_move, 1)),
            text.small(lost),
        ),
        *_times(theirs, others),
        text.small(text.sentences(_compared_with(others), _method())),
        _(
            "These figures are not proof. A strong player also agrees with the engine, and a few "
            "games can be lucky. Replay the games and talk to the player before you decide."
        ),
    ]


def _beside(theirs: str, others: str | None) -> str:
    return text.lines(
        # Translators: {figure} is a measurement, such as "62% of 80 real choices".
        _("This player: {figure}", figure=theirs),
        # Translators: {figure} is the same measurement for other players.
        _("Others: {figure}", figure=others or _("too little to compare")),
    )


def _agreement(sample: Sample) -> str:
    total = sample.total
    share = text.percent(total.agreement)
    # Translators: {share} is such as 62%. A real choice is a move that mattered.
    return ngettext(
        "{share} of {n} real choice", "{share} of {n} real choices", total.real_choices, share=share
    )


def _highest(others: Sample) -> str | None:
    known = [each for each in others.by_player if each.is_enough]
    if len(known) < 2:
        return None
    highest = max(known, key=lambda each: each.total.agreement)
    # Translators: That is, of the other players. {figure} is such as "62% of 80 real choices".
    return _("The highest of them: {figure}", figure=_agreement(highest))


def _times(theirs: Sample, others: Sample) -> list[str]:
    headings = {
        True: _("Time for a move, in quick games"),
        False: _("Time for a move, in slow games"),
    }
    found = [
        text.lines(text.bold(heading), _beside(own, _usual(others.seconds(quick=quick))))
        for quick, heading in headings.items()
        if (own := _usual(theirs.seconds(quick=quick)))
    ]
    return found or [_("Too few of their moves have a stored time to show move times.")]


def _usual(seconds: list[int]) -> str | None:
    if len(seconds) < evidence.FEWEST_TIMES:
        return None
    low, middle, high = map(_span, quantiles(seconds, method="inclusive"))
    # Translators: Each is a short time, such as "12 s". "Half" is half of the moves.
    return _("usually {time}, and half take {low} to {high}", time=middle, low=low, high=high)


def _span(seconds: float) -> str:
    if seconds < 2 * MINUTE:
        # Translators: Seconds, abbreviated.
        return _("{n} s", n=round(seconds))
    if seconds < 2 * HOUR:
        # Translators: Minutes, abbreviated.
        return _("{n} min", n=round(seconds / MINUTE))
    # Translators: Hours, abbreviated.
    return _("{n} h", n=round(seconds / HOUR))


def _compared_with(others: Sample) -> str | None:
    if not others.is_enough:
        return None
    # Translators: "Others" is the label used above.
    return ngettext(
        "Others means {n} other player here, in recent rated games.",
        "Others means {n} other players here, in recent rated games.",
        len(others.by_player),
    )


def _method() -> str:
    return _(
        "A real choice comes after the opening, in a game not yet won, where at least half the "
        "moves lose seeds. The engine looks only briefly, so the figures vary a little each time."
    )
