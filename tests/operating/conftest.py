import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from bot.cli import app
from lmer_engine.paths import data_dir
from tests.operating.formats import unpack


@pytest.fixture
def folder(_isolated_state):
    """The data folder, as the first release left it."""
    return unpack(data_dir(), "bot.1.sql", "songs.1.sql")


@pytest.fixture
def lmer_bot():
    """Runs a command in this process. An LmerError comes through."""
    return lambda *words, **more: CliRunner().invoke(
        app, list(map(str, words)), catch_exceptions=False, **more
    )


@pytest.fixture
def query():
    def query(path, statement):
        with closing(sqlite3.connect(path)) as sql, sql:
            return sql.execute(statement).fetchall()

    return query


@pytest.fixture
def contents():
    """Every file below a folder, but for the lock and SQLite's shared memory."""
    return lambda folder: {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and not path.name.endswith((".lock", "-shm"))
    }


@pytest.fixture
def leave_log():
    """Changes a database as a killed process would have, with the change only in its log."""

    def leave_log(path, statement):
        with closing(sqlite3.connect(path)) as sql:
            sql.executescript(f"PRAGMA journal_mode = WAL; {statement}")
            files = {one: one.read_bytes() for one in path.parent.glob(f"{path.name}*")}
        for one, content in files.items():
            one.write_bytes(content)

    return leave_log
