"""The order of the steps, and what the host is asked between them.

The report goes to standard output and the questions to standard error, so it can be saved alone.
"""

import asyncio
import platform
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import discord
import typer

from bot import logs
from bot.chat import text
from bot.chat.client import Client
from bot.context import Context
from bot.errors import FAILURES
from bot.host import application
from bot.host.check import account, pressing
from bot.host.check.posting import Posting
from bot.host.check.report import Failed, Report, explain
from bot.schedule.truetime import TrueTime
from bot.settings import Settings, SettingsError
from engine.text import normalised
from storage.database import Database
from storage.lock import is_owned

NOT_A_CHANNEL = "That names no channel. Right-click one in Discord, and choose Copy Link."
_tell = partial(typer.echo, err=True)


def run(settings: Settings, token: str, channel_id: int | None) -> bool:
    """True if no step failed."""
    logs.configure("ERROR", token)
    report = Report(typer.echo, token)
    typer.echo(
        f"Python {platform.python_version()} and discord.py {discord.__version__} "
        f"on {platform.system()} {platform.machine()}"
    )
    client = Client(Context(Database(settings.database)), TrueTime(), None)
    # One loop that stops for each question, so that Ctrl-C works there too.
    with asyncio.Runner() as loop:
        try:
            if loop.run(_look(client, report, settings, token)):
                if channel_id := channel_id or _ask_for_a_channel():
                    _in_a_channel(loop, client, report, channel_id, is_owned(settings.database))
                else:
                    report.line("skip", "channel", "None was named. Name one with --channel.")
        finally:
            client.painter.close()
            loop.run(client.close())
    typer.echo(f"Steps that failed: {report.failures}." if report.failures else "No step failed.")
    return not report.failures


def read_id(typed: str) -> int | None:
    """From an id, a mention, or the link of a channel or of a message in it."""
    found = re.fullmatch(
        r"<#(\d{1,20})>|(?:\S+/channels/\d+/)?(\d{1,20})(?:/\d*)?", normalised(typed), re.ASCII
    )
    return int(found[1] or found[2]) or None if found else None


def agrees(question: str, *, default: bool) -> bool:
    """With nobody there to answer, no."""
    with _if_anyone_answers():
        return typer.confirm(question, default, err=True)
    return False


@contextmanager
def _if_anyone_answers() -> Iterator[None]:
    """The end of the input skips a question, but Ctrl-C still stops everything."""
    try:
        yield
    except typer.Abort as error:
        if not isinstance(error.__context__, EOFError):
            raise
        _tell()


async def _look(client: Client, report: Report, settings: Settings, token: str) -> bool:
    """False if there is no channel that the later steps could use."""
    try:
        with application.reaching_discord(token):
            await client.login(token)
    except (SettingsError, OSError) as error:
        report.fail("token", str(error))
        return False
    report.line("pass", "token", "Discord accepts it.")
    app = client.application
    assert app
    await report.step("install settings", account.installs(app))
    await report.step("privacy policy", account.privacy_policy(app))
    await report.step("commands", account.commands(client, app, settings))
    return await report.step("servers", account.servers(client, app))


def _ask_for_a_channel() -> int | None:
    question = "Paste the link of a channel to try messages in, or press Enter to skip that"
    with _if_anyone_answers():
        while typed := typer.prompt(question, "", show_default=False, err=True):
            if channel_id := read_id(typed):
                return channel_id
            _tell(NOT_A_CHANNEL)
    return None


def _in_a_channel(
    loop: asyncio.Runner, client: Client, report: Report, channel_id: int, bot_runs: bool
) -> None:
    try:
        channel = loop.run(account.find_channel(client, channel_id))
        allowed = loop.run(account.allowed_in(client, channel))
    except (Failed, *FAILURES) as error:
        report.fail("channel", explain(error))
        return
    loop.run(report.step("permissions", account.has_permissions(allowed)))
    # Not tried in vain, since Discord bans hosts that pile up refusals.
    if not (allowed.send_messages and allowed.read_message_history):
        report.line("skip", "messages", "They need those permissions.")
        return
    _tell(
        f"Next come about 25 test messages and a thread in #{text.tidy(channel.name)}. They notify "
        "nobody, and are then removed."
    )
    if not agrees("Post them?", default=False):
        report.line("skip", "messages", "Nothing was posted.")
        return
    will_press = agrees("Will you press a button there at the end?", default=False)

    async def post() -> None:
        posting = Posting(client, channel)
        try:
            await posting.try_everything(report)
            if will_press:
                await report.step("button", pressing.press(posting, _tell, bot_runs=bot_runs))
        finally:
            clearing = posting.clear_up(may_delete_threads=allowed.manage_threads)
            await report.step("clearing up", clearing)

    loop.run(post())
