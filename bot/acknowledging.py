"""The first response to an interaction, which Discord takes once and within three seconds."""

import asyncio
import time
from collections.abc import Awaitable, Callable

import aiohttp
import discord

from bot import metrics

Send = Callable[[], Awaitable[object]]

_ALREADY_ACKNOWLEDGED = 40060
_PAUSES = (0, 0.5, 2, 5)


class Acknowledgement:
    """Lets the handler and the gate's timer both try, without both sending."""

    def __init__(self) -> None:
        self.arrived = time.monotonic()
        self.is_sent = False
        self.keeps_message = False
        """Whether the original response is the message that the control is on."""
        self.sending = asyncio.Lock()

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Acknowledgement":
        found: Acknowledgement = interaction.extras.setdefault(cls, cls())
        return found


async def acknowledge(
    interaction: discord.Interaction, send: Send, *, keeps_message: bool = False
) -> bool:
    """Send a first response, unless there has been one. Returns whether this was surely it."""
    first = Acknowledgement.of(interaction)
    async with first.sending:
        if is_acknowledged(interaction):
            return False
        try:
            await persistently(send)
        except discord.HTTPException as error:
            # An earlier try, which seemed to fail, had arrived after all.
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
        first.is_sent, first.keeps_message = True, keeps_message
    metrics.ACKNOWLEDGING.observe(time.monotonic() - first.arrived)
    return interaction.response.is_done()


def is_acknowledged(interaction: discord.Interaction) -> bool:
    return Acknowledgement.of(interaction).is_sent or interaction.response.is_done()


async def persistently(send: Send) -> None:
    """discord.py retries a 429 or a 5xx, but on Linux not a connection that breaks."""
    for pause in _PAUSES:
        try:
            await send()
        except (aiohttp.ClientError, OSError):
            await asyncio.sleep(pause)
        else:
            return
    await send()
