"""Known songs on the plane: one, a journey through several, or all of an artist's."""

from lmer_engine.charts.canvas import Chart
from lmer_engine.charts.plane import Plane
from lmer_engine.emotions import FEELINGS, QUADRANTS, quadrant_at
from lmer_engine.results import Artist, Journey, Song


def song_chart(song: Song) -> Chart:
    """The model's dot, joined to a coloured one where the community has placed the song."""
    plane, theirs = Plane(lit=song.quadrant), ""
    if place := community_place(song):
        plane.path([(song.valence, song.arousal), place])
        plane.song(*place, tint=quadrant_at(*place))
        theirs = f" The community gives it {place[0]:+z.1f} and {place[1]:+z.1f}."
    plane.song(song.valence, song.arousal)
    return plane.finish(
        f"A map of feelings, with this song in the {song.feeling} quarter. From -4 to +4, its "
        f"brightness is {song.valence:+z.1f} and its energy is {song.arousal:+z.1f}.{theirs}"
    )


def community_place(song: Song) -> tuple[float, float] | None:
    """None unless the song's voters have rated both its valence and its arousal."""
    reading = song.community
    if reading is None or reading.valence is None or reading.arousal is None:
        return None
    return reading.valence, reading.arousal


def journey_chart(journey: Journey) -> Chart:
    """The songs joined in order, each with its number."""
    plane, songs = Plane(), journey.songs
    stops = [(song.valence, song.arousal) for song in songs]
    plane.path(stops)
    # The ends go on top, since they show which way the path runs.
    for at in (*range(1, len(stops) - 1), len(stops) - 1, 0):
        plane.numbered(*stops[at], at + 1)
    return plane.finish(
        f"A map of feelings, with a path of {len(songs)} songs from the {songs[0].feeling} "
        f"quarter to the {songs[-1].feeling} quarter."
    )


def artist_chart(artist: Artist) -> Chart:
    """A small dot for each song, and a large one for their average."""
    plane = Plane()
    for song in artist.songs:
        plane.song(song.valence, song.arousal, radius=7, tint=song.quadrant)
    plane.song(artist.valence, artist.arousal)
    quadrants = [song.quadrant for song in artist.songs]
    counts = ", ".join(f"{quadrants.count(one)} {FEELINGS[one]}" for one in QUADRANTS)
    return plane.finish(
        f"A map of feelings, with this artist's songs: {counts}. On average: {artist.feeling}."
    )
