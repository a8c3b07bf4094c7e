"""A list of songs, described so briefly that its buttons can carry it. Nothing here is stored."""

from dataclasses import dataclass, replace
from typing import Literal, Self, cast

import discord

from lmer_engine.search.wish import NUDGES, Nudge

Kind = Literal["mood", "journey", "artist", "song", "reading"]

PAGE_SIZE = 10
MOST_NUDGES = 4
# Between the two ends of a journey's subject.
ARROW = " → "

# What is left of an id's 100 characters, counted in UTF-16 as Discord's clients do.
_LONGEST_CARRIED = 70


@dataclass(frozen=True)
class Listing:
    kind: Kind
    subject: str
    """A request, a journey's ends, an artist, or the song or reading that the songs are like."""
    number: int = 0
    """The page, from 0. For a journey, which has one page, how many songs."""
    brighter: int = 0
    livelier: int = 0

    @property
    def is_carried(self) -> bool:
        """Whether the subject fits in a button's id."""
        fits = len(self.subject.encode("utf-16-le", "replace")) <= 2 * _LONGEST_CARRIED
        return fits and "\n" not in self.subject

    @property
    def state(self) -> str:
        subject = self.subject if self.is_carried else ""
        return f"{self.kind}:{self.number}:{self.brighter}:{self.livelier}:{subject}"

    @classmethod
    def from_state(cls, state: str, message: discord.Message | None) -> Self:
        """A subject that was too long for an id is read back from the list's heading."""
        kind, number, brighter, livelier, subject = state.split(":", 4)
        if not subject and message and message.embeds:
            subject = message.embeds[0].author.name or ""
        return cls(cast("Kind", kind), subject, int(number), int(brighter), int(livelier))

    @property
    def nudges(self) -> list[Nudge]:
        return [
            nudge
            for nudge, (across, up) in NUDGES.items()
            for _ in range(across * self.brighter + up * self.livelier)
        ]

    def nudged(self, nudge: Nudge) -> Self | None:
        """The first page after a nudge, or None if the list can go no farther that way."""
        across, up = NUDGES[nudge]
        brighter, livelier = self.brighter + across, self.livelier + up
        if max(abs(brighter), abs(livelier)) > MOST_NUDGES:
            return None
        return replace(self, number=0, brighter=brighter, livelier=livelier)
