"""The shape of the writing, which says more about arousal than about valence."""

from math import log

from lmer_engine.lyrics import Lyric


def form_features(lyric: Lyric) -> dict[str, float]:
    """Length, line length, repetition and word length, of a lyric with at least one word."""
    words = lyric.words
    sung_once = sum(map(len, lyric.distinct_lines))
    return {
        "log_words": log(len(words)),
        "log_line_length": log(len(words) / len(lyric.lines)),
        "new_line_share": sung_once / len(words),
        "new_word_share": len(set(words)) / len(words),
        "word_length": sum(map(len, words)) / len(words),
    }
