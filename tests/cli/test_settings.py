import logging
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot import logs
from bot.cli import app
from bot.settings import Settings, load_settings

TOKEN = "abc.DEF-123_x"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp932"])
@pytest.mark.parametrize(
    "line",
    [
        f"DISCORD_TOKEN={TOKEN}",
        f'  DISCORD_TOKEN = "{TOKEN}"  ',
        f"DISCORD_TOKEN=Bot {TOKEN}",
        f"discord_token='Bot {TOKEN} '",
        f"DISCORD_TOKEN=“{TOKEN}”",
    ],
)
def test_a_dotenv_file_is_read_however_it_was_saved(encoding, line):
    Path(".env").write_bytes(f"{line}\r\n\r\nMANCALA_DATABASE=対局.db\r\n".encode(encoding))
    settings = load_settings()
    assert (settings.token(), settings.database) == (TOKEN, Path("対局.db"))
    assert TOKEN not in repr(settings)


def test_the_example_explains_every_setting_with_its_default():
    example = (Path(__file__).parents[2] / ".env.example").read_text()
    defaults = Settings()
    Path(".env").write_text(example.replace("#MANCALA_", "MANCALA_"))
    assert Settings() == defaults
    for name in Settings.model_fields:
        assert f"{name.upper()}=" in example


@pytest.mark.parametrize(
    ("files", "says"),
    [
        ({}, "DISCORD_TOKEN is not set"),
        ({".env": "DISCORD_TOKEN="}, "DISCORD_TOKEN is not set"),
        ({".env.txt": f"DISCORD_TOKEN={TOKEN}"}, "rename it"),
        ({".env": f"DISCORD_TOKEN={TOKEN} and more"}, "holds spaces"),
        ({".env": f"DISCORD_TOKEN={TOKEN}\nMANCALA_LOG_LEVEL=loud"}, "MANCALA_LOG_LEVEL"),
        ({".env": f'DISCORD_TOKEN={TOKEN}\nMANCALA_DATABASE="C:\\bot\\new.db"'}, "drop the quotes"),
        ({".env": f"DISCORD_TOKEN={TOKEN}\nMANCALA_DATABASE=.env/x.db"}, "MANCALA_DATABASE"),
        ({".env": f"DISCORD_TOKEN={TOKEN}", "mancala.db": "words " * 99}, "as a database"),
    ],
)
def test_an_unusable_setting_gets_one_clear_line(files, says, monkeypatch):
    monkeypatch.setattr("bot.logs.configure", lambda *_: None)
    monkeypatch.setattr("bot.app.MancalaBot.start", lambda *_: pytest.fail("it tried to connect"))
    for name, content in files.items():
        Path(name).write_text(content)
    result = CliRunner().invoke(app, ["run"])
    (line,) = result.output.splitlines()
    assert result.exit_code == 1 and says in line and TOKEN not in line


def test_a_log_event_is_one_line_without_the_token(capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    logs.configure("INFO", TOKEN)
    logging.getLogger("bot").error("two\nlines", exc_info=ValueError(TOKEN))
    (line,) = capsys.readouterr().err.splitlines()
    assert "ERROR bot two\\nlines" in line and "[token]" in line and TOKEN not in line
