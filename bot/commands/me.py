"""/me. Its button acts on whoever presses it."""

from discord import app_commands

from bot.client import Interaction, LmerBot
from bot.commands.rate import RateButton
from bot.controls import LastingButton
from bot.personal import taste_of
from bot.replies.personal import invitation_reply, taste_reply
from bot.responding import respond, think, think_over
from lmer_engine import LmerError

_ON, _OFF = "on", "off"


@app_commands.command()
async def me(interaction: Interaction) -> None:
    """Let your own votes shift your own results, and see what I have learnt"""
    _check_offered(interaction)
    await think(interaction)
    await _show(interaction)


class SwitchButton(LastingButton):
    name = "me"

    async def pressed(self, interaction: Interaction) -> None:
        _check_offered(interaction)
        await think_over(interaction)
        await interaction.client.store.set_personal_moods(interaction.user.id, on=self.state == _ON)
        await _show(interaction)


async def _show(interaction: Interaction) -> None:
    if taste := await taste_of(interaction):
        reply = await interaction.client.compute(lambda: taste_reply(taste))
        await respond(interaction, reply, RateButton(), SwitchButton(_OFF, label="Turn off"))
    else:
        await respond(interaction, invitation_reply(), SwitchButton(_ON, label="Turn on"))


def _check_offered(interaction: Interaction) -> None:
    if not interaction.client.settings.personal_moods:
        raise LmerError(
            "Personal moods are turned off on this bot, so everyone gets the same answers. "
            "/privacy shows what I hold about you."
        )


def setup(bot: LmerBot) -> None:
    bot.tree.add_command(me)
    bot.add_dynamic_items(SwitchButton)
