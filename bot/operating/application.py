"""Asking Discord whose a token is. This is one REST call, which does not count as a login."""

import asyncio
from http import HTTPStatus

import aiohttp
import discord
from pydantic import BaseModel, ValidationError

from bot.logins import RejectedTokenError, UnreachableError
from lmer_engine import LmerError

_SECONDS = 10
# Discord requires this form.
_USER_AGENT = f"DiscordBot (https://github.com/Rapptz/discord.py, {discord.__version__})"


class Application(BaseModel):
    """The part of Discord's application object that bears on this bot."""

    id: int
    name: str
    bot_require_code_grant: bool = False
    interactions_endpoint_url: str | None = None
    privacy_policy_url: str | None = None
    integration_types_config: dict[int, object] = {}


def application_of(token: str) -> Application:
    try:
        status, body = asyncio.run(_ask(token))
    except (aiohttp.ClientError, OSError) as error:
        raise UnreachableError(error) from error
    if status == HTTPStatus.UNAUTHORIZED:
        raise RejectedTokenError
    try:
        return Application.model_validate_json(body)
    except ValidationError as error:
        raise LmerError(
            f"Discord answered with HTTP {status} and no application: check "
            "https://discordstatus.com and try again in a few minutes."
        ) from error


async def _ask(token: str) -> tuple[int, bytes]:
    # Not through discord.py's client, which would retry and wait out rate limits.
    address = discord.http.Route("GET", "/oauth2/applications/@me").url
    headers = {"Authorization": f"Bot {token}", "User-Agent": _USER_AGENT}
    async with (
        aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(_SECONDS)) as session,
        session.get(address, headers=headers) as response,
    ):
        return response.status, await response.read()
