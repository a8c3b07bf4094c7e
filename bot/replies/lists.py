"""Lists of songs, and the files that they export to."""

import re
from collections.abc import Sequence
from io import BytesIO

import discord

from bot.replies.quoting import excerpt, quote
from bot.replies.reply import EMOJI, Reply, colour_of, counted, with_chart
from bot.replies.songs import artist_of, listen_link
from lmer_engine import Artist, Journey, Song
from lmer_engine.charts import artist_chart, journey_chart
from lmer_engine.emotions import quadrant_at
from lmer_engine.library.export import songs_as_csv, songs_as_text

LONGEST_HEADING = 256
_LONGEST_DESCRIPTION = 4096


def list_reply(heading: str, title: str, songs: Sequence[Song], first: int) -> Reply:
    """``first`` is the number of the first song."""
    return Reply(embed=_embed(heading, title, songs, first))


def journey_reply(heading: str, journey: Journey) -> Reply:
    # Moods in place of reasons, so that the picture fits on a phone's screen too.
    songs = [song.model_copy(update={"because": None}) for song in journey.songs]
    embed = _embed(heading, f"From {journey.start} to {journey.end}", songs, first=1)
    return with_chart(embed, journey_chart(journey))


def artist_reply(artist: Artist, hidden: int, songs: Sequence[Song], first: int) -> Reply:
    """``artist`` includes the ``hidden`` explicit songs, without which the average misleads."""
    quadrant = quadrant_at(artist.valence, artist.arousal)
    title = f"On average, {artist.feeling}"
    embed = _embed(artist.name, title, songs, first, credited=artist.name)
    embed.colour = colour_of(quadrant)
    count = counted(len(artist.songs), "song")
    moods = f", mostly {', '.join(artist.top_moods)}" if artist.top_moods else ""
    left_out = f" Not listed here: {counted(hidden, 'explicit song')}." if hidden else ""
    embed.set_footer(text=f"{count}{moods}.{left_out} The white dot is the average.")
    return with_chart(embed, artist_chart(artist))


def files_reply(songs: Sequence[Song]) -> Reply:
    return Reply(
        f"Songs 1 to {len(songs)}: a table for spreadsheets, and names for playlist importers.",
        files=[
            discord.File(BytesIO(songs_as_csv(songs)), "songs.csv"),
            discord.File(BytesIO(songs_as_text(songs)), "songs.txt"),
        ],
    )


def _embed(
    heading: str, title: str, songs: Sequence[Song], first: int, credited: str | None = None
) -> discord.Embed:
    def lines(*, linked: bool) -> str:
        return "\n".join(
            _entry(number, song, credited, linked=linked)
            for number, song in enumerate(songs, start=first)
        )

    description = lines(linked=True)
    if len(description) > _LONGEST_DESCRIPTION:  # Links to names in other scripts are long.
        description = lines(linked=False)[:_LONGEST_DESCRIPTION]
    embed = discord.Embed(
        title=quote(title[:1].upper() + title[1:], limit=125),
        description=description or "There are no more songs.",
        colour=colour_of(songs[0].quadrant) if songs else None,
    )
    return embed.set_author(name=excerpt(heading, LONGEST_HEADING))


def _entry(number: int, song: Song, credited: str | None, *, linked: bool) -> str:
    """The song's name, and beneath it why it is here."""
    title = quote(song.title, limit=50)
    if linked:
        # Escapes cannot be relied on inside a link's label.
        title = f"{title} ({listen_link(song)})" if "\\" in title else listen_link(song, title)
    artist = "" if artist_of(song) in {credited, ""} else f" · {quote(song.artist, limit=35)}"
    reason = _in_brief(song.because) if song.because else ", ".join(song.top_moods) or song.feeling
    return f"{EMOJI[song.quadrant]} **{number}. {title}**{artist}\n*{quote(reason, limit=120)}*"


def _in_brief(because: str) -> str:
    """A search's reason, on one line of a phone.

    >>> _in_brief("Sad, lonely and dark, with words like “gone”, “grieve” and “buried”")
    'sad, lonely: “gone”, “grieve”'
    """
    moods = re.split(", | and ", because.partition(", with words like ")[0].lower())
    words = re.findall("“.*?”", because)
    return ": ".join(", ".join(part[:2]) for part in (moods, words) if part)
