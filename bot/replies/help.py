"""What /help says. It fits a phone's screen, since each command explains its own options."""

import discord

from bot.replies.reply import Reply, feeling_label, named_contact
from bot.settings import Settings
from lmer_engine.emotions import QUADRANTS


def help_reply(settings: Settings) -> Reply:
    contact = named_contact(settings)
    fields = {
        "Find songs": [
            "`/mood` such as *rainy Sunday*",
            "`/similar` to a song you name",
            "`/journey` from one mood to another",
            "`/artist` for all of their songs",
        ],
        "See how a song feels": [
            "`/song` by its name",
            "`/analyze` by its lyrics, or a file",
            "Or hold or right-click a message: **Apps**, then **Analyze lyrics**",
        ],
        "Teach me": [
            "**Agree** or **Disagree** under an answer",
            "`/rate` songs, one tap each",
            "`/me` fits answers to your taste" if settings.personal_moods else "",
            "`/stats` shows what I have learnt",
        ],
        "More": [
            "`/privacy` shows or deletes your data",
            "`/settings` is for server managers",
            "`/report` a problem" + (f", or ask {contact}" if contact else ""),
        ],
    }
    embed = discord.Embed(
        title="I read how lyrics feel", description="\n".join(map(feeling_label, QUADRANTS))
    )
    for name, lines in fields.items():
        embed.add_field(name=name, value="\n".join(filter(None, lines)), inline=False)
    embed.set_footer(text="I read English words, not the music, and I can be wrong.")
    return Reply(embed=embed)
