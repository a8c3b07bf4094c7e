"""Fills a data folder through the real code, and dumps the formats that have no dump yet."""

import asyncio
import os
import shutil
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.launch import SAMPLE_LYRIC
from bot.store import SONG_KEY, ServerChoices, Vote, open_store
from lmer_engine import Engine
from lmer_engine.learning.retraining import retrain
from lmer_engine.learning.serving import Serving
from lmer_engine.library.own.scanning import add, remove
from lmer_engine.library.store import SongStore
from lmer_engine.library.tagging.record import recording
from lmer_engine.paths import SHIPPED_MODELS
from tests.operating.formats import ANA, BEN, SERVER, add_dump, unpack

# Its path ends up in the dumps.
MUSIC = Path("/tmp/lmer-music")


async def fill_votes(folder, engine):
    song = engine.song("Orla Quenby - Skerry Crossing")
    async with open_store(folder) as store:
        await store.keep_paste(engine.examine(SAMPLE_LYRIC), timedelta(days=3))
        vote = Vote(lyric=f"{SONG_KEY}{song.id}", quadrant="Q3", moods=("sad",), shown=None)
        for user in range(201, 206):
            await store.cast(vote, user, user)
        await store.set_choices(SERVER + 1, ServerChoices(explicit="everywhere"))
        await store.set_personal_moods(ANA, on=True)
        await store.reports.add(ANA, "This one isn't sad; it is calm.", song.title, song.id)
        await store.block(BEN)


def fill_library():
    MUSIC.mkdir()
    try:
        lyric = MUSIC / "Tam Ferrier - Zoë's Wardrobe.txt"
        lyric.write_text(SAMPLE_LYRIC, encoding="utf-8")
        for name in ("Nobody - Blank.txt", "Nobody - Removed.txt"):
            (MUSIC / name).touch()
        add([MUSIC], jobs=1)
        remove([MUSIC / "Nobody - Removed.txt"])
        with recording(lyric.with_suffix(".flac"), "ad8b067666de", ["sad", "lonely"]):
            pass
    finally:
        shutil.rmtree(MUSIC)


def main():
    with TemporaryDirectory() as name:
        os.environ.update(LMER_DATA_DIR=name, LMER_LRCLIB_URL="")
        folder = unpack(Path(name), "bot.1.sql", "songs.1.sql")
        asyncio.run(fill_votes(folder, Engine.load()))
        SongStore().hide("ad8b067666de")
        retrain(Serving(SHIPPED_MODELS))
        fill_library()
        for path in folder.glob("*.sqlite3"):
            add_dump(path)


if __name__ == "__main__":
    main()
