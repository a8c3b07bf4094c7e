"""What /privacy says and hands over."""

import json
from collections.abc import Sequence
from io import BytesIO

import discord

from bot.replies.reply import Reply
from bot.settings import Settings
from bot.store import Vote
from lmer_engine.emotions import FEELINGS

_NOTHING = "I hold nothing about you."


def privacy_reply(votes: Sequence[Vote], settings: Settings) -> Reply:
    embed = discord.Embed(title="Your data", description=_held(votes))
    embed.add_field(name="Lyrics", value=_about_lyrics(settings), inline=False)
    embed.add_field(
        name="Songs",
        value=(
            "If I don't have a song that you name, I may send its name, and nothing about you, "
            "to LRCLIB. I keep its scores and a few single words."
        ),
        inline=False,
    )
    embed.add_field(
        name="Votes",
        value=(
            "A vote is stored with keyed hashes of your account and server, never a name. "
            "I keep no history of what you asked me to read or find."
        ),
        inline=False,
    )
    embed.add_field(name="Questions", value=f"Ask {settings.contact}.", inline=False)
    return Reply(embed=embed)


def export_reply(votes: Sequence[Vote]) -> Reply:
    if not votes:
        return Reply(_NOTHING)
    rows = [vote.model_dump(mode="json") | {"feeling": FEELINGS[vote.quadrant]} for vote in votes]
    data = json.dumps({"votes": rows}, indent=1).encode()
    return Reply(
        f"Your {_count(len(votes))}. Pasted lyrics appear as codes: I never store their text.",
        files=[discord.File(BytesIO(data), "lmer-votes.json")],
    )


def deleted_reply(count: int) -> Reply:
    return Reply(f"Deleted your {_count(count)}. {_NOTHING}" if count else _NOTHING)


def _held(votes: Sequence[Vote]) -> str:
    if not votes:
        return _NOTHING
    latest = discord.utils.format_dt(votes[-1].voted_at, "D")
    return f"I hold **{_count(len(votes))}** of yours, last changed on {latest}. Deleting is final."


def _about_lyrics(settings: Settings) -> str:
    text = "I never store their text. What **Why?** shows stays in memory for about an hour. "
    if not settings.learn_from_pastes:
        return text + "I store nothing else about them."
    return text + (
        "For lyrics given to `/analyze` I store a list of scores, which can reveal their gist, for "
        f"{_count(settings.keep_days, 'day')}. Once someone votes, the scores stay, to train the "
        "model. From **Analyze lyrics** on a message I store nothing."
    )


def _count(number: int, noun: str = "vote") -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
