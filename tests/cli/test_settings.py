import logging
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot import logs
from bot.cli import app
from bot.host import env_file
from bot.settings import Settings, SettingsError, doubts, load_settings
from tests.systems import not_on_windows

TOKEN = "abc.DEF-123_x"
SHAPELY = ".".join(["M" * 26, "G" * 6, "x" * 38])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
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


@pytest.mark.parametrize(("name", "encoding"), [("対局.db", "cp932"), ("Иванова.db", "cp1251")])
def test_a_guessed_name_in_a_dotenv_file_never_opens_a_new_database(name, encoding):
    Path(".env").write_bytes(f"# {name}\nMANCALA_DATABASE=club.db\n".encode(encoding))
    assert load_settings().database == Path("club.db")
    Path(".env").write_bytes(f"DISCORD_TOKEN={TOKEN}\nMANCALA_DATABASE={name}\n".encode(encoding))
    with pytest.raises(SettingsError, match=r"line 2 of \.env can only be guessed"):
        load_settings()
    env_file.put("DISCORD_TOKEN", "other")
    assert name.encode(encoding) in Path(".env").read_bytes()


@pytest.mark.parametrize(
    "form", ['"{}"', "'{}'", "“{}”", "{} # mine", '"{}"  # "mine"', "{}\r", " {} "]
)
def test_values_as_docker_and_systemd_pass_them_on(form, monkeypatch):
    given = {"MANCALA_DATABASE": "a#1.db", "MANCALA_SEARCH_WORKERS": 2, "DISCORD_TOKEN": TOKEN}
    for name, value in (given | {"MANCALA_CACHE": ""}).items():
        monkeypatch.setenv(name, form.format(value))
    Path(".env").write_text("MANCALA_DATABASE=other.db\nDISCORD_TOKEN=other")
    found = load_settings()
    assert (found.database, found.search_workers, found.cache) == (Path("a#1.db"), 2, None)
    assert found.token() == TOKEN and not list(doubts(found))


@not_on_windows("quotes in file names")
def test_a_database_that_was_created_with_quotes_in_its_name_is_still_opened(monkeypatch):
    monkeypatch.setenv("MANCALA_DATABASE", '"club.db"')
    Path('"club.db"').touch()
    settings = load_settings()
    assert settings.database == Path('"club.db"') and "rename" in next(doubts(settings))


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("DISCORD_TOKEN=your-token-here", "a placeholder"),
        (f"DISCORD_TOKEN={'aB3_' * 8}", "client secret"),
        (f"DISCORD_TOKEN={'12' * 9}", "application's id"),
        ("MANCALA_DATABSE=club.db", "Is it MANCALA_DATABASE?"),
        ("MANCALA_COLOUR=red", "MANCALA_COLOUR is not a setting"),
        ("OTHER_PROGRAM=1", "No problems"),
    ],
)
def test_doctor_doubts_what_was_hardly_meant(line, says, monkeypatch):
    monkeypatch.setenv("MANCALA_PORT", "tcp://kubernetes")
    Path(".env").write_text(f"DISCORD_TOKEN={SHAPELY}\n{line}")
    result = CliRunner().invoke(app, ["doctor"])
    assert says in result.output and result.exit_code == (says != "No problems")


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
        ({".env": f"BOT_TOKEN={TOKEN}"}, "Line 1 of .env sets BOT_TOKEN instead"),
        ({".env": f"\n\nDISCORD_TOKEN: {TOKEN}"}, "Line 3 of .env cannot be read"),
        ({".env": f"DISCORD_TOKEN＝{TOKEN}"}, "Line 1 of .env cannot be read"),
        ({".env": f'DISCORD_TOKEN="{TOKEN}'}, "Line 1 of .env cannot be read"),
        ({".env": f"set DISCORD_TOKEN={TOKEN}"}, "Line 1 of .env cannot be read"),
        ({".env": f"DISCORD_TOKEN=\n{SHAPELY}"}, "Line 2 of .env cannot be read"),
        ({".env": f"#DISCORD_TOKEN={SHAPELY}"}, "makes it a comment"),
        ({".env": f"DISCORD_TOKEN={TOKEN}\nDISCORD_TOKEN="}, "a later line empties it"),
        ({".env.example": f"DISCORD_TOKEN={SHAPELY}"}, "Move it to .env"),
        ({".env": "MANCALA_DATABASE: club.db"}, "Line 1 of .env hides MANCALA_DATABASE"),
        ({".env": "$env:MANCALA_DATABASE='club.db'"}, "hides MANCALA_DATABASE"),
        ({".env": 'MANCALA_DATABASE="club.db'}, "hides MANCALA_DATABASE"),
        ({".env": 'A="b\nMANCALA_DATABASE=club.db\nC=d"'}, "hides MANCALA_DATABASE"),
        pytest.param(
            {".env": "MANCALA_DATABASE=~nobody-here/x.db"},
            "names no user's home",
            marks=not_on_windows("list of homes for Python to look in"),
        ),
    ],
)
def test_an_unusable_setting_gets_one_clear_line(files, says, monkeypatch):
    monkeypatch.setattr("bot.logs.configure", lambda *_: None)
    monkeypatch.setattr("bot.app.MancalaBot.login", lambda *_: pytest.fail("it tried to connect"))
    for name, content in files.items():
        Path(name).write_text(content, "utf-8")
    result = CliRunner().invoke(app, ["run"])
    (line,) = result.output.splitlines()
    assert result.exit_code == 1 and says in line and TOKEN not in line and SHAPELY not in line


def test_a_log_event_is_one_line_without_the_token(capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    logs.configure("INFO", TOKEN)
    logging.getLogger("bot").error("two\nlines", exc_info=ValueError(TOKEN))
    (line,) = capsys.readouterr().err.splitlines()
    assert "ERROR bot two\\nlines" in line and "[token]" in line and TOKEN not in line
