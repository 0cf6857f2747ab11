"""Options that many commands share, and where a server allows games."""

from discord import app_commands
from discord.app_commands import Choice

from bot.chat import inputs, places, text
from bot.chat.client import Interaction
from bot.context import Refusal
from bot.games.rules import lists, variants
from bot.games.views import lists as list_views
from bot.i18n import N_
from storage import servers
from storage.messages import Place

VARIANTS = inputs.choices(variants.NAMES.items())
FIRST = inputs.choices(
    # Translators: The answers to who moves first.
    {"me": N_("Me"), "opponent": N_("My opponent"), "random": N_("Random")}.items()
)
CLOCKS = [Choice(name=name, value=option) for option, name in variants.CLOCKS.items()]
CLOCKS_OR_NONE = [Choice(name=N_("No clock"), value=variants.NO_CLOCK), *CLOCKS]
GAME_OPTIONS = {
    "variant": N_("Which game; type its name to see its options (default: Kalah, or the server's)"),
    "seeds": N_("Seeds in each pit, 3 to 6, for Kalah and Avalanche (default: 4)"),
    "pits": N_("Pits on each side, 6 or 7, for Walak-pussa (default: 7)"),
    "rounds": N_("Rounds to play, 1 to 9, for Walak-pussa (default: 1)"),
    "first": N_("Who moves first (default: random)"),
}
ONE_OF_THE_GAMES = N_("Which game (default: Kalah, or this server's choice)")
WHICH_GAME = N_("Which game, if you have several")
# Translators: Whose games or figures to show.
WHOSE = N_("Whose (default: yours)")

Seeds = app_commands.Range[int, 3, 6]
Pits = app_commands.Range[int, 6, 7]
Rounds = app_commands.Range[int, 1, 9]


async def to_play(_interaction: Interaction, typed: str) -> list[Choice[str]]:
    return inputs.choices(variants.suggestions(typed, fair_starts=True).items())


async def to_study(_interaction: Interaction, typed: str) -> list[Choice[str]]:
    return inputs.choices(variants.suggestions(typed, fair_starts=False).items())


async def running_games(interaction: Interaction, typed: str) -> list[Choice[int]]:
    return await _suggest(interaction, typed, finished=0)


async def recent_games(interaction: Interaction, typed: str) -> list[Choice[int]]:
    return await _suggest(interaction, typed, finished=inputs.MAX_SUGGESTIONS)


async def games_belong_in(interaction: Interaction, place: Place | None = None) -> int | None:
    """The club's channel, if games are kept to it and `place`, by default here, is outside it."""
    client, channel = interaction.client, interaction.channel
    async with client.ctx.db.read() as tx:
        server = await servers.get(tx, place.guild_id if place else places.scope(interaction))
    if not (server.keep_games and server.channel_id and client.get_channel(server.channel_id)):
        return None
    # An archived thread is not cached.
    there = place and (
        client.get_channel(place.channel_id)
        or await client.within(client.fetch_channel(place.channel_id))
    )
    ids = (getattr(there or channel, name, None) for name in ("id", "parent_id"))
    return None if server.channel_id in ids else server.channel_id


async def check_games_belong(interaction: Interaction, place: Place | None = None) -> None:
    if channel_id := await games_belong_in(interaction, place):
        raise Refusal(
            "This server keeps its games in {channel}. Try again there.",
            channel=text.channel(channel_id),
        )


async def _suggest(interaction: Interaction, typed: str, finished: int) -> list[Choice[int]]:
    found = await lists.recent(interaction.client.ctx, inputs.caller(interaction), finished)
    labels = {
        game.id: list_views.label(found, game, interaction.user.id)[:100] for game in found.games
    }
    return inputs.suggestions(typed, labels)
