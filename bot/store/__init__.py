"""Votes, vectors, reports and choices, in SQLite. No lyric, user name or id is written here."""

from bot.store.records import SONG_KEY, Holdings, Report, Vote
from bot.store.servers import Explicit, ServerChoices
from bot.store.votes import Store, open_store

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
