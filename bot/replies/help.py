"""What /help says."""

import discord

from bot.replies.reply import EMOJI, Reply
from bot.settings import Settings
from lmer_engine.emotions import FEELINGS
from lmer_engine.files import MAX_UPLOAD_BYTES


def help_reply(settings: Settings) -> Reply:
    buttons = "**Why?** shows the lines, words and patterns behind it, and how the song moves."
    if settings.learn_from_pastes:
        buttons += "\n**Agree** and **Correct** record your view, as training for later models."
    fields = {
        "Ask me": (
            "`/analyze` opens a box to paste lyrics into. Or give it `text`, or a `file` of up to "
            f"{MAX_UPLOAD_BYTES // 1024} KB. With `private`, only you see the answer.\n"
            "For lyrics already in the chat, right-click or hold the message, then choose "
            "**Apps**, then **Analyze lyrics**."
        ),
        "Under an answer": buttons,
        "Good to know": (
            "I read English words, not the music, and I can be wrong.\n"
            "`/privacy` shows, exports and deletes what I hold about you.\n"
            f"Report problems to {settings.contact}."
        ),
    }
    embed = discord.Embed(
        title="I read how lyrics feel",
        description="\n".join(
            f"{EMOJI[quadrant]} {feeling.capitalize()}" for quadrant, feeling in FEELINGS.items()
        ),
    )
    for name, value in fields.items():
        embed.add_field(name=name, value=value, inline=False)
    return Reply(embed=embed)
