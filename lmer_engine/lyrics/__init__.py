"""Pasted text to a Lyric: cleaning, sections and refusals."""

from lmer_engine.lyrics.limits import MAX_CHARACTERS
from lmer_engine.lyrics.lyric import Lyric, Section
from lmer_engine.lyrics.parsing import parse_lyric, read_lyric
from lmer_engine.lyrics.words import words_of

__all__ = ["MAX_CHARACTERS", "Lyric", "Section", "parse_lyric", "read_lyric", "words_of"]
