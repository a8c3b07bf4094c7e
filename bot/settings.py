"""What the operator can set, through environment variables."""

import re

from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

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
