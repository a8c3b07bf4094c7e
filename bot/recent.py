"""What Why? and Similar need. It quotes people's text, so it is in memory only, and briefly."""

import secrets
from datetime import timedelta

from cachetools import TTLCache
from discord.utils import utcnow

from lmer_engine import Analysis

KEPT_FOR = timedelta(hours=1)

# Measured as JSON, this is a few thousand songs.
_MOST_CHARACTERS = 8_000_000


class RecentReadings:
    def __init__(self) -> None:
        self._readings: TTLCache[str, Analysis] = TTLCache(
            _MOST_CHARACTERS,
            KEPT_FOR.total_seconds(),
            timer=lambda: utcnow().timestamp(),
            getsizeof=lambda analysis: len(analysis.model_dump_json()),
        )

    def add(self, analysis: Analysis) -> str:
        """Hold an analysis, without the lyric's full text, and return a random key to it."""
        key = secrets.token_hex(8)
        sections = [section.model_copy(update={"text": ""}) for section in analysis.sections]
        self._readings[key] = analysis.model_copy(update={"sections": sections})
        return key

    def get(self, key: str) -> Analysis | None:
        return self._readings.get(key)

    def drop_expired(self) -> None:
        self._readings.expire()
