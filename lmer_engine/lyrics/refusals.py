"""Texts that cannot be given a reading, and what to tell whoever sent them."""

import re

from lmer_engine.errors import LmerError
from lmer_engine.lyrics.language import VOCABLE, check_english
from lmer_engine.lyrics.lyric import Lyric
from lmer_engine.lyrics.markup import LINK
from lmer_engine.lyrics.names import ARTIST_AND_TITLE, is_name

_MIN_WORDS = 4
_MIN_WORDS_IN_ONE_LINE = 5
_MIN_DIFFERENT_WORDS = 3
# With no more words than these, a link or a notice is the message, and the words are its caption.
_CAPTION_WORDS = 15
_MOST_CODE_SIGNS = 0.04

_INSTRUMENTAL = re.compile(r"\binstrumental\b", re.IGNORECASE)
_NO_LYRICS_NOTICE = re.compile(
    r"lyrics (?:for this song )?(?:have yet to be|(?:are )?(?:not |un)available|not found)"
    r"|no lyrics (?:found|available)|not (?:licensed|authorized) to (?:display|show)",
    re.IGNORECASE,
)
_EMOJI = re.compile(r"[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]|:\w{2,40}:")
_CODE_SIGN = re.compile(r"[=_{}<>^%$#@\\]|\w[(\[]|\":")


def check_readable(lyric: Lyric, text: str) -> None:
    """Raise ``LmerError`` unless ``lyric``, cleaned from ``text``, is enough English to read."""
    words, is_one_line = lyric.words, len(lyric.lines) < 2
    if len(words) <= 3 * _CAPTION_WORDS and _NO_LYRICS_NOTICE.search(text):
        raise LmerError("That is a site's notice that it has no lyrics. Paste them from elsewhere.")
    different = {word for word in set(words) if not (word.isdigit() or VOCABLE.fullmatch(word))}
    is_short = len(different) < _MIN_DIFFERENT_WORDS or len(words) < (
        _MIN_WORDS_IN_ONE_LINE if is_one_line else _MIN_WORDS
    )
    if is_short or (is_one_line and len(words) <= _CAPTION_WORDS):
        if LINK.search(text):
            raise LmerError("That is a link, and I do not open links. Paste the lyrics themselves.")
        if _INSTRUMENTAL.search(text):
            raise LmerError(
                "That is an instrumental, and I read only words. Try a song with lyrics."
            )
    if is_one_line and ARTIST_AND_TITLE.search(lyric.text) and is_name(lyric.text, _CAPTION_WORDS):
        raise LmerError(
            "That looks like a song's name, not its words. Paste the lyrics themselves."
        )
    if not words and _EMOJI.search(text):
        raise LmerError("That is only emoji, and I read words. Paste at least two lines of lyrics.")
    if not words:
        raise LmerError("I found no lyrics there. Paste at least two lines of a song.")
    # Chinese, Japanese and Thai have few spaces, so a whole verse may count as a few words.
    if not is_short or sum(map(len, different)) > 20 or not "".join(different).isascii():
        check_english(lyric.distinct_lines)
    if is_short:
        raise LmerError("That is too few words to read a mood from. Paste at least two full lines.")
    if len(_CODE_SIGN.findall(lyric.text)) > max(3, _MOST_CODE_SIGNS * len(lyric.text)):
        raise LmerError("That looks like code or data, not lyrics. Paste only the song's words.")
