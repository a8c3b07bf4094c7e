"""What the engine returns. ``--json`` prints these same models."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict

from lmer_engine.emotions import Quadrant


class Result(BaseModel):
    """Results cannot be changed once made."""

    model_config = ConfigDict(frozen=True)


class Rule(Result):
    """A mined rule that this lyric meets, in plain words."""

    text: str
    quadrant: Quadrant
    confidence: float


class Line(Result):
    """A line of the lyric, with how far it pushed towards the answer (in log-odds)."""

    text: str
    weight: float


class Explanation(Result):
    """Why the answer was given. Each list starts with its strongest and may be empty."""

    rules: list[Rule]
    words: list[str]
    lines: list[Line]


class SectionReading(Result):
    """One verse, chorus or other section, placed on the plane."""

    kind: str
    text: str
    valence: float
    arousal: float
    mood: str
    """The section's strongest mood, as an everyday word."""


class Analysis(Result):
    """How one lyric feels, and why."""

    title: str | None
    quadrant: Quadrant
    feeling: str
    """The quadrant in everyday words, such as "sad or low"."""
    probabilities: dict[Quadrant, float]
    close_call: Quadrant | None
    """The runner-up, when it is nearly as likely as the answer."""
    valence: float
    arousal: float
    valence_range: tuple[float, float]
    arousal_range: tuple[float, float]
    moods: dict[str, float]
    top_moods: list[str]
    """The two or three moods that stand out, as everyday words."""
    sections: list[SectionReading]
    arc: str | None
    """Such as "Starts lonely, ends hopeful", when the song really moves."""
    explanation: Explanation
    model: str


class FeatureVector(Result):
    """All that the heads read of a lyric. It holds no text, n-grams or token ids."""

    version: str
    values: tuple[float, ...]


class Examination(Result):
    """An analysis, with what is needed to learn from a vote on it."""

    analysis: Analysis
    vector: FeatureVector
    fingerprint: str
    """The same for every paste of the same words. Store only a keyed hash of it."""


class CommunityReading(Result):
    """How members feel a song, once enough reliable voters agree."""

    voters: int
    quadrant: Quadrant
    feeling: str
    share: float
    """How much of the votes' weight is for that quadrant."""
    weight: float = 0.0
    """That weight, in whole votes by reliable voters."""
    valence: float | None
    arousal: float | None
    moods: list[str]
    """Those of the 30 that many of the voters chose, the most chosen first."""


class Song(Result):
    """A known song and how its words feel."""

    id: str
    """Twelve hex digits, which stay the same for as long as the song's names do."""
    title: str
    artist: str
    year: int | None
    genres: list[str]
    quadrant: Quadrant
    feeling: str
    valence: float
    arousal: float
    moods: dict[str, float]
    top_moods: list[str]
    words: list[str]
    """A few single words that stand for the lyric, the most telling first."""
    explicit: bool
    source: Literal["catalogue", "lrclib", "library"] = "catalogue"
    community: CommunityReading | None = None
    """Found by name, the other fields are the model's. In a search, they blend this in."""
    because: str | None = None
    """Why a search chose it."""


class Page(Result):
    """One page of the songs that fit a request."""

    understood: str
    """The request in a few words, such as "calm, cosy · not sad · from the 1980s"."""
    songs: list[Song]
    has_more: bool


class Journey(Result):
    """A playlist that moves from one mood to another."""

    start: str
    end: str
    """How each end was understood, in a few words."""
    songs: list[Song]


class Artist(Result):
    """An artist's songs, the best known first, and where they lie on average."""

    name: str
    feeling: str
    valence: float
    arousal: float
    top_moods: list[str]
    songs: list[Song]


class SongName(Result):
    """A song that might be the one meant."""

    id: str | None
    """None for a song that LRCLIB has and that has not been fetched."""
    title: str
    artist: str


class Lookup(Result):
    """The song that a name surely means, or else why there is none and what might be meant."""

    song: Song | None = None
    advice: str = ""
    choices: list[SongName] = []
    can_fetch: bool = False
    """Whether LRCLIB, which was not asked, might have it."""


class Opinion(Result):
    """One listener's vote on one lyric, from which their taste is learnt."""

    vector: FeatureVector
    song_id: str | None = None
    quadrant: Quadrant
    valence: float | None = None
    arousal: float | None = None
    shown: Quadrant | None = None
    """The answer that they had seen. None for a blind vote."""


class Taste(Result):
    """How far from the shared model one listener feels lyrics."""

    valence: float
    arousal: float
    votes: int
    summary: str
    """Such as "You feel lyrics as a little darker and much calmer than I do."."""


class VoteSummary(Result):
    """The votes that count, as of the last tally. A share is None until there are votes for it."""

    votes: int = 0
    voters: int = 0
    lyrics: int = 0
    blind_votes: int = 0
    agreement: float | None = None
    """The share of blind votes that match the serving model."""
    alpha: float | None = None
    """Krippendorff's alpha between voters, over the quadrants of blind votes."""
    alpha_valence: float | None = None
    alpha_arousal: float | None = None
    community_songs: int = 0
    """Songs that have a community reading."""


class ModelVersion(Result):
    """The shipped model, which is number 0, or what one retraining made."""

    number: int
    made_at: datetime | None
    promoted: bool
    serving: bool
    reason: str
    votes: int
    reference_score: float | None
    """Macro F1, from 0 to 100, on the shipped lyrics that people labelled."""
    held_out_score: float | None
    """Its agreement, from 0 to 100, with votes by voters and on songs that it had not seen."""
    rival_score: float | None
    """The agreement with those votes of the model that it had to beat."""
