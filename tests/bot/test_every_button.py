"""Whatever can be pressed gets a real answer, in every language."""

import random

import pytest
import simcord

from bot import i18n
from bot.views import errors
from bot.views.actions import Action
from tests.club import answer, buttons, enabled, text


async def set_the_scene(club):
    await club.slash(club.manager, "server", language=i18n.language.get())
    finished = await club.start(variant="walak-pussa")
    await finished.play_out()
    await (await club.start(variant="oware", rated=False)).press("A")
    await (await club.play()).press("A")
    await club.slash(club.alice, "challenge", opponent=club.bob)
    cup = await club.ask(club.alice, "tournament", name="Cup")
    for player in (club.alice, club.bob, club.carol):
        await player.click(cup, custom_id="join:1")
    await club.slash(club.manager, "server", timezone="UTC")
    weekly = await club.ask(
        club.bob, "tournament", name="Weekly", start="8pm", weekly=True, rounds=1
    )
    for player in (club.alice, club.bob, club.carol):
        await player.click(weekly, custom_id="join:2")
    for pressed in ("start:2", "leave:2", "manage:2:0"):
        await club.bob.click(weekly, custom_id=pressed)
    panel = answer(await club.bob.click(weekly, custom_id="manage:2:0"))
    await club.bob.click(panel, custom_id="call_off:2:0")
    await club.slash(club.manager, "void", game=finished.id)
    await club.slash(club.manager, "server", channel=club.channel)
    await club.slash(club.manager, "bar", player=club.carol)
    for command in ("help", "learn", "puzzle", "solitaire", "leaderboard", "profile", "privacy"):
        await club.slash(club.alice, command)


@pytest.mark.parametrize("language", i18n.catalogues())
async def test_pressing_buttons_at_random(club, language, monkeypatch):
    for name in ("HINT_SECONDS", "ANALYSIS_SECONDS", "REVIEW_SECONDS"):
        monkeypatch.setattr(f"bot.services.computer.coaching.{name}", 0.1)
    rng, presses = random.Random(1), dict.fromkeys(Action, 0)
    players = (club.alice, club.bob, club.manager)
    with club.locale(language), i18n.speaking(language):
        await set_the_scene(club)
        for _ in range(130):
            stored = club.env.backend.messages[club.channel.id].values()
            options = [
                (player, message, button["custom_id"])
                for each in stored
                for message in [simcord.ResponseMessage(club.env, each)]
                for player in players
                if each.visible_to(player.id)
                for button in buttons(message)
                if enabled(button) and "custom_id" in button
            ]
            rng.shuffle(options)
            player, message, pressed = min(options, key=lambda o: presses[o[2].split(":")[0]])
            presses[pressed.split(":")[0]] += 1
            result = await player.click(message, custom_id=pressed)
            said = [text(reply) for reply in (result.response, *result.followups) if reply]
            assert result.acknowledged and errors.apology().text not in said, pressed
    assert sum(map(bool, presses.values())) >= 30
