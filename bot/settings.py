"""What the operator can set, through environment variables."""

import re
from typing import Annotated

from pydantic import Field, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from lmer_engine import LmerError

PORTAL_ADVICE = (
    "copy the token from your app's Bot page at https://discord.com/developers/applications"
)


class Settings(BaseSettings):
    """``LMER_DATA_DIR`` is not here: the engine reads it, in ``lmer_engine.paths``."""

    model_config = SettingsConfigDict(env_prefix="LMER_", env_ignore_empty=True, frozen=True)

    token: SecretStr = Field(default=SecretStr(""), validation_alias="DISCORD_TOKEN")
    learn_from_pastes: bool = True
    keep_days: int = Field(default=3, ge=1, le=30)
    personal_moods: bool = True
    retrain_hours: int = Field(default=24, ge=0, le=24 * 365)
    contact: str = Field(default="whoever runs this bot", max_length=200)
    metrics_host: str = "127.0.0.1"
    metrics_port: int = Field(default=9477, ge=0, le=65535)
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[tuple[int, ...], NoDecode] = ()

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split(cls, ids: object) -> object:
        return ids.split(",") if isinstance(ids, str) else ids

    @field_validator("shard_ids")
    @classmethod
    def _within_count(cls, ids: tuple[int, ...], others: ValidationInfo) -> tuple[int, ...]:
        if not all(0 <= one < (others.data.get("shard_count") or 0) for one in ids):
            raise ValueError("each must be from 0 to one less than the shard count")
        return tuple(sorted(set(ids)))

    @classmethod
    def from_environment(cls) -> "Settings":
        try:
            return cls()
        except ValidationError as error:
            problem = error.errors()[0]
            raise LmerError(
                f"LMER_{str(problem['loc'][0]).upper()} is {problem['input']!r} "
                f"({problem['msg'].lower()}): correct it or unset it."
            ) from error

    def checked_token(self) -> str:
        """The token, unless it is plain without asking Discord that it will not work."""
        token = self.token.get_secret_value().strip()
        if not token:
            raise LmerError(
                f"DISCORD_TOKEN is not set: {PORTAL_ADVICE}, "
                "or try the bot without one by running `lmer-bot demo`."
            )
        if not re.fullmatch(r"[\w.=+/-]+", token, re.ASCII):
            raise LmerError(
                "DISCORD_TOKEN holds spaces, quotes or other characters that no token has: "
                f"{PORTAL_ADVICE}, with nothing around it."
            )
        return token
