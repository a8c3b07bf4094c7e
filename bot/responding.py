"""Sending a reply to an interaction."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import discord

from bot.acknowledging import acknowledge, persistently
from bot.replies import Reply

PRIVATE_HELP = "Show the answer only to you"

_UNKNOWN_MESSAGE = 10008
_LONGEST_TEXT = 2000


async def respond(
    interaction: discord.Interaction, reply: Reply, *buttons: discord.ui.Item[Any]
) -> None:
    """Finish a deferred interaction, or answer a fresh one privately."""
    view = discord.ui.View(timeout=None)
    for button in buttons:
        view.add_item(button)
    # The buttons are found by their ids. A stopped view is sent but not kept in memory.
    view.stop()
    embeds = [reply.embed] if reply.embed else []
    if await acknowledge(
        interaction,
        lambda: interaction.response.send_message(
            reply.text, embeds=embeds, files=_copies(reply.files), view=view, ephemeral=True
        ),
    ):
        return
    edit = interaction.edit_original_response
    try:
        await persistently(
            lambda: edit(
                content=reply.text, embeds=embeds, attachments=_copies(reply.files), view=view
            )
        )
    except discord.Forbidden:
        await persistently(
            lambda: edit(content=_as_text(reply), embeds=[], attachments=[], view=view)
        )
    except discord.NotFound as error:
        if error.code != _UNKNOWN_MESSAGE:
            raise
        # Someone deleted the message, so the channel does not get it again.
        await persistently(
            lambda: interaction.followup.send(
                reply.text or "",
                embeds=embeds,
                files=_copies(reply.files),
                view=view,
                ephemeral=True,
            )
        )


async def think(interaction: discord.Interaction, *, private: bool = True) -> None:
    """Acknowledge within Discord's three seconds. This fixes who will see the reply."""
    await acknowledge(
        interaction, lambda: interaction.response.defer(ephemeral=private, thinking=True)
    )


async def think_in_place(interaction: discord.Interaction) -> None:
    """Acknowledge a control whose reply replaces the message that it is on."""
    await acknowledge(interaction, interaction.response.defer, keeps_message=True)


async def think_over(interaction: discord.Interaction) -> None:
    """Acknowledge a control that changes its message. Anyone but its asker gets a private copy."""
    origin = interaction.message.interaction_metadata if interaction.message else None
    if origin and origin.user.id == interaction.user.id:
        await think_in_place(interaction)
    else:
        await think(interaction)


async def offer_nothing(interaction: discord.Interaction) -> None:
    """Answer an autocomplete, unless it has been answered. It cannot be deferred or show text."""
    await acknowledge(interaction, lambda: interaction.response.autocomplete([]))


def _copies(files: Sequence[discord.File]) -> list[discord.File]:
    """Sending uses a file up, and a reply may be sent more than once."""
    for file in files:
        file.reset()
    return [
        discord.File(BytesIO(file.fp.read()), file.filename, description=file.description)
        for file in files
    ]


def _as_text(reply: Reply) -> str:
    """For where the bot may not embed or attach."""
    embed = reply.embed or discord.Embed()
    parts = [reply.text, embed.title, embed.description]
    parts += [f"**{field.name}**\n{field.value}" for field in embed.fields]
    notice = "\n-# I'm not allowed to post pictures or files here."
    return "\n".join(filter(None, parts))[: _LONGEST_TEXT - len(notice)] + notice
