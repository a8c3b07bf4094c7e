"""The Why? button."""

import discord

from bot.client import Interaction, LmerBot
from bot.commands.paste import ask_again
from bot.controls import LastingButton
from bot.replies.why import why_reply
from bot.responding import respond, think


class WhyButton(LastingButton):
    """Its state is the reading's key in ``bot.recent``."""

    name = "why"
    label = "Why?"
    style = discord.ButtonStyle.primary

    async def pressed(self, interaction: Interaction) -> None:
        bot = interaction.client
        analysis = bot.recent.get(self.state)
        if analysis is None:
            await ask_again(interaction, "to see why")
            return
        await think(interaction)
        await respond(interaction, await bot.compute(lambda: why_reply(analysis)))


def setup(bot: LmerBot) -> None:
    bot.add_dynamic_items(WhyButton)
