"""The vote form, and the confirmation of a vote."""

from collections.abc import Sequence
from typing import NamedTuple

import discord
from discord import ui

from bot.replies.reply import Reply, feeling_label
from bot.store import Vote
from lmer_engine.emotions import FEELINGS, MOODS, QUADRANTS, everyday

VOTE_TITLE = "How do the words feel?"


class _Scale(NamedTuple):
    name: str
    low: str
    high: str

    def words(self, step: float) -> str:
        if step == 0:
            return f"neither {self.low} nor {self.high}"
        degree = ("slightly", "fairly", "very", "extremely")[round(abs(step)) - 1]
        return f"{degree} {self.high if step > 0 else self.low}"


_SCALES = {
    "valence": _Scale("brightness", "dark", "bright"),
    "arousal": _Scale("energy", "quiet", "intense"),
}

_DARK_MOODS = {
    *("sad", "lonely", "heartbroken", "longing", "nostalgic", "sentimental"),
    *("angry", "defiant", "anxious", "dark"),
}
# A select holds 25 options, so the 30 moods take two.
MOOD_FIELDS = {
    "bright_moods": ("Bright or calm moods", set(MOODS) - _DARK_MOODS),
    "dark_moods": ("Dark or wistful moods", _DARK_MOODS),
}
_MOST_MOODS_EACH = 5


def vote_fields() -> list[ui.Label[ui.Modal]]:
    """But for the moods, each field's id is the name of the field of ``Vote`` that it fills."""
    feelings = [
        discord.RadioGroupOption(label=feeling_label(quadrant), value=quadrant)
        for quadrant in QUADRANTS
    ]
    return [
        ui.Label(
            text="The feeling",
            description="Judge the words, not the music.",
            component=ui.RadioGroup(custom_id="quadrant", options=feelings),
        ),
        *(_scale_field(axis, scale) for axis, scale in _SCALES.items()),
        *(_mood_field(key, *field) for key, field in MOOD_FIELDS.items()),
    ]


def saved_reply(vote: Vote, left_out: Sequence[str]) -> Reply:
    lines = [
        f"Thanks! Your vote is saved: {vote_text(vote)}.",
        left_out_text(vote, left_out),
        "-# Vote again to change it. `/privacy` deletes it.",
    ]
    return Reply("\n".join(filter(None, lines)))


def vote_text(vote: Vote) -> str:
    ratings = [
        scale.words(step)
        for axis, scale in _SCALES.items()
        if (step := getattr(vote, axis)) is not None
    ]
    return ", ".join([f"**{FEELINGS[vote.quadrant]}**", *ratings, *map(everyday, vote.moods)])


def left_out_text(vote: Vote, left_out: Sequence[str]) -> str | None:
    """``left_out`` names the axes whose ratings contradicted the quadrant."""
    if not left_out:
        return None
    names = " and ".join(_SCALES[axis].name for axis in left_out)
    return f"I left out your pick for {names}: it doesn't fit {FEELINGS[vote.quadrant]}."


def _scale_field(axis: str, scale: _Scale) -> ui.Label[ui.Modal]:
    steps = [
        discord.SelectOption(label=scale.words(step).capitalize(), value=str(step))
        for step in range(4, -5, -1)
    ]
    return _optional(scale.name.capitalize(), axis, steps, most=1)


def _mood_field(key: str, label: str, moods: set[str]) -> ui.Label[ui.Modal]:
    options = [
        discord.SelectOption(label=everyday(mood).capitalize(), value=mood)
        for mood in sorted(moods, key=everyday)
    ]
    return _optional(label, key, options, most=_MOST_MOODS_EACH)


def _optional(
    label: str, key: str, options: list[discord.SelectOption], most: int
) -> ui.Label[ui.Modal]:
    return ui.Label(
        text=label,
        component=ui.Select(
            custom_id=key,
            options=options,
            placeholder="Optional",
            required=False,
            min_values=0,
            max_values=most,
        ),
    )
