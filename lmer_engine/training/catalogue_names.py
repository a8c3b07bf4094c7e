"""The research data's titles and artists, as people would write them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from string import capwords

from lmer_engine.library.entries import name_key
from lmer_engine.lyrics.characters import plain_characters
from lmer_engine.training.corpus import Record

# Only this source files artists by surname. Elsewhere a comma stands between two artists.
_FILED_BY_SURNAME = "mirex_like"
# This one was written in GBK and read as Latin-1, and often has no capitals.
_MISREAD = "nju_musicmood"
_MISSPELT = {
    "Barbara Streisand": "Barbra Streisand",
    "Billie Ellish": "Billie Eilish",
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
    "Pj Harvey": "PJ Harvey",
    "Queensrche": "Queensryche",
    "Rick Nelson": "Ricky Nelson",
    "Sultan + Shepherd": "Sultan + Shepard",
    "Sultan & Shepherd": "Sultan + Shepard",
    "Tonny Bennett": "Tony Bennett",
    "Tribe Called Quest": "A Tribe Called Quest",
    "Bj\N{HALFWIDTH KATAKANA LETTER YA}rk": "Björk",
    "Geils, J. Band": "The J. Geils Band",
    'Spence, Alexander "': "Alexander Spence",
    "Wainwright, Loudon III": "Loudon Wainwright III",
}
# Rows whose artist and title stand in each other's place.
_SWAPPED = {
    ("All The Pretty Girls", "Fun."): ("Fun.", "All The Pretty Girls"),
    ("The Truth", "Limp Bizkit"): ("Limp Bizkit", "The Truth"),
    ("no afraid", "eminem"): ("Eminem", "Not Afraid"),
    ("rain", "the corrs"): ("The Corrs", "Rain"),
    ("skumfuk", "sum 41"): ("Sum 41", "Skumfuk"),
    ("yonkers", "tyler, the creator"): ("Tyler, The Creator", "Yonkers"),
}
_EDITION = re.compile(
    r"\s*(?:[(\[]\s*|- )(?:[^()]*\b(?:remix|mix|version|edit)|lyrics|acoustic|explicit"
    r"|(?:feat\.|featuring|(?:freestyle )?live (?:in|fr))[^()]*)\s*(?:[)\]]|$)",
    re.IGNORECASE,
)


def clean_artist(record: Record) -> str:
    """The artist of a row.

    >>> row = {"artist": "Jett, Joan & The Blackhearts [1]", "title": "", "sources": ["mirex_like"]}
    >>> clean_artist(row)
    'Joan Jett & The Blackhearts'
    """
    name, _ = _names(record)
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

    >>> clean_title({"artist": "", "title": "it'S_raining (Album Version)", "sources": []})
    "it's raining"
    """
    title = _EDITION.sub("", _tidy(_names(record)[1].replace("_", " ")))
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


def _names(record: Record) -> tuple[str, str]:
    names: tuple[str, str] = record["artist"], record["title"]
    artist, title = (
        capwords(name) if _MISREAD in record["sources"] and re.fullmatch("[a-z .]+", name) else name
        for name in _SWAPPED.get(names, names)
    )
    return artist, title


def _tidy(name: str) -> str:
    return " ".join(plain_characters(name).split())
