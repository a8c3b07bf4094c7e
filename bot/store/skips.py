"""The songs that members skipped in /rate. They are held in memory only."""

from datetime import timedelta

from cachetools import TTLCache
from discord.utils import utcnow

KEPT_FOR = timedelta(days=1)

_MOST_EACH = 1_000
_MOST_IN_ALL = 200_000


class Skips:
    def __init__(self) -> None:
        self._songs: TTLCache[int, tuple[str, ...]] = TTLCache(
            _MOST_IN_ALL,
            KEPT_FOR.total_seconds(),
            timer=lambda: utcnow().timestamp(),
            getsizeof=len,
        )

    def add(self, user_id: int, song_id: str) -> None:
        self._songs[user_id] = (*self.of(user_id), song_id)[-_MOST_EACH:]

    def of(self, user_id: int) -> tuple[str, ...]:
        return self._songs.get(user_id, ())

    def forget(self, user_id: int) -> None:
        self._songs.pop(user_id, None)

    def drop_expired(self) -> None:
        self._songs.expire()
