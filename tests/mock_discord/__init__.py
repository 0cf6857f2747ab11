"""A small stateful Discord on loopback, to run the bot against as a real process."""

from contextlib import asynccontextmanager

from aiohttp import web

from tests.mock_discord.api import Api
from tests.mock_discord.gateway import Gateway
from tests.mock_discord.interactions import Interactions
from tests.mock_discord.launch import launch
from tests.mock_discord.world import TOKEN, World


class MockDiscord(World):
    def __init__(self, shards, heartbeat, deadline):
        super().__init__(shards)
        self.gateway = Gateway(self, heartbeat)
        self.interactions = Interactions(self.gateway, deadline)
        self.api = Api(self, self.gateway, self.interactions)
        self.command, self.press = self.interactions.command, self.interactions.press

    def bot(self, token=TOKEN, **options):
        return launch(self.url, token, **options)


@asynccontextmanager
async def mock_discord(shards=1, heartbeat=41.25, deadline=3):
    """`heartbeat` and `deadline`, the time allowed to acknowledge an interaction, are seconds."""
    mock, app = MockDiscord(shards, heartbeat, deadline), web.Application(client_max_size=11 << 20)
    app.router.add_route("*", "/api/{path:.*}", mock.api.handle)
    app.router.add_get("/cdn/{message}", mock.api.serve_file)
    app.router.add_get("/gateway{slash:/?}", mock.gateway.handle)
    runner = web.AppRunner(app, shutdown_timeout=1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    mock.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    try:
        yield mock
    finally:
        await runner.cleanup()
