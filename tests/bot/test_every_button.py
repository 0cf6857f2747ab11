"""Every kind of button is found on a screen and does its work, in every language."""

import functools
import random
from collections import Counter

import discord
import pytest
import simcord

from bot import i18n
from bot.chat import channels
from bot.chat.payload import Payload
from bot.chat.tree import BUTTONS, apology
from bot.host import button as check_button
from bot.host import owner
from bot.i18n import _, pgettext
from storage.times import DAY
from tests import pseudo
from tests.bot.test_ladder import beat
from tests.bot.test_positions import START, lose, wait_for_the_search
from tests.bot.test_puzzles import shown, solve
from tests.bot.test_study import file
from tests.bot.test_tournament_card import fill
from tests.bot.test_tournaments import Night
from tests.games import random_game
from tests.owner import hand_over
from tests.screen import answer, buttons, custom_id, enabled, menus, press_pit, text

# These take other buttons away, so they are pressed last, and in this order.
FINAL = [
    ("accept",),
    ("take",),
    ("decline", "block"),
    ("cancel",),
    ("confirm_resign",),
    ("leave", "confirm_leave"),
    ("remove",),
    ("stop_repeating",),
    ("skip_week",),
    ("call_off",),
    ("stop_mornings",),
    ("erase",),
]


async def set_the_scene(club, monkeypatch):
    for name in ("HINT_SECONDS", "ANALYSIS_SECONDS", "REVIEW_SECONDS"):
        monkeypatch.setattr(f"bot.computer.rules.coaching.{name}", 0.1)
    alice, bob, manager = club.alice, club.bob, club.manager
    await club.slash(manager, "server", language="en")
    # The made-up language is not among the option's choices.
    club.sql("UPDATE servers SET language = ?", i18n.language.get())
    # Only Russian speakers are shown this one, as test_languages.py checks.
    await club.press_stale(alice, await club.ask(alice, "settings"), "kazakh")
    await club.slash(alice, "settings", language="auto")
    card = await draft_a_tournament(club)
    await switch_mornings_on(club)
    await club.slash(manager, "server", channel=club.channel)
    for player in (alice, bob):
        await club.slash(player, "settings", boards="still")
    await set_positions(club)
    # Few games have a mistake to retry or a turn of several steps, so two are opened here.
    played = await club.start(variant="walak-pussa")
    await played.play_out()
    await alice.click(played.board, custom_id=f"review:{played.id}")
    spoilt = await club.start(variant="congkak", rated=False)
    await manager.click(
        await club.ask(manager, "void", game=spoilt.id), custom_id=f"void:{spoilt.id}"
    )
    for _turn in range(2):
        table = await club.start(variant="oware")
        await table.both_move()
        await table.resign(alice)
    await (await club.start(variant="oware", rated=False)).press("A")
    drawn = await club.start(variant="mangala", rated=False)
    await drawn.both_move()
    await drawn.choose(alice, pgettext("button", "Draw"))
    await drawn.choose(bob, _("Decline"))
    await drawn.more(bob)
    await drawn.more(alice)
    relay = await club.play(variant="avalanche")
    await relay.press("A")
    await alice.click(relay.board, custom_id=custom_id(relay.board, _("Why?")))
    asked = await club.play(variant="oware")
    await asked.press("A")
    await club.slash(alice, "analyse", variant="oware", moves=asked["moves"])
    for player in (bob, manager):
        helped = await club.play(player)
        await helped.press("A")
        question = answer(await helped.choose(player, _("Undo") if player is bob else _("Hint")))
        await player.click(question, custom_id=buttons(question)[0]["custom_id"])
    await club.slash(alice, "move", pit="B")
    await club.slash(manager, "settings", boards="text")
    await manager.click(await club.ask(manager, "help"), custom_id="panel:computer")
    hand_over(monkeypatch, manager)
    await owner.ask_who(club.env.bot)
    door = await club.ask(manager, "help")
    # Only a month's podium has this one.
    await club.press_stale(manager, door, "past_winners::all:0")
    await beat(await club.play(bob, variant="oware"), "oware")
    backroom = club.guild.create_text_channel("backroom")
    club.deny("view_channel", to=bob, channel=backroom)
    await alice.slash(backroom, "board", game=table.id + 1)
    for variant in ("kalah", "oware", "congkak"):
        await club.slash(alice, "challenge", opponent=bob, variant=variant)
        await club.slash(manager, "challenge", variant=variant)
    await club.env.advance_time(180)
    await club.slash(bob, "games")
    await club.slash(manager, "board", game=relay.id)
    # Short pages, so that every list has a second one.
    for size in (
        "games.views.lists.PAGE",
        "tournaments.views.standings.PAGE",
        "games.rules.lists.HISTORY_PAGE",
    ):
        monkeypatch.setattr(f"bot.{size}", 2)
    await club.slash(bob, "games")
    for number, terms in enumerate([{"rounds": 1}, {}, *[{"start": "8pm", "weekly": True}] * 2], 1):
        cup = await club.ask(
            (alice, bob)[number % 2], "tournament", name="Cup", variant="congkak/fair", **terms
        )
        for player in (alice, bob, manager):
            await player.click(cup, custom_id=f"join:{number}")
        if number == 1:
            await manager.click(cup, custom_id="start:1")
            cup = Night(club).standings
            # Now, since other presses may end its one game, and with that the last round.
            asked = answer(await bob.click(cup, custom_id="leave:1"))
            await bob.click(asked, custom_id="confirm_leave:1")
        if terms.get("weekly"):
            panel = answer(await manager.click(cup, custom_id=f"manage:{number}:0"))
        if number == 4:
            await manager.click(panel, custom_id="call_off:4:0")
    await play_a_season(club)
    await club.carol.click(card, label=_("Post it"))
    numbered = await club.start(variant="bestemshe", rated=False)
    await club.slash(alice, "export", game=numbered.id)
    await club.slash(alice, "export", tournament=1)
    await club.slash(manager, "analyse", variant="oware", player=alice)
    await club.slash(manager, "analyse", record=file(random_game("kalah", 1)[-1]))
    solved = await solve(club, alice)
    # Not every puzzle's last answer has several steps.
    asked = custom_id(solved, _("Why?")).replace("puzzle_why", "puzzle_why_step")
    await club.press_stale(alice, await club.ask(alice, "help"), asked + ":0:0")
    await channels.send(club.env.bot, club.channel.id, Payload(check_button.question()))
    club.deny("view_channel", channel=club.guild.create_text_channel("staff"))
    champion = club.guild.create_role("Champion", permissions=discord.Permissions.none())
    await club.slash(manager, "server", champion=champion)
    await club.win(club.carol, club.join("dave"))
    await club.slash(manager, "bar", player=club.carol)
    outcast = club.join("dan")
    asked = await club.ask(manager, "bar", player=outcast)
    await manager.click(asked, custom_id=f"bar:{outcast.id}:0")
    await club.slash(manager, "bar")
    for command in ("help", "learn", "solitaire", "leaderboard", "profile", "history", "privacy"):
        await club.slash(alice, command)


