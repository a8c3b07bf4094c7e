import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote_to_bytes

import mutagen
import pytest

from lmer_engine import CommunityReading, Engine
from lmer_engine.library.own.scanning import add
from tests.playlists.music import contents, probe

pytestmark = pytest.mark.usefixtures("_loaded_once")

SAD = "I cry alone in an empty room\nand you are never coming home"
LYRICS = [
    SAD,
    "My tears fall down on the letters you left\nI am so lonely since you went away",
    "We dance all night and the music is loud\nI am so happy, let the party go on",
    "I hate your lies and I will burn it down\nscream and fight until the walls all fall",
    "Sleep now my darling, the river is calm\nthe gentle moon will keep you warm",
]
LISTS = [("find", "sad"), ("similar", "like.txt"), ("journey", "sad", "happy")]


@pytest.fixture
def song(originals, music):
    def make(name, lyrics=SAD, title=None):
        (path := music / name).parent.mkdir(exist_ok=True)
        audio = mutagen.File(shutil.copy(originals["song.flac"], path))
        audio.update(lyrics=lyrics, title=title or " ".join(lyrics.split()[:3]), artist="Zoë")
        audio.save()
        return path

    return make


@pytest.fixture
def library(song, music, tmp_path):
    """Five songs with audio, and six sad lyrics without."""
    files = [song(f"{number}.flac", lyrics) for number, lyrics in enumerate(LYRICS)]
    for place in ("hall", "house", "street", "town", "church", "bed"):
        (music / f"Poet - The {place}.txt").write_text(SAD.replace("room", place))
    (tmp_path / "like.txt").write_text(SAD)
    add([music], jobs=1)
    return files


