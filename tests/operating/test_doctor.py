"""``doctor`` and ``invite``, against a Discord on loopback."""

import json
import re
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest
from discord.http import Route

from lmer_engine import Engine, LmerError
from lmer_engine.learning.serving import Serving
from lmer_engine.learning.store import MODELS, State, Verdict
from lmer_engine.paths import data_dir

TOKEN = "made.up.token"
LOAD = Engine.load


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers["Authorization"]))
        self.send_response(self.server.status)
        self.end_headers()
        body = self.server.application if self.server.status == 200 else {"message": "No"}
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def discord(monkeypatch, engine, _isolated_state):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.status = [], 200
        server.application = {
            "id": "42",
            "name": "LMER",
            "integration_types_config": {"0": {}, "1": {}},
            "privacy_policy_url": "https://example.org/privacy",
        }
        monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{server.server_port}/api")
        monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
        monkeypatch.setenv("LMER_CONTACT", "you@example.org")
        monkeypatch.setattr(Engine, "load", lambda **_: engine)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def doctor(lmer_bot):
    """What is not "ok", by verdict and subject."""

    def doctor(*options):
        result = lmer_bot("doctor", *options)
        assert TOKEN not in result.output
        assert result.exit_code == ("FAULT" in result.output)
        found = re.findall(r"^(FAULT|note) +(.+?): (.*)", result.output, re.MULTILINE)
        return {f"{verdict} {subject}": text for verdict, subject, text in found}

    return doctor


def test_a_new_set_up_passes_with_one_request_and_makes_no_folder(doctor, discord):
    assert doctor() == doctor("--offline") == {}
    assert discord.requests == [("/api/oauth2/applications/@me", f"Bot {TOKEN}")]
    assert not data_dir().exists()


def test_older_data_passes_and_is_not_migrated(doctor, folder, contents, leave_log):
    folder.chmod(0o700)
    leave_log(folder / "bot.sqlite3", "DELETE FROM votes")
    before = contents(folder)
    assert doctor() == {}
    assert contents(folder) == before


def test_every_fault_is_reported_in_one_run(doctor, discord, folder, query, monkeypatch, tmp_path):
    folder.chmod(0o700)
    discord.status = 401
    monkeypatch.setenv("LMER_KEEP_DAYS", "soon")
    (folder / "restoring").mkdir()
    (folder / "bot.key").write_text("another key")
    (folder / "models.sqlite3").write_text("junk" * 99)
    query(folder / "songs.sqlite3", "PRAGMA user_version = 99")
    monkeypatch.setattr(Engine, "load", partial(LOAD, tmp_path))
    advice = {
        "FAULT settings": "correct it",
        "FAULT token": "rejected DISCORD_TOKEN",
        "FAULT data folder": "restore` again",
        "FAULT bot.key": "restore it",
        "FAULT models.sqlite3": "lmer-bot restore",
        "FAULT songs.sqlite3": "upgrade lmer",
        "FAULT model": "Reinstall",
    }
    found = doctor()
    assert found.keys() == advice.keys()
    assert [subject for subject in advice if advice[subject] not in found[subject]] == []


@pytest.mark.parametrize(
    ("fields", "verdict", "advice"),
    [
        ({"interactions_endpoint_url": "https://example.org"}, "FAULT", "Interactions Endpoint"),
        ({"bot_require_code_grant": True}, "FAULT", "Code Grant"),
        ({"integration_types_config": {"0": {}}}, "note", "User Install is off"),
        ({"privacy_policy_url": None}, "note", "privacy policy"),
    ],
)
def test_the_portals_settings_are_checked(doctor, discord, fields, verdict, advice):
    discord.application |= fields
    assert advice in doctor()[f"{verdict} token"]


def test_trouble_at_discord_is_not_blamed_on_the_token(doctor, discord):
    discord.status = 502
    assert "HTTP 502" in doctor()["FAULT token"]
    assert len(discord.requests) == 1
    discord.shutdown()
    discord.server_close()
    assert "cannot be reached" in doctor()["FAULT token"]


def test_a_folder_that_cannot_be_made_is_a_fault(doctor, monkeypatch):
    monkeypatch.setenv("LMER_DATA_DIR", f"{__file__}/data")
    assert "is not a folder" in doctor()["FAULT data folder"]


def test_a_misspelt_setting_is_noted(doctor, monkeypatch):
    monkeypatch.setenv("LMER_LEARN_FROM_PASTE", "false")
    assert "LMER_LEARN_FROM_PASTE is not a setting" in doctor()["note settings"]


def test_the_model_that_is_checked_is_the_one_that_serves(doctor, monkeypatch, query, contents):
    monkeypatch.setattr(Engine, "load", LOAD)
    serving = Serving()
    serving.store.record([Verdict("Better.", heads=serving.shipped.heads)], "", State())
    assert doctor() == {}
    query(MODELS.path, "UPDATE versions SET heads = substr(heads, 100)")
    before = contents(data_dir())
    assert "lmer model rollback" in doctor()["FAULT model"]
    assert contents(data_dir()) == before


def test_lost_votes_are_not_called_sound(doctor, folder):
    folder.chmod(0o700)
    (folder / "bot.sqlite3").write_bytes(b"")
    assert "empty" in doctor()["note bot.sqlite3"]
    (folder / "bot.sqlite3").unlink()
    assert "missing" in doctor()["note bot.sqlite3"]


def test_files_that_others_can_read_are_noted(doctor, folder):
    for path, mode in ((folder, 0o755), (folder / "bot.key", 0o644)):
        path.chmod(mode)
    assert "chmod 600" in doctor()["note bot.key"]


@pytest.mark.parametrize(
    ("token", "arguments", "requests"), [(TOKEN, [], 1), ("NDI.made.up", [], 0), ("", [42], 0)]
)
def test_invite_asks_for_no_permission(lmer_bot, discord, monkeypatch, token, arguments, requests):
    monkeypatch.setenv("DISCORD_TOKEN", token)
    links = re.findall(
        r"https://discord.com/oauth2/authorize\S+", lmer_bot("invite", *arguments).stdout
    )
    both = {"client_id": "42", "scope": "applications.commands"}
    assert [dict(parse_qsl(urlsplit(link).query)) for link in links] == [
        both | {"scope": "bot applications.commands", "permissions": "0", "integration_type": "0"},
        both | {"integration_type": "1"},
    ]
    assert len(discord.requests) == requests


def test_invite_needs_a_token_or_an_id(lmer_bot, monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN")
    with pytest.raises(LmerError, match="DISCORD_TOKEN is not set"):
        lmer_bot("invite")
