"""/report."""

import logging

import aiohttp
import discord
from discord import app_commands

from bot.client import Interaction, LmerBot
from bot.commands.moderate import ReportsButton
from bot.moderation import full_name
from bot.operators import operators_of
from bot.replies.moderation import LONGEST_REPORT, notice_text, sent_reply
from bot.responding import respond, think
from bot.song_names import complete_song
from lmer_engine import LmerError
from lmer_engine.search.names import LONGEST_NAME

log = logging.getLogger(__name__)

# With more than this waiting, the operator knows, and a crowd cannot flood their messages.
MOST_NOTICES = 10


@app_commands.command()
@app_commands.describe(
    problem="What is wrong. Whoever runs this bot reads it, without your name",
    song="The song that it is about, if any",
)
@app_commands.autocomplete(song=complete_song)
async def report(
    interaction: Interaction,
    problem: app_commands.Range[str, 1, LONGEST_REPORT],
    song: app_commands.Range[str, 1, LONGEST_NAME] | None = None,
) -> None:
    """Tell whoever runs this bot about a problem"""
    bot, user_id = interaction.client, interaction.user.id
    await think(interaction)
    if await bot.store.blocks.holds(bot.store.voter(user_id)):
        raise LmerError(f"You are blocked from sending reports. Ask {bot.settings.contact} why.")
    if not problem.strip():
        raise LmerError("That report is empty. Say what is wrong.")
    found = (
        (await bot.compute(lambda: bot.engine.look_up(song, fetch=False))).song if song else None
    )
    about = (full_name(found), found.id) if found else (song, None)
    number = await bot.store.reports.add(user_id, problem, *about)
    log.info("Report %d is waiting: `lmer-bot moderate reports` shows it", number)
    await respond(interaction, sent_reply(number, bot.settings))
    if (waiting := await bot.store.reports.count()) <= MOST_NOTICES:
        await _tell_operators(bot, number, notice_text(number, waiting, MOST_NOTICES))


async def _tell_operators(bot: LmerBot, number: int, notice: str) -> None:
    """The notice holds none of the report, so that deleting the report leaves no copy."""
    view = discord.ui.View(timeout=None).add_item(ReportsButton(str(number), label="Read it"))
    view.stop()  # The button is found by its id.
    try:
        for operator in await operators_of(bot):
            try:
                await (await bot.create_dm(discord.Object(operator))).send(notice, view=view)
            except discord.Forbidden:
                log.warning("An operator takes no direct messages, so was not told of a report")
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        log.warning("Could not tell the operator of report %d (%s)", number, type(error).__name__)


def setup(bot: LmerBot) -> None:
    bot.tree.add_command(report)
