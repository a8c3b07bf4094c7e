"""/help."""

from discord import app_commands

from bot.client import Interaction, LmerBot
from bot.replies.help import help_reply
from bot.responding import respond


@app_commands.command(name="help")
async def show_help(interaction: Interaction) -> None:
    """See what I can do"""
    await respond(interaction, help_reply(interaction.client.settings))


def setup(bot: LmerBot) -> None:
    bot.tree.add_command(show_help)
