"""Votes, vectors and servers' choices, in SQLite. No user's text, name or id is written here."""

from bot.store.servers import Explicit, ServerChoices
from bot.store.votes import SONG_KEY, Store, Vote, open_store

__all__ = ["SONG_KEY", "Explicit", "ServerChoices", "Store", "Vote", "open_store"]
