"""`mancala check` against the mock of Discord on loopback, with each step seen to fail."""

import asyncio
import io
import re
import sys
from dataclasses import fields
from pathlib import Path
from typing import get_args
from unittest.mock import AsyncMock

import pytest
import yarl
from PIL import Image, ImageSequence
from typer.testing import CliRunner

from bot.app import create_bot
from bot.chat import sync
from bot.chat.message import Button, Entry, Message, Note, Picture
from bot.cli import app
from bot.host.check import animation, samples
from bot.host.check.report import Failed
from bot.settings import Settings
from engine import new_game
from renderer import render_move
from tests.mock_discord import TOKEN, mock_discord
from tests.mock_discord.interactions import DEFER_UPDATE
from tests.mock_discord.launch import LAUNCH
from tests.mock_discord.messages import EPHEMERAL
from tests.mock_discord.players import start_game
from tests.mock_discord.world import PATIENCE, Refused
from tests.systems import interrupt

SILENT, MANAGE_THREADS, SEND_MESSAGES, CREATE_THREADS = 1 << 12, 1 << 34, 1 << 11, 1 << 35
INSTALL = {"scopes": ["bot", "applications.commands"], "permissions": "309237763072"}


@pytest.fixture
async def discord(monkeypatch):
    """An application that is set up as it should be, in one server."""
    async with mock_discord(deadline=PATIENCE) as mock:
        monkeypatch.setattr("discord.http.Route.BASE", f"{mock.url}/api")
        monkeypatch.setattr(
            "discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY", yarl.URL(f"{mock.url}/gateway")
        )
        monkeypatch.setattr("bot.logs.configure", lambda *_: None)
        monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
        # These tests are not about speed.
        for limit in ("posting.SLOW_UPLOAD", "pressing.TOO_SLOW"):
            monkeypatch.setattr(f"bot.host.check.{limit}", PATIENCE)
        monkeypatch.setattr("bot.host.check.pressing.LOOK_EVERY", 0.05)
        installs = {kind: {"oauth2_install_params": INSTALL} for kind in "01"}
        mock.api.application |= {"integration_types_config": installs, "privacy_policy_url": "x"}
        ours = await sync.wanted(create_bot(Settings()).tree, user_installs=True)
        mock.api.commands = [each | {"id": "1"} for each in ours]
        mock.api.cdn, mock.channel = bytes, mock.add_channel()
        yield mock


async def check(discord, typed="y\nn\n", channel=None):
    """What each step said, by its name."""
    arguments = ["check", "--channel", channel or str(discord.channel.id)] * (channel != "")
    result = await asyncio.to_thread(
        CliRunner().invoke, app, arguments or ["check"], input=typed, catch_exceptions=False
    )
    assert TOKEN not in result.output and "signature" not in result.output
    lines = re.findall(r"(pass|FAIL|skip)  (.+?): (.*)", result.stdout)
    assert result.exit_code == any(verdict == "FAIL" for verdict, _, _ in lines), result.output
    return {name: f"{verdict} {said}" for verdict, name, said in lines}


def failed(steps):
    return {name for name, said in steps.items() if said.startswith("FAIL")}


async def press_when_asked(discord):
    def asking():
        return [each for each in discord.channel.shown() if each.buttons("check")]

    (message,) = await discord.until("the button", asking)
    return await discord.press(5, message, "check")


def refuse(discord, status, code, when):
    async def meddle(method, path, body):
        if when(f"{method} {path}", body or {}):
            raise Refused(status, code, f"No, {TOKEN}")

    discord.api.meddlers.append(meddle)


async def test_every_step_passes_and_nothing_is_left_or_pinged(discord):
    channel = discord.channel
    link = f"https://discord.com/channels/{channel.server.id}/{channel.id}"
    checking = asyncio.create_task(check(discord, f"general\n{link}\ny\ny\n", channel=""))
    await discord.expect("op 2")
    # While it listens, players' commands are not its business.
    passing = await discord.command(6, channel, "help")
    press = await press_when_asked(discord)
    steps = await checking
    assert all(said.startswith("pass") for said in steps.values()), steps
    assert list(steps) == [
        *("token", "install settings", "privacy policy", "commands", "servers", "permissions"),
        *("messages in en", "messages in ja", "repeats", "upload", "animation", "thread"),
        *("button", "clearing up"),
    ]
    assert re.search(r"answered in \d+\.\d\d s", steps["button"])
    (thread,) = channel.threads
    assert not channel.shown() and thread.is_archived and not passing.acknowledged.is_set()
    public = [each for each in channel.history + thread.history if not each.is_private]
    assert all(each.flags & SILENT and not each.pinged for each in public)
    deferred, board, reply, edit = (body for name, body in discord.events if press.token in name)
    assert deferred == {"type": DEFER_UPDATE} and board["magic"].startswith(b"GIF")
    assert reply["flags"] & EPHEMERAL and edit["content"] == "It works"
    sent = [body for _, body in discord.events if isinstance(body, dict) and "components" in body]
    assert not any(body["allowed_mentions"].get("users") for body in sent)
    assert any("ゲーム" in each.text for each in channel.history)
    assert not await asyncio.to_thread(lambda: list(Path().iterdir()))


