"""The `mancala` command. discord.py and Pillow are imported late, so that it starts quickly."""

import typer

from bot.cli import doctor, engines, hosting, maintaining, positions, setup, solving, status

app = typer.Typer(
    help="Play mancala with friends in Discord.",
    no_args_is_help=True,
    add_completion=False,
    # A pretty traceback can show local variables, and one of them is the token.
    pretty_exceptions_enable=False,
)

for command in (
    setup.setup,
    hosting.run,
    hosting.demo,
    status.status,
    doctor.doctor,
    hosting.backup,
    positions.render,
    positions.replay,
    solving.solve,
    engines.engine,
    engines.match,
    maintaining.puzzles,
    maintaining.translate,
):
    app.command()(command)
