"""What /report tells the member, and what the operator is shown."""

from collections.abc import Mapping, Sequence

import discord

from bot.replies.quoting import quote
from bot.replies.reply import Reply, counted, named_contact
from bot.replies.songs import label_of
from bot.settings import Settings
from bot.store import Report
from bot.store.reports import KEPT_FOR
from lmer_engine import SongName

LONGEST_REPORT = 1000
MOST_LISTED = 8


def sent_reply(number: int, settings: Settings) -> Reply:
    ask = f" For an answer, ask {contact}." if (contact := named_contact(settings)) else ""
    return Reply(
        f"Thanks. Report {number} is saved. It doesn't name you, so nobody can reply to it.{ask}\n"
        f"-# It is kept for up to {KEPT_FOR.days} days. `/privacy` deletes it."
    )


def notice_text(number: int, waiting: int, most_notices: int) -> str:
    pause = " I will send no more notices until you close some." * (waiting == most_notices)
    return f"A member sent report {number}. Open reports: {waiting}.{pause}"


def report_reply(report: Report, waiting: int, said: str) -> Reply:
    embed = discord.Embed(
        title=f"Report {report.number}",
        description=quote(report.text, LONGEST_REPORT),
        timestamp=report.made_at,
    )
    if report.song:
        key = f"`{report.song_id}`" if report.song_id else "not found"
        embed.add_field(name="Song", value=f"{quote(report.song, limit=200)} ({key})")
    embed.set_footer(text=f"{waiting:,} open")
    return Reply(said or None, embed)


def songs_reply(hidden: Sequence[SongName], waiting: Sequence[SongName]) -> Reply:
    groups = {"Waiting for approval": waiting, "Hidden": hidden}
    parts = [
        f"**{name}**\n" + _listed([f"`{song.id}` {quote(label_of(song), 100)}" for song in songs])
        for name, songs in groups.items()
    ]
    return Reply(embed=discord.Embed(title="Songs", description="\n\n".join(parts)))


def blocked_reply(voters: Mapping[str, int]) -> Reply:
    lines = [f"`{code}`\n{counted(votes, 'vote')}" for code, votes in voters.items()]
    return Reply(embed=discord.Embed(title="Blocked, the latest first", description=_listed(lines)))


def voter_options(voters: Mapping[str, int]) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(label=code, description=counted(votes, "vote"))
        for code, votes in list(voters.items())[:MOST_LISTED]
    ]


def _listed(lines: list[str]) -> str:
    rest = len(lines) - MOST_LISTED
    more = [f"And {rest:,} more, which `lmer-bot moderate` lists."] * (rest > 0)
    return "\n".join(lines[:MOST_LISTED] + more) or "None."
