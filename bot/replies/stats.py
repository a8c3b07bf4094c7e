"""What /stats says. The statistics behind a promotion are the operator's: `lmer model list`."""

from collections.abc import Sequence

import discord

from bot.replies.reply import Reply, counted, with_chart
from lmer_engine import ModelVersion, VoteSummary
from lmer_engine.charts import versions_chart

MOST_VERSIONS = 5


def stats_reply(summary: VoteSummary, versions: Sequence[ModelVersion]) -> Reply:
    """``versions`` are oldest first."""
    charted = _charted(versions)
    embed = discord.Embed(title="What votes have taught me", description=_votes(summary))
    if summary.votes:
        embed.add_field(name="How often people agree", value=_agreement(summary), inline=False)
    embed.add_field(name="My model", value=_models(versions), inline=False)
    footer = "The bar is its score, out of 100, on the songs that it was trained on."
    if len(charted) > 1:
        footer = (
            "Scores are out of 100. I switch only to a version that is clearly better on unseen "
            "votes. A white mark is the score of the version that it was up against."
        )
    embed.set_footer(text=footer)
    return with_chart(embed, versions_chart(charted))


def _charted(versions: Sequence[ModelVersion]) -> list[ModelVersion]:
    """The latest versions that have a score, and always the shipped one and the serving one."""
    scored = [one for one in versions if one.reference_score is not None]
    ranked = sorted(scored, key=lambda one: (one.serving or one.number == 0, one.number))
    return sorted(ranked[-MOST_VERSIONS:], key=lambda one: one.number)


def _votes(summary: VoteSummary) -> str:
    if not summary.votes:
        return "No votes yet. Cast some with `/rate`, and they show here in a minute or two."
    text = (
        f"**{counted(summary.votes, 'vote')}** by {counted(summary.voters, 'member')} on "
        f"{counted(summary.lyrics, 'song')}."
    )
    if summary.community_songs:
        text += f" For {summary.community_songs:,} of them, `/song` shows what most voters feel."
    return text


def _agreement(summary: VoteSummary) -> str:
    """Only votes cast in /rate count, since the others follow the answer."""
    if summary.agreement is None:
        return "I can tell once people have used `/rate`."
    alphas = {
        "feeling": summary.alpha,
        "brightness": summary.alpha_valence,
        "energy": summary.alpha_arousal,
    }
    known = [f"**{alpha:z.2f}** on {name}" for name, alpha in alphas.items() if alpha is not None]
    between = "too few have rated the same songs to tell."
    if known:
        between = f"{', '.join(known)}, where 0 is chance and 1 is always (Krippendorff's alpha)."
    return (
        f"With me: **{summary.agreement:.0%}** of {counted(summary.blind_votes, 'vote')} cast "
        f"before seeing my answer.\nWith each other: {between}"
    )


def _models(versions: Sequence[ModelVersion]) -> str:
    serving, latest = next(one for one in versions if one.serving), versions[-1]
    lines = ["I answer with my **original** model."]
    if serving.number:
        votes = counted(serving.votes, "vote")
        lines = [f"I answer with **version {serving.number}**, which learnt from {votes}."]
    if latest.made_at:
        if latest.promoted:
            outcome = f"gave version {latest.number}"
        elif latest.reference_score is None:
            outcome = "had too few votes to learn from"
        else:
            outcome = "did not pass my tests"
        when = discord.utils.format_dt(latest.made_at, "R")
        lines.append(f"My last training, {when}, {outcome}.")
    return "\n".join(lines)
