"""`mancala prepare`: fills the cache ahead of time."""

import typer

from bot.cli.failure import explained, fail
from bot.host import memory
from bot.settings import load_settings
from engine.search import builder, cache, endgames


def prepare() -> None:
    """Compile the computer's search and build its tables now, so that no game waits for them."""
    with explained():
        settings = load_settings()
    root = (settings.cache or cache.default_folder()).absolute()
    # An image is built before anyone knows how much memory it will be given.
    sizes = {memory.sized(settings, size.needs_mb).endgame_mb for size in memory.SIZES}
    try:
        typer.echo("Compiling the search for this processor, and then for any other.")
        code = cache.code_folder(root)
        builder.build_code(code)
        builder.build_code(cache.portable_folder(root))
        typer.echo("Building Kalah's endgame tables.")
        for seeds in sorted(set(map(endgames.seeds_within, sizes)) - {0}):
            for always in False, True:
                builder.build_endgames(code, seeds, always)
    except ImportError:
        fail("There is nothing to prepare, because numba is not installed.")
    except OSError as error:
        fail(
            f"The search could not be prepared ({error}). "
            f"Check that {root} can be written, and that there is memory and disk to spare."
        )
    typer.echo(f"The search is ready in {root}.")
