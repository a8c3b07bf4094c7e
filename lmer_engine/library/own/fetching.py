"""The lyrics that files lack, from LRCLIB. Only a song of the very same name will do."""

import re
import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lmer_engine.library.entries import song_id
from lmer_engine.library.lrclib import Lrclib, LrclibError, Track
from lmer_engine.library.own.songs import Texts, first_sentence

_FAILURES_IN_AN_OUTAGE = 3
_LONGEST_WAIT = 30  # seconds

# What names a recording of the same words. A remix, a reprise or an instrumental is not one.
_LABEL = (
    r"(?:\d{4} )?(?:digital )?remaster(?:ed)?(?: \d{4})?(?: version)?|mono|stereo|explicit"
    r"|(?:album|single|mono|stereo) version|radio edit|bonus track|live|live (?:at|in|from) [^()]+"
    r"|official (?:music |lyric )?(?:video|audio)|(?:feat\.?|ft\.|featuring) [^()]+"
)
_RECORDING = re.compile(
    rf" [(\[](?:{_LABEL})[)\]]| - (?:{_LABEL})$| (?:feat\.?|ft\.|featuring) .+", re.IGNORECASE
)


class Answer(NamedTuple):
    name_id: str
    texts: Texts = ()
    problem: str | None = None


class Fetcher:
    def __init__(self, lrclib: Lrclib) -> None:
        self._lrclib = lrclib
        self.trouble: str | None = None
        """Why some songs have no answer, if any have none."""

    def answers(self, names: Iterable[tuple[str, str]]) -> Iterator[Answer]:
        """LRCLIB's answer for each artist and title, until it seems to be down."""
        failures = 0
        for artist, title in names:
            try:
                track = self._track(artist, title)
            except LrclibError as error:
                self.trouble = (
                    f"{first_sentence(error)} The next `lmer library add --fetch` asks for the "
                    "lyrics that are still missing."
                )
                failures += 1
                if failures == _FAILURES_IN_AN_OUTAGE or self._lrclib.rest_left > _LONGEST_WAIT:
                    return
                continue
            failures = 0
            key = song_id(title, artist)
            if track and track.lyrics:
                yield Answer(key, (track.lyrics,))
            elif track and track.instrumental:
                yield Answer(key, problem="LRCLIB lists it as an instrumental.")
            else:
                yield Answer(key, problem="It has no lyrics, and LRCLIB has none for it.")

    def _track(self, artist: str, title: str) -> Track | None:
        bare = (_RECORDING.sub("", artist), _RECORDING.sub("", title))
        for by, name in dict.fromkeys([(artist, title), bare]):
            time.sleep(self._lrclib.rest_left if self._lrclib.rest_left <= _LONGEST_WAIT else 0)
            track = self._lrclib.get(by, name)
            is_same = track and song_id(track.title or "", track.artist or "") == song_id(name, by)
            if track and is_same and (track.lyrics or track.instrumental):
                return track
        return None
