"""Opening the card that sets up a tournament, choosing on it, and posting it.

The card is its own store: one button carries the name, and the others carry the choices.
"""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat import inputs, live, replies, text, zones
from bot.chat.client import Interaction
from bot.chat.tree import on_press
from bot.context import Refusal
from bot.games.commands import options
from bot.tournaments.rules import creating, drafts, entries
from bot.tournaments.rules.drafts import Draft
from bot.tournaments.views import setup as views


@on_press("new_cup")
async def open_card(press: Interaction) -> None:
    await options.check_games_belong(press)
    await replies.begin_browsing(press)
    await _show(press, drafts.first(await inputs.server(press)), "")


@on_press("cup")
async def pick(press: Interaction, what: str, state: str, value: str) -> None:
    await _show(press, Draft.unpacked(state).changed(what, value), _name(press))


@on_press("cup_name")
async def ask_for_name(press: Interaction, name: str) -> None:
    await replies.ask(press, views.name_form(name.replace(views.COLON, ":")))


@on_press("cup_named")
async def take_name(press: Interaction, typed: str) -> None:
    name = text.tidy(typed)[: creating.MAX_NAME] if typed.strip() else ""
    await _show(press, _draft(press), name)


@on_press("cup_zone")
async def ask_for_zone(press: Interaction) -> None:
    await replies.ask(press, views.zone_form())


@on_press("cup_zone_typed")
async def find_zone(press: Interaction, typed: str) -> None:
    now = press.client.ctx.now()
    exact = zones.named(typed, now)
    if len(exact) == 1:
        await _show(press, replace(_draft(press), zone=exact[0]), _name(press))
    elif candidates := exact or zones.search(typed, now):
        await _show(press, _draft(press), _name(press), candidates)
    else:
        raise zones.unknown()


@on_press("cup_post")
async def post(press: Interaction, state: str) -> None:
    assert press.message
    client, who, card_id = press.client, inputs.caller(press), press.message.id
    await replies.acknowledge(press)
    async with client.lock("card", card_id):
        if card_id in client.sent_cards:
            return
        draft, name, now = Draft.unpacked(state), _name(press), client.ctx.now()
        if draft.obstacle(name, now):
            raise Refusal("That start has passed, so nothing was posted. Choose a later one.")
        await options.check_games_belong(press)
        terms = draft.terms(name, await inputs.server(press), now)
        tournament = await creating.create(client.ctx, who, terms)
        client.sent_cards.append(card_id)
        # If it can be helped, not as an answer, which Discord would show as a reply to the card.
        await (live.refresh if who.place.can_post else live.repost)(press, tournament.subject)
        details = await entries.details(client.ctx, who, tournament.id)
        await replies.update(press, views.posted(text.link(details.message)))


async def _show(
    press: Interaction, draft: Draft, name: str, candidates: Sequence[str] = ()
) -> None:
    assert press.message
    client, who, server = press.client, inputs.caller(press), await inputs.server(press)
    draft, now = draft.in_zone_of(server), client.ctx.now()
    setting = views.Setting(now, not server.timezone, who.is_manager, candidates)
    async with client.lock("card", press.message.id):
        if press.message.id not in client.sent_cards:
            planned = await creating.preview(client.ctx, who, draft.terms(name, server, now))
            await replies.update(press, views.card(draft, planned, setting))


def _name(press: Interaction) -> str:
    return _carried(press, "cup_name").replace(views.COLON, ":")


def _draft(press: Interaction) -> Draft:
    return Draft.unpacked(_carried(press, "cup_post"))


def _carried(press: Interaction, action: str) -> str:
    """Return the value that the card's button for `action` carries."""
    parts: list[object] = list(press.message.components if press.message else ())
    for part in parts:
        parts += getattr(part, "children", ())
        name, _colon, value = str(getattr(part, "custom_id", "")).partition(":")
        if name == action:
            return value
    raise drafts.out_of_date()
