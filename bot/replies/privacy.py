"""What /privacy says and hands over."""

import json
from io import BytesIO

import discord

from bot.replies.reply import Reply, counted, named_contact
from bot.settings import Settings
from bot.store import Holdings
from bot.store.reports import KEPT_FOR
from lmer_engine import Taste
from lmer_engine.emotions import FEELINGS

_NOTHING = "I hold nothing about you."
_BLOCKED = (
    "Whoever runs this bot has blocked you, so your votes count for nothing. For that I keep the "
    "code that stands for your account, which you cannot delete."
)


def privacy_reply(held: Holdings, settings: Settings) -> Reply:
    fields = {
        "Lyrics": _about_lyrics(settings),
        "Searches": (
            "I keep no history of your searches. If I lack a song, I may send its name, and "
            "nothing about you, to the lyrics site LRCLIB."
        ),
        "Votes": (
            "Each is stored with codes that stand for your account and server, never a name. "
            "They train my model, and others see only totals."
        ),
        "Reports": f"Each is kept with your code for up to {KEPT_FOR.days} days.",
    }
    if contact := named_contact(settings):
        fields["Questions"] = f"Ask {contact}."
    embed = discord.Embed(title="Your data", description=_summary(held))
    for name, value in fields.items():
        embed.add_field(name=name, value=value, inline=False)
    return Reply(embed=embed)


def export_reply(held: Holdings, taste: Taste | None) -> Reply:
    """``taste`` is what /me works out from the votes."""
    if not held.can_be_deleted:
        return Reply(_summary(held))
    data = held.model_dump(mode="json")
    data["taste"] = taste.model_dump() if taste else None
    for vote in data["votes"]:
        vote["feeling"] = FEELINGS[vote["quadrant"]]
    return Reply(
        f"Your {_parts(held)}. Pasted lyrics appear as codes: I never store their text.",
        files=[discord.File(BytesIO(json.dumps(data, indent=1).encode()), "lmer-votes.json")],
    )


def deleted_reply(held: Holdings) -> Reply:
    """``held`` is what there was before."""
    deleted = f"Deleted your {_parts(held)}. " if held.can_be_deleted else ""
    return Reply(deleted + (_BLOCKED if held.blocked else _NOTHING))


def _summary(held: Holdings) -> str:
    lines = []
    if held.can_be_deleted:
        lines.append(f"I hold your **{_parts(held)}**. Deleting is final.")
    if held.votes:
        lines.append(f"You last voted on {discord.utils.format_dt(held.votes[-1].voted_at, 'D')}.")
    if held.blocked:
        lines.append(_BLOCKED)
    return "\n".join(lines) or _NOTHING


def _parts(held: Holdings) -> str:
    *most, last = filter(
        None,
        [
            held.votes and counted(len(held.votes), "vote"),
            held.reports and counted(len(held.reports), "report"),
            held.personal_moods and "`/me` setting",
        ],
    )
    return f"{', '.join(map(str, most))} and {last}" if most else str(last)


def _about_lyrics(settings: Settings) -> str:
    text = "I never store their text. What **Why?** quotes stays in memory for an hour. "
    if not settings.learn_from_pastes:
        return text + "I store nothing else about them."
    return text + (
        "From `/analyze` I store scores, which can reveal the gist, for "
        f"{counted(settings.keep_days, 'day')} or while they have a vote. "
        "From a chat message I store nothing."
    )
