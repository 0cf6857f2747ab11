from typer.testing import CliRunner

from bot.cli import app


def test_the_hosts_commands_come_first_and_apart_from_the_engines():
    shown = CliRunner().invoke(app, ["--help"]).output
    order = ["Hosting the bot", " setup ", " restore ", "Using the engine", " solve "]
    places = [shown.index(words) for words in order]
    assert places == sorted(places)
