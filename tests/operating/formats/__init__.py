"""A dump of each released format of each database, as that release's own code wrote it.

After adding a migration, extend ``__main__`` to fill whatever is new, and run
``python -m tests.operating.formats``. It adds the dumps that are missing. Never edit one.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

HERE = Path(__file__).parent
DUMPS = sorted(path.name for path in HERE.glob("*.sql"))
KEY = HERE / "bot.key"

# Made-up Discord ids.
ANA, BEN, SERVER = 101, 102, 7


def database_of(dump):
    return f"{dump.partition('.')[0]}.sqlite3"


def unpack(folder, *dumps):
    folder.mkdir(exist_ok=True)
    for dump in dumps:
        with closing(sqlite3.connect(folder / database_of(dump))) as sql:
            sql.executescript((HERE / dump).read_text(encoding="utf-8"))
        if database_of(dump) == "bot.sqlite3":
            shutil.copy(KEY, folder)
    return folder


def add_dump(path):
    with closing(sqlite3.connect(path)) as sql:
        [(version,)] = sql.execute("PRAGMA user_version")
        [(journal,)] = sql.execute("PRAGMA journal_mode")
        lines = [
            *sql.iterdump(),
            f"PRAGMA user_version = {version};",
            f"PRAGMA journal_mode = {journal};",
        ]
    dump = HERE / f"{path.stem}.{version}.sql"
    if not dump.exists():
        dump.write_text("\n".join(lines) + "\n", encoding="utf-8")
