"""The research data's titles and artists, as people would write them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from lmer_engine.library.entries import name_key
from lmer_engine.lyrics.characters import plain_characters
from lmer_engine.training.corpus import Record

# Only this source files artists by surname. Elsewhere a comma stands between two artists.
_FILED_BY_SURNAME = "mirex_like"
# This one was written in GBK and read as Latin-1.
_MISREAD = "nju_musicmood"
_MISSPELT = {
    "Barbara Streisand": "Barbra Streisand",
    "Billie Holliday": "Billie Holiday",
    "Earth Wind Fire": "Earth, Wind and Fire",
    "Hillary Duff": "Hilary Duff",
    "Jou Division": "Joy Division",
    "Kate Melua": "Katie Melua",
    "Luthor Vandross": "Luther Vandross",
    "Mamas & Papas": "The Mamas & The Papas",
    "Marilyn Mans": "Marilyn Manson",
    "Marty Robins": "Marty Robbins",
    "Nickleback": "Nickelback",
    "Queensrche": "Queensryche",
    "Rick Nelson": "Ricky Nelson",
    "Tonny Bennett": "Tony Bennett",
    "Tribe Called Quest": "A Tribe Called Quest",
    "Bj\N{HALFWIDTH KATAKANA LETTER YA}rk": "Björk",
    "Geils, J. Band": "The J. Geils Band",
    'Spence, Alexander "': "Alexander Spence",
    "Wainwright, Loudon III": "Loudon Wainwright III",
}
_EDITION = re.compile(
    r"\s*(?:\(\s*|- )(?:[^()]*\b(?:remix|mix|version|edit)|lyrics|acoustic|explicit"
    r"|(?:feat\.|featuring|(?:freestyle )?live (?:in|fr))[^()]*)\s*(?:\)|$)",
    re.IGNORECASE,
)


def clean_artist(record: Record) -> str:
    """The artist of a row.

    >>> clean_artist({"artist": "Jett, Joan & The Blackhearts [1]", "sources": ["mirex_like"]})
    'Joan Jett & The Blackhearts'
    """
    name: str = record["artist"]
    name = _MISSPELT.get(name, name)
    if _MISREAD in record["sources"] and re.search("[\xa1-\xfe]{2}", name):
        name = name.encode("latin-1").decode("gbk").replace("\N{PRIME}", "'")
    name = re.sub(r"\s*\[.*?]", "", _tidy(name))
    if record["sources"] == [_FILED_BY_SURNAME] and "," in name:
        name = " & ".join(
            re.sub(r"^(.+?), (.+?)( &.*)?$", r"\2 \1\3", person) for person in name.split("/")
        )
    return re.sub(r",(?=[A-Z])", ", ", name)


def clean_title(record: Record) -> str:
    """The title of a row, without the edition: every edition has the same words.

    >>> clean_title({"title": "it'S_raining (Album Version)"})
    "it's raining"
    """
    title = _EDITION.sub("", _tidy(record["title"].replace("_", " ")))
    title = re.sub(r"(?<=\w)'(?:S|T|M|Ll|Re|Ve|D)\b", lambda end: end[0].lower(), title)
    return title.replace('"', "") if title.count('"') % 2 else title


def usual_spellings(names: Iterable[str]) -> dict[str, str]:
    """For each name, the best of its spellings: accented, with "The", or else the commonest."""
    spellings = defaultdict(list)
    for name, _ in Counter(names).most_common():
        spellings[name_key(name)].append(name)
    return {
        name: max(group, key=lambda name: (not name.isascii(), name.startswith("The ")))
        for group in spellings.values()
        for name in group
    }


def _tidy(name: str) -> str:
    return " ".join(plain_characters(name).split())
