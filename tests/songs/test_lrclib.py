import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from lmer_engine.library import lrclib as client
from lmer_engine.library.lrclib import Lrclib, LrclibError, configured_lrclib


def test_it_names_itself_and_sends_names_as_text(lrclib):
    lrclib.add("Owl & Öar", "Tide?#=", None, syncedLyrics="[00:01.00] la")
    assert configured_lrclib().get("Owl & Öar", "Tide?#=").lyrics == "[00:01.00] la"
    [(_, query, agent, _)] = lrclib.requests
    assert query == {"artist_name": "Owl & Öar", "track_name": "Tide?#="}
    assert agent.startswith("LMER")
    assert configured_lrclib().get("Owl", "Other") is None


def test_requests_from_many_threads_go_one_at_a_time_with_a_pause(lrclib, monkeypatch):
    monkeypatch.setattr(client, "PAUSE", 0.05)
    with ThreadPoolExecutor(4) as threads:
        assert [*threads.map(lambda word: configured_lrclib().search(word), "abcd")] == [[]] * 4
    assert all(later[3] - earlier[3] >= 0.05 for earlier, later in pairwise(lrclib.requests))


def trickle(handler, *_):
    handler.reply(200, "[", Content_Length=10_000)
    while not handler.server.released.wait(0.02):
        handler.wfile.write(b" ")


def replying(*reply, **headers):
    return lambda handler, *_: handler.reply(*reply, **headers)


@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        (replying(500, "{}"), "error 500"),
        (replying(504, "<html>"), "error 504"),
        (replying(200, "<html>"), "can't read"),
        (replying(200, ""), "can't read"),
        (replying(200, "null"), "can't read"),
        (replying(200, '[{"id": 1, "trackName": 7}]'), "can't read"),
        (replying(200, "[" * 100_000), "can't read"),
        (replying(200, '[{"id"', Content_Length=99), "can't read"),
        (lambda handler, *_: handler.wfile.write(b"nonsense\r\n"), "can't read"),
        (lambda handler, *_: handler.reply(200, " " * 5_000_000), "too big"),
        (lambda handler, *_: handler.server.released.wait(30), "too slow"),
        (trickle, "too slow"),
    ],
)
def test_a_fault_gives_advice_and_the_next_request_works(lrclib, monkeypatch, fault, advice):
    if advice == "too slow":
        monkeypatch.setattr(client, "TIMEOUT", 0.2)
    lrclib.fault = fault
    with pytest.raises(LrclibError, match=advice):
        configured_lrclib().search("tide")
    monkeypatch.setattr(client, "TIMEOUT", 15)
    lrclib.fault = None
    assert configured_lrclib().search("tide") == []


@pytest.mark.parametrize(
    ("status", "header", "seconds"), [(429, "7", 7), (429, "soon", 60), (403, "9" * 400, 3600)]
)
def test_when_told_to_rest_it_sends_nothing(lrclib, monkeypatch, status, header, seconds):
    lrclib.fault = replying(status, "", Retry_After=header)
    for _ in range(2):
        with pytest.raises(LrclibError, match="Try again in"):
            configured_lrclib().search("tide")
    assert len(lrclib.requests) == 1
    lrclib.fault, now = None, time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: now() + seconds)
    assert configured_lrclib().search("tide") == []


def test_a_server_that_has_gone_gives_advice(lrclib):
    lrclib.shutdown()
    lrclib.server_close()
    with pytest.raises(LrclibError, match="can't be reached"):
        configured_lrclib().search("tide")


def test_an_empty_address_turns_it_off_and_a_bad_one_is_named():
    assert configured_lrclib() is None
    with pytest.raises(LrclibError, match="LMER_LRCLIB_URL"):
        Lrclib("not an address")
