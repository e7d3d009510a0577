"""What an operator sets, in the environment or in `.env`."""

from pathlib import Path

import platformdirs
from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from config.errors import SetupError


def data_folder() -> Path:
    return platformdirs.user_data_path("wildring", appauthor=False)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="WILDRING_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        populate_by_name=True,
    )

    discord_token: SecretStr | None = Field(None, validation_alias="DISCORD_TOKEN")
    database_url: str = Field(default_factory=lambda: f"sqlite+aiosqlite:///{data_folder() / 'wildring.db'}")
    api_base: str | None = None
    gateway_url: str | None = None
    frame_seconds: float = Field(2.0, ge=1, le=10)


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        raise SetupError(f"WILDRING_{str(problem['loc'][0]).upper()}: {problem['msg']}") from None
    except UnicodeError:
        raise SetupError("Cannot read .env: save it as UTF-8.") from None
    except OSError as error:
        raise SetupError(f"Cannot read .env ({error.strerror}): check its permissions.") from None
