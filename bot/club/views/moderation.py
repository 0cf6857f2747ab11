"""Barring a player, as a manager sees it. Mentions name them, and ping nobody."""

from bot.chat import text
from bot.chat.message import Card, Entry, Note, Style, button, pager
from bot.club.rules.moderation import Case, Preview
from bot.games.views import headlines, matches
from bot.i18n import _, ngettext, pgettext
from bot.tournaments.views import outcomes
from storage.bars import Bar
from storage.games import StoredGame
from storage.tournaments import Tournament

PAGE = 8


def confirm(case: Case) -> Card:
    user_id, player = case.user_id, text.mention(case.user_id)
    if case.bar:
        # Translators: {day} is a date in digits. The gender is unknown.
        said = _(
            "{player} has been barred since {day}.", player=player, day=text.day(case.bar.barred_at)
        )
        # Translators: A button that ends a player's ban.
        first, voiding = button(_("Lift the bar"), "lift", user_id), _("Void their games")
    else:
        said = _(
            "Bar {player} from this server's challenges, tournaments and leaderboards? They are "
            "put out of any tournament that they are in. You can lift the bar at any time.",
            player=player,
        )
        # Translators: A button, and a verb: ban a player from competing here.
        first = button(_("Bar"), "bar", user_id, 0, style=Style.primary)
        # Translators: A button: ban the player and annul their games.
        voiding = _("Bar and void")
    buttons, games, report = [first], [], None
    if case.games_to_void:
        buttons.append(button(voiding, "bar", user_id, 1, style=Style.danger))
        games.append(
            ngettext(
                "If they cheated, you can void their {n} rated or tournament game. That cannot be "
                "undone.",
                "If they cheated, you can void their {n} rated or tournament games. That cannot be "
                "undone.",
                case.games_to_void,
            )
        )
        games.append(
            _(
                "In tournaments their opponents then win by forfeit, and titles are corrected. "
                "No round is played again."
            )
        )
    if case.own_games:
        games.append(_("Games that you played in are left for another manager to void."))
    if games:
        report = Entry(
            _("Get a private report on how they play. It takes about half a minute."),
            # Translators: A button that opens a report of figures. It must not imply guilt.
            button(_("Evidence"), "evidence", user_id, ""),
        )
    keep = button(_("Change nothing"), "bars", 0)
    return Card(
        [
            text.sentences(said, _spared() if case.spares else None),
            report,
            text.sentences(*games),
            [*buttons, keep],
        ]
    )


def barred(user_id: int, organised: list[Tournament], *, void: bool, spares: bool) -> Card:
    voiding = _("The games are being voided, and ratings will be as if they had not been played.")
    said = _("{player} is barred. `/bar` lifts it.", player=text.mention(user_id))
    left = (
        # Translators: "They" is the one barred player, of unknown gender. {name} is the
        # tournament's name.
        _(
            "They were running {name}. It goes on, and any manager can run or cancel it under "
            "Manage.",
            name=text.bold(text.escape(each.name)),
        )
        for each in organised
    )
    return Card([text.lines(said, voiding if void else None, _spared() if spares else None, *left)])


def _spared() -> str:
    return _(
        "In a tournament where you play and could gain by it, they keep their place and their "
        "results until a manager who is not playing bars them."
    )


def lifted(user_id: int) -> Card:
    return Card([_("{player} is no longer barred.", player=text.mention(user_id))])


def of_server(bars: list[Bar], page: int) -> Card:
    if not bars:
        return Card([_("Nobody is barred here. To bar someone, name them in `/bar`.")])
    pages = -(-len(bars) // PAGE)
    page = min(page, pages - 1)
    entries = (
        Entry(
            text.dotted(text.mention(bar.user_id), text.day(bar.barred_at)),
            button(_("Lift the bar"), "lift", bar.user_id),
        )
        for bar in bars[page * PAGE :][:PAGE]
    )
    return Card(["### " + _("Barred players"), *entries, pager(page, pages, "bars")])


def confirm_void(game_id: int, preview: Preview) -> Note:
    """Ask whether to void a game, and say what will follow."""
    details = preview.game
    about = (
        text.lines(text.small(headlines.heading(details.game)), headlines.versus(details))
        if details
        else _("Game {game} is private, or in a channel that you cannot see.", game=game_id)
    )
    return Note(
        text.lines(
            about,
            _("Void this game? It will count for nothing. This cannot be undone."),
            matches.after_a_void(preview.match) if preview.match else None,
            outcomes.of_a_void(preview.forecast) if preview.forecast else None,
        ),
        [
            # Translators: A verb: annul the game.
            button(pgettext("button", "Void"), "void", game_id, style=Style.danger),
            # Translators: A button that answers no, and leaves things as they are.
            button(pgettext("game to void", "Keep it"), "dismiss"),
        ],
    )


def voided(game: StoredGame) -> Note:
    return Note(
        _("Game {game} is void, and ratings are as if it had not been played.", game=game.id)
    )
