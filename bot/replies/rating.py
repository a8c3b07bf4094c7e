"""What /rate asks, and what it tells after the vote."""

from collections.abc import Mapping, Sequence

import discord

from bot.replies.quoting import quote
from bot.replies.reply import EMOJI, Reply, feeling_label
from bot.replies.songs import artist_of, community_text, label_of, listen_link, lyrics_link
from bot.replies.voting import left_out_text, vote_text
from bot.store import Vote
from lmer_engine import Song
from lmer_engine.emotions import FEELINGS, Quadrant


def question_reply(song: Song) -> Reply:
    """Only the song's name and year: even the embed's colour would hint at an answer."""
    artist = f"**{quote(song.artist, limit=60)}**" if artist_of(song) else None
    facts = [artist, song.year, lyrics_link(song), listen_link(song)]
    embed = discord.Embed(
        title=quote(song.title, limit=100),
        description=" · ".join(map(str, filter(None, facts))),
    )
    embed.set_author(name="How do this song's words feel?")
    embed.set_footer(text="Judge the words, not the music. Skip a song that you don't know.")
    return Reply(embed=embed)


def button_label(quadrant: Quadrant) -> str:
    """Short enough for two in a row on a phone."""
    return feeling_label(quadrant).replace(" or ", "/")


def answers_text(
    song: Song, vote: Vote, others: Mapping[Quadrant, int], left_out: Sequence[str]
) -> str:
    """``others`` counts the other voters for each quadrant."""
    counts = ", ".join(f"{FEELINGS[feeling]} ({voters:,})" for feeling, voters in others.items())
    too = ", too" if song.quadrant == vote.quadrant else ""
    lines = [
        f"Saved for **{quote(label_of(song), limit=100)}**",
        f"You: {EMOJI[vote.quadrant]} {vote_text(vote)}",
        f"Me: {EMOJI[song.quadrant]} **{song.feeling}**{too}",
        f"Others: {counts or 'no votes yet'}",
        f"Community: {community_text(song.community)}" if song.community else None,
        left_out_text(vote, left_out),
    ]
    return "\n".join(filter(None, lines))
