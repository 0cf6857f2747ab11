"""What an organiser sees under Manage, and is asked."""

from bot.chat import text
from bot.chat.message import Button, Card, Entry, Note, Row, Style, button, pager
from bot.i18n import _, ngettext, pgettext
from bot.tournaments.rules import deciding
from bot.tournaments.rules.details import TournamentDetails
from bot.tournaments.rules.results import PairingDetails
from bot.tournaments.views import rounds, standings, words
from storage.times import DAY
from storage.tournaments import Tournament

PAGE = 8
EXTENSIONS = (DAY, 7 * DAY)


def panel(details: TournamentDetails, number: int) -> Card:
    tournament, pages = details.tournament, -(-len(details.active) // PAGE)
    if tournament.is_over:
        return Card([words.title(details), standings.state(tournament), _remedies(details)])
    number = max(0, min(number, pages - 1))
    entries = (
        Entry(
            text.name(details.names, user_id),
            _remove(details, user_id, number, confirmed=False),
        )
        for user_id in details.active[number * PAGE :][:PAGE]
    )
    cancel = button(_("Cancel tournament"), "call_off", tournament.id, 0, style=Style.danger)
    stop = button(_("Stop repeating"), "stop_repeating", tournament.id)
    return Card(
        [
            text.lines(words.title(details), standings.schedule(details)),
            _remedies(details),
            *entries,
            pager(number, pages, "manage", tournament.id),
            [stop, cancel] if tournament.weekly_zone else [cancel],
        ]
    )


def results(details: TournamentDetails, number: int) -> Card:
    """Those that have no result come first, and then the latest."""
    tournament = details.tournament
    listed = [each for each in details.pairings if each.may_be_decided]
    listed.sort(key=lambda each: (each.is_settled, -each.round if each.is_settled else each.round))
    pages = -(-len(listed) // PAGE)
    number = max(0, min(number, pages - 1))
    entries = (
        Entry(
            _described(details, each),
            button(_label(details, each), "result", tournament.id, each.pairing.id),
        )
        for each in listed[number * PAGE :][:PAGE]
    )
    hint = _("For a game that is stuck, or was played over a real board.")
    return Card(
        [
            text.lines(words.title(details), text.small(hint)),
            *entries,
            [
                *pager(number, pages, "results", tournament.id),
                button(_("Back"), "manage", tournament.id, 0),
            ],
        ]
    )


def ask_for_result(details: TournamentDetails, what: PairingDetails) -> Card:
    here = (details.tournament.id, what.pairing.id)
    answers = [
        button(
            # Translators: A button with which the organiser sets a result.
            _("{player} wins", player=text.bare_name(details.names, player)),
            "decide",
            *here,
            side,
            style=Style.primary,
        )
        for player, side in zip(what.players, ("south", "north"), strict=True)
    ]
    if not what.best_of:
        answers += [
            # Translators: A button that sets the result to a tie.
            button(_("A draw"), "decide", *here, "draw"),
            # Translators: A button that gives both players 0 points.
            button(_("Neither scores"), "decide", *here, "aborted"),
        ]
    others = [button(_("Back"), "results", details.tournament.id, 0)]
    if deciding.may_reopen(details, what):
        others.insert(0, button(_("Let them play it"), "reopen", *here))
    asked = text.sentences(
        _("Who wins this match?") if what.best_of else _("What is the result?"),
        _("This ends the game that they are playing.") if what.running else None,
        _("It is unrated and marked as set by you, and both players are told."),
    )
    return Card([words.title(details), _described(details, what), asked, answers, others])


def confirm_start(tournament: Tournament) -> Note:
    asked = text.sentences(
        # Translators: {name} is the tournament's name. {date} is a full date with its time.
        _(
            "{name} is set for {date}. If you start it now, it is not played then, and its "
            "players may not be here.",
            name=words.name(tournament),
            date=text.moment(tournament.starts_at or 0),
        ),
        _("The next one would be a week after that date.") if tournament.weekly_zone else None,
    )
    start = button(_("Start now"), "confirm_start", tournament.id, style=Style.danger)
    return Note(asked, [start, button(_("Keep the date"), "dismiss")])


def started() -> Note:
    return Note(_("It has started."))


def confirm_removal(details: TournamentDetails, user_id: int, number: int) -> Card:
    asked = _(
        "Remove {player}? They cannot join again. A game in which both have moved is played to "
        "its end, and they forfeit any other.",
        player=text.name(details.names, user_id),
    )
    back = button(_("Back"), "manage", details.tournament.id, number)
    return Card(
        [words.title(details), asked, [_remove(details, user_id, number, confirmed=True), back]]
    )


def confirm_cancel(details: TournamentDetails) -> Card:
    tournament = details.tournament
    label = _("Cancel every week") if tournament.weekly_zone else _("Cancel tournament")
    skip = button(_("Cancel this week"), "skip_week", tournament.id, style=Style.danger)
    answers = [
        *([skip] if tournament.weekly_zone else []),
        button(label, "call_off", tournament.id, 1, style=Style.danger),
        # Translators: A button that answers no, and leaves things as they are.
        button(pgettext("tournament", "Keep it"), "manage", tournament.id, 0),
    ]
    asked = text.sentences(
        _("Cancel it? Its players will be told."),
        _("Games in which both have moved go on as ordinary games.") if details.boards else None,
    )
    return Card([words.title(details), asked, answers])


def stopped_repeating() -> Note:
    return Note(_("It no longer repeats. This one is still played."))


def _remove(details: TournamentDetails, user_id: int, page: int, *, confirmed: bool) -> Button:
    # Named, since a screen reader announces a button without the line beside it.
    # Translators: A button that puts a player out of the tournament.
    label = _("Remove {player}", player=text.bare_name(details.names, user_id))
    values = (details.tournament.id, user_id, page, int(confirmed))
    return button(label, "remove", *values, style=Style.danger if confirmed else Style.secondary)


def _remedies(details: TournamentDetails) -> Row:
    tournament, buttons = details.tournament, []
    if tournament.state not in ("running", "finished"):
        return []
    if any(each.may_be_decided for each in details.pairings):
        buttons.append(button(_("Set a result"), "results", tournament.id, 0))
    for seconds in EXTENSIONS if tournament.closes_at else ():
        # Translators: A button that gives the round more time.
        label = ngettext("Extend by {n} day", "Extend by {n} days", seconds // DAY)
        until = (tournament.closes_at or 0) + seconds
        buttons.append(button(label, "extend", tournament.id, tournament.round, until))
    return buttons


def _described(details: TournamentDetails, what: PairingDetails) -> str:
    when = words.round_name(details.tournament, what.round)
    return text.lines(rounds.line(details, what), text.small(when))


def _label(details: TournamentDetails, what: PairingDetails) -> str:
    """Short, to leave its line room on a phone, and named, for a screen reader."""
    return "–".join(text.bare_name(details.names, player)[:8] for player in what.players)
