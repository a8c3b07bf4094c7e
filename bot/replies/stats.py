"""What /stats says."""

from collections.abc import Sequence

import discord

from bot.replies.quoting import quote
from bot.replies.reply import Reply, counted, with_chart
from lmer_engine import ModelVersion, VoteSummary
from lmer_engine.charts import versions_chart

MOST_VERSIONS = 5

_TOO_FEW = "too few blind votes to tell"


def stats_reply(summary: VoteSummary, versions: Sequence[ModelVersion]) -> Reply:
    """``versions`` are oldest first."""
    charted = _charted(versions)
    fields = {
        "Votes": _votes(summary),
        "Agreement": _agreement(summary) if summary.votes else "",
        "Models": _models(versions),
    }
    embed = discord.Embed(title="What votes have taught me")
    for name, value in fields.items():
        if value:
            embed.add_field(name=name, value=value, inline=False)
    footer = "Scores run to 100. Labels: lyrics labelled by people."
    if any(version.held_out_score is not None for version in charted):
        footer += " Votes: ones that it had not seen, with a mark at the score to beat."
    embed.set_footer(text=footer)
    return with_chart(embed, versions_chart(charted))


def _charted(versions: Sequence[ModelVersion]) -> list[ModelVersion]:
    """The latest versions, and always the shipped one and the serving one."""
    ranked = sorted(versions, key=lambda one: (one.serving or one.number == 0, one.number))
    return sorted(ranked[-MOST_VERSIONS:], key=lambda one: one.number)


def _votes(summary: VoteSummary) -> str:
    if not summary.votes:
        return "None counted yet. Start with `/rate`: new votes show here in a minute or two."
    return (
        f"**{counted(summary.votes, 'vote')}** ({summary.blind_votes:,} blind) by "
        f"{counted(summary.voters, 'voter')} on {counted(summary.lyrics, 'song')}\n"
        f"Community readings: {summary.community_songs:,}"
    )


def _agreement(summary: VoteSummary) -> str:
    share = summary.agreement
    lines = [f"With me: {_TOO_FEW if share is None else f'**{share:.0%}** of blind votes'}"]
    alphas = {
        "feeling": summary.alpha,
        "brightness": summary.alpha_valence,
        "energy": summary.alpha_arousal,
    }
    known = [f"{name} **{alpha:z.2f}**" for name, alpha in alphas.items() if alpha is not None]
    lines.append(f"Between voters: {', '.join(known) or _TOO_FEW}")
    if known:
        lines.append("Krippendorff's alpha: 0 is chance, 1 is perfect.")
    return "\n".join(lines)


def _models(versions: Sequence[ModelVersion]) -> str:
    serving = next((one.number for one in versions if one.serving), 0)
    lines = [f"I answer with {f'**version {serving}**' if serving else 'the **shipped** model'}."]
    if (latest := versions[-1]).made_at:
        when = discord.utils.format_dt(latest.made_at, "R")
        lines.append(f"Version {latest.number}, trained {when}: {quote(latest.reason, limit=300)}")
    return "\n".join(lines)
