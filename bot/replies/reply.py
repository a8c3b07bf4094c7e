"""A message that is ready to send, and the look that all of them share."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO

import discord

from bot.settings import Settings
from lmer_engine.charts import QUADRANT_COLOURS, Chart
from lmer_engine.emotions import FEELINGS, Quadrant

EMOJI: dict[Quadrant, str] = {"Q1": "🎉", "Q2": "🔥", "Q3": "💧", "Q4": "🌿"}


@dataclass(frozen=True)
class Reply:
    text: str | None = None
    embed: discord.Embed | None = None
    files: Sequence[discord.File] = ()


def with_chart(embed: discord.Embed, chart: Chart) -> Reply:
    file = discord.File(BytesIO(chart.png), "chart.png", description=chart.alt)
    # An embed's image has alt text of its own, which set_image cannot give.
    image = {"url": file.uri, "description": chart.alt}
    return Reply(embed=discord.Embed.from_dict({**embed.to_dict(), "image": image}), files=[file])


def colour_of(quadrant: Quadrant) -> discord.Colour:
    return discord.Colour.from_rgb(*QUADRANT_COLOURS[quadrant])


def feeling_label(quadrant: Quadrant) -> str:
    return f"{EMOJI[quadrant]} {FEELINGS[quadrant].capitalize()}"


def named_contact(settings: Settings) -> str | None:
    """How to reach the operator, if they have said."""
    return settings.contact if "contact" in settings.model_fields_set else None


def counted(number: int, noun: str) -> str:
    """A number of things.

    >>> counted(1, "vote"), counted(2000, "vote")
    ('1 vote', '2,000 votes')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(probability: float) -> str:
    """A probability that is never rounded to certainty.

    >>> percent(0.874), percent(0.999), percent(0.001)
    ('87%', 'over 99%', 'under 1%')
    """
    if probability < 0.01:
        return "under 1%"
    return "over 99%" if probability > 0.99 else f"{probability:.0%}"
