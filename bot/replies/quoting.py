"""Making people's text safe to show. Everything that the bot quotes passes through here."""

import re
import unicodedata

from lmer_engine.masking import mask_slurs

# Where a mention, an emoji code, a link or an invite would be recognised. A zero-width space
# stops that wherever the text goes; a backslash works only where markdown is rendered.
_LIVE = re.compile(r"(?<=[@<])|(?<=:)(?=\S)|(?<=\w\.)(?=\w+/)|(?<=www\.)", re.IGNORECASE)
_LIST_MARK = re.compile(r"^(?=(?:[-+]|\d+[.)]) )")
_MARKDOWN = re.compile(r"[\\*_~|`\[\]>#]")


def excerpt(text: str, limit: int) -> str:
    """One short line with its slurs masked, for places that show no markdown.

    >>> excerpt("Rain on the\\n  harbour wall", limit=16)
    'Rain on the…'
    """
    # Invisible characters could hide a slur from the mask, or reverse the words that follow.
    visible = "".join(
        character
        for character in " ".join(text.split())[: limit * 4]
        if unicodedata.category(character) not in {"Cc", "Cf", "Cs"}
    )
    line = mask_slurs(visible).strip()
    if len(line) <= limit:
        return line
    whole_words = line[:limit].rpartition(" ")[0]
    return (whole_words if len(whole_words) > limit // 2 else line[: limit - 1]) + "…"


def quote(text: str, limit: int) -> str:
    r"""An excerpt that stays plain text inside markdown. It is at most twice ``limit`` long.

    >>> quote("**hey** @everyone", limit=40)
    '\\*\\*hey\\*\\* @\u200beveryone'
    """
    inert = _LIST_MARK.sub("\u200b", _LIVE.sub("\u200b", excerpt(text, limit)))
    return _MARKDOWN.sub(r"\\\g<0>", inert)
