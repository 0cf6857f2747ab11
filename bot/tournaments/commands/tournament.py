"""/tournament, and the buttons of its players and spectators."""

from dataclasses import replace
from typing import cast

from discord import app_commands
from discord.app_commands import Choice

from bot.chat import inputs, live, replies, text
from bot.chat.client import Interaction
from bot.chat.message import Note
from bot.chat.tree import on_press, slash
from bot.context import Refusal
from bot.games.commands import options
from bot.games.rules import matches
from bot.i18n import N_
from bot.tournaments.commands.times import parse_start, repeats, suggest
from bot.tournaments.rules import creating, entries, organising, playing
from bot.tournaments.rules.details import TournamentDetails
from bot.tournaments.views import cross_table, standings
from bot.tournaments.views import entries as views
from bot.tournaments.views import rounds as round_views
from bot.tournaments.views import setup as setup_views
from storage.agenda import Subject
from storage.tournaments import Format

FORMATS = {
    "swiss": N_("Swiss: a few rounds in one sitting"),
    "league": N_("League: all play all, over weeks"),
    "knockout": N_("Knockout: losers go out, down to a final"),
}


async def finished_tournaments(interaction: Interaction, typed: str) -> list[Choice[int]]:
    found = await creating.finished(interaction.client.ctx, inputs.caller(interaction))
    labels = {each.id: text.dotted(str(each.id), text.tidy(each.name)) for each in found}
    return inputs.suggestions(typed, labels)


@slash(N_("Run a tournament, or bring the current one's standings back down"))
@inputs.in_servers
@app_commands.describe(
    name=N_("A name for a new tournament"),
    variant=options.GAME_OPTIONS["variant"],
    clock=N_("The clock (default: 5 minutes a move)"),
    rounds=N_("How many Swiss rounds, 1 to 15 (default: 3)"),
    # Translators: Times in words are read only in English and Japanese. In any other language, give
    # these examples exactly: 20:00, 15.05 20:00, 30m.
    start=N_("When it starts, such as friday 8pm, 20:00 or 30m (default: when you say)"),
    weekly=N_("Repeat it at the same time every week (default: no)"),
    format=N_("Swiss, league or knockout (default: Swiss)"),
    games=N_(
        "Games for each pair: 1 or 2 in a league (default: 1), 1 to 15 in a knockout (default: 2)"
    ),
    days=N_("Days to play each round in, 1 to 31 (default: 7 in a league with a quick clock)"),
    after=N_("For a knockout: the finished tournament whose best players qualify"),
    top=N_("How many qualify from that tournament (default: 4)"),
)
@app_commands.autocomplete(variant=options.to_play, start=suggest)
@app_commands.autocomplete(after=finished_tournaments)
@app_commands.choices(clock=options.CLOCKS)
@app_commands.choices(format=inputs.choices(FORMATS.items()))
async def tournament(
    interaction: Interaction,
    name: app_commands.Range[str, 1, creating.MAX_NAME] | None = None,
    variant: str | None = None,
    clock: int | None = None,
    rounds: app_commands.Range[int, 1, creating.MAX_ROUNDS] | None = None,
    start: app_commands.Range[str, 1, 100] | None = None,
    weekly: bool = False,
    format: str | None = None,
    games: app_commands.Range[int, 1, matches.LONGEST] | None = None,
    days: app_commands.Range[int, 1, creating.MAX_DAYS] | None = None,
    after: int | None = None,
    top: app_commands.Range[int, 2, 128] | None = None,
) -> None:
    ctx, who = interaction.client.ctx, inputs.caller(interaction)
    offers_new = not name and await creating.may_organise(ctx, who)
    if name:
        await options.check_games_belong(interaction)
        zone = (await inputs.server(interaction)).timezone
        starts_at = parse_start(start, ctx.now(), zone) if start else None
        terms = creating.Terms(
            name=name,
            format=cast(Format, format or "swiss"),
            variant=variant,
            clock=clock,
            rounds=rounds,
            games=games,
            days=days,
            starts_at=starts_at,
            repeats=weekly or repeats(start or ""),
            after=after,
            top=top,
        )
        found = await replies.in_time(interaction, creating.create(ctx, who, terms))
    elif any((variant, clock, rounds, start, weekly, format, games, days, after, top)):
        raise Refusal("A new tournament needs a `name`. Send the command again with one.")
    else:
        try:
            found = await entries.current(ctx, who)
        except Refusal as none_here:
            buttons = [setup_views.invitation()] if offers_new else []
            await replies.tell(interaction, Note(str(none_here), buttons))
            return
    details = await entries.details(ctx, who, found.id)
    may_move = organising.may_move_here(details, who)
    may_move = may_move and not await options.games_belong_in(interaction)
    if may_move or details.message.channel_id == who.place.channel_id:
        await replies.think(interaction, private=False)
        await live.repost(interaction, found.subject)
        if offers_new:
            await replies.tell(interaction, setup_views.offer())
    else:
        copy = standings.page(details, 0, inputs.style(interaction))
        if offers_new:
            copy = replace(copy, parts=[*copy.parts, [setup_views.invitation()]])
        await replies.send(interaction, copy, private=True)


@on_press("join")
async def join(press: Interaction, tournament_id: int) -> None:
    details = await entries.join(press.client.ctx, inputs.caller(press), tournament_id)
    await live.pressed(press, Subject("tournament", tournament_id))
    await replies.tell(press, views.joined(details))


@on_press("leave")
async def leave(press: Interaction, tournament_id: int) -> None:
    found = await entries.leave(press.client.ctx, inputs.caller(press), tournament_id, sure=False)
    if found.may_be_joined:
        await live.pressed(press, found.subject)
        await replies.tell(press, views.left(found))
    else:
        await replies.tell(press, views.confirm_leaving(found))


@on_press("confirm_leave")
async def confirm_leave(press: Interaction, tournament_id: int) -> None:
    found = await entries.leave(press.client.ctx, inputs.caller(press), tournament_id, sure=True)
    await live.refresh(press, found.subject)
    await replies.update(press, views.left(found))


@on_press("ready")
async def ready(press: Interaction, tournament_id: int) -> None:
    ctx, who = press.client.ctx, inputs.caller(press)
    await replies.think(press, private=True)
    details, own = await playing.get_ready(ctx, who, tournament_id)
    if own.running:
        await live.refresh(press, own.running.subject)
        details = await entries.details(ctx, who, tournament_id)
    await replies.tell(press, views.ready(details, own, who.id))


@on_press("stop_waiting")
async def stop_waiting(press: Interaction, tournament_id: int) -> None:
    await playing.stop_waiting(press.client.ctx, inputs.caller(press), tournament_id)
    await replies.update(press, views.stopped_waiting())


@on_press("standings")
async def turn_page(press: Interaction, tournament_id: int, page: int) -> None:
    details = await _browse(press, tournament_id)
    await replies.update(press, standings.page(details, page, inputs.style(press)))


@on_press("rounds")
async def show_rounds(press: Interaction, tournament_id: int, page: int) -> None:
    details = await _browse(press, tournament_id)
    await replies.update(press, round_views.page(details, page, inputs.style(press)))


@on_press("cross_table")
async def show_cross_table(press: Interaction, tournament_id: int, page: int) -> None:
    details = await _browse(press, tournament_id)
    await replies.update(press, cross_table.page(details, page, inputs.style(press)))


async def _browse(press: Interaction, tournament_id: int) -> TournamentDetails:
    await replies.begin_browsing(press)
    return await entries.details(press.client.ctx, inputs.caller(press), tournament_id)
