"""/analyze, its paste form and its entry in the message menu."""

from datetime import timedelta

import discord
from discord import app_commands

from bot.audience import audience_of
from bot.client import Interaction, LmerBot
from bot.commands.lists import SimilarButton
from bot.commands.paste import LONGEST_TITLE, PASTE_FORM, PRIVATE, open_paste_form
from bot.commands.vote import vote_buttons
from bot.commands.why import why_button
from bot.controls import LastingButton
from bot.errors import unless_stalled
from bot.listing import Listing
from bot.lyric_sources import LyricSource, check_size, source_in, text_of
from bot.personal import listener_of
from bot.replies.personal import noting_shift
from bot.replies.reading import reading_reply
from bot.responding import PRIVATE_HELP, respond, think
from lmer_engine import LmerError


@app_commands.command()
@app_commands.describe(
    text="The lyrics. Leave out both this and file to get a box to paste into",
    file="A text, LRC or subtitle file with one song's lyrics",
    title="The song's title, if you know it",
    private=PRIVATE_HELP,
)
async def analyze(
    interaction: Interaction,
    text: str | None = None,
    file: discord.Attachment | None = None,
    title: app_commands.Range[str, 1, LONGEST_TITLE] | None = None,
    private: bool | None = None,
) -> None:
    """Find out how a song's lyrics feel, and why"""
    source = file or text
    private = (await audience_of(interaction, private)).private
    if file and text:
        raise LmerError("I got both text and a file. Give me one of them at a time.")
    if source is None:
        await open_paste_form(interaction, title, private=private)
    else:
        await _read(interaction, source, title, private=private)


@app_commands.context_menu(name="Analyze lyrics")
async def analyze_message(interaction: Interaction, message: discord.Message) -> None:
    private = (await audience_of(interaction)).private
    # Discord's policy forbids training on what is read from messages.
    await _read(interaction, source_in(message), private=private, may_learn=False)


async def _pasted(interaction: Interaction, state: str, values: dict[str, str]) -> None:
    await _read(interaction, values.get("text", ""), values.get("title"), private=state == PRIVATE)


async def _read(
    interaction: Interaction,
    source: LyricSource,
    title: str | None = None,
    *,
    private: bool,
    may_learn: bool = True,
) -> None:
    bot = interaction.client
    check_size(source)
    await think(interaction, private=private)
    text = await text_of(source, bot)
    title = (title or "").strip() or None
    listener = await listener_of(interaction)
    examination = await bot.compute(lambda: listener.engine.examine(text, title))
    analysis = examination.analysis
    heading = title or (None if isinstance(source, str) else source.filename)
    reply = await bot.compute(lambda: reading_reply(analysis, heading))

    key = bot.recent.add(analysis)
    buttons: list[LastingButton] = [
        why_button(key, shifted=listener.is_shifted),
        SimilarButton(Listing("reading", key).state),
    ]
    if may_learn and bot.settings.learn_from_pastes:
        keeping = bot.store.keep_paste(examination, timedelta(days=bot.settings.keep_days))
        if lyric := await unless_stalled(keeping, None):
            buttons += vote_buttons(lyric, analysis.quadrant)
    await respond(interaction, noting_shift(reply, shifted=listener.is_shifted), *buttons)


def setup(bot: LmerBot) -> None:
    bot.tree.add_command(analyze)
    bot.tree.add_command(analyze_message)
    bot.forms[PASTE_FORM] = _pasted
