"""Blocks to sections."""

from collections import Counter

from lmer_engine.lyrics.blocks import Block
from lmer_engine.lyrics.lyric import Section


def sections_of(blocks: list[Block]) -> tuple[Section, ...]:
    counts = Counter(block.lines for block in blocks)
    return tuple(
        Section(kind or ("chorus" if counts[lines] > 1 else "verse"), lines)
        for kind, lines in blocks
    )
