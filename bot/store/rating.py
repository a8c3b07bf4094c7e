"""Where each member is in /rate. It is held in memory only, and shows no search of theirs."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from cachetools import TTLCache
from discord.utils import utcnow

from lmer_engine import Song
from lmer_engine.emotions import Quadrant

KEPT_FOR = timedelta(days=1)

_MOST_SONGS_EACH = 1_000
_MOST_SONGS = 200_000


@dataclass
class _Offer:
    skipped: bool = False
    seen: Quadrant | None = None


class Offers:
    """The songs that /rate has lately put to each member."""

    def __init__(self) -> None:
        self._offers: TTLCache[int, dict[str, _Offer]] = TTLCache(
            _MOST_SONGS, KEPT_FOR.total_seconds(), timer=lambda: utcnow().timestamp(), getsizeof=len
        )

    def add(self, user_id: int, song_id: str, *, skipped: bool = False) -> None:
        offers = dict(list(self._of(user_id).items())[-_MOST_SONGS_EACH:])
        offers.setdefault(song_id, _Offer()).skipped |= skipped
        self._offers[user_id] = offers

    def note_shown(self, user_id: int, songs: Iterable[Song]) -> None:
        """A member who looks up a song that was put to them can no longer vote on it blind."""
        for song in songs:
            if offer := self._of(user_id).get(song.id):
                offer.seen = song.quadrant

    def seen(self, user_id: int, song_id: str) -> Quadrant | None:
        return self._of(user_id).get(song_id, _Offer()).seen

    def spent(self, user_id: int) -> set[str]:
        """The songs not to put to this member again."""
        return {key for key, offer in self._of(user_id).items() if offer.skipped or offer.seen}

    def forget(self, user_id: int) -> None:
        self._offers.pop(user_id, None)

    def drop_expired(self) -> None:
        self._offers.expire()

    def _of(self, user_id: int) -> dict[str, _Offer]:
        return self._offers.get(user_id, {})