def played(playlist):
    """The files that a player would open."""
    header, *lines = playlist.read_text(encoding="utf-8").splitlines()
    assert header == "#EXTM3U"
    assert [line.startswith("#") for line in lines] == [True, False] * (len(lines) // 2)
    places = [line.strip() for line in lines[1::2]]
    return [
        Path(os.fsdecode(unquote_to_bytes(place[7:])))
        if place.startswith("file://")
        else Path(os.path.normpath(playlist.parent / place))
        for place in places
    ]


@pytest.mark.parametrize("command", [*LISTS, ("artist", "Poet")])
def test_library_lists_only_the_users_songs_and_no_paths(lmer, library, music, command):
    run = lmer(*command, "--library", "--json")
    assert {row["source"] for row in run.rows} == {"library"}
    assert str(music) not in run.out


@pytest.mark.parametrize(("command", "count"), [*zip(LISTS, (2, 5, 5), strict=True)])
def test_a_playlist_is_filled_from_songs_that_have_audio(lmer, library, tmp_path, command, count):
    run = lmer(*command, "-n", count, "--m3u", "list.m3u", "--json")
    files = played(tmp_path / "list.m3u")
    assert len(set(files) & set(library)) == count
    assert [mutagen.File(file)["title"][0] for file in files] == [row["title"] for row in run.rows]
    assert "6 songs with lyrics but no audio file" in run.err


def test_a_missing_file_is_left_out_unless_it_has_a_copy(lmer, library, song, music, tmp_path):
    spare = song("spare.flac")
    add([music], jobs=1)
    library[0].unlink()
    library[1].unlink()
    run = lmer("journey", "sad", "happy", "--m3u", "list.m3u")
    assert set(played(tmp_path / "list.m3u")) == {spare, *library[2:]}
    assert "1 song whose audio is not where it was" in run.err
    assert "Saved 4 songs in list.m3u. You asked for 10" in run.err


@pytest.mark.parametrize(
    ("playlist", "place"),
    [
        ("music/a.m3u8", "./#1.flac"),
        ("music/lists/a.m3u", "../#1.flac"),
        ("far/away/a.m3u", "{music}/#1.flac"),
        ("link/a.m3u", "{music}/#1.flac"),
    ],
)
def test_paths_are_relative_only_beside_the_music(lmer, song, music, tmp_path, playlist, place):
    song("#1.flac", title="One,\r\n/etc/passwd\u2028#EXTINF:1")
    add([music], jobs=1)
    (music / "lists").mkdir()
    (tmp_path / "far/away").mkdir(parents=True)
    (tmp_path / "link").symlink_to(music / "lists")
    assert lmer("find", "sad", "--m3u", playlist).status == 0
    assert (tmp_path / playlist).read_text(encoding="utf-8") == (
        f"#EXTM3U\n#EXTINF:1,Zoë - One, /etc/passwd #EXTINF:1\n{place.format(music=music)}\n"
    )


def test_odd_file_names_stay_on_one_line_and_play(lmer, song, music):
    names = ["a\n#b.flac", os.fsdecode(b"\xff%41.flac"), " c.flac", "file:d.flac", "é\u2028渡.flac"]
    files = [song(name, lyrics) for name, lyrics in zip(names, LYRICS, strict=True)]
    add([music], jobs=1)
    lmer("journey", "sad", "happy", "--m3u", music / "a.m3u")
    assert set(played(music / "a.m3u")) == set(files)
    assert lmer("library", "tag", "--write").out.count("\n") == len(files)


@pytest.mark.parametrize("command", [("find", "sad", "--m3u"), ("library", "map", "--out")])
def test_no_song_is_overwritten(lmer, library, music, tmp_path, command):
    links = tmp_path / "link.m3u", tmp_path / "link.html"
    for link in links:
        link.symlink_to(library[0])
    before = contents(music)
    for target in (library[0], *links):
        run = lmer(*command, target)
        assert (run.status, "should end in" in run.err) == (1, True)
    assert contents(music) == before


def test_a_failure_keeps_the_old_playlist(lmer, library, music, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (playlist := music / "old.m3u").write_text("mine")
    before = contents(music)
    assert lmer("find", "hello", "--m3u", playlist).status == 1
    (loop := music.parent / "loop.m3u").symlink_to("loop.m3u")
    assert "can't write" in lmer("find", "sad", "--m3u", loop).err
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in lmer("find", "sad", "--m3u", playlist).err
    assert contents(music) == before


@pytest.mark.parametrize(
    "command",
    ["find sad --library", "find sad --m3u a.m3u", "library map", "library tag --write"],
)
def test_an_empty_library_says_how_to_fill_it(lmer, tmp_path, command):
    run = lmer(*command.split())
    assert (run.status, contents(tmp_path)) == (1, {})
    assert "lmer library add" in run.err


def test_lyrics_alone_make_no_playlist_and_take_no_tags(lmer, music):
    (music / "Poet - Alone.txt").write_text(SAD)
    add([music], jobs=1)
    assert "needs audio files" in lmer("find", "sad", "--m3u", "a.m3u").err
    assert "no audio files" in lmer("library", "tag").err


def test_tag_shows_then_writes_then_has_nothing_to_do(lmer, library, music):
    before = contents(music)
    run = lmer("library", "tag")
    assert f"add    {library[0]}: " in run.out
    assert "Would tag 5 files. Nothing was changed" in run.err
    assert contents(music) == before

    (row,) = lmer("library", "tag", library[0], "--write", "--json").rows
    assert "sad" in row["new"]
    assert probe(library[0])[2] == [";".join(row["new"])]
    assert "Tagged 4 files; 1 already right." in lmer("library", "tag", "--write").err
    after = contents(music)
    assert lmer("library", "tag", "--write").out == ""
    assert contents(music) == after


def test_a_skipped_file_fails_the_run_but_not_the_others(lmer, library):
    library[0].chmod(0o444)
    run = lmer("library", "tag", "--write", "--json")
    assert (run.status, [row["written"] for row in run.rows]) == (1, [False, *[True] * 4])


def test_a_file_that_changed_waits_for_a_scan_and_then_is_updated(lmer, library, music):
    lmer("library", "tag", library[0], "--write")
    for file in library[:2]:
        audio = mutagen.File(file)
        audio["lyrics"] = LYRICS[2]
        audio.save()
    assert "changed since" in lmer("library", "tag", library[1], "--write").out
    add([music], jobs=1)
    (row,) = lmer("library", "tag", library[0], "--write", "--json").rows
    assert (row["action"], "sad" in row["old"], "sad" in row["new"]) == ("update", True, False)


def test_the_map_has_every_song_and_no_path(lmer, library, music, tmp_path):
    assert "11 songs" in lmer("library", "map").err
    page = (tmp_path / "library-map.html").read_text(encoding="utf-8")
    assert "The church" in page
    assert not any(part in page for part in (str(music), ".flac", ".txt", "never coming"))


def python(code, *arguments):
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_without_mutagen_tag_names_the_extra():
    code = "import sys; sys.modules['mutagen'] = None; from lmer_engine.cli import main; main()"
    run = python(code, "library", "tag")
    assert (run.returncode, "tags extra" in run.stderr) == (1, True)


def test_help_imports_nothing_heavy():
    code = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr));"
    run = python(code + "from lmer_engine.cli import main; main()", "--help")
    assert "library" in run.stdout
    assert not {"numpy", "pydantic", "mutagen", "rich.markdown"} & set(run.stderr.split())


def test_song_shows_the_communitys_reading_beside_the_models(lmer, engine, monkeypatch):
    votes = CommunityReading(
        voters=7,
        quadrant="Q4",
        feeling="calm or tender",
        share=0.8,
        valence=1.5,
        arousal=None,
        moods=["serenity", "hopeful"],
    )
    song = engine.catalogue.song(0)
    monkeypatch.setattr(Engine, "song", lambda *_: song.model_copy(update={"community": votes}))
    shown = " ".join(lmer("song", song.id).out.split())
    assert f"{song.feeling.capitalize()} ({song.quadrant}) Valence" in shown
    assert shown.endswith(
        "Community Calm or tender (Q4), with 80% of the vote from 7 voters "
        "valence +1.5 serene, hopeful"
    )
