"""One known song, and the choices offered when a name is unclear."""

from collections.abc import Sequence
from urllib.parse import quote_plus

import discord

from bot.replies.quoting import excerpt, quote
from bot.replies.reply import EMOJI, Reply, colour_of, counted, feeling_label, with_chart
from lmer_engine import CommunityReading, Song, SongName
from lmer_engine.charts import song_chart
from lmer_engine.charts.songs import community_place
from lmer_engine.emotions import everyday
from lmer_engine.library.own.store import UNKNOWN_ARTIST

# Discord's limit for a choice's label and for its value.
LONGEST_CHOICE = 100

_SOURCES = {
    "catalogue": "",
    "lrclib": " Lyrics from LRCLIB, which anyone can edit.",
    "library": " From this bot's own music library.",
}


def song_reply(song: Song) -> Reply:
    facts = {
        "Moods": ", ".join(song.top_moods),
        "Key words": ", ".join(quote(word, limit=30) for word in song.words[:5]),
    }
    if song.community:
        facts["Community"] = community_text(song.community)
        facts["Their moods"] = ", ".join(map(everyday, song.community.moods))
    lines = [f"**{name}:** {value}" for name, value in facts.items() if value]
    about = [*map(str, filter(None, [song.year])), *song.genres[:2], listen_link(song)]
    embed = discord.Embed(
        title=feeling_label(song.quadrant),
        description="\n".join([*lines, " · ".join(about)]),
        colour=colour_of(song.quadrant),
    )
    embed.set_author(name=label_of(song))
    dots = "The dot is this song."
    if community_place(song):
        dots = "The white dot is my reading; the coloured one is the community's."
    embed.set_footer(text=dots + _SOURCES[song.source])
    return with_chart(embed, song_chart(song))


def community_text(reading: CommunityReading) -> str:
    backing = f"{counted(reading.voters, 'voter')}, {reading.share:.0%} agree"
    return f"{EMOJI[reading.quadrant]} {reading.feeling} ({backing})"


def listen_link(song: Song, label: str = "listen") -> str:
    return f"[{label}](https://www.youtube.com/results?search_query={_search_words(song)})"


def lyrics_link(song: Song) -> str:
    return f"[lyrics](https://genius.com/search?q={_search_words(song)})"


def artist_of(song: Song | SongName) -> str:
    """Empty for a song of the operator's library whose file names no artist."""
    return "" if song.artist == UNKNOWN_ARTIST else song.artist


def label_of(song: Song | SongName) -> str:
    """A song's name, for places that show no markdown."""
    names = excerpt(artist_of(song), limit=40), excerpt(song.title, limit=57)
    return " - ".join(filter(None, names)) or "?"


def song_options(songs: Sequence[Song | SongName]) -> list[discord.SelectOption]:
    """Each value is something that ``Engine.look_up`` takes: an id, or else a full name."""
    return [
        discord.SelectOption(
            label=excerpt(song.title, LONGEST_CHOICE) or "?",
            description=excerpt(artist_of(song), LONGEST_CHOICE) or None,
            value=value,
        )
        for song in songs
        if len(value := song.id or f"{song.artist} - {song.title}") <= LONGEST_CHOICE
    ]


def _search_words(song: Song) -> str:
    return quote_plus(f"{artist_of(song)[:40]} {song.title[:60]}".strip())
