"""What Why? shows: the evidence, the numbers and how the song moves."""

import discord

from bot.replies.quoting import quote
from bot.replies.reply import Reply, colour_of, feeling_label, percent, with_chart
from lmer_engine import Analysis, Explanation
from lmer_engine.charts import arc_chart


def why_reply(analysis: Analysis) -> Reply:
    reasons = analysis.explanation
    moves = len(analysis.sections) > 1
    fields = {
        "Lines that weighed most": _bullets(cited_lines(reasons)),
        "Words that weighed most": ", ".join(cited_words(reasons)),
        "Patterns it fits": _bullets(cited_rules(reasons)),
        "The odds": _odds(analysis),
        "From -4 to +4": (
            f"Brightness {_span(analysis.valence, analysis.valence_range)}\n"
            f"Energy {_span(analysis.arousal, analysis.arousal_range)}"
        ),
        "How it moves": analysis.arc,
    }
    embed = discord.Embed(title=f"Why {analysis.feeling}?", colour=colour_of(analysis.quadrant))
    for name, value in fields.items():
        if value:
            embed.add_field(name=name, value=value, inline=False)
    embed.set_footer(text="Each dot is a section of the song." if moves else None)
    return with_chart(embed, arc_chart(analysis)) if moves else Reply(embed=embed)


# These counts and lengths keep each field under Discord's 1,024 characters, escapes included.
def cited_lines(reasons: Explanation) -> list[str]:
    return [f"“{quote(line.text, limit=90)}”" for line in reasons.lines[:3]]


def cited_words(reasons: Explanation) -> list[str]:
    return [quote(word, limit=30) for word in reasons.words[:8]]


def cited_rules(reasons: Explanation) -> list[str]:
    return [quote(rule.text, limit=165) for rule in reasons.rules[:2]]


def _bullets(items: list[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _odds(analysis: Analysis) -> str:
    ranked = sorted(analysis.probabilities.items(), key=lambda odds: -odds[1])
    return "\n".join(
        f"{feeling_label(quadrant)}: {percent(probability)}" for quadrant, probability in ranked
    )


def _span(value: float, ends: tuple[float, float]) -> str:
    return f"**{value:+z.1f}**, likely {ends[0]:+z.1f} to {ends[1]:+z.1f}"
