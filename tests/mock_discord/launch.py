"""`mancala run` in a process of its own."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager

from tests.systems import STOPPABLE

# The real command line, with discord.py's two addresses pointed at the mock.
LAUNCH = f"""{STOPPABLE}
import sys, discord, yarl
discord.http.Route.BASE = sys.argv[1] + "/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(sys.argv[1] + "/gateway")
from bot.cli import app
app(["run"])
"""


@asynccontextmanager
async def launch(url, token, folder=None, log=asyncio.subprocess.PIPE, prelude="", level="debug"):
    """It keeps mancala.db in `folder`, and runs the code in `prelude` first."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", prelude + LAUNCH, url),
        cwd=folder,
        env=os.environ
        | {"DISCORD_TOKEN": token, "MANCALA_DATABASE": "mancala.db", "MANCALA_LOG_LEVEL": level},
        stderr=log,
    )
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()
