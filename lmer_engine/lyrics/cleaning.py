"""The steps from pasted text to blocks of sung lines, in order."""

from lmer_engine.lyrics.blocks import Block, blocks_of
from lmer_engine.lyrics.breaks import single_spaced, with_lost_breaks, with_written_breaks
from lmer_engine.lyrics.characters import plain_characters
from lmer_engine.lyrics.chords import without_chords, without_directives
from lmer_engine.lyrics.envelopes import without_quoting, without_senders
from lmer_engine.lyrics.furniture import without_furniture_lines, without_glued_furniture
from lmer_engine.lyrics.limits import check_length
from lmer_engine.lyrics.marks import with_marks_on_own_lines
from lmer_engine.lyrics.markup import without_line_numbers, without_markup
from lmer_engine.lyrics.timed import without_times

_TEXT_STEPS = (
    without_directives,
    without_markup,
    without_senders,
    without_times,
    without_line_numbers,
    without_glued_furniture,
    without_chords,
    with_marks_on_own_lines,
    with_written_breaks,
)


def clean(text: str) -> list[Block]:
    """What is sung in a pasted text."""
    text = plain_characters(without_quoting(text))
    check_length(text)  # again, since one ligature can stand for eighteen letters
    text = "\n".join(map(str.strip, text.split("\n")))
    for step in _TEXT_STEPS:
        text = step(text)
    lines = single_spaced([_tidy(line) for line in text.split("\n")])
    return blocks_of(with_lost_breaks(without_furniture_lines(lines)))


def _tidy(line: str) -> str:
    """A line without spare spaces or stray rules. One of signs alone does not become blank."""
    line = " ".join(line.split())
    return line.strip("|/\\_ ") or line
