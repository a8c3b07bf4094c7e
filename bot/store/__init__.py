"""Votes, vectors, reports and choices, in SQLite. No lyric, user name or id is written here."""

from bot.store.records import Holdings, Report, Vote
from bot.store.servers import Explicit, ServerChoices
from bot.store.votes import Store, open_store
from lmer_engine.learning.ballots import SONG_KEY

__all__ = [
    "SONG_KEY",
    "Explicit",
    "Holdings",
    "Report",
    "ServerChoices",
    "Store",
    "Vote",
    "open_store",
]
