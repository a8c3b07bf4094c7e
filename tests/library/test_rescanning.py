import errno
import os
import shutil
from pathlib import Path

import pytest

from lmer_engine import LmerError
from lmer_engine.library.own.database import LIBRARY
from lmer_engine.library.own.scanning import remove
from lmer_engine.library.own.store import LibraryStore
from tests.library.collection import VERSION, files, lyric, names, put, put_table, reasons

ALL = ["Ana - Rain", "Ana - Tide", "Bo - Sun"]


@pytest.fixture
def albums(music, add):
    for number, name in enumerate(["Salt/Ana - Tide", "Salt/Ana - Rain", "Salt 2/Bo - Sun"]):
        put(music / f"{name}.txt", lyric(number))
    assert add(music).analysed == 3
    return music


def test_with_no_library_nothing_is_made():
    store = LibraryStore()
    assert (store.revision(), store.entries(VERSION)) == (0, [])
    assert "empty" in store.advice(VERSION)
    assert not LIBRARY.path.parent.exists()


def test_the_revision_changes_only_with_the_songs(albums, add):
    before = LibraryStore().revision()
    assert (add().read, LibraryStore().revision()) == (0, before)
    put(albums / "Salt/Ana - Tide.txt", lyric(9))
    summary = add()
    assert (summary.read, summary.analysed, summary.songs) == (1, 1, 3)
    assert LibraryStore().revision() not in {0, before}


def test_no_lyric_is_stored(albums):
    assert b"beside the" not in LIBRARY.path.read_bytes()


def test_moves_renames_and_deletions(albums, add):
    (albums / "Salt").rename(albums / "Sea")
    summary = add()
    assert (summary.moved, summary.read, summary.removed) == (2, 0, 0)
    (albums / "Sea/Ana - Rain.txt").rename(albums / "Sea/Ana - Snow.txt")
    shutil.copy(albums / "Sea/Ana - Tide.txt", albums)
    (albums / "Sea/Ana - Tide.txt").unlink()
    (albums / "Salt 2/Bo - Sun.txt").unlink()
    summary = add()
    assert (summary.analysed, summary.notices) == (0, [])
    assert names() == ["Ana - Snow", "Ana - Tide"]
    assert all(one.is_unchanged() for one in files())
    assert len(LIBRARY.read("SELECT * FROM readings")) == 2


def test_a_root_that_moved_is_followed(albums, add):
    moved = albums.rename(albums.with_name("songs"))
    assert add(moved).moved == 3
    assert (add().notices, names()) == ([], ALL)


@pytest.mark.parametrize("mount_point_stays", [False, True])
def test_an_unplugged_drive_is_no_deletion(albums, add, mount_point_stays):
    away = albums.rename(albums.with_name("away"))
    if mount_point_stays:
        put(albums / ".DS_Store", "")
    for summary in (add(), add(albums)):
        assert (summary.removed, names()) == (0, ALL)
        assert summary.notices[0].startswith(f"{albums} is out of reach")
    shutil.copytree(away, albums, dirs_exist_ok=True)
    assert (add().analysed, names()) == (0, ALL)


def test_emptying_an_album_is_a_deletion(albums, add):
    shutil.rmtree(albums / "Salt")
    (albums / "Salt").mkdir()
    assert (add().removed, names()) == (2, ["Bo - Sun"])


@pytest.mark.parametrize("mount_point", ["gone", "empty", "empty and mounted"])
def test_a_drive_inside_an_added_folder(music, add, monkeypatch, mount_point):
    put(music / "Ana - Tide.txt", lyric(0))
    put(music / "usb/Bo - Sun.txt", lyric(1))
    with monkeypatch.context() as mounted:
        mounted.setattr(os.path, "ismount", lambda path: Path(path) in {music / "usb", Path("/")})
        add(music)
        shutil.rmtree(music / "usb")
        if mount_point != "gone":
            (music / "usb").mkdir()
        if mount_point != "empty and mounted":  # as in a container
            mounted.undo()
        assert (add().removed, names()) == (0, ["Ana - Tide", "Bo - Sun"])


def test_links_are_followed_once_and_loops_never(albums, add):
    outside = put(albums.with_name("drive") / "Cy - Far.txt", lyric(5)).parent
    links = {"again": albums / "Salt", "up": "..", "self": "self", "Salt/top": albums}
    for name, target in (links | {"far": outside, "far 2": outside, "far/back": outside}).items():
        (albums / name).symlink_to(target)
    os.mkfifo(albums / "pipe.txt")
    assert list(reasons(add())) == ["self"]
    assert names() == [*ALL, "Cy - Far"]
    shutil.rmtree(outside)
    assert (add().removed, len(names())) == (0, 4)
    assert remove(albums / "far") == 1


@pytest.mark.parametrize(
    ("owner", "call", "name"), [(os, "scandir", "Salt"), (Path, "open", "Ana - Tide.txt")]
)
def test_what_is_closed_keeps_its_songs_and_is_tried_again(
    albums, add, monkeypatch, owner, call, name
):
    real = getattr(owner, call)

    # Permissions do not stop root, so the system's refusal is given by hand.
    def refusing(path, *arguments, **options):
        if Path(path).name == name:
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path, *arguments, **options)

    put(albums / "Salt/Ana - Tide.txt", lyric(9))
    with monkeypatch.context() as closed:
        closed.setattr(owner, call, refusing)
        assert reasons(add()) == {name: "It cannot be opened (Permission denied)."}
    assert names() == ALL
    summary = add()
    assert (summary.analysed, summary.skipped) == (1, [])


def test_a_table_redoes_only_its_changed_rows(music, add):
    table = put_table(music / "songs.jsonl", range(5))
    add(table)
    put_table(table, [7, 4, 3, 0, 0])
    assert add().analysed == 1
    assert names() == [f"Ana - Song {number}" for number in (0, 3, 4, 7)]
    put(table, '{"words": "a slip"}')
    assert (len(add().skipped), len(names())) == (1, 4)
    put(music / "other.txt", "")
    table.unlink()
    assert (add().removed, names()) == (1, [])


def test_another_vector_version_is_told_of_and_read_again(albums, add):
    with LIBRARY.transaction() as sql:
        sql.execute("UPDATE readings SET vector_version = 'old'")
    assert names() == []
    assert "read 3 of the library's 3 songs" in LibraryStore().advice(VERSION)
    assert (add().analysed, names(), LibraryStore().advice(VERSION)) == (3, ALL, None)


def test_a_removed_folder_stays_out_until_it_is_named_again(albums, add):
    assert remove(albums / "Salt") == 2
    assert (add().songs, names()) == (1, ["Bo - Sun"])
    assert len(list((albums / "Salt").iterdir())) == 2
    assert add(albums / "Salt/Ana - Tide.txt").songs == add().songs == 2
    assert add(albums / "Salt").songs == 3
    assert remove([albums]) == 3
    with pytest.raises(LmerError, match="Nothing has been added"):
        add()


def test_a_wrong_path_changes_nothing(albums, add):
    new = put(albums.with_name("new") / "Cy - Far.txt", lyric(5)).parent
    with pytest.raises(LmerError, match="nothing was removed"):
        remove([albums, new])
    for wrong, cause in [("", "empty"), (new / "no", "cannot open"), (__file__, "not a kind")]:
        with pytest.raises(LmerError, match=cause):
            add([new, wrong])
    assert (add().read, names()) == (0, ALL)
