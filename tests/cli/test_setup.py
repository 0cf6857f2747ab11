"""`mancala setup` against the mock of Discord on loopback."""

import asyncio
import os
import shutil
import ssl
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.settings import load_settings
from tests.mock_discord import TOKEN, mock_discord
from tests.mock_discord.launch import LAUNCH
from tests.systems import is_private, not_on_windows

NEEDED = 309237763072


@pytest.fixture
async def discord(monkeypatch):
    async with mock_discord() as mock:
        monkeypatch.setattr("discord.http.Route.BASE", f"{mock.url}/api")
        yield mock


async def run_setup(*answers):
    typed = "".join(f"{answer}\n" for answer in answers)
    result = await asyncio.to_thread(CliRunner().invoke, app, ["setup"], input=typed)
    assert TOKEN not in result.output
    return result


def save(text, encoding="utf-8"):
    Path(".env").write_bytes(text.encode(encoding))


def saved():
    path = Path(".env")
    return path.read_text("utf-8"), is_private(path)


def installs(discord):
    config = discord.api.application.get("integration_types_config", {})
    return {kind: each["oauth2_install_params"] for kind, each in config.items()}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
async def test_a_first_setup(discord, encoding):
    lines = "# 設定\n\n{}\nMANCALA_DATABASE='my club.db' # ours\n{}OTHER=1"
    save(lines.format("discord_token=old", "DISCORD_TOKEN=\n").replace("\n", "\r\n"), encoding)
    result = await run_setup("1" * 18, f' "Bot {TOKEN}"', "y")
    assert result.exit_code == 0 and "looks like the application's id" in result.output
    assert saved() == (lines.format(f"DISCORD_TOKEN={TOKEN}", "") + "\n", True)
    assert load_settings().token() == TOKEN
    assert installs(discord) == {
        "0": {"scopes": ["applications.commands", "bot"], "permissions": NEEDED},
        "1": {"scopes": ["applications.commands"], "permissions": 0},
    }
    assert f"permissions={NEEDED}" in result.output and "integration_type=1" in result.output

    assert "To do: Discord requires a linked privacy policy" in result.output
    assert "To do: Discord requires a way for players to report" in result.output

    discord.api.application |= {"privacy_policy_url": "https://example.com", "description": "Me"}
    again = await run_setup("y")
    assert again.exit_code == 0 and "install settings are right" in again.output
    assert "To do" not in again.output


async def test_permissions_that_the_host_added_are_kept(discord):
    mine = {"oauth2_install_params": {"scopes": ["bot"], "permissions": str(1 << 28)}}
    discord.api.application["integration_types_config"] = {"0": mine}
    await run_setup(TOKEN, "y")
    assert installs(discord)["0"]["permissions"] == NEEDED | 1 << 28


@pytest.mark.parametrize(("is_public", "answer"), [(True, "n"), (False, "y")])
async def test_install_settings_that_are_declined_or_refused_still_give_a_link(
    discord, is_public, answer
):
    discord.api.application |= {"bot_public": is_public, "interactions_endpoint_url": "x"}
    result = await run_setup(TOKEN, answer)
    assert result.exit_code == 0 and not installs(discord) and "scope=bot" in result.output
    assert ("Discord refused that" in result.output) != is_public
    assert "integration_type=1" not in result.output and "Endpoint URL" in result.output


async def test_bad_tokens_change_nothing(discord):
    save("OTHER=1")
    result = await run_setup("a", "b c", "d")
    assert result.exit_code == 1 and saved()[0] == "OTHER=1"


@pytest.fixture
def self_signed():
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key -out cert"
    subprocess.run(f"openssl req -x509 -subj /CN=x {key}".split(), check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert", "key")
    return context


async def test_a_certificate_failure_names_its_cure(self_signed, monkeypatch):
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", ssl=self_signed) as server:
        port = server.sockets[0].getsockname()[1]
        monkeypatch.setattr("discord.http.Route.BASE", f"https://127.0.0.1:{port}/api")
        result = await run_setup(TOKEN)
    assert result.exit_code == 1 and "SSL_CERT_FILE" in result.output
    assert "network" not in result.output


@not_on_windows("pty")
async def test_run_offers_the_setup_in_a_terminal_and_goes_on(discord):
    import pty
    import termios

    discord.add_channel()
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    bot = await asyncio.create_subprocess_exec(
        sys.executable, "-c", LAUNCH, discord.url, start_new_session=True, **streams
    )
    os.close(theirs)
    screen = ""
    try:
        async with asyncio.timeout(60):
            asked = ("setup now?", "not show", "account?", "check`?", "Enter to skip")
            for question, answer in zip(asked, ("", TOKEN, "", "", ""), strict=True):
                while question not in screen:
                    screen += (await asyncio.to_thread(os.read, ours, 4096)).decode()
                # What is typed before the echo goes off is thrown away.
                while answer and termios.tcgetattr(ours)[3] & termios.ECHO:  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
                os.write(ours, f"{answer}\n".encode())
            assert (await discord.expect("op 2"))["token"] == TOKEN
    finally:
        bot.kill()
        await bot.wait()
        os.close(ours)
    assert TOKEN not in screen and "pass  token" in screen
