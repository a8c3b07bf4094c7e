"""The Why? button."""

import discord

from bot.client import Interaction, LmerBot
from bot.commands.paste import ask_again
from bot.controls import LastingButton
from bot.replies.personal import noting_shift
from bot.replies.why import why_reply
from bot.responding import respond, think

_SHIFTED = ":shifted"


def why_button(key: str, *, shifted: bool) -> LastingButton:
    return WhyButton(key + _SHIFTED * shifted)


class WhyButton(LastingButton):
    """Its state is the reading's key in ``bot.recent``, and whether /me had shifted it."""

    name = "why"
    label = "Why?"
    style = discord.ButtonStyle.primary

    async def pressed(self, interaction: Interaction) -> None:
        bot = interaction.client
        analysis = bot.recent.get(self.state.removesuffix(_SHIFTED))
        if analysis is None:
            await ask_again(interaction, "to see why")
            return
        await think(interaction)
        reply = await bot.compute(lambda: why_reply(analysis))
        await respond(interaction, noting_shift(reply, shifted=self.state.endswith(_SHIFTED)))


def setup(bot: LmerBot) -> None:
    bot.add_dynamic_items(WhyButton)
