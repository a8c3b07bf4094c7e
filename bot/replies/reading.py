"""The answer: short enough for a phone's screen."""

import discord

from bot.replies.quoting import excerpt
from bot.replies.reply import Reply, colour_of, feeling_label, percent, with_chart
from bot.replies.why import cited_lines, cited_rules, cited_words
from lmer_engine import Analysis
from lmer_engine.charts import plane_chart
from lmer_engine.emotions import FEELINGS

_CONFIDENCE = ((0.9, "Very sure"), (0.7, "Fairly sure"), (0.5, "Not very sure"), (0.0, "A guess"))


def reading_reply(analysis: Analysis, heading: str | None) -> Reply:
    """The feeling, how sure it is, the moods, the strongest reason and the plane."""
    lines = [_how_sure(analysis)]
    if analysis.top_moods:
        lines.append(f"**Moods:** {', '.join(analysis.top_moods)}")
    if analysis.arc:
        lines.append(f"**Arc:** {analysis.arc}")
    if reason := _strongest_reason(analysis):
        lines.append(f"**Why:** {reason}")
    embed = discord.Embed(
        title=feeling_label(analysis.quadrant),
        description="\n".join(lines),
        colour=colour_of(analysis.quadrant),
    )
    if name := excerpt(heading or "", limit=80):
        embed.set_author(name=name)
    embed.set_footer(text="The dot is this song; the box is its likely range.")
    return with_chart(embed, plane_chart(analysis))


def _how_sure(analysis: Analysis) -> str:
    probability = analysis.probabilities[analysis.quadrant]
    if rival := analysis.close_call:
        return (
            f"**A close call:** {percent(probability)}, against "
            f"{percent(analysis.probabilities[rival])} for {FEELINGS[rival]}"
        )
    words = next(words for floor, words in _CONFIDENCE if probability >= floor)
    return f"**{words}:** {percent(probability)}"


def _strongest_reason(analysis: Analysis) -> str | None:
    reasons = analysis.explanation
    if rules := cited_rules(reasons):
        return rules[0]
    if words := cited_words(reasons):
        return f"Words such as {', '.join(words[:4])}"
    if lines := cited_lines(reasons):
        return f"Lines such as {lines[0]}"
    return None
