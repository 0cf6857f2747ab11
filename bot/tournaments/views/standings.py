"""A tournament's standings, with its current round."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from bot.chat import text
from bot.chat.message import Button, Card, Part, Row, Style, button, pager
from bot.games.rules import variants
from bot.games.views import phrases
from bot.i18n import _, ngettext, pgettext, speaking
from bot.tournaments.rules import weekly
from bot.tournaments.rules.details import TournamentDetails, is_all_at_once, starts_when_ready
from bot.tournaments.rules.ranking import Standing
from bot.tournaments.views import alerts as alert_views
from bot.tournaments.views import cross_table, outcomes, rounds, words
from storage.messages import LiveMessage
from storage.people import BoardStyle
from storage.tournaments import Tournament

PAGE = 15
MOST_PAIRINGS = 16
# Of a message's 4,000 characters. The rest is for headings, a link and a picture's words.
_ROOM = 3600


def live(details: TournamentDetails) -> Card:
    """The one shared standings message."""
    with speaking(details.message.language):
        more = button(_("Show more"), "standings", details.tournament.id, 1)
        looking = [*([more] if _pages(details) > 1 else []), *_other_views(details)]
        return Card([*_table(details, 0, "still"), _buttons(details), looking])


def page(details: TournamentDetails, number: int, style: BoardStyle) -> Card:
    """For one person to browse."""
    number = max(0, min(number, _pages(details) - 1))
    link = text.labelled(_("Go to the tournament"), text.link(details.message))
    pages = pager(number, _pages(details), "standings", details.tournament.id)
    return Card([*_table(details, number, style), link, [*pages, *_other_views(details)]])


def summary(tournament: Tournament, message: LiveMessage) -> str:
    """For a player's `/games`."""
    # Translators: A tournament's table of players and points, as a button or a link.
    link = text.labelled(_("Standings"), text.link(message))
    stage = text.dotted(state(tournament), _closes(tournament))
    return text.lines(text.dotted(words.name(tournament), link), text.small(stage))


def state(tournament: Tournament) -> str:
    match tournament.state:
        case "open" if tournament.starts_at:
            # Translators: {when} is such as "in 2 hours".
            return _("Starts {when}", when=text.relative(tournament.starts_at))
        case "open":
            return _("Waiting for the organiser to start")
        case "running":
            return words.stage(tournament)
        case "finished":
            return _("Final standings")
        case "unreachable":
            return _("Cancelled: I could not post in its channel")
        case "cancelled":
            return pgettext("tournament", "Cancelled")
    return _("Cancelled: too few players had joined")


def schedule(details: TournamentDetails) -> str | None:
    tournament = details.tournament
    if tournament.is_over:
        return alert_views.stopped(details)
    starts_at = tournament.starts_at if tournament.state == "open" else None
    return text.lines(
        text.bold(text.moment(starts_at)) if starts_at else None,
        _closes(tournament),
        _repeats(tournament),
    )


def _is_a_bracket(details: TournamentDetails) -> bool:
    """While a knockout runs, there is no order to list."""
    return details.tournament.format == "knockout" and details.tournament.state == "running"


