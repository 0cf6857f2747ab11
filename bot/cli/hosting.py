"""Commands for whoever hosts the bot."""

import asyncio
from importlib.util import find_spec
from typing import Annotated

import typer

from bot import logs
from bot.cli.failure import explained, fail
from bot.settings import load_settings


def run() -> None:
    """Connect to Discord and serve games until stopped."""
    from bot.serve import serve

    with explained():
        settings = load_settings()
        logs.configure(settings.log_level, settings.token())
        asyncio.run(serve(settings))


def demo(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Port on 127.0.0.1 (default: any free).")
    ] = None,
) -> None:
    """Try the bot in a browser, with two players and no token."""
    if not all(map(find_spec, ("simcord", "markdown_it", "linkify_it", "regex"))):
        fail(
            "The demo needs the demo extra. In the project's folder, run `make demo` "
            "or: pip install '.[demo]'"
        )
    from bot.demo import serve_demo

    logs.configure("WARNING")
    with explained():
        asyncio.run(serve_demo(port))
