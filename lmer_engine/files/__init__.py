"""Lyric files and tables, as Windows, spreadsheets and players save them."""

from lmer_engine.files.rows import Row, read_rows
from lmer_engine.files.tables import read_records
from lmer_engine.files.text import MAX_UPLOAD_BYTES, decode_text

__all__ = ["MAX_UPLOAD_BYTES", "Row", "decode_text", "read_records", "read_rows"]