async def draft_a_tournament(club):
    """Fill in the card's forms while the server has no time zone."""
    carol = club.carol
    card = answer(await carol.click(await club.ask(carol, "help"), label=_("New tournament")))
    await fill(carol, card, _("Name it"), "Open")
    await fill(carol, card, _("Find a time zone"), "JST")
    await carol.select(
        card, ["league"], custom_id=menus(card)[_("What kind of event?")]["custom_id"]
    )
    return card


async def set_positions(club):
    """Set a clear position from each place that offers it, and bring back a mistake."""
    alice, bob = club.alice, club.bob
    await wait_for_the_search(club)
    board = await club.ask(alice, "analyse", position=START, variant="kalah")
    post = answer(await alice.click(board, label=_("Set for others")))
    await alice.click(post, label=_("Who tried"))
    await press_pit(bob, answer(await bob.click(post, label=_("Try it"))), "A")
    card = await club.ask(alice, "puzzle", variant="kalah")
    await solve(club, alice, card, shown(card))
    await alice.click(card, label=_("Set for others"))
    table = await lose(club)
    review = answer(await alice.click(table.board, custom_id=f"review:{table.id}"))
    await alice.click(review, custom_id=f"set_review:{table.id}:0")
    club.sql("UPDATE games SET finished_at = finished_at - ? WHERE id = ?", DAY, table.id)
    card = await club.ask(alice, "puzzle", variant="kalah")
    await press_pit(alice, card, "A")
    await alice.click(card, label=_("Study"))


