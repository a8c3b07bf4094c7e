"""The short list of genres, and the many names that lead to it."""

import re
from collections import Counter
from collections.abc import Iterable

# A name belongs to the first genre that it matches: "pop rap" is hip-hop, "country rock" country.
_SIGNS = {
    "metal": r"metal|thrash|nwobhm",
    "hip-hop": r"hip.?hop|\bt?rap\b|crunk|g funk|drill|miami bass",
    "punk": r"punk|\bemo\b",
    "reggae": r"reggae\b|dancehall|\bska\b|lovers rock|rocksteady",
    "country": r"country|nashville|honky|cowboy|western swing|bluegrass|bakersfield",
    "R&B": r"r&b|\brnb\b|rhythm and blues|urban contemporary|new jack|quiet storm",
    "soul": r"soul|motown|funk(?! rock)",
    "blues": r"blues(?! rock)",
    "jazz": r"jazz|swing|dixieland|big band",
    "folk": r"folk|singer-songwriter|celtic$|americana",
    "dance": r"disco|house|techno|trance|\bedm\b|electronic|dubstep|hi-nrg|freestyle|dance$",
    "indie": r"indie|alternative|grunge|britpop",
    "rock": r"rock|british invasion|merseybeat|permanent wave",
    "pop": r"pop\b|boy band|girl group|doo-wop|new wave|new romantic|easy listening"
    r"|adult standards",
}
GENRES = tuple(_SIGNS)
MOST_GENRES = 3


def short_genres(names: Iterable[str]) -> tuple[str, ...]:
    """The listed genres that raw names stand for, the most often named first.

    >>> short_genres(["pop rock", "gangster rap", "pop rap", "zolo"])
    ('hip-hop', 'rock')
    """
    counts = Counter(
        next((genre for genre, signs in _SIGNS.items() if re.search(signs, name.lower())), "")
        for name in names
    )
    del counts[""]
    return tuple(genre for genre, _ in counts.most_common(MOST_GENRES))
