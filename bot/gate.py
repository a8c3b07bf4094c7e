"""What every interaction passes through: admission, a timely acknowledgement and an answer."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

import aiohttp
import discord

from bot import metrics
from bot.acknowledging import Acknowledgement, is_acknowledged
from bot.admission import RATE, TYPING_RATE, Admission, BusyError, TooFastError
from bot.errors import answer_error, cause_of, has_expired, is_advice
from bot.responding import offer_nothing, think
from bot.workers import ASKER, Asker

log = logging.getLogger(__name__)

# Half of Discord's three seconds; the rest is for the network.
SECONDS_TO_ACKNOWLEDGE = 1.5
SECONDS_TO_FINISH = 20
# An interaction can be answered for 15 minutes.
_SECONDS_TO_ANSWER = 14 * 60
_SECONDS_TO_APOLOGISE = 2

_RESTARTING = "I'm restarting. Try again in a minute."


class UnansweredError(Exception):
    """A handler returned without having responded."""


class Gate:
    def __init__(self) -> None:
        self.is_closing = False
        self._requests = Admission(RATE)
        self._typing = Admission(TYPING_RATE)
        self._attending: set[asyncio.Event] = set()
        self._deadlines: set[asyncio.Timeout] = set()

    async def attend(
        self, interaction: discord.Interaction, name: str, handle: Callable[[], Awaitable[None]]
    ) -> None:
        """Run a handler, and see that the user is answered whatever becomes of it.

        Only the first handler offered for an interaction runs. ``name`` goes into the log and the
        metrics, so it must be the bot's word and not a user's.
        """
        if interaction.extras.get(Gate):
            return
        interaction.extras[Gate] = True
        arrived = Acknowledgement.of(interaction).arrived
        self._attending.add(ended := asyncio.Event())
        outcome = "answered"
        try:
            await self._handle(interaction, handle)
        except Exception as error:  # noqa: BLE001
            outcome = _outcome_of(cause := cause_of(error))
            await answer_error(interaction, cause)
        finally:
            self._attending.remove(ended)
            ended.set()
        seconds = time.monotonic() - arrived
        metrics.INTERACTIONS.labels(name, outcome).inc()
        if not _is_typing(interaction):
            metrics.ANSWERING.observe(seconds)
            fields = {"name": name, "outcome": outcome, "seconds": round(seconds, 3)}
            log.info("Interaction", extra={"fields": fields})

    async def close(self) -> None:
        """Take nothing new, finish what is in hand, and tell whoever is left to try again."""
        self.is_closing = True
        await self._until_idle(SECONDS_TO_FINISH)
        for deadline in self._deadlines:
            if not deadline.expired():
                deadline.reschedule(0)
        await self._until_idle(_SECONDS_TO_APOLOGISE)

    async def _handle(
        self, interaction: discord.Interaction, handle: Callable[[], Awaitable[None]]
    ) -> None:
        if self.is_closing:
            raise BusyError(_RESTARTING)
        asker = Asker(interaction.guild_id or interaction.user.id, interaction.user.id)
        ASKER.set(asker)
        admission = self._typing if _is_typing(interaction) else self._requests
        with admission.place_for(asker), metrics.IN_HAND.track_inprogress():
            timer = asyncio.create_task(_acknowledge_if_late(interaction))
            deadline = asyncio.timeout(_SECONDS_TO_ANSWER)
            try:
                async with deadline:
                    self._deadlines.add(deadline)
                    await handle()
                if _is_typing(interaction):
                    await offer_nothing(interaction)  # discord.py swallows a completer's error
            except TimeoutError as error:
                if self.is_closing:
                    raise BusyError(_RESTARTING) from error
                raise
            finally:
                self._deadlines.discard(deadline)
                timer.cancel()
        if not is_acknowledged(interaction):
            raise UnansweredError

    async def _until_idle(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._attending:
                    await next(iter(self._attending)).wait()


async def _acknowledge_if_late(interaction: discord.Interaction) -> None:
    """For a handler that has stalled. Private, since that is safe whatever it would have chosen."""
    await asyncio.sleep(SECONDS_TO_ACKNOWLEDGE)
    # The handler will meet the same refusal, and report it.
    with suppress(discord.DiscordException, aiohttp.ClientError, OSError):
        await (offer_nothing if _is_typing(interaction) else think)(interaction)


def _is_typing(interaction: discord.Interaction) -> bool:
    return interaction.type is discord.InteractionType.autocomplete


def _outcome_of(error: Exception) -> str:
    match error:
        case BusyError():
            return "busy"
        case TooFastError():
            return "limited"
        case _ if is_advice(error):
            return "advised"
    return "expired" if has_expired(error) else "failed"
