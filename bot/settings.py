"""The host's settings, from the environment or `.env`. `.env.example` explains each."""

import io
from pathlib import Path
from typing import Literal

from dotenv import dotenv_values
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import (
    BaseSettings,
    InitSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from engine.text import decoded, normalised

ENV_FILE = Path(".env")


class SettingsError(Exception):
    """One line that names the setting and the way out. It never holds a value."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="MANCALA_",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        hide_input_in_errors=True,
        validate_by_name=True,
    )

    discord_token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database: Path = Path("mancala.db")
    cache: Path | None = None
    search_workers: int = Field(default=1, ge=1, le=64)
    endgame_mb: int = Field(default=90, ge=0, le=4000)
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @field_validator("discord_token", mode="before")
    @classmethod
    def _bare_token(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        token = normalised(value).strip("\"'“”‘’ ")
        return (token[4:] if token.lower().startswith("bot ") else token) or None

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, value: object) -> object:
        return value.strip().upper() if isinstance(value, str) else value

    @field_validator("database", "cache")
    @classmethod
    def _home(cls, value: Path | None) -> Path | None:
        if not str(value).isprintable():
            raise ValueError("a backslash inside double quotes is an escape; drop the quotes")
        return value and value.expanduser()

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        if not ENV_FILE.is_file():
            return init_settings, env_settings
        lines = dotenv_values(stream=io.StringIO(decoded(ENV_FILE.read_bytes())))
        values = {
            name.lower().removeprefix("mancala_"): value
            for name, value in lines.items()
            if value and name.upper().startswith(("MANCALA_", "DISCORD_TOKEN"))
        }
        return init_settings, env_settings, InitSettingsSource(settings_cls, values)

    def token(self) -> str:
        if self.discord_token is None:
            misnamed = ENV_FILE.with_name(".env.txt").exists() and not ENV_FILE.exists()
            raise SettingsError(
                "DISCORD_TOKEN is not set. "
                + (
                    "Your editor saved .env as .env.txt: rename it."
                    if misnamed
                    else "Put DISCORD_TOKEN=<your bot's token> in a file named .env in this folder."
                )
            )
        token = self.discord_token.get_secret_value()
        if not (token.isascii() and token.isprintable()) or " " in token:
            raise SettingsError(
                "DISCORD_TOKEN holds spaces or other characters that no token has. "
                "Copy it again from the developer portal's Bot page."
            )
        return token


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        name = f"MANCALA_{first['loc'][0]}".upper()
        raise SettingsError(f"{name} is unusable: {first['msg']}. See .env.example.") from None
    except (OSError, UnicodeError) as error:
        raise SettingsError(
            f".env cannot be read ({type(error).__name__}). Save it again as UTF-8 text."
        ) from None
