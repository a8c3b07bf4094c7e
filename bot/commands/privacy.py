"""/privacy. Each button acts on whoever presses it, so none carries a user's id."""

import discord
from discord import app_commands

from bot.client import Interaction, LmerBot
from bot.controls import LastingButton
from bot.personal import taste_of
from bot.replies.privacy import deleted_reply, export_reply, privacy_reply
from bot.responding import respond, think, think_in_place


@app_commands.command()
async def privacy(interaction: Interaction) -> None:
    """See, export or delete what I hold about you"""
    bot = interaction.client
    await think(interaction)
    held = await bot.store.holdings_of(interaction.user.id)
    buttons = [ExportButton(), DeleteButton()] if held.can_be_deleted else []
    await respond(interaction, privacy_reply(held, bot.settings), *buttons)


class ExportButton(LastingButton):
    name = "export"
    label = "Export"

    async def pressed(self, interaction: Interaction) -> None:
        bot = interaction.client
        await think(interaction)
        held = await bot.store.holdings_of(interaction.user.id)
        taste = await taste_of(interaction)
        await respond(interaction, await bot.compute(lambda: export_reply(held, taste)))


class DeleteButton(LastingButton):
    name = "delete"
    label = "Delete my data"
    style = discord.ButtonStyle.danger

    async def pressed(self, interaction: Interaction) -> None:
        # The answer replaces the summary, which is about to be untrue.
        await think_in_place(interaction)
        held = await interaction.client.store.holdings_of(interaction.user.id)
        await interaction.client.store.forget(interaction.user.id)
        await respond(interaction, deleted_reply(held))


def setup(bot: LmerBot) -> None:
    bot.tree.add_command(privacy)
    bot.add_dynamic_items(ExportButton, DeleteButton)
