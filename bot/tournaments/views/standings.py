"""A tournament's standings, its organiser's panel and its announcement."""

from itertools import pairwise

from bot.chat import text
from bot.chat.message import Button, Card, Entry, Note, Row, Style, button, pager
from bot.games.rules import variants
from bot.games.views import phrases
from bot.i18n import _, ngettext, speaking
from bot.tournaments.rules import weekly
from bot.tournaments.rules.details import TournamentDetails
from bot.tournaments.rules.entries import MAX_PLAYERS, MIN_PLAYERS
from bot.tournaments.rules.swiss import Standing
from bot.tournaments.views import alerts as alert_views
from storage.messages import LiveMessage
from storage.tournaments import Tournament

# With the longest names and links, a page stays within a message's 4,000 characters.
PAGE = 15
PANEL_PAGE = 8


def live(details: TournamentDetails) -> Card:
    """The one shared standings message."""
    with speaking(details.message.language):
        return Card([*_table(details, 0), _buttons(details)])


def copy(details: TournamentDetails) -> Card:
    """For someone in another channel."""
    link = text.labelled(_("Go to the tournament"), text.link(details.message))
    return Card([*page(details, 0).parts, link])


def page(details: TournamentDetails, number: int) -> Card:
    pages = -(-len(details.standings) // PAGE)
    return Card(
        [*_table(details, number), pager(number, pages, "standings", details.tournament.id)]
    )


def panel(details: TournamentDetails, number: int) -> Card:
    tournament, pages = details.tournament, -(-len(details.active) // PANEL_PAGE)
    if tournament.is_over:
        return Card([_title(details), _state(details)])
    number = max(0, min(number, pages - 1))
    entries = (
        Entry(
            text.name(details.names, user_id),
            _remove(details, user_id, number, confirmed=False),
        )
        for user_id in details.active[number * PANEL_PAGE :][:PANEL_PAGE]
    )
    cancel = button(_("Cancel tournament"), "call_off", tournament.id, 0, style=Style.danger)
    stop = button(_("Stop repeating"), "stop_repeating", tournament.id)
    return Card(
        [
            text.lines(_title(details), _repeats(tournament)),
            *entries,
            pager(number, pages, "manage", tournament.id),
            [stop, cancel] if tournament.weekly_zone else [cancel],
        ]
    )


def confirm_removal(details: TournamentDetails, user_id: int, number: int) -> Card:
    asked = _(
        "Remove {player}? They forfeit their game and cannot join again.",
        player=text.name(details.names, user_id),
    )
    back = button(_("Back"), "manage", details.tournament.id, number)
    return Card([_title(details), asked, [_remove(details, user_id, number, confirmed=True), back]])


def confirm_cancel(details: TournamentDetails) -> Card:
    tournament = details.tournament
    label = _("Cancel every week") if tournament.weekly_zone else _("Cancel tournament")
    skip = button(_("Cancel this week"), "skip_week", tournament.id, style=Style.danger)
    answers = [
        *([skip] if tournament.weekly_zone else []),
        button(label, "call_off", tournament.id, 1, style=Style.danger),
        button(_("Keep it"), "manage", tournament.id, 0),
    ]
    asked = text.sentences(
        _("Cancel it? Its players will be told."),
        _("Games in which both have moved go on as ordinary games.") if details.boards else None,
    )
    return Card([_title(details), asked, answers])


def stopped_repeating() -> Note:
    return Note(_("It no longer repeats. This one is still played."))


def joined(details: TournamentDetails) -> Note:
    if details.tournament.state == "open":
        return Note(_("You are in. You will be notified when your first game starts."))
    return Note(_("You are in, and will be paired from the next round."))


def confirm_leaving(tournament: Tournament) -> Note:
    return Note(
        _(
            "Leave {name}? This is the last round, so you cannot join again, and cannot win it.",
            name=text.bold(text.escape(tournament.name)),
        ),
        [
            button(_("Leave"), "confirm_leave", tournament.id, style=Style.danger),
            button(_("Stay in"), "dismiss"),
        ],
    )


def left(tournament: Tournament) -> Note:
    return Note(
        text.sentences(
            _("You have left."),
            _("Any game that has begun still counts.") if tournament.round else None,
            _("Join brings you back, until the last round begins.")
            if tournament.may_be_joined
            else None,
        )
    )


def _remove(details: TournamentDetails, user_id: int, page: int, *, confirmed: bool) -> Button:
    # Named, since a screen reader announces a button without the line beside it.
    label = _("Remove {player}", player=text.bare_name(details.names, user_id))
    values = (details.tournament.id, user_id, page, int(confirmed))
    return button(label, "remove", *values, style=Style.danger if confirmed else Style.secondary)


def _title(details: TournamentDetails) -> str:
    return f"### {text.escape(details.tournament.name)}"


def _table(details: TournamentDetails, number: int) -> list[str]:
    tournament, standings = details.tournament, details.standings
    terms = text.dotted(
        variants.title(tournament.rules, tournament.fair),
        ngettext("{n} Swiss round", "{n} Swiss rounds", tournament.rounds),
        phrases.time_control(tournament.clock, tournament.increment),
        _("Run by {player}", player=text.name(details.names, tournament.organiser_id)),
    )
    warning = None if tournament.round else variants.warning(tournament.rules, tournament.fair)
    shown = standings[number * PAGE :][:PAGE]
    if tournament.round == 0:
        rows = text.listing(text.name(details.names, each.user_id) for each in shown)
        legend = _("{low} to {high} players.", low=MIN_PLAYERS, high=MAX_PLAYERS)
    else:
        split = _split_by_tie_breaks(standings)
        rows = text.lines(*(_row(details, each, each.points in split) for each in shown))
        ties = _(
            "Ties go by the brackets: your opponents' points (Buchholz), then those of the ones "
            "you beat, halved for draws (Sonneborn-Berger)."
        )
        legend = text.sentences(_("Win or bye 1, draw ½."), ties if split else None)
    count = ngettext("{n} player", "{n} players", len(standings))
    return [
        text.lines(_title(details), text.small(terms), warning),
        text.lines(_schedule(details), text.dotted(_state(details), count), rows),
        "" if tournament.is_over and not tournament.round else text.small(legend),
    ]


def _split_by_tie_breaks(standings: list[Standing]) -> set[float]:
    """The scores that players share without sharing a rank."""
    ranked = [each for each in standings if each.rank]
    return {a.points for a, b in pairwise(ranked) if a.points == b.points and a.rank != b.rank}


def _row(details: TournamentDetails, standing: Standing, is_split: bool) -> str:
    user_id = standing.user_id
    note = None
    if details.entrants[user_id] != "in":
        note = _("withdrawn")
    elif not standing.rank:
        note = _("never moved")
    elif details.bye == user_id:
        note = _("bye")
    tie_breaks = f" ({standing.buchholz:g},\N{NO-BREAK SPACE}{standing.sonneborn_berger:g})"
    return text.dotted(
        f"`{standing.rank or '–'}` {text.name(details.names, user_id)}",
        phrases.points(standing.points) + (tie_breaks if is_split and standing.rank else ""),
        note,
        _playing(details, user_id),
    )


def _playing(details: TournamentDetails, user_id: int) -> str | None:
    for game in details.games:
        if (board := details.boards.get(game.id)) and user_id in game.players:
            label = _("playing")
            return text.labelled(label, text.link(board)) if board.message_id else label
    return None


def _schedule(details: TournamentDetails) -> str | None:
    tournament = details.tournament
    if tournament.is_over:
        return alert_views.stopped(details)
    starts_at = tournament.starts_at if tournament.state == "open" else None
    return text.lines(
        text.bold(text.moment(starts_at)) if starts_at else None, _repeats(tournament)
    )


def _repeats(tournament: Tournament) -> str | None:
    if not tournament.weekly_zone:
        return None
    time = f"{weekly.local_start(tournament):%H:%M}"
    zone = tournament.weekly_zone.replace("_", " ")
    return text.small(_("Repeats weekly at {time} ({zone})", time=time, zone=zone))


def _state(details: TournamentDetails) -> str:
    tournament = details.tournament
    match tournament.state:
        case "open" if tournament.starts_at:
            return _("Starts {when}", when=text.relative(tournament.starts_at))
        case "open":
            return _("Waiting for the organiser to start")
        case "running":
            playing = sum(not game.result for game in details.games)
            return text.dotted(
                _("Round {n} of {total}", n=max(tournament.round, 1), total=tournament.rounds),
                ngettext("{n} game in play", "{n} games in play", playing) if playing else None,
            )
        case "finished":
            return _("Final standings")
        case "unreachable":
            return _("Cancelled: I could not post in its channel")
        case "cancelled":
            return _("Cancelled")
    return _("Cancelled: too few players had joined")


def _buttons(details: TournamentDetails) -> Row:
    tournament, buttons = details.tournament, []
    if not tournament.is_over:
        if tournament.may_be_joined:
            buttons.append(button(_("Join"), "join", tournament.id, style=Style.success))
        buttons += [
            button(_("Leave"), "leave", tournament.id),
            button(_("Manage"), "manage", tournament.id, 0),
        ]
    if tournament.state == "open":
        buttons.append(button(_("Start now"), "start", tournament.id, style=Style.primary))
    if len(details.standings) > PAGE:
        buttons.append(button(_("Show more"), "standings", tournament.id, 1))
    return buttons


def summary(tournament: Tournament, message: LiveMessage) -> str:
    """For a player's `/games`."""
    if tournament.round:
        stage = _("Round {n} of {total}", n=tournament.round, total=tournament.rounds)
    elif tournament.starts_at:
        stage = _("Starts {when}", when=text.relative(tournament.starts_at))
    else:
        stage = _("Waiting for the organiser to start")
    link = text.labelled(_("Standings"), text.link(message))
    return text.lines(text.dotted(text.bold(text.escape(tournament.name)), link), text.small(stage))
