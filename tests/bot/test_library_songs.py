import pytest

from bot.replies.lists import list_reply
from bot.replies.rating import question_reply
from bot.replies.songs import song_reply
from lmer_engine.library.own.scanning import add
from lmer_engine.library.own.store import UNKNOWN_ARTIST


@pytest.fixture
def folder(tmp_path, ferry):
    music = tmp_path / "attic-shelf"
    music.mkdir()
    (music / "Orla Quenby - Skerry Crossing.txt").write_text(ferry)
    (music / "Zennor Lament.txt").write_text(ferry[:400])
    add([music], jobs=1)
    return music


async def test_the_operators_songs_are_served_and_no_path_shows(folder, world):
    ada = world.ada
    song = (await ada.slash("song", name="Zennor Lament")).response
    assert "own music library" in world.text(song)
    assert "LRCLIB" not in world.text(song)
    assert "search_query=Zennor+Lament)" in world.text(song)
    await ada.click(song, "Agree")
    listed = (await ada.slash("artist", name="Orla Quenby")).response
    assert "Skerry Crossing" in world.text(listed)

    shown = [world.text(song), world.text(listed), str(await ada.complete("song", "zennor"))]
    for message in (listed, (await ada.slash("privacy")).response):
        files = (await ada.click(message, "Export")).response.attachments
        shown += [(await file.read()).decode() for file in files]
    assert not [text for text in shown if folder.name in text or ".txt" in text]


@pytest.mark.parametrize("artist", ["", UNKNOWN_ARTIST])
def test_a_song_with_no_artist_has_no_stray_separator(engine, artist):
    song = engine.song("Beatles - Yesterday").model_copy(update={"artist": artist, "year": None})
    assert song_reply(song).embed.author.name == "Yesterday"
    assert question_reply(song).embed.description.startswith("[lyrics]")
    assert "·" not in list_reply("x", "x", [song], 1).embed.description
