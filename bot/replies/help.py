"""What /help says."""

import discord

from bot.replies.reply import Reply, feeling_label
from bot.settings import Settings
from lmer_engine.emotions import QUADRANTS
from lmer_engine.files import MAX_UPLOAD_BYTES


def help_reply(settings: Settings) -> Reply:
    voted_on = "a song or pasted lyrics" if settings.learn_from_pastes else "a song"
    is_named = settings.contact != Settings.model_fields["contact"].default
    reach = f", or ask {settings.contact}" if is_named else ""
    fields = {
        "Find songs": (
            "`/mood` takes anything from *rainy Sunday* to *angry 80s rock*.\n"
            "`/similar` finds songs that feel like one you name.\n"
            "`/journey` moves from one mood to another.\n"
            "`/artist` shows an artist's songs on the map."
        ),
        "Read a song": (
            "`/song` takes its name.\n"
            "`/analyze` opens a box to paste lyrics into, or takes `text` or a `file` of up to "
            f"{MAX_UPLOAD_BYTES // 1024} KB.\n"
            "For lyrics in the chat, right-click or hold the message, then choose **Apps**, then "
            "**Analyze lyrics**."
        ),
        "Under an answer": (
            "**Why?** shows the lines, words and patterns behind it.\n"
            f"**Agree** and **Correct** record your view of {voted_on}, to train later models.\n"
            "**Export** gives a list as CSV and text."
        ),
        "Teach me": (
            "`/rate` asks how songs feel, one tap each, and then shows my answer.\n"
            + "`/me` lets your votes shift your own results.\n" * settings.personal_moods
            + "`/stats` shows the votes so far, and what I have learnt."
        ),
        "Good to know": (
            "I read English words, not the music, and I can be wrong.\n"
            "With `private`, only you see an answer.\n"
            "`/settings` lets server managers say where explicit songs appear.\n"
            "`/privacy` shows, exports and deletes what I hold about you.\n"
            f"`/report` sends a problem to whoever runs me{reach}."
        ),
    }
    embed = discord.Embed(
        title="I read how lyrics feel",
        description="\n".join(map(feeling_label, QUADRANTS)),
    )
    for name, value in fields.items():
        embed.add_field(name=name, value=value, inline=False)
    return Reply(embed=embed)
