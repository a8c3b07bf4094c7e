"""/privacy. Each button acts on whoever presses it, so none carries a user's id."""

import discord
from discord import app_commands

from bot.client import Interaction, LmerBot
from bot.controls import LastingButton
from bot.replies.privacy import deleted_reply, export_reply, privacy_reply
from bot.responding import respond, think


@app_commands.command()
async def privacy(interaction: Interaction) -> None:
    """See, export or delete what I hold about you"""
    bot = interaction.client
    await think(interaction)
    votes = await bot.store.votes_of(interaction.user.id)
    buttons = [ExportButton(), DeleteButton()] if votes else []
    await respond(interaction, privacy_reply(votes, bot.settings), *buttons)


class ExportButton(LastingButton):
    name = "export"
    label = "Export"

    async def pressed(self, interaction: Interaction) -> None:
        await think(interaction)
        votes = await interaction.client.store.votes_of(interaction.user.id)
        await respond(interaction, export_reply(votes))


class DeleteButton(LastingButton):
    name = "delete"
    label = "Delete my data"
    style = discord.ButtonStyle.danger

    async def pressed(self, interaction: Interaction) -> None:
        # Not "thinking": the answer replaces the summary, which is about to be untrue.
        await interaction.response.defer()
        count = await interaction.client.store.forget(interaction.user.id)
        await respond(interaction, deleted_reply(count))


def setup(bot: LmerBot) -> None:
    bot.tree.add_command(privacy)
    bot.add_dynamic_items(ExportButton, DeleteButton)