async def test_a_running_bot_answers_the_button_and_plays_on_undisturbed(discord):
    discord.channel.server.permissions |= MANAGE_THREADS
    discord.api.commands, games = [], discord.add_channel()
    async with discord.bot(level="error"):
        await discord.until("the bot", lambda: discord.gateway.shards[0].is_up, 4 * PATIENCE)
        table = await start_game(discord, games)
        checking = asyncio.create_task(check(discord, "y\ny\n"))
        await table.play("CF")
        await press_when_asked(discord)
        steps = await checking
        await table.play("a")
    assert not failed(steps) and "The running bot answered" in steps["button"]
    assert [name for name, _ in discord.events].count("op 2") == 1
    assert not discord.channel.shown() and not discord.channel.threads


@pytest.mark.parametrize("typed", ["", "\n", "n\n"])
async def test_nothing_is_posted_without_a_yes(discord, typed):
    assert (await check(discord, typed))["messages"].startswith("skip")
    assert all(name.startswith("GET") for name, _ in discord.events)


async def test_a_wrong_token(discord, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "wrong")
    (said,) = (await check(discord)).values()
    assert said.startswith("FAIL") and "Reset Token" in said


def first_option(discord):
    return discord.api.commands[0]["options"][0]


@pytest.mark.parametrize(
    ("harm", "step", "cure"),
    [
        (lambda d: d.api.application.pop("integration_types_config"), "install settings", "setup"),
        (
            lambda d: d.api.application.update(interactions_endpoint_url="x"),
            "install settings",
            "clear Interactions Endpoint URL",
        ),
        (lambda d: d.api.application.pop("privacy_policy_url"), "privacy policy", "privacy.md"),
        (lambda d: d.api.commands.pop(0), "commands", "challenge. Restart"),
        (lambda d: first_option(d).update(required=True), "commands", "challenge. Restart"),
        (lambda d: first_option(d).pop("name_localizations"), "commands", "challenge. Restart"),
        (lambda d: d.servers.clear(), "servers", "scope=bot"),
        (lambda d: d.channels.clear(), "channel", "Copy Link"),
        (lambda d: refuse(d, 403, 50001, lambda r, _: "channels" in r), "channel", "view"),
        (lambda d: setattr(d.channel, "denied", SEND_MESSAGES), "permissions", "Send Messages"),
        (lambda d: setattr(d.channel, "denied", CREATE_THREADS), "permissions", "Public Threads"),
    ],
)
async def test_each_step_that_only_looks_fails_with_its_cure(discord, harm, step, cure):
    harm(discord)
    steps = await check(discord, "n\n")
    assert failed(steps) == {step} and cure in steps[step]


async def test_before_the_first_start_no_commands_are_expected(discord):
    discord.api.commands = []
    assert (await check(discord, "n\n"))["commands"].startswith("skip")
    await asyncio.to_thread(Path("mancala.db").touch)
    assert failed(await check(discord, "n\n")) == {"commands"}


