"""Sending a reply to an interaction."""

from typing import Any

import discord

from bot.replies import Reply

PRIVATE_HELP = "Show the answer only to you"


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
    files = list(reply.files)
    if interaction.response.is_done():
        await interaction.edit_original_response(
            content=reply.text, embeds=embeds, attachments=files, view=view
        )
    else:
        await interaction.response.send_message(
            reply.text, embeds=embeds, files=files, view=view, ephemeral=True
        )


async def think(interaction: discord.Interaction, *, private: bool = True) -> None:
    """Acknowledge within Discord's three seconds. This fixes who will see the reply."""
    await interaction.response.defer(ephemeral=private, thinking=True)


async def think_over(interaction: discord.Interaction) -> None:
    """Acknowledge a control that changes its message. Anyone but its asker gets a private copy."""
    origin = interaction.message.interaction_metadata if interaction.message else None
    if origin and origin.user.id == interaction.user.id:
        await interaction.response.defer()
    else:
        await think(interaction)
