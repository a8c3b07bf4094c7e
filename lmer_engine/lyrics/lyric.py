"""A cleaned lyric: sections of lines, in sung order."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from lmer_engine.lyrics.words import words_of

SectionKind = Literal["verse", "chorus", "pre-chorus", "post-chorus", "bridge", "intro", "outro"]


@dataclass(frozen=True)
class Section:
    """A verse, a chorus or the like. Its lines are the lyric's own, and none is without words."""

    kind: SectionKind
    lines: tuple[str, ...]

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


@dataclass(frozen=True)
class Lyric:
    """What is sung, with every repeat written out."""

    sections: tuple[Section, ...]
    title: str | None = None

    @property
    def text(self) -> str:
        return "\n\n".join(section.text for section in self.sections)

    @cached_property
    def lines(self) -> tuple[str, ...]:
        return tuple(line for section in self.sections for line in section.lines)

    @cached_property
    def line_words(self) -> tuple[tuple[str, ...], ...]:
        """The lower-case words of each line."""
        return tuple(words_of(line) for line in self.lines)

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(word for line in self.line_words for word in line)

    @cached_property
    def distinct_lines(self) -> tuple[tuple[str, ...], ...]:
        """The words of each line, once, in the order first sung."""
        return tuple(dict.fromkeys(self.line_words))
