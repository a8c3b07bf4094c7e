"""/settings, for a server's managers."""

from discord import app_commands

from bot.client import Interaction, LmerBot
from bot.replies.settings import EXPLICIT_CHOICES, settings_reply
from bot.responding import respond, think
from bot.store import ServerChoices
from lmer_engine import LmerError


@app_commands.command()
@app_commands.allowed_installs(guilds=True, users=False)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@app_commands.default_permissions(manage_guild=True)
@app_commands.describe(
    explicit="Where to show songs with slurs or strong language",
    private="Whether replies are private unless a member asks otherwise",
)
@app_commands.choices(
    explicit=[app_commands.Choice(name=name, value=key) for key, name in EXPLICIT_CHOICES.items()]
)
async def settings(
    interaction: Interaction, explicit: str | None = None, private: bool | None = None
) -> None:
    """See or change how I behave in this server"""
    # A server can open a command to anyone, whatever its default.
    if interaction.guild_id is None or not interaction.permissions.manage_guild:
        raise LmerError(
            "That needs the Manage Server permission. Ask one of the server's managers."
        )
    await think(interaction)
    store = interaction.client.store
    choices = await store.choices_of(interaction.guild_id)
    asked = {"explicit": explicit, "private": private}
    if changes := {name: value for name, value in asked.items() if value is not None}:
        choices = ServerChoices.model_validate(choices.model_dump() | changes)
        await store.set_choices(interaction.guild_id, choices)
    await respond(interaction, settings_reply(choices, changed=bool(changes)))


def setup(bot: LmerBot) -> None:
    bot.tree.add_command(settings)
