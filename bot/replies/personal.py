"""What /me says, and the note on a reply that it has shifted."""

from dataclasses import replace

import discord

from bot.replies.reply import Reply, counted, with_chart
from lmer_engine import Taste
from lmer_engine.charts import taste_chart

_SHIFTED = "Shifted to the asker's own taste, with /me."
_ENOUGH_VOTES = 10


def invitation_reply() -> Reply:
    return Reply(
        embed=discord.Embed(
            title="Personal moods are off",
            description=(
                "People feel the same words differently. Turn this on, and your votes shift the "
                "readings and lists that you ask for, towards how you feel songs.\n\n"
                "A shifted reply says so, to anyone who can see it. I store only that you turned "
                "this on, and `/privacy` deletes that."
            ),
        )
    )


def taste_reply(taste: Taste) -> Reply:
    embed = discord.Embed(title="Personal moods are on")
    if not taste.votes:
        embed.description = f"I have no votes of yours yet. Rate about {_ENOUGH_VOTES} songs."
        return Reply(embed=embed)
    more = " A few more will make it surer." if taste.votes < _ENOUGH_VOTES else ""
    embed.description = (
        f"{taste.summary}\n"
        f"**Your shift:** brightness {taste.valence:+z.1f}, energy {taste.arousal:+z.1f}\n"
        f"Learnt from {counted(taste.votes, 'vote')}.{more}"
    )
    embed.set_footer(text="A song that I put at the small dot, you feel at the large one.")
    return with_chart(embed, taste_chart(taste))


def noting_shift(reply: Reply, *, shifted: bool) -> Reply:
    if not shifted:
        return reply
    if reply.embed is None:
        return replace(reply, text=f"{reply.text}\n-# {_SHIFTED}")
    footer = "\n".join(filter(None, [reply.embed.footer.text, _SHIFTED]))
    return replace(reply, embed=reply.embed.copy().set_footer(text=footer))
