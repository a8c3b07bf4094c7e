"""Votes and feature vectors, in SQLite. No text, name or Discord id is ever written here."""

from bot.store.votes import Store, Vote, open_store

__all__ = ["Store", "Vote", "open_store"]
