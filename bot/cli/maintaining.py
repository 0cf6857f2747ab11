"""Commands that write the project's own data files."""

from pathlib import Path
from typing import Annotated

import typer
from rich.progress import track

from bot.cli.failure import explained, fail
from engine.puzzles import COUNT


def puzzles(
    output: Annotated[Path, typer.Argument(help="The bot's own is engine/puzzles/puzzles.jsonl.")],
    count: Annotated[int, typer.Option(min=1, max=5000, help="How many.")] = COUNT,
    seed: Annotated[int, typer.Option(help="The same seed gives the same puzzles.")] = 1,
) -> None:
    """Generate proven puzzles."""
    from engine.puzzles.generate import generate

    with explained():
        output.touch()
        found = [puzzle.to_json() for puzzle in track(generate(count, seed), "Proving", count)]
        output.write_text("\n".join(found) + "\n", encoding="utf-8")
    typer.echo(f"Wrote {count} puzzles to {output}.")


def translate(
    language: Annotated[str, typer.Argument(help="kk, or a Discord locale such as fr or pt-BR.")],
) -> None:
    """Create a language's file, or bring it up to date with the code."""
    from discord import Locale

    from bot import catalogue, i18n

    known = sorted(locale.value for locale in Locale if not locale.value.startswith("en"))
    known += i18n.NOT_IN_DISCORD
    if language not in {*known, *(code.partition("-")[0] for code in known)}:
        fail(f"Discord has no such language to translate into. Choose from {', '.join(known)}.")
    with explained():
        path, missing = catalogue.update(language)
    typer.echo(f"Wrote {path}. Entries to translate or check: {missing}.")
