"""LRCLIB on loopback, as its server's source describes it, with faults on demand."""

import json
import re
import secrets
import threading
import time
import unicodedata
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest


def words(text):
    plain = unicodedata.normalize("NFKD", text or "").encode("ascii", "ignore").decode()
    return re.findall(r"\w+", plain.lower().replace("'", ""))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        endpoint, query = address.path.rpartition("/api/")[2], dict(parse_qsl(address.query))
        self.server.requests.append((endpoint, query, self.headers["User-Agent"], time.monotonic()))
        with suppress(ConnectionError):
            (self.server.fault or Handler.answer)(self, endpoint, query)

    def answer(self, endpoint, query):
        if endpoint == "search":
            found = [
                track
                for track in self.server.tracks
                if {*words(query["q"])} <= {*words(track["trackName"]), *words(track["artistName"])}
            ]
            return self.reply(200, json.dumps(found[:20]))
        for track in self.server.tracks:
            if all(
                words(track[f"{k}Name"]) == words(query[f"{k}_name"]) for k in ("track", "artist")
            ):
                return self.reply(200, json.dumps(track))
        error = {"message": "Failed to find track", "name": "TrackNotFound", "statusCode": 404}
        return self.reply(404, json.dumps(error))

    def reply(self, status, body, **headers):
        self.send_response(status)
        for name, value in ({"Content_Length": len(body.encode())} | headers).items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.tracks, self.requests, self.fault = [], [], None
        self.released = threading.Event()

    def add(self, artist, title, lyrics, **fields):
        blank = dict.fromkeys(["albumName", "duration", "syncedLyrics"]) | {"instrumental": False}
        named = {"artistName": artist, "trackName": title, "plainLyrics": lyrics}
        self.tracks.append({"id": len(self.tracks) + 1} | blank | named | fields)

    def hold_replies(self):
        """Answer only once ``released`` is set."""
        self.fault = lambda handler, *asked: self.released.wait(30) and handler.answer(*asked)


@pytest.fixture
def lrclib(monkeypatch, _isolated_state):
    with Server() as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        # A new address each time, since a process keeps one client for each.
        address = f"http://127.0.0.1:{server.server_port}/{secrets.token_hex(4)}"
        monkeypatch.setenv("LMER_LRCLIB_URL", address)
        monkeypatch.setattr("lmer_engine.library.lrclib.PAUSE", 0)
        yield server
        server.released.set()
        server.shutdown()
