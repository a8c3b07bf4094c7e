"""One known song, and the choices offered when a name is unclear."""

from collections.abc import Sequence
from urllib.parse import quote_plus

import discord

from bot.replies.quoting import excerpt, quote
from bot.replies.reply import EMOJI, Reply, colour_of, with_chart
from lmer_engine import Song, SongName
from lmer_engine.charts import song_chart

# Discord's limit for a choice's label and for its value.
LONGEST_CHOICE = 100


def song_reply(song: Song, *, fetched: bool) -> Reply:
    facts = {
        "Moods": ", ".join(song.top_moods),
        "Words": ", ".join(quote(word, limit=30) for word in song.words[:5]),
    }
    lines = [f"**{name}:** {value}" for name, value in facts.items() if value]
    about = [*map(str, filter(None, [song.year])), *song.genres[:2], listen_link(song)]
    embed = discord.Embed(
        title=f"{EMOJI[song.quadrant]} {song.feeling.capitalize()}",
        description="\n".join([*lines, " · ".join(about)]),
        colour=colour_of(song.quadrant),
    )
    embed.set_author(name=label_of(song))
    source = " Lyrics from LRCLIB, which anyone can edit." if fetched else ""
    embed.set_footer(text=f"The dot is this song.{source}")
    return with_chart(embed, song_chart(song))


def listen_link(song: Song, label: str = "listen") -> str:
    words = quote_plus(f"{song.artist[:40]} {song.title[:60]}")
    return f"[{label}](https://www.youtube.com/results?search_query={words})"


def label_of(song: Song | SongName) -> str:
    """A song's name, for places that show no markdown."""
    return f"{excerpt(song.artist, limit=40)} - {excerpt(song.title, limit=57)}"


def song_options(songs: Sequence[Song | SongName]) -> list[discord.SelectOption]:
    """Each value is something that ``Engine.look_up`` takes: an id, or else a full name."""
    return [
        discord.SelectOption(
            label=excerpt(song.title, LONGEST_CHOICE) or "?",
            description=excerpt(song.artist, LONGEST_CHOICE) or None,
            value=value,
        )
        for song in songs
        if len(value := song.id or f"{song.artist} - {song.title}") <= LONGEST_CHOICE
    ]
