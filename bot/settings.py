"""The host's settings, from the environment or `.env`. `.env.example` explains each."""

import difflib
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import (
    BaseSettings,
    InitSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from bot.host import env_file, tokens
from engine.text import normalised
from storage.backups import Backups

PREFIX = "MANCALA_"
_QUOTES = "\"'“”‘’"


class SettingsError(Exception):
    """One line that names the setting and the way out. It never holds a value."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        hide_input_in_errors=True,
        validate_by_name=True,
    )

    discord_token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database: Path = Path("mancala.db")
    cache: Path | None = None
    backup_days: int = Field(default=7, ge=0, le=365)
    backup_folder: Path | None = None
    search_workers: int = Field(default=1, ge=1, le=64)
    endgame_mb: int = Field(default=90, ge=0, le=4000)
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @field_validator("discord_token", mode="before")
    @classmethod
    def _bare_token(cls, value: object) -> object:
        return (tokens.bare(value) or None) if isinstance(value, str) else value

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, value: object) -> object:
        return value.strip().upper() if isinstance(value, str) else value

    @field_validator("database", "cache", "backup_folder")
    @classmethod
    def _home(cls, value: Path | None) -> Path | None:
        if str(value).startswith(tuple(_QUOTES)) and not os.path.exists(str(value)):  # noqa: PTH110
            raise ValueError("it opens a quote and does not close it")
        if re.search("[\0-\x1f]", str(value)):
            raise ValueError("a backslash inside double quotes is an escape; drop the quotes")
        try:
            return value and value.expanduser()
        except RuntimeError:
            raise ValueError("the ~ names no user's home; write the folder in full") from None

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        saved = {
            name.removeprefix(PREFIX).lower(): value.strip("“”‘’")
            for name, value in env_file.values().items()
            if name.startswith(PREFIX) or name == tokens.NAME
        }
        given = {name: meant for name, raw in env_settings().items() if (meant := _as_meant(raw))}
        return init_settings, *(InitSettingsSource(settings_cls, each) for each in (given, saved))

    @property
    def backups(self) -> Backups:
        folder = self.backup_folder or self.database.parent / "backups"
        return Backups(self.database, folder, self.backup_days)

    def token(self) -> str:
        if self.discord_token is None:
            raise SettingsError(f"DISCORD_TOKEN is not set. {tokens.why_missing()}")
        token = self.discord_token.get_secret_value()
        if not tokens.is_sendable(token):
            raise SettingsError(
                "DISCORD_TOKEN holds spaces or other characters that no token has. "
                "Copy it again from the developer portal's Bot page."
            )
        return token


NAMES = [f"{PREFIX}{name.upper()}" for name in Settings.model_fields]


def load_settings() -> Settings:
    try:
        _refuse_misread_lines()
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        name = f"{PREFIX}{first['loc'][0]}".upper()
        raise SettingsError(f"{name} is unusable: {first['msg']}. See .env.example.") from None
    except OSError as error:
        raise SettingsError(f".env cannot be read: {error.strerror}.") from None


def doubts(settings: Settings) -> Iterator[str]:
    """What does not stop the bot, but is hardly what the host meant."""
    saved = {name for name in env_file.values() if name.startswith("MANCAL")}
    # Orchestrators put names of their own, such as MANCALA_PORT, in the environment.
    given = {name for name in os.environ if _nearest(name.upper(), 0.85) or name == "MANCALA_DB"}
    for name in sorted({name.upper() for name in saved | given} - {*NAMES, tokens.NAME}):
        near = _nearest(name, 0.75)
        yield f"{name} is not a setting. " + (f"Is it {near}?" if near else "See .env.example.")
    raw = os.environ.get("MANCALA_DATABASE", "")
    if raw != _as_typed(raw) and settings.database == Path(raw):
        yield (
            "MANCALA_DATABASE has quotes or a comment, and a file has that very name, so it is "
            "used. Stop the bot and rename the file, with any -wal and -shm, to what you meant."
        )


def _nearest(name: str, likeness: float) -> str | None:
    return next(iter(difflib.get_close_matches(name, NAMES, 1, likeness)), None)


def _refuse_misread_lines() -> None:
    """Stop at a line of .env that may be misread, which could open a new, empty database."""
    for line in env_file.lines():
        if line.name in NAMES and re.search("[\udc80-\udcff]", line.value):
            raise SettingsError(
                f"The letters in line {line.number} of .env can only be guessed. "
                "Save the file as UTF-8."
            )
        text = normalised(line.text).upper()
        if line.is_comment or (line.name in NAMES and "\n" not in line.text):
            continue
        for name in NAMES:
            if re.search(rf"^(\S+ |\S+:)?{name} ?[=: ] ?\S", text) or f"\n{name}=" in line.text:
                raise SettingsError(
                    f"Line {line.number} of .env hides {name}. Write it as {name}=value on a "
                    "line of its own, and close every quote."
                )


def _as_meant(value: str) -> str:
    """Docker's --env-file keeps quotes, and it and systemd keep a trailing comment."""
    # The first release took such a name as it came, so a host's games may be in that file.
    return value if os.path.exists(value) else _as_typed(value)  # noqa: PTH110


def _as_typed(value: str) -> str:
    quoted = re.fullmatch(rf"\s*[{_QUOTES}](.*?)[{_QUOTES}]\s*(#.*)?\s*", value)
    return quoted[1] if quoted else re.sub(r"(^|\s)#.*", "", value).strip()
