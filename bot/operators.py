"""Who runs the bot: the owner of its Discord application, or that team's admins and developers."""

import discord

from bot.client import Interaction, LmerBot
from lmer_engine import LmerError

_TRUSTED = {discord.TeamMemberRole.admin, discord.TeamMemberRole.developer}


async def operators_of(bot: LmerBot) -> list[int]:
    """Discord is asked each time, so that whoever leaves the team loses the right at once."""
    application = await bot.application_info()
    if application.team is None:
        return [application.owner.id]
    return [
        member.id
        for member in application.team.members
        if member.membership_state is discord.TeamMembershipState.accepted
        and (member.role in _TRUSTED or member.id == application.team.owner_id)
    ]


async def check_operator(interaction: Interaction) -> None:
    """Call this after acknowledging, since it waits for Discord."""
    if interaction.user.id not in await operators_of(interaction.client):
        raise LmerError("Only whoever runs this bot can do that. Send them a /report.")
