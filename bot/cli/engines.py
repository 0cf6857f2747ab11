"""Commands that talk to other programs."""

import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from bot.cli.failure import explained, fail
from bot.settings import load_settings
from engine import parse_rules
from engine.records import MAX_BYTES, Record, write_record
from engine.search import LEVELS
from engine.search.loading import Loader
from engine.text import quoted
from engine.uci.match import play_match
from engine.uci.players import Computer, Program
from engine.uci.process import EngineError
from engine.uci.score import Score
from engine.uci.service import Service

_MOST_SECONDS = 3600

# Their default is Oware, because that is what Aalina and Aualé play.
Rules = Annotated[str, typer.Option(help="Such as 'kalah:seeds=6'.")]
Level = Annotated[int, typer.Option(min=LEVELS[0], max=LEVELS[-1], help="Our level.")]


def engine(rules: Rules = "oware", level: Level = LEVELS[-1]) -> None:
    """Be an engine that Aualé or a match runner drives, by UCI on standard input and output."""
    if sys.platform == "win32":
        # Once we wait on standard input, importing numpy in another thread would hang there.
        with suppress(ImportError):
            import numba  # noqa: F401
    with explained():
        lines = (line.decode("utf-8-sig", errors="replace") for line in sys.stdin.buffer)
        Service(rules, level, _loader(), typer.echo).run(lines)


def match(
    command: Annotated[str, typer.Option("--engine", help="The command that starts the engine.")],
    rules: Rules = "oware",
    level: Level = 3,
    games: Annotated[int, typer.Option(min=1, max=100_000, help="Two for each opening.")] = 20,
    seconds: Annotated[float, typer.Option(help="The time for each move.")] = 0.1,
    classic: Annotated[
        bool, typer.Option("--classic", help="Open from the classic start, not a fair one.")
    ] = False,
    option: Annotated[
        list[str] | None, typer.Option(help="One of the engine's options, as NAME=VALUE.")
    ] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The record file to write.")
    ] = Path("match.txt"),
) -> None:
    """Play another UCI engine against one of our levels."""
    if not 0 < seconds <= _MOST_SECONDS:
        fail(f"A move cannot take {seconds:g} seconds. Give more than 0, up to {_MOST_SECONDS}.")
    with explained():
        parsed = parse_rules(rules)
        computer = Computer(_loader(), parsed, level, seconds)
        with closing(Program(command, parsed, seconds, _options(option or []))) as program:
            try:
                program.new_game()
            except EngineError as error:
                fail(f"No game was played. The engine {error}.")
            _play(program, computer, games, classic, _RecordFiles(output))


class _RecordFiles:
    """Games go on into a further file where one would grow too large to be read back."""

    def __init__(self, path: Path) -> None:
        path.write_bytes(b"")
        self.paths = [path]

    def add(self, record: Record) -> None:
        data, first = f"{write_record(record)}\n".encode(), self.paths[0]
        if self.paths[-1].stat().st_size + len(data) > MAX_BYTES:
            self.paths.append(first.with_stem(f"{first.stem}-{len(self.paths) + 1}"))
            self.paths[-1].write_bytes(b"")
        with self.paths[-1].open("ab") as file:
            file.write(data)


def _play(
    program: Program, computer: Computer, games: int, classic: bool, files: _RecordFiles
) -> None:
    score, forfeits = Score(), 0
    console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    try:
        with Progress(*columns, console=console) as bar:
            task = bar.add_task("getting ready", total=games)
            computer.new_game()
            bar.reset(task, description="playing")
            results = play_match(program, computer, games, classic=classic)
            for number, played in enumerate(results, start=1):
                files.add(played.record)
                score[played.sign] += 1
                if played.fault:
                    forfeits += 1
                    console.print(f"Game {number} is forfeited. The engine {played.fault}.")
                bar.update(task, advance=1, description=f"+{score[1]} ={score[0]} -{score[-1]}")
    finally:
        # A match that Ctrl-C cuts short still has a score.
        if score:
            typer.echo(f"{program.name} against {computer.name} at {program.rules}: {score}")
            if forfeits:
                typer.echo(f"Lost by forfeit: {forfeits}.")
            typer.echo(f"{program.name}: {program.pace}. {computer.name}: {computer.pace}.")
            typer.echo(f"Wrote {', '.join(map(str, files.paths))}.")


def _options(given: list[str]) -> dict[str, str]:
    options = {}
    for text in given:
        name, equals, value = text.partition("=")
        if not equals:
            fail(f"--option {quoted(text)} has no value. Write it like OwnBook=false.")
        options[name.strip()] = value.strip()
    return options


def _loader() -> Loader:
    settings = load_settings()
    cache = settings.cache.absolute() if settings.cache else None
    return Loader(cache, settings.endgame_mb, wait=True)