def _pages(details: TournamentDetails) -> int:
    return 1 if _is_a_bracket(details) else -(-len(details.standings) // PAGE)


def _table(details: TournamentDetails, number: int, style: BoardStyle) -> list[Part | None]:
    tournament, shown = details.tournament, details.standings[number * PAGE :][:PAGE]
    warning = None if tournament.round else variants.warning(tournament.rules, tournament.fair)
    playing = len(details.boards) if tournament.state == "running" else 0
    status = text.dotted(
        state(tournament),
        ngettext("{n} game in play", "{n} games in play", playing) if playing else None,
        ngettext("{n} player", "{n} players", len(details.standings)),
    )
    if tournament.round == 0:
        rows = text.listing(text.name(details.names, each.user_id) for each in shown)
    else:
        rows = "" if _is_a_bracket(details) else text.lines(*(_row(details, s) for s in shown))
    head = text.lines(words.title(details), text.small(words.terms(details)), warning)
    body = text.lines(schedule(details), status, rows, outcomes.title(details))
    legend = text.sentences(*_legend(details, shown))
    room = _ROOM - len(head + body + legend)
    pairings = _pairings(details, room) if number == 0 else ""
    return [
        head,
        body,
        rounds.bracket(details) if style != "text" and number == 0 else None,
        pairings,
        _knocked_out(details, room - len(pairings)),
        legend and text.small(legend),
    ]


def _row(details: TournamentDetails, standing: Standing) -> str:
    user_id, tournament = standing.user_id, details.tournament
    if tournament.format != "knockout":
        figures = ",\N{NO-BREAK SPACE}".join(map(phrases.figure, standing.tie_breaks))
        score = phrases.points(standing.points) + (f" ({figures})" if figures else "")
    elif standing in details.winners:
        score = "🏆"
    else:
        score = words.round_name(tournament, min(int(standing.points), tournament.rounds))
    has_left = details.entrants[user_id] != "in" and standing not in details.winners
    return text.dotted(
        f"`{standing.rank or '–'}` {words.player(details, user_id)}",
        score,
        # Translators: Beside a player who left the tournament. It must suit any gender.
        _("withdrawn") if has_left else None,
        _("no game played") if standing.has_not_played else None,
    )


def _pairings(details: TournamentDetails, room: int) -> str:
    """The current round, and any earlier game that is still going."""
    tournament = details.tournament
    if tournament.is_over:
        return ""
    at_once = is_all_at_once(tournament)
    listed = [] if at_once else details.current
    listed += [p for p in details.pairings if p.running and (at_once or p.round < tournament.round)]
    if not listed:
        return ""
    # Byes come last, since a large knockout can have more of them than matches.
    listed.sort(key=lambda each: each.is_bye)
    lines = _fitting([rounds.line(details, each) for each in listed[:MOST_PAIRINGS]], room)
    more = len(listed) - len(lines)
    return text.lines(
        # Translators: A heading: who plays whom.
        None if _is_a_bracket(details) else text.bold(_("Pairings")),
        *lines,
        # Translators: Ends a list that was cut short.
        text.small(_("and {n} more", n=more)) if more else None,
    )


def _knocked_out(details: TournamentDetails, room: int) -> str:
    """With the pairings, this names every seed in the picture."""
    if not _is_a_bracket(details):
        return ""
    playing = {player for each in details.current for player in each.players}
    out = [words.player(details, seed) for seed in details.seeds if seed not in playing]
    named = _fitting(out, room)
    listed = text.listing([*named, "…"] if len(named) < len(out) else named)
    # Translators: Those who have been knocked out.
    return text.small(_("Out: {players}", players=listed)) if named else ""


def _fitting(items: Sequence[str], room: int) -> Sequence[str]:
    return items[: sum(used <= room for used in accumulate(len(each) + 2 for each in items))]


def _legend(details: TournamentDetails, shown: Sequence[Standing]) -> Iterator[str]:
    tournament, figures = details.tournament, max((len(s.tie_breaks) for s in shown), default=0)
    if tournament.round == 0 and tournament.is_over:
        return
    if tournament.round == 0 and tournament.after_id:
        # Translators: {n} is an earlier tournament's number. Its best players enter this one, in
        # the order in which they finished.
        yield _("For the best of tournament {n}, seeded as they finished.", n=tournament.after_id)
    elif tournament.round == 0:
        # Translators: The fewest and the most who may take part, such as 3 to 64.
        yield ngettext(
            "{low} to {n} player.",
            "{low} to {n} players.",
            details.format.most,
            low=details.format.fewest,
        )
    if tournament.format == "knockout":
        if tournament.round:
            # Translators: Seeding is the order of the players in the draw.
            yield _("Players are numbered by their seeding.")
        elif not tournament.after_id:
            # Translators: Players get their places in the draw by rating.
            yield _("Seeded by rating.")
        if not tournament.is_over:
            yield words.tie_break()
    elif tournament.round and tournament.format == "league":
        # Translators: The points for a win and for a tied game.
        yield _("Win 1, draw ½.")
        yield from cross_table.annulment(details)
        if figures:
            # Translators: "The brackets" are the figures in ( ) after the points.
            yield _(
                "Ties go by the brackets: the points of those you beat, halved for draws "
                "(Sonneborn-Berger)."
            )
    elif tournament.round:
        # Translators: The points for a win or a round with no opponent, and for a tied game.
        yield _("Win or bye 1, draw ½.")
        if figures == 1:
            # Translators: "The brackets" are the figures in ( ) after the points.
            yield _("Ties go by the brackets: your opponents' points (Buchholz).")
        elif figures:
            # Translators: "The brackets" are the figures in ( ) after the points.
            yield _(
                "Ties go by the brackets: your opponents' points (Buchholz), then those of the "
                "ones you beat, halved for draws (Sonneborn-Berger)."
            )
    if starts_when_ready(tournament) and not tournament.is_over:
        yield _("A game starts when both its players press Ready.")


def _closes(tournament: Tournament) -> str | None:
    if not tournament.closes_at:
        return None
    if starts_when_ready(tournament):
        # Translators: {date} is a full date with its time.
        return _("This round closes {date}", date=text.moment(tournament.closes_at))
    # Translators: {date} is a full date with its time.
    return _("The next round begins by {date}", date=text.moment(tournament.closes_at))


def _repeats(tournament: Tournament) -> str | None:
    if not tournament.weekly_zone:
        return None
    time = f"{weekly.local_start(tournament):%H:%M}"
    zone = tournament.weekly_zone.replace("_", " ")
    # Translators: Such as "at 20:00 (Europe/Paris)".
    return text.small(_("Repeats weekly at {time} ({zone})", time=time, zone=zone))


def _buttons(details: TournamentDetails) -> Row:
    tournament = details.tournament
    # Translators: A short button that opens the organiser's controls.
    manage = button(_("Manage"), "manage", tournament.id, 0)
    if tournament.is_over:
        may_correct = tournament.state == "finished" and any(
            each.may_be_decided for each in details.pairings
        )
        return [manage] if may_correct else []
    buttons = []
    if starts_when_ready(tournament) and any(each.is_waiting for each in details.current):
        buttons.append(alert_views.ready_button(tournament))
    is_open_to_all = not tournament.after_id and (tournament.format == "swiss" or not details.seeds)
    has_leavers = not {"left", "absent"}.isdisjoint(details.entrants.values())
    if tournament.may_be_joined and (is_open_to_all or has_leavers):
        buttons.append(
            # Translators: A short button: enter the tournament.
            button(pgettext("tournament", "Join"), "join", tournament.id, style=Style.success)
        )
    # Translators: A short button: withdraw from the tournament.
    buttons += [button(pgettext("tournament", "Leave"), "leave", tournament.id), manage]
    if tournament.state == "open":
        buttons.append(button(_("Start now"), "start", tournament.id, style=Style.primary))
    return buttons


def _other_views(details: TournamentDetails) -> list[Button]:
    tournament = details.tournament
    if not tournament.round:
        return []
    # Translators: A short button that shows a knockout's tree of matches.
    label = _("Bracket") if tournament.format == "knockout" else _("All rounds")
    buttons = [button(label, "rounds", tournament.id, rounds.CURRENT)]
    if tournament.format == "league":
        # Translators: A short button that shows each player's score against each other.
        buttons.append(button(_("Cross-table"), "cross_table", tournament.id, 0))
    return buttons