async def test_each_step_that_posts_fails_by_itself_and_is_cleared_up(discord, monkeypatch):
    async def slow_and_forgetful(method, _path, body):
        if method == "POST" and body.pop("enforce_nonce", None) and body.get("magic"):
            await asyncio.sleep(0.02)

    monkeypatch.setattr("bot.host.check.posting.SLOW_UPLOAD", 0.01)
    monkeypatch.setattr("bot.host.check.pressing.WAIT_FOR_A_PRESS", 0.1)
    discord.api.meddlers.append(slow_and_forgetful)
    discord.api.cdn = lambda file: file[: len(file) // 2]
    refuse(discord, 400, 50035, lambda r, body: "PATCH" in r and "あなた" in str(body))
    refuse(discord, 400, 160006, lambda r, _: r.endswith("threads"))
    steps = await check(discord, "y\ny\n")
    causes = {
        "messages in ja": "editing the",
        "repeats": "arrived twice",
        "upload": "faster line",
        "animation": "still boards",
        "thread": "too many active threads",
        "button": "No press was answered",
    }
    assert failed(steps) == set(causes) and not discord.channel.shown()
    assert all(cause in steps[name] for name, cause in causes.items()), steps


async def test_refused_uploads_deletions_and_gateway(discord):
    discord.gateway.rejects_token = True
    refuse(discord, 403, 400001, lambda _, body: "magic" in body)
    refuse(discord, 403, 50001, lambda r, _: "DELETE" in r)
    steps = await check(discord, "y\ny\n")
    assert "posting the board" in steps["messages in en"] and "limited uploads" in steps["upload"]
    assert "deleting the alert" in steps["messages in en"] and "gateway" in steps["button"]
    assert steps["animation"].startswith("skip") and "clearing up" in failed(steps)
    assert all(str(each.id) in steps["clearing up"] for each in discord.channel.shown())


async def test_a_late_answer_fails(discord, monkeypatch):
    monkeypatch.setattr("bot.host.check.pressing.TOO_SLOW", -1)
    monkeypatch.setattr(samples, "every_kind", lambda *_: {})
    checking = asyncio.create_task(check(discord, "y\ny\n"))
    await press_when_asked(discord)
    assert "FAIL It was answered only after" in (await checking)["button"]


@pytest.mark.parametrize(
    ("refused", "what"),
    [
        ("PATCH webhooks.*original", "the animated board"),
        (r"PATCH webhooks.*/\d+$", "an edit of a private reply"),
    ],
)
async def test_each_part_of_the_answer_to_a_press_can_fail(discord, monkeypatch, refused, what):
    monkeypatch.setattr("bot.host.check.posting.Posting.try_everything", AsyncMock())
    refuse(discord, 400, 50035, lambda request, _: re.match(refused, request))
    checking = asyncio.create_task(check(discord, "y\ny\n"))
    await press_when_asked(discord)
    assert f"FAIL After the press, {what} failed, with code 50035" in (await checking)["button"]


async def test_ctrl_c_clears_up_too(discord):
    launch, pipe = LAUNCH.replace('["run"]', "sys.argv[2:]"), asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", launch, discord.url, "check", f"--channel={discord.channel.id}"),
        **dict.fromkeys(("stdin", "stdout", "stderr"), pipe),
    )
    discord.api.edits_may_finish.clear()
    process.stdin.write(b"y\nn\n")
    await discord.expect("PATCH channels")
    interrupt(process)
    report, complaints = await process.communicate()
    discord.api.edits_may_finish.set()
    assert b"pass  clearing up" in report and b"Traceback" not in complaints
    assert discord.channel.history and not discord.channel.shown()


def remade(gif, pick=slice(None), width=None, **options):
    frames = [each.convert("RGB") for each in ImageSequence.Iterator(Image.open(io.BytesIO(gif)))]
    size = width and (width, width * frames[0].height // frames[0].width)
    first, *rest = (each.resize(size) if size else each for each in frames[pick])
    first.save(out := io.BytesIO(), "GIF", save_all=True, append_images=rest, **options)
    return out.getvalue()


def test_an_animation_may_be_resized_but_must_rest_on_the_position():
    sent = render_move(new_game().play("F"))
    assert "the last is" in animation.compare(sent, remade(sent, slice(-3, None), 400))
    for served, cause in [
        (remade(sent, slice(1)), "as a still"),
        (remade(sent, slice(-5, -2), 400), "not the position"),
        (remade(sent, slice(-3, None), 400, loop=0, duration=100), "loop"),
        (b"<html>", "not a whole picture"),
    ]:
        with pytest.raises(Failed, match=cause):
            animation.compare(sent, served)


def test_the_samples_use_all_that_a_message_can_hold():
    def walk(value):
        if isinstance(value, list | tuple):
            for each in value:
                yield from walk(each)
        elif isinstance(value, kinds):
            for field in fields(value):
                if inner := getattr(value, field.name):
                    yield type(value), field.name
                    yield from walk(inner)

    kinds = (*get_args(Message), Button, Entry, Picture)
    unused = {(kind, field.name) for kind in kinds for field in fields(kind)}
    unused -= set(walk(list(samples.every_kind("en", 0, 1).values())))
    assert unused == {(Note, "ping")}
