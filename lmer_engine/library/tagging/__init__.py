"""Writes moods into audio files' tags. Only this package imports mutagen (extra: tags)."""
