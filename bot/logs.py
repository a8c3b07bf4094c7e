"""The log: JSON lines, with nothing in them that a user wrote and nothing that is secret."""

import json
import logging
import re
import sqlite3
import sys
import traceback
from contextlib import suppress
from datetime import UTC, datetime
from logging.handlers import QueueHandler, QueueListener
from queue import Full, Queue

import discord

from lmer_engine.sqlite_files import StorageError

_OURS = ("bot", "lmer_engine")
_WITHHELD = "_"
_PLACEHOLDER = re.compile(r"%[\d.]*[a-z]")
# Larger numbers are ids.
_LARGEST_SHOWN = 10**9
_MOST_WAITING = 10_000


class Formatter(logging.Formatter):
    """Adds to a line whatever is given as ``extra={"fields": {...}}``."""

    def __init__(self, *, for_people: bool) -> None:
        super().__init__()
        self._for_people = for_people

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        is_ours = record.name.partition(".")[0] in _OURS
        message = record.getMessage() if is_ours else _without_values(record)
        fields = dict(getattr(record, "fields", {}))
        if record.exc_info and (error := record.exc_info[1]):
            fields |= {"error": summary_of(error), "traceback": frames_of(error)}
        if self._for_people:
            frames = fields.pop("traceback", "")
            named = "".join(f" {name}={value}" for name, value in fields.items())
            return f"{time} {record.levelname} {record.name}: {message}{named}\n{frames}".rstrip()
        entry = {"time": time, "level": record.levelname.lower(), "logger": record.name}
        return json.dumps(entry | {"message": message} | fields)


class _Backlog(QueueHandler):
    """A thread writes the lines, or a full pipe or a paused terminal would stop the bot."""

    def __init__(self) -> None:
        self._lines: Queue[logging.LogRecord] = Queue(_MOST_WAITING)
        QueueListener(self._lines, logging.StreamHandler()).start()
        super().__init__(self._lines)

    def enqueue(self, record: logging.LogRecord) -> None:
        with suppress(Full):
            super().enqueue(record)

    def flush(self) -> None:
        self._lines.join()


def start_logging(level: int) -> logging.Handler:
    handler = _Backlog()
    handler.setFormatter(Formatter(for_people=sys.stderr.isatty()))
    logging.basicConfig(level=level, handlers=[handler])
    logging.captureWarnings(True)
    return handler


def summary_of(error: BaseException) -> str:
    """An error's kind and code, without its message, which could quote a user or hold a URL."""
    kind = type(error).__name__
    match error:
        case discord.HTTPException(status=status, code=code):
            return f"{kind} (HTTP {status}, code {code})"
        case sqlite3.Error(sqlite_errorname=detail) | OSError(strerror=str(detail)):
            return f"{kind} ({detail})"
        case StorageError():
            return f"{kind} ({error})"
    return kind


def frames_of(error: BaseException) -> str:
    return "".join(traceback.format_tb(error.__traceback__)).rstrip()


def _without_values(record: logging.LogRecord) -> str:
    """A library's own words. Its values can be ids, sessions, payloads or URLs with tokens."""
    template = str(record.msg)
    if not record.name.startswith("discord"):
        # Such as asyncio's, which come with the values already in them.
        return re.split(r"[^A-Za-z ]", template)[0].strip() or f"See {record.pathname}"
    values = iter(record.args or ())

    def shown(_: re.Match[str]) -> str:
        value = next(values, None)
        is_safe = isinstance(value, int | float) and value < _LARGEST_SHOWN
        return f"{value:g}" if is_safe else _WITHHELD

    return _PLACEHOLDER.sub(shown, template)
