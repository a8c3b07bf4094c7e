"""What the last tally means for songs: their readings, and which to ask about next."""

from collections.abc import Collection

import numpy as np

from lmer_engine.emotions import MOODS, QUADRANTS
from lmer_engine.errors import LmerError
from lmer_engine.explain.moods import FITTING
from lmer_engine.learning.store import Tally
from lmer_engine.library.songs import SongTable, vectors_of
from lmer_engine.model.heads import Heads, inside_quadrant
from lmer_engine.model.scores import Floats

# The model's reading of a song counts as much as this many whole votes.
MODEL_VOTES = 1.0
# A song from the operator's own library, or fetched by a member, is about as well known as this.
FAME_NEAR_HOME = 0.5
WELL_KNOWN = 0.6
# The next song is drawn from so many of the best, so that two members do not get the same ones.
BEST_TO_RATE = 25


def with_community(songs: SongTable, tally: Tally) -> SongTable:
    """The songs, with the community's reading beside the model's."""
    community = np.full(len(songs), None)
    for key in tally.songs.keys() & songs.rows.keys():
        community[songs.rows[key]] = tally.songs[key].reading
    return songs.with_columns(community=community)


def blended(songs: SongTable) -> SongTable:
    """The songs as a search ranks them: the more voters agree, the less the model counts."""
    points, chances, moods = songs.points.copy(), songs.probabilities.copy(), songs.moods.copy()
    for row in np.flatnonzero(songs.community.astype(bool)):
        reading = songs.community[row]
        trust = reading.weight / (reading.weight + MODEL_VOTES)
        voted = np.array([quadrant == reading.quadrant for quadrant in QUADRANTS])
        chances[row] += trust * (voted - chances[row])
        rated = np.array([reading.valence, reading.arousal], dtype=float)
        points[row] += trust * np.nan_to_num(rated - points[row])
        moods[row] *= 1 - trust * ~FITTING[reading.quadrant]
        chosen = [MOODS.index(mood) for mood in reading.moods]
        moods[row, chosen] += trust * (1 - moods[row, chosen])
    return songs.with_columns(
        points=inside_quadrant(points, chances), probabilities=chances, moods=moods
    )


def worth_of_votes(songs: SongTable, heads: Heads, tally: Tally) -> Floats:
    """How much a vote on each song would teach, in so far as a member is likely to know it."""
    # The heads' own doubt, since a catalogue song's labels hide it.
    doubt = 1 - heads.read(vectors_of(songs.entries, heads)).probabilities.max(axis=1)
    for key in tally.songs.keys() & songs.rows.keys():
        voters, disagreement, reading = tally.songs[key]
        row = songs.rows[key]
        unsettled = disagreement if reading else max(doubt[row], disagreement) + 0.1
        doubt[row] = unsettled / (1 + (voters / 8) ** 2)
    is_local = np.array([entry.source != "catalogue" for entry in songs.entries])
    fame = np.where(is_local, FAME_NEAR_HOME, songs.fame)
    worth: Floats = (doubt + 0.01) * (0.01 + np.minimum(fame / WELL_KNOWN, 1) ** 2) * (1 + fame)
    return worth


def row_to_rate(
    songs: SongTable, worth: Floats, exclude: Collection[str], *, explicit: bool
) -> int:
    allowed = np.full(len(songs), True) if explicit else ~songs.explicit
    allowed[[songs.rows[key] for key in exclude if key in songs.rows]] = False
    rows = np.flatnonzero(allowed)
    if not len(rows):
        raise LmerError("You have rated or skipped every song I have. Thank you!")
    return int(np.random.default_rng().choice(rows[np.argsort(-worth[rows])[:BEST_TO_RATE]]))