async def switch_mornings_on(club):
    """Finish a duel while the server has no club and no time zone, and take what it offers."""
    manager = club.manager
    board = answer(await manager.click(await club.ask(manager, "help"), custom_id="duel"))
    while pits := [b for b in buttons(board) if kind(b["custom_id"]) == "pit" and enabled(b)]:
        await manager.click(board, custom_id=pits[0]["custom_id"])
    card = answer(await manager.click(board, label=_("Post results here each morning")))
    await manager.select(card, ["UTC"], custom_id="morning_zone")


async def play_a_season(club):
    """Each of these buttons is there only for a moment, or only after another."""
    alice, manager, night = club.alice, club.manager, Night(club)

    async def press(player, message, action):
        pressed = next(b["custom_id"] for b in buttons(message) if kind(b["custom_id"]) == action)
        return answer(await player.click(message, custom_id=pressed))

    await club.slash(manager, "tournament", name="League", format="league", start="2d")
    for player in (alice, club.bob, club.carol, club.join("dan")):
        await press(player, night.standings, "join")
    await press(manager, await press(manager, night.standings, "start"), "confirm_start")
    await press(alice, await press(alice, night.standings, "ready"), "stop_waiting")
    panel = await press(manager, night.standings, "manage")
    for action in ("extend", "results", "result", "decide"):
        await press(manager, panel, action)
    await manager.click(panel, custom_id=buttons(panel)[1]["custom_id"])
    await press(manager, panel, "reopen")
    gallery = club.guild.create_text_channel("gallery")
    club.deny("send_messages", channel=gallery)
    match = await club.start(channel=gallery, games=3, variant="mangala")
    await match.both_move()
    await match.resign(alice)
    await press(alice, match.board, "next_game")


def kind(pressed):
    return pressed.split(":")[0]


def on_screen(club):
    for channel in club.env.backend.messages.values():
        for stored in channel.values():
            message = simcord.ResponseMessage(club.env, stored)
            for player in (club.alice, club.bob, club.manager):
                if stored.visible_to(player.id):
                    for button in buttons(message):
                        if enabled(button) and "custom_id" in button:
                            yield player, message, button["custom_id"], None
                    for menu in menus(message).values():
                        first = menu.get("options", [{"value": club.carol.id}])[0]
                        yield player, message, menu["custom_id"], first["value"]


def noting_success(handler, action, done):
    @functools.wraps(handler)
    async def noted(*arguments):
        await handler(*arguments)
        done.add(action)

    return noted


@pytest.mark.parametrize("language", pseudo.LANGUAGES)
async def test_every_kind_of_button_works(club, language, monkeypatch):
    rng, done, seen, kinds, tried = random.Random(1), set(), {}, Counter(), Counter()
    for action, handler in BUTTONS.items():
        monkeypatch.setitem(BUTTONS, action, noting_success(handler, action, done))

    def stands(message):
        return message.id in club.env.backend.messages[message.channel_id]

    async def explore(allowed, wanted):
        for _turn in range(300):
            if wanted <= done:
                return
            # A button still counts once a press beside it has changed the screen.
            seen.update({(each[0].id, each[2]): each for each in on_screen(club)})
            options = [
                each for each in seen.values() if kind(each[2]) in allowed and stands(each[1])
            ]
            assert options, f"nothing leads to {wanted - done}"
            rng.shuffle(options)
            player, message, pressed, picked = min(
                options, key=lambda o: (tried[o[0].id, o[2]], kind(o[2]) in done, kinds[kind(o[2])])
            )
            kinds[kind(pressed)] += 1
            tried[player.id, pressed] += 1
            result = await club.press_stale(player, message, pressed, picked)
            said = [text(reply) for reply in (result.response, *result.followups) if reply]
            assert result.acknowledged and apology() not in said, pressed
        raise AssertionError(f"never pressed with success: {wanted - done}")

    with club.locale(language), pseudo.speaking(language):
        await set_the_scene(club, monkeypatch)
        harmless = set(BUTTONS) - {action for actions in FINAL for action in actions}
        await explore(harmless, harmless)
        for actions in FINAL:
            await explore(set(actions), set(actions))
    assert done == set(BUTTONS)
