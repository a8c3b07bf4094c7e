"""Asking for a lyric: the paste form, and the button that opens it again."""

import discord
from discord import ui

from bot.client import Interaction, LmerBot
from bot.controls import LastingButton, open_form
from bot.replies import Reply
from bot.responding import respond

PASTE_FORM = "lyrics"
PRIVATE = "private"
LONGEST_TITLE = 100


async def open_paste_form(interaction: Interaction, title: str | None, *, private: bool) -> None:
    await open_form(
        interaction,
        PASTE_FORM,
        PRIVATE if private else "",
        "Analyze lyrics",
        ui.Label(
            text="Lyrics",
            description="In English. For more than fits here, give /analyze a file.",
            component=ui.TextInput(
                custom_id="text",
                style=discord.TextStyle.paragraph,
                placeholder="Paste them as you found them. Chords, marks and timestamps are fine.",
                max_length=4000,
            ),
        ),
        ui.Label(
            text="Title",
            component=ui.TextInput(
                custom_id="title", default=title, required=False, max_length=LONGEST_TITLE
            ),
        ),
    )


class PasteButton(LastingButton):
    name = "paste"
    label = "Paste lyrics"
    style = discord.ButtonStyle.primary

    async def pressed(self, interaction: Interaction) -> None:
        await open_paste_form(interaction, title=None, private=True)


async def ask_again(interaction: Interaction, purpose: str) -> None:
    """Answer a button whose lyric is no longer held."""
    text = f"I don't keep lyrics, and I no longer have that reading. Paste them again {purpose}."
    await respond(interaction, Reply(text), PasteButton())


def setup(bot: LmerBot) -> None:
    bot.add_dynamic_items(PasteButton)
