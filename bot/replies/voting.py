"""The correction form, and the confirmation of a vote."""

from collections.abc import Sequence
from typing import NamedTuple

import discord
from discord import ui

from bot.replies.reply import EMOJI, Reply
from bot.store import Vote
from lmer_engine.emotions import FEELINGS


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


def correction_fields() -> list[ui.Label[ui.Modal]]:
    """Each field's id is the name of the field of ``Vote`` that it fills."""
    feelings = [
        discord.RadioGroupOption(label=f"{EMOJI[quadrant]} {feeling.capitalize()}", value=quadrant)
        for quadrant, feeling in FEELINGS.items()
    ]
    return [
        ui.Label(
            text="The feeling",
            description="Judge the words, not the music.",
            component=ui.RadioGroup(custom_id="quadrant", options=feelings),
        ),
        *(_scale_field(axis, scale) for axis, scale in _SCALES.items()),
    ]


def saved_reply(vote: Vote, left_out: Sequence[str]) -> Reply:
    """``left_out`` names the axes whose ratings contradicted the quadrant."""
    feeling = FEELINGS[vote.quadrant]
    ratings = [
        scale.words(step)
        for axis, scale in _SCALES.items()
        if (step := getattr(vote, axis)) is not None
    ]
    lines = [f"Thanks! Your vote is saved: {', '.join([f'**{feeling}**', *ratings])}."]
    if left_out:
        names = " and ".join(_SCALES[axis].name for axis in left_out)
        lines.append(f"I left out the {names} that you picked, which would not be {feeling}.")
    lines.append("-# Vote again to change it. `/privacy` deletes it.")
    return Reply("\n".join(lines))


def _scale_field(axis: str, scale: _Scale) -> ui.Label[ui.Modal]:
    steps = [
        discord.SelectOption(label=scale.words(step).capitalize(), value=str(step))
        for step in range(4, -5, -1)
    ]
    return ui.Label(
        text=f"{scale.name.capitalize()} ({axis})",
        component=ui.Select(
            custom_id=axis, options=steps, placeholder="Optional", required=False, min_values=0
        ),
    )
