"""The votes as rows that can be shared: nothing in them links two votes to one person."""

from datetime import UTC, datetime
from typing import Literal

from lmer_engine.emotions import Quadrant
from lmer_engine.learning.ballots import SONG_KEY, counted_votes, vote_database
from lmer_engine.results import Result


class SharedVote(Result):
    lyric: str
    """A song's id, or a number that stands for one paste in this export only."""
    source: Literal["song", "paste"]
    artist: str | None
    title: str | None
    quadrant: Quadrant
    valence: float | None
    arousal: float | None
    moods: str | None
    shown: Quadrant | None
    month: str


def shared_votes() -> list[SharedVote]:
    """In an order that follows from what is shared, and so gives nothing else away."""
    with vote_database() as sql:
        rows = counted_votes(
            sql, "lyric, source, artist, title, quadrant, valence, arousal, moods, shown, voted_at"
        )
    pastes: dict[str, str] = {}
    votes = []
    for row in rows:
        key = row["lyric"]
        if row["source"] == "paste":
            key = pastes.setdefault(key, f"paste-{len(pastes) + 1}")
        month = f"{datetime.fromtimestamp(row['voted_at'], UTC):%Y-%m}"
        changed = {"lyric": key.removeprefix(SONG_KEY), "month": month}
        votes.append(SharedVote.model_validate({**row, **changed}))
    return sorted(votes, key=SharedVote.model_dump_json)
