"""What is held about a member."""

from datetime import datetime

from discord.utils import utcnow
from pydantic import BaseModel, ConfigDict, Field, field_validator

from lmer_engine.emotions import MOODS, SCALE, Quadrant
from lmer_engine.learning.ballots import SONG_KEY


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Vote(_Record):
    """One person's view of one lyric."""

    lyric: str
    quadrant: Quadrant
    valence: float | None = Field(default=None, ge=-SCALE, le=SCALE)
    arousal: float | None = Field(default=None, ge=-SCALE, le=SCALE)
    moods: tuple[str, ...] = ()
    """Names from ``MOODS``."""
    shown: Quadrant | None
    """The model's answer, which the voter had seen. None for a blind vote."""
    voted_at: datetime = Field(default_factory=utcnow)
    song: str | None = None
    """The name of a known song, filled in when votes are read back."""

    @property
    def song_id(self) -> str | None:
        """None for a vote on a paste."""
        return self.lyric.removeprefix(SONG_KEY) if self.lyric.startswith(SONG_KEY) else None

    def covers(self, other: "Vote") -> bool:
        """Whether this vote already says all that the other does."""
        return (
            other.quadrant == self.quadrant
            and other.valence in {None, self.valence}
            and other.arousal in {None, self.arousal}
            and (not other.moods or set(other.moods) == set(self.moods))
        )

    @field_validator("moods")
    @classmethod
    def _known_moods(cls, moods: tuple[str, ...]) -> tuple[str, ...]:
        if unknown := set(moods) - set(MOODS):
            raise ValueError(f"not among the 30 moods: {sorted(unknown)}")
        return tuple(dict.fromkeys(moods))


class Report(_Record):
    """A problem that a member sent to the operator."""

    number: int
    text: str
    song: str | None
    song_id: str | None
    made_at: datetime


class Holdings(_Record):
    """All that is stored about one member."""

    votes: list[Vote]
    reports: list[Report]
    personal_moods: bool
    blocked: bool

    @property
    def can_be_deleted(self) -> bool:
        """A block is the one thing that its subject cannot delete."""
        return bool(self.votes or self.reports or self.personal_moods)
