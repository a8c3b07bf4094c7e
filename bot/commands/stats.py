"""/stats."""

from discord import app_commands

from bot.audience import audience_of
from bot.client import Interaction, LmerBot
from bot.replies.stats import stats_reply
from bot.responding import PRIVATE_HELP, respond, think


@app_commands.command()
@app_commands.describe(private=PRIVATE_HELP)
async def stats(interaction: Interaction, private: bool | None = None) -> None:
    """See the votes so far, how well people agree, and what I have learnt from them"""
    bot, engine = interaction.client, interaction.client.engine
    await think(interaction, private=(await audience_of(interaction, private)).private)
    reply = await bot.compute(lambda: stats_reply(engine.vote_summary(), engine.model_versions()))
    await respond(interaction, reply)


def setup(bot: LmerBot) -> None:
    bot.tree.add_command(stats)
