"""Who sees a reply, and so what it may show."""

from dataclasses import dataclass

import discord

from bot.client import Interaction
from bot.errors import unless_stalled
from bot.store import ServerChoices

# For when a server's choices cannot be read.
_STRICTEST = ServerChoices(explicit="nowhere", private=True)


@dataclass(frozen=True)
class Audience:
    private: bool
    explicit: bool


async def audience_of(interaction: Interaction, private: bool | None = None) -> Audience:
    """``private`` is what the user asked for, which outranks the server's default."""
    stored = interaction.client.store.choices_of(interaction.guild_id)
    choices = await unless_stalled(stored, _STRICTEST)
    channel = interaction.channel
    is_restricted = (
        channel is not None
        and not isinstance(channel, discord.DMChannel | discord.GroupChannel)
        and channel.is_nsfw()
    )
    return Audience(
        private=choices.private if private is None else private,
        explicit=choices.explicit == "everywhere"
        or (choices.explicit == "age-restricted" and is_restricted),
    )
