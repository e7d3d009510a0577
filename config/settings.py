"""What an operator sets, in the environment or in `.env`."""

import os
import re
from pathlib import Path
from typing import Any

import platformdirs
from pydantic import Field, SecretStr, ValidationError, ValidationInfo, field_validator, model_validator
from pydantic_core import PydanticCustomError
from pydantic_settings import BaseSettings, SettingsConfigDict

from config.env_file import PREFIX, read_env
from config.errors import SetupError

ENV_FILE = Path(".env")
MOST_SHARDS = 1024
MOST_REPLAY_DAYS = 3650
LOOPBACK = "127.0.0.1"

_QUOTED = re.compile(r"""\s*(?:"(.*)"|'(.*)'|[“‘](.*)[”’])\s*""")


def data_folder() -> Path:
    return platformdirs.user_data_path("wildring", appauthor=False)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_ignore_empty=True,
        extra="ignore",
        populate_by_name=True,
    )

    discord_token: SecretStr | None = Field(None, validation_alias="DISCORD_TOKEN")
    database_url: str = Field(
        default_factory=lambda: f"sqlite+aiosqlite:///{data_folder() / 'wildring.db'}", repr=False
    )
    api_base: str | None = None
    gateway_url: str | None = None
    pack: Path | None = None
    frame_seconds: float = Field(2.0, ge=1, le=10)
    replay_days: int | None = None
    contact: str = Field("", max_length=200)
    metrics_port: int | None = Field(None, ge=1, le=65535)
    shard_count: int = Field(1, ge=1, le=MOST_SHARDS)
    shard_ids: str | None = None

    @property
    def shards(self) -> list[int]:
        """The shards this process serves: all of them, unless told which."""
        return _parse_shards(self.shard_ids) if self.shard_ids else list(range(self.shard_count))

    @model_validator(mode="before")
    @classmethod
    def _without_quotes(cls, values: dict[str, Any]) -> dict[str, Any]:
        """Docker's --env-file, and `set` on Windows, hand them on as part of the value."""
        bare = {}
        for key, value in values.items():
            if not isinstance(value, str) or not (quoted := _QUOTED.fullmatch(value)):
                bare[key] = value
            elif inside := quoted[1] or quoted[2] or quoted[3]:
                bare[key] = inside
        return bare

    @field_validator("shard_ids")
    @classmethod
    def _within_the_count(cls, value: str | None, info: ValidationInfo) -> str | None:
        count = info.data.get("shard_count", MOST_SHARDS)
        if value and (highest := _parse_shards(value)[-1]) >= count:
            raise PydanticCustomError(
                "shards",
                "there is no shard {highest} while WILDRING_SHARD_COUNT is {count}: shards are numbered from 0",
                {"highest": highest, "count": count},
            )
        return value

    @field_validator("replay_days", mode="before")
    @classmethod
    def _whole_days(cls, value: object) -> object:
        if value is None or (
            re.fullmatch(r"\s*[0-9]{1,4}\s*", str(value)) and 1 <= int(str(value)) <= MOST_REPLAY_DAYS
        ):
            return value
        raise PydanticCustomError(
            "days",
            "give a whole number of days from 1 to {most}, or leave it unset to keep every replay",
            {"most": MOST_REPLAY_DAYS},
        )

    @field_validator("frame_seconds", mode="before")
    @classmethod
    def _decimal_comma(cls, value: object) -> object:
        return value.replace(",", ".") if isinstance(value, str) else value


def _parse_shards(typed: str) -> list[int]:
    shards: set[int] = set()
    for part in typed.split(","):
        found = re.fullmatch(r"\s*([0-9]{1,4})\s*(?:-\s*([0-9]{1,4})\s*)?", part)
        span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else None
        if not span:
            raise PydanticCustomError("shards", "give shard numbers or rising ranges, such as 0,1 or 0-3")
        shards.update(span)
    return sorted(shards)


def load_settings() -> Settings:
    """The environment wins over `.env`."""
    fields = {_key_of(field): field for field in Settings.model_fields}
    known = dict.fromkeys(fields)
    # A folder of that name is someone's virtual environment.
    saved = read_env(ENV_FILE, known) if ENV_FILE.exists() and not ENV_FILE.is_dir() else {}
    inherited = {key.upper() for key, value in os.environ.items() if value}
    values: dict[str, Any] = {fields[key]: saved[key] for key in saved if key in fields and key not in inherited}
    try:
        return Settings(**values)
    except ValidationError as error:
        problem = error.errors()[0]
        field = str(problem["loc"][0]) if problem["loc"] else ""
        source = f"{ENV_FILE}: " if field in values else ""
        raise SetupError(f"{source}{_key_of(field) if field else 'Settings'}: {problem['msg']}") from None


def _key_of(field: str) -> str:
    return "DISCORD_TOKEN" if field == "discord_token" else PREFIX + field.upper()
