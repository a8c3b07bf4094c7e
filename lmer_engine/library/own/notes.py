"""Telling the notes that come with an album from a lyric."""

import re

_NAME = re.compile(
    r"[\W\d_]*(?:read[ _-]?me(?:[\W_].*)?|(?:album|release|rip)?[ _-]?(?:info|notes|log)|licen[cs]e"
    r"|liner[ _-]notes|credits|track[ _-]?list(?:ing)?|checksums?|md5|ffp|(?:foo_)?dr\d*"
    r"|.*aucdtect|torrent[ _]downloaded.*|downloaded[ _]from.*)",
    re.IGNORECASE,
)
_RIPPER = re.compile(
    r"exact audio copy|eac extraction|x lossless decoder|accuraterip|aucdtect|dbpoweramp"
    r"|foobar2000|dynamic range meter|cuetools|log created by|^\W*track ?list(?:ing)?\W*$",
    re.IGNORECASE | re.MULTILINE,
)
_FACT = re.compile(
    r"^[ \t]*(?:bit ?rate|codec|format|encoder|sample rate|channels|quality|total (?:time|size)"
    r"|(?:ripped|encoded|uploaded) (?:by|with)|ripper|catalog(?:ue)?)[ \t.]*:"
    r"|^\d{1,2}[. )-].{1,100}\d:\d\d\W{0,2}$",  # "03. Tide (4:12)"
    re.IGNORECASE | re.MULTILINE,
)
_MOST_FACTS = 2


def is_note(stem: str, text: str) -> bool:
    """Whether a .txt file is a readme, a rip log or a list of tracks.

    >>> is_note("README", "Enjoy the album"), is_note("Ana - Notes", "Row me home")
    (True, False)
    """
    return bool(_NAME.fullmatch(stem) or _RIPPER.search(text)) or (
        len(_FACT.findall(text)) > _MOST_FACTS
    )
