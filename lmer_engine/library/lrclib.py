"""Lyrics from LRCLIB (https://lrclib.net), asked for politely and trusted little."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from http import HTTPStatus
from http.client import HTTPException
from importlib.metadata import version
from math import ceil
from typing import TypeVar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from lmer_engine.errors import LmerError

DEFAULT_URL = "https://lrclib.net"
USER_AGENT = f"LMER/{version('lmer')} (lyrics emotion recognition)"

# In seconds. Replies that take 10 have been reported.
TIMEOUT = 15.0
PAUSE = 0.3
USUAL_REST = 60
LONGEST_REST = 3600
# Twenty lyrics, each with and without times, come to a tenth of this.
MOST_BYTES = 4_000_000

T = TypeVar("T")


class LrclibError(LmerError):
    """LRCLIB could not answer, which says nothing of whether it has the song."""


class Track(BaseModel):
    id: int
    title: str | None = Field(default=None, alias="trackName")
    artist: str | None = Field(default=None, alias="artistName")
    instrumental: bool = False
    plain: str | None = Field(default=None, alias="plainLyrics")
    synced: str | None = Field(default=None, alias="syncedLyrics")

    @property
    def lyrics(self) -> str:
        """Empty if it has none."""
        return (
            "" if self.instrumental else (self.plain or "").strip() or (self.synced or "").strip()
        )


_ONE, _MANY = TypeAdapter(Track), TypeAdapter(list[Track])


class Lrclib:
    """Sends one request at a time with a pause between, and none while it is told to rest."""

    def __init__(self, url: str) -> None:
        if not url.startswith(("https://", "http://")):
            raise LrclibError(
                f"LMER_LRCLIB_URL is not a web address. Set it to one such as {DEFAULT_URL}, "
                "or to nothing to turn LRCLIB off."
            )
        self.url = url.rstrip("/").removesuffix("/api")
        self._turn = threading.Lock()
        self._paused_until = self._resting_until = 0.0

    def get(self, artist: str, title: str) -> Track | None:
        """The track of exactly this name, ignoring case, accents and punctuation."""
        return self._ask("get", _ONE, artist_name=artist, track_name=title)

    def search(self, words: str) -> list[Track]:
        """Up to 20 tracks that hold the words, in no useful order."""
        return self._ask("search", _MANY, q=words) or []

    @property
    def rest_left(self) -> float:
        """For how many more seconds LRCLIB has asked to be left alone."""
        return max(0, self._resting_until - time.monotonic())

    def _ask(self, endpoint: str, shape: TypeAdapter[T], **query: str) -> T | None:
        address = f"{self.url}/api/{endpoint}?{urlencode(query, errors='replace')}"
        try:
            with self._my_turn():
                return shape.validate_json(self._download(address))
        except HTTPError as refusal:
            refusal.close()
            if refusal.code == HTTPStatus.NOT_FOUND:
                return None
            self._check_not_resting()
            raise _failed(f"answered with error {refusal.code}") from refusal
        except (ValidationError, HTTPException) as error:
            raise _failed("sent a reply that I can't read") from error
        except (OSError, ValueError) as error:
            is_slow = isinstance(getattr(error, "reason", error), TimeoutError)
            raise _failed("is too slow to answer" if is_slow else "can't be reached") from error

    @contextmanager
    def _my_turn(self) -> Iterator[None]:
        if not self._turn.acquire(timeout=2 * TIMEOUT):
            raise _failed("is busy with other songs")
        try:
            self._check_not_resting()
            time.sleep(max(0, self._paused_until - time.monotonic()))
            yield
        except HTTPError as refusal:
            # It answers 403 to clients that it finds too heavy.
            if refusal.code in {HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.FORBIDDEN}:
                asked = refusal.headers.get("Retry-After", "")
                rest = min(float(asked), LONGEST_REST) if asked.isdecimal() else USUAL_REST
                self._resting_until = time.monotonic() + rest
            raise
        finally:
            self._paused_until = time.monotonic() + PAUSE
            self._turn.release()

    def _check_not_resting(self) -> None:
        if left := self.rest_left:
            raise LrclibError(f"LRCLIB has asked for fewer requests. Try again in {ceil(left)} s.")

    def _download(self, address: str) -> bytes:
        deadline = time.monotonic() + TIMEOUT
        request = Request(address, headers={"User-Agent": USER_AGENT})  # noqa: S310 (checked)
        body = bytearray()
        with urlopen(request, timeout=TIMEOUT) as reply:  # noqa: S310
            # Piece by piece, since a reply that trickles in never trips the socket's timeout.
            while piece := reply.read1(2**16):
                body += piece
                if len(body) > MOST_BYTES:
                    raise _failed("sent a reply that is far too big")
                if time.monotonic() > deadline:
                    raise TimeoutError
        return bytes(body)


def configured_lrclib() -> Lrclib | None:
    """The process's one client for ``LMER_LRCLIB_URL``, or None if that is set to nothing."""
    url = os.environ.get("LMER_LRCLIB_URL", DEFAULT_URL).strip()
    with _making_client:
        return _client(url) if url else None


_client = cache(Lrclib)
_making_client = threading.Lock()


def _failed(how: str) -> LrclibError:
    return LrclibError(f"LRCLIB {how}. Try again in a minute.")
