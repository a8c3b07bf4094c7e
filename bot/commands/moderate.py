"""/moderate, for the operator. Every command and control checks who uses it."""

import discord
from discord import app_commands

from bot import moderation
from bot.client import Interaction, LmerBot
from bot.controls import LastingButton, LastingMenu, menu
from bot.operators import check_operator
from bot.replies import Reply
from bot.replies.moderation import (
    MOST_LISTED,
    blocked_reply,
    report_reply,
    songs_reply,
    voter_options,
)
from bot.replies.quoting import quote
from bot.replies.songs import song_options
from bot.responding import respond, think, think_in_place
from bot.song_names import complete_song
from lmer_engine.search.names import LONGEST_NAME

_Name = app_commands.Range[str, 1, LONGEST_NAME]
_VOTER_HELP = "A user id, or a code from /moderate blocked"
_SONG_HELP = "An id, or Artist - Title"

# Only in direct messages, so that it is in no server's list of commands.
moderate = app_commands.Group(
    name="moderate",
    description="For whoever runs this bot",
    allowed_contexts=app_commands.AppCommandContext(
        guild=False, dm_channel=True, private_channel=False
    ),
)


@moderate.command()
async def reports(interaction: Interaction) -> None:
    """Read the open reports"""
    await _begin(interaction)
    await _show_report(interaction, 0)


@moderate.command()
async def songs(interaction: Interaction) -> None:
    """List the songs that are hidden, or waiting for approval"""
    bot = interaction.client
    await _begin(interaction)
    hidden, waiting = await bot.compute(
        lambda: (bot.engine.hidden_songs(), moderation.waiting_songs())
    )
    menus = [
        menu(ActionMenu.name, action, song_options(listed[:MOST_LISTED]), prompt)
        for action, listed, prompt in (
            ("approve", waiting, "Approve a waiting song"),
            ("hide", waiting, "Hide a waiting song"),
            ("unhide", hidden, "Unhide a song"),
        )
        if listed
    ]
    await respond(interaction, songs_reply(hidden, waiting), *menus)


@moderate.command()
async def blocked(interaction: Interaction) -> None:
    """List the blocked voters"""
    await _begin(interaction)
    voters = await interaction.client.store.blocks.listing()
    # A phone cannot copy a code out of an embed.
    menus = [menu(ActionMenu.name, "unblock", voter_options(voters), "Unblock a voter")]
    await respond(interaction, blocked_reply(voters), *(menus if voters else []))


@moderate.command()
@app_commands.describe(voter=_VOTER_HELP)
async def block(interaction: Interaction, voter: _Name) -> None:
    """Make a member's votes count for nothing, and refuse their reports"""
    await _act(interaction, "block", voter)


@moderate.command()
@app_commands.describe(voter=_VOTER_HELP)
async def unblock(interaction: Interaction, voter: _Name) -> None:
    """Count a member's votes again"""
    await _act(interaction, "unblock", voter)


@moderate.command()
@app_commands.describe(song=_SONG_HELP)
@app_commands.autocomplete(song=complete_song)
async def hide(interaction: Interaction, song: _Name) -> None:
    """Keep a song out of every list and lookup"""
    await _act(interaction, "hide", song)


@moderate.command()
@app_commands.describe(song=_SONG_HELP)
async def unhide(interaction: Interaction, song: _Name) -> None:
    """Show a hidden song again"""
    await _act(interaction, "unhide", song)


@moderate.command()
@app_commands.describe(song=_SONG_HELP)
async def approve(interaction: Interaction, song: _Name) -> None:
    """Let a song that was fetched from LRCLIB appear in lists"""
    await _act(interaction, "approve", song)


class ReportsButton(LastingButton):
    """Shows the first open report from the number in its state."""

    name = "reports"

    async def pressed(self, interaction: Interaction) -> None:
        # Only a private reply is edited: a notice stays in Discord, beyond a member's deletion.
        is_private = interaction.message is not None and interaction.message.flags.ephemeral
        await (think_in_place if is_private else think)(interaction)
        await check_operator(interaction)
        await _show_report(interaction, int(self.state))


class CloseButton(LastingButton):
    name = "close"
    label = "Close"
    style = discord.ButtonStyle.primary

    async def pressed(self, interaction: Interaction) -> None:
        await think_in_place(interaction)
        await check_operator(interaction)
        done = await moderation.close_report(interaction.client.store, int(self.state))
        await _show_report(interaction, int(self.state), done)


class ActionButton(LastingButton):
    """Its state is ``ACTION:SUBJECT``."""

    name = "action"
    style = discord.ButtonStyle.danger

    async def pressed(self, interaction: Interaction) -> None:
        await _act(interaction, *self.state.split(":", 1))


class ActionMenu(LastingMenu):
    """Its state is the action."""

    name = "actions"

    async def pressed(self, interaction: Interaction) -> None:
        await _act(interaction, self.state, self.chosen)


async def _begin(interaction: Interaction) -> None:
    await think(interaction)
    await check_operator(interaction)


async def _act(interaction: Interaction, action: str, subject: str) -> None:
    bot, store = interaction.client, interaction.client.store
    await _begin(interaction)
    match action:
        case "block-sender":
            done = await moderation.block(store, await store.reports.sender_of(int(subject)))
        case "block":
            done = await moderation.block(store, moderation.voter_named(store, subject))
        case "unblock":
            done = await moderation.unblock(store, moderation.voter_named(store, subject))
        case "hide":
            done = await bot.compute(lambda: moderation.hide(bot.engine, subject))
        case "unhide":
            done = await bot.compute(lambda: moderation.unhide(bot.engine, subject))
        case "approve":
            done = await bot.compute(lambda: moderation.approve(subject))
    await respond(interaction, Reply(quote(done, limit=500)))


async def _show_report(interaction: Interaction, start: int, said: str = "") -> None:
    """The first open report from ``start``, or else the oldest."""
    reports = interaction.client.store.reports
    found = await reports.waiting(start, limit=1) or await reports.waiting(limit=1)
    if not found:
        await respond(interaction, Reply(f"{said} No report is open.".strip()))
        return
    [report], waiting = found, await reports.count()
    controls: list[LastingButton] = [CloseButton(str(report.number))]
    if waiting > 1:
        controls.append(ReportsButton(str(report.number + 1), label="Next"))
    if report.song_id:
        controls.append(ActionButton(f"hide:{report.song_id}", label="Hide song", row=1))
    controls.append(ActionButton(f"block-sender:{report.number}", label="Block sender", row=1))
    await respond(interaction, report_reply(report, waiting, said), *controls)


def setup(bot: LmerBot) -> None:
    bot.tree.add_command(moderate)
    bot.add_dynamic_items(ReportsButton, CloseButton, ActionButton, ActionMenu)
