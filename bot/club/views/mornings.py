"""The morning post, and the switch for it."""

from collections.abc import Mapping, Sequence

from bot.chat import text
from bot.chat.message import Button, Card, Note, Option, Style, button, menu
from bot.club.rules.mornings import Schedule
from bot.club.rules.news import OTHERS_SHOWN, SCORES_SHOWN, News, Victory
from bot.games.rules import variants
from bot.i18n import _, ngettext

# Longer names would wrap most lines on a phone.
LONGEST_NAME = 15


def post(news: News) -> Card:
    names = {user_id: _shortened(name) for user_id, name in news.names.items()}
    told = [
        _duel(news, names),
        text.lines(_week(news, names), _solvers(news, names)),
        _games(news, names),
        _climbers(news, names),
    ]
    # Translators: Its members have played on {n} days in a row.
    streak = ngettext(
        "This server is on a {n}-day streak.", "This server is on a {n}-day streak.", news.streak
    )
    return Card(
        [
            text.lines(
                "### " + text.dotted(_("Good morning"), text.date(news.day)),
                f"🔥 {streak}" if news.streak else None,
            ),
            *told,
            None if news.scores else _("A new duel and a new puzzle are ready. Who goes first?"),
            [
                button(_("Today's duel"), "duel", style=Style.primary),
                button(_("Today's puzzle"), "panel", "puzzle"),
            ],
            [stop_button(news.day)],
        ],
        framed=False,
    )


def stop_button(day: int) -> Button:
    """Make the button that stops the posts. Its date tells one post from another."""
    return button(_("Stop these posts"), "stop_mornings", day)


def switch(game_id: int) -> Button:
    return button(_("Post results here each morning"), "start_mornings", game_id)


def switched_on(schedule: Schedule, now: int, zones: Sequence[Option]) -> Card:
    zone = schedule.server.timezone
    # Translators: {zone} is such as Europe/Paris. {when} is such as "in 2 hours".
    said = _(
        "I will post the results in {channel} each morning at eight, {zone} time, and ping "
        "nobody. The first post comes {when}.",
        channel=text.channel(schedule.channel_id or 0),
        zone=text.escape(zone or "UTC"),
        when=text.relative(schedule.next_at(now)),
    )
    question = _(
        "This server has no time zone, and you may choose it once. The duel and the puzzle then "
        "change at midnight there."
    )
    choice = menu(_("Choose a time zone"), zones, "morning_zone")
    return Card([said, *(() if zone else (question, choice)), [stop_button(0)]])


def stopped(schedule: Schedule) -> Note:
    if schedule.server.daily:
        return Note(_("The morning post is off. You can switch it on again as you finish a duel."))
    return Note(_("The morning post is off. `/server daily:True` brings it back."))


def _duel(news: News, names: Mapping[int, str]) -> str | None:
    rows = []
    for score in news.scores[:SCORES_SHOWN]:
        rank = 1 + sum(other.margin > score.margin for other in news.scores)
        player = f"{'👑' if rank == 1 else f'`{rank}`'} {text.name(names, score.user_id)}"
        rows.append(text.dotted(player, text.signed(score.margin)))
    if more := len(news.scores) - len(rows):
        rows.append(text.small(ngettext("and {n} more player", "and {n} more players", more)))
    return _section(_("Yesterday's duel"), rows)


def _week(news: News, names: Mapping[int, str]) -> str | None:
    if not news.week_winners:
        return None
    # Translators: {players} is one name or several, so it may go after a colon.
    return "🏆 " + ngettext(
        "{players} won last week's duels with {n} point.",
        "{players} won last week's duels with {n} points.",
        news.week_points,
        players=text.some_names(names, news.week_winners[:OTHERS_SHOWN], len(news.week_winners)),
    )


def _solvers(news: News, names: Mapping[int, str]) -> str | None:
    if not news.solvers:
        return None
    players = text.some_names(names, news.first_solvers, news.solvers)
    # Translators: {players} is one name or several, so it may go after a colon.
    return "🧩 " + _("{players} solved yesterday's puzzle.", players=players)


def _games(news: News, names: Mapping[int, str]) -> str | None:
    shown = list(news.victories.items())[:OTHERS_SHOWN]
    rows = [_victory(victory, games, names) for victory, games in shown]
    if more := news.victories.total() - sum(games for _victory, games in shown):
        rows.append(text.small(ngettext("and {n} more game", "and {n} more games", more)))
    return _section(_("Yesterday's games"), rows)


def _victory(victory: Victory, games: int, names: Mapping[int, str]) -> str:
    winner = text.name(names, victory.winner_id)
    if victory.level:
        # Translators: {n} is the computer's level. The gender is unknown, so a noun or the present
        # tense may serve.
        said = _("{winner} beat level {n}", winner=winner, n=victory.level)
    else:
        # Translators: Both are names. The gender is unknown, so a noun or the present tense may
        # serve.
        said = _("{winner} beat {loser}", winner=winner, loser=text.name(names, victory.loser_id))
    return text.dotted(said, ngettext("{n} game", "{n} games", games) if games > 1 else None)


def _climbers(news: News, names: Mapping[int, str]) -> str | None:
    rows = [
        # Translators: {rank} is the new place on the leaderboard. The gender is unknown, so a noun
        # or the present tense may serve.
        ngettext(
            "{player} climbed {n} place, and is number {rank}",
            "{player} climbed {n} places, and is number {rank}",
            each.places,
            player=text.name(names, each.user_id),
            rank=each.rank,
        )
        for each in news.climbers
    ]
    # Translators: {variant} is a game's name, such as Oware.
    return _section(_("{variant} leaderboard", variant=variants.variant_name(news.variant)), rows)


def _section(title: str, rows: Sequence[str]) -> str | None:
    return text.lines(text.small(text.bold(title)), *rows) if rows else None


def _shortened(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"
