"""Checks of all that the bot needs. They go on after a fault, and change nothing."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

from pydantic import SecretStr

from bot.launch import SAMPLE_LYRIC, SAMPLE_TITLE
from bot.operating.application import application_of
from bot.operating.contents import (
    FORMATS,
    check_key,
    checked_format,
    databases_in,
    require_bots_user,
)
from bot.operating.inviting import SERVER_INSTALL, USER_INSTALL
from bot.settings import Settings
from bot.store.votes import DATABASE_FILE, KEY_FILE
from lmer_engine import Engine, LmerError
from lmer_engine.data_folder import LOCK_FILE, require_whole
from lmer_engine.learning.store import MODELS
from lmer_engine.library.lrclib import configured_lrclib
from lmer_engine.sqlite_files import cause_of, snapshot, storage_faults

LEAST_FREE_MB = 50

_ENGINE_SETTINGS = {"LMER_DATA_DIR", "LMER_LRCLIB_URL"}

Verdict = Literal["ok", "note", "FAULT"]
_Remarks = Iterator[tuple[Verdict, str]]


class Finding(NamedTuple):
    verdict: Verdict
    subject: str
    text: str


def examine(folder: Path, *, offline: bool) -> Iterator[Finding]:
    yield from _findings("settings", _settings)
    yield from _findings("token", partial(_token, offline=offline))
    yield from _findings("data folder", partial(_folder, folder))
    if os.access(folder, os.R_OK | os.X_OK) and folder.is_dir():
        for path in databases_in(folder):
            findings = list(_findings(path.name, partial(_database, path)))
            yield from findings
            if path.name == DATABASE_FILE and findings[0].verdict == "ok":
                yield from _findings(KEY_FILE, partial(_key, folder))
        if (folder / KEY_FILE).exists() and not (folder / DATABASE_FILE).exists():
            advice = "restore a backup if it held votes"
            yield Finding(
                "note", DATABASE_FILE, f"It is missing, though its key is here: {advice}."
            )
    yield from _findings("model", partial(_model, folder))


def _findings(subject: str, check: Callable[[], _Remarks]) -> Iterator[Finding]:
    try:
        for verdict, text in check():
            yield Finding(verdict, subject, text)
    except LmerError as error:
        yield Finding("FAULT", subject, str(error))


def _settings() -> _Remarks:
    settings = Settings.from_environment()
    lrclib = "on" if configured_lrclib() else "off"
    yield "ok", f"They are valid. Fetching from LRCLIB is {lrclib}."
    known = {f"LMER_{name.upper()}" for name in Settings.model_fields if name != "token"}
    for name in sorted(os.environ):
        if name.startswith("LMER_") and name not in known | _ENGINE_SETTINGS:
            yield "note", f"{name} is not a setting, and does nothing: check its spelling."
    if "contact" not in settings.model_fields_set:
        yield "note", "Members cannot tell how to reach you: set LMER_CONTACT."


def _token(*, offline: bool) -> _Remarks:
    # Built unchecked, so that a fault in another setting does not hide one here.
    secret = SecretStr(os.environ.get("DISCORD_TOKEN", ""))
    token = Settings.model_construct(token=secret).checked_token()
    if offline:
        yield "ok", "It is set. Discord was not asked about it."
        return
    application = application_of(token)
    yield "ok", f"Discord knows it as {application.name!r} (application {application.id})."
    if application.interactions_endpoint_url:
        advice = "clear Interactions Endpoint URL on the app's General Information page"
        yield "FAULT", f"Discord sends commands to a web address, not to this bot: {advice}."
    if application.bot_require_code_grant:
        advice = "turn off Requires OAuth2 Code Grant on the app's Bot page"
        yield "FAULT", f"The invite link cannot add the bot: {advice}."
    for context, box in ((SERVER_INSTALL, "Guild Install"), (USER_INSTALL, "User Install")):
        if context not in application.integration_types_config:
            yield "note", f"{box} is off: tick it on the app's Installation page."
    if not application.privacy_policy_url:
        advice = "publish docs/policy.md, and link it on the app's General Information page"
        yield "note", f"Discord requires a privacy policy: {advice}."


def _folder(folder: Path) -> _Remarks:
    elsewhere = "or set LMER_DATA_DIR to a folder that this user can write to"
    try:
        nearest = next(path for path in (folder, *folder.absolute().parents) if _is_there(path))
        if not nearest.is_dir():
            raise LmerError(f"{nearest} is not a folder: move it away, {elsewhere}.")
        if not os.access(nearest, os.R_OK | os.W_OK | os.X_OK):
            raise LmerError(f"This user cannot write to {nearest}: allow that, {elsewhere}.")
        free = shutil.disk_usage(nearest).free // 1_000_000
    except OSError as error:
        raise LmerError(
            f"{folder} cannot be used ({cause_of(error)}): fix that, {elsewhere}."
        ) from error
    if free < LEAST_FREE_MB:
        yield "FAULT", f"The disk of {folder} has only {free} MB free: free some space."
    elif nearest == folder:
        yield "ok", f"{folder} can be written to, and has {free:,} MB free."
    else:
        yield "ok", f"{folder} will be made at the first start."
    require_bots_user(folder)
    require_whole(folder)
    yield from _access(folder / LOCK_FILE)


def _is_there(path: Path) -> bool:
    return path.is_symlink() or path.exists()


def _database(path: Path) -> _Remarks:
    version = checked_format(path)
    if path.name not in FORMATS:
        yield "note", "This release does not use it. Backups include it."
    elif not version:
        yield "note", "It is empty: restore a backup if it held anything."
    elif version < (latest := len(FORMATS[path.name])):
        yield "ok", f"It is sound, at format {version}, and will be brought up to {latest}."
    else:
        yield "ok", f"It is sound, at format {version}."
    yield from _access(path)


def _key(folder: Path) -> _Remarks:
    check_key(folder)
    yield "ok", f"It fits {DATABASE_FILE}."
    yield from _access(folder / KEY_FILE, os.R_OK)


def _access(path: Path, needed: int = os.R_OK | os.W_OK) -> _Remarks:
    with storage_faults(path.name):
        if not path.exists():
            return
        if not os.access(path, needed):
            yield "FAULT", f"This user cannot write to {path}: give it back with chown or chmod."
        elif os.name == "posix" and path.stat().st_mode & 0o4 and path.parent.stat().st_mode & 0o1:
            yield "note", f"Other users can read it: run `chmod 600 {path}`."


def _model(folder: Path) -> _Remarks:
    with TemporaryDirectory() as apart:
        # The version that serves may be a retrained one. Its file has had a check of its own.
        with suppress(LmerError), storage_faults(MODELS.name):
            if checked_format(folder / MODELS.name):
                snapshot(folder / MODELS.name, Path(apart, MODELS.name))
        os.environ["LMER_DATA_DIR"] = apart  # or the engine would migrate the real data
        try:
            engine = Engine.load(threads=1)
            version = engine.analyze(SAMPLE_LYRIC, SAMPLE_TITLE).model
            engine.find("calm")
        finally:
            os.environ["LMER_DATA_DIR"] = str(folder)
    yield "ok", f"{version} is whole, reads a lyric and finds songs."
