import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import mutagen
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from mutagen.apev2 import APEv2
from mutagen.id3 import ID3, TMOO, TXXX
from tinytag import TinyTag

from lmer_engine.library.tagging.formats import AudioFile
from lmer_engine.library.tagging.tagger import Tagger
from tests.playlists.music import KINDS, contents, probe

SAD, GLAD = ["sad", "lonely"], ["happy", "light-hearted", "playful"]
TAGGABLE = [kind for kind in KINDS if kind != "fragments.m4a"]
ONE_OF_EACH = ["v24.mp3", "v23.mp3", "song.flac", "song.ogg", "song.opus", "song.m4a"]
ID3V1 = (
    b"TAG"
    + b"".join(text.ljust(30, b"\0") for text in (b"Old title", b"Old artist", b"Old album"))
    + b"1987"
    + b"A note".ljust(29, b"\0")
    + bytes([7, 17])
)


def tag(path, moods=SAD, *, write=True):
    return Tagger(write=write).tag(path, "abc123", moods, as_scanned=True)


def moods_of(path):
    with path.open("rb") as file:
        return AudioFile(file).moods


@pytest.fixture
def copy(originals, music):
    return lambda kind: Path(shutil.copy(originals[kind], music))


@pytest.mark.parametrize("kind", TAGGABLE)
def test_ffprobe_sees_the_same_audio_and_tags_plus_the_mood(copy, music, kind):
    song = copy(kind)
    audio, tags, _ = probe(song)
    assert tag(song, GLAD).action == "add"
    assert tag(song).action == "update"
    audio_after, tags_after, (mood,) = probe(song)
    assert (audio_after, tags_after) == (audio, tags)
    assert mood.startswith("sad")
    seen = TinyTag.get(song).other
    assert "; ".join(seen.get("mood") or seen["tmoo"]).replace("\0", "; ") == "sad; lonely"
    before = contents(music), song.stat().st_mtime_ns
    assert tag(song).action == "same"
    assert (contents(music), song.stat().st_mtime_ns) == before
    assert list(music.iterdir()) == [song]


@pytest.mark.parametrize(
    ("kind", "field", "values"),
    [
        ("v24.mp3", "TMOO", SAD),
        ("v23.mp3", "TXXX:mood", ["sad; lonely"]),
        ("song.flac", "MOOD", SAD),
        ("song.opus", "MOOD", SAD),
        ("song.m4a", "----:com.apple.iTunes:MOOD", [b"sad", b"lonely"]),
    ],
)
def test_each_format_gets_its_standard_field(copy, kind, field, values):
    tag(song := copy(kind))
    assert list(mutagen.File(song)[field]) == values


def id3_tag(version, body, flags=0):
    size = bytes(len(body) >> shift & 127 for shift in (21, 14, 7, 0))
    return b"ID3" + bytes([version, 0, flags]) + size + body


def frame(name, content):
    if len(name) == 3:
        return name + len(content).to_bytes(3) + content
    return name + len(content).to_bytes(4) + b"\0\0" + content


ODD = frame(b"TIT2", b"\0Old") + frame(b"XYZW", b"private") + frame(b"TDRC", b"\0some day")
ODD += frame(b"TPE1", b"\0One") + frame(b"TPE1", b"\0Two") + frame(b"TXXX", b"\0empty\0")
ODD_TAGS = {
    "2.2": id3_tag(2, frame(b"TT2", b"\0Old") + frame(b"XYZ", b"private") + bytes(40)),
    "2.3": id3_tag(3, ODD + bytes(40)),
    "2.4": id3_tag(4, ODD),
    "2.4 with plain sizes": id3_tag(4, frame(b"TXXX", b"\0long\0" + b"x" * 300) + ODD),
    "unsynchronised": id3_tag(
        3, (frame(b"TALB", b"\0\xff\xe9") + ODD).replace(b"\xff", b"\xff\0"), 128
    ),
    "extended 2.3": id3_tag(3, (6).to_bytes(4) + bytes(6) + ODD, 64),
    "extended 2.4": id3_tag(4, (6).to_bytes(4) + b"\1\0" + ODD, 64),
    "footer": id3_tag(4, ODD, 16) + b"3DI" + id3_tag(4, ODD, 16)[3:10],
    "empty": id3_tag(3, bytes(40)),
    "ID3v1 alone": b"",
}


@pytest.mark.parametrize("name", ODD_TAGS)
def test_old_and_odd_id3_tags_keep_their_version_and_bytes(copy, name):
    song, old = copy("bare.mp3"), ODD_TAGS[name]
    sound = song.read_bytes() + ID3V1
    song.write_bytes(old + sound)
    audio, tags, _ = probe(song)
    assert [tag(song, moods).action for moods in (GLAD, SAD)] == ["add", "update"]
    audio_after, tags_after, (mood,) = probe(song)
    assert (audio_after, tags_after) == (audio, tags)
    assert mood.startswith("sad")
    new = song.read_bytes()
    assert new.endswith(sound)
    assert new.startswith(old[:4])
    assert (ODD in new) == (ODD in old)


def test_a_flac_that_starts_with_id3_keeps_it(copy):
    song = copy("song.flac")
    song.write_bytes(ODD_TAGS["2.3"] + song.read_bytes())
    assert tag(song).written
    assert song.read_bytes().startswith(ODD_TAGS["2.3"] + b"fLaC")
    assert mutagen.File(song)["mood"] == SAD


def set_mood(song, text):
    audio = mutagen.File(song)
    if song.suffix == ".mp3":
        audio.tags.delall("TXXX:mood")
        audio.tags.add(TMOO(text=text))
    elif song.suffix == ".m4a":
        audio["----:com.apple.iTunes:MOOD"] = [text.encode()]
    else:
        audio["Mood"] = text
    audio.save()


@pytest.mark.parametrize("kind", ONE_OF_EACH)
def test_a_mood_that_someone_else_set_or_edited_is_kept(copy, kind):
    set_mood(song := copy(kind), "sad")
    before = song.read_bytes()
    assert (tag(song).action, song.read_bytes()) == ("keep", before)
    set_mood(song, " ")
    assert tag(song).action == "add"
    set_mood(song, "sad; rainy")
    assert (tag(song, GLAD).action, moods_of(song)) == ("keep", ["sad", "rainy"])


def test_moods_in_an_mp3s_other_fields_are_kept(copy):
    tags = ID3(one := copy("v24.mp3"))
    tags.add(TXXX(encoding=1, desc="Mood", text="Sombre"))
    tags.save()
    ape = APEv2()
    ape["Mood"] = "Sombre"
    ape.save(other := copy("v23.mp3"))
    assert [(tag(song).action, tag(song).old) for song in (one, other)] == [
        ("keep", ["Sombre"])
    ] * 2


def test_our_mood_is_known_after_a_move_but_not_in_another_copy(copy, music):
    tag(song := copy("song.flac"))
    set_mood(other := copy("song.ogg"), "sad;lonely")
    assert tag(other, GLAD).action == "keep"
    assert tag(song.rename(music / "moved.flac"), GLAD).action == "update"


def test_going_back_to_our_earlier_mood_is_an_edit(copy):
    tag(song := copy("song.flac"))
    tag(song, GLAD)
    set_mood(song, "sad;lonely")
    assert tag(song, GLAD).action == "keep"


def test_a_dry_run_touches_nothing(copy, tmp_path):
    songs = [copy(kind) for kind in ONE_OF_EACH]
    before = contents(tmp_path)
    outcomes = [tag(song, write=False) for song in songs]
    assert {(one.action, one.written) for one in outcomes} == {("add", False)}
    assert contents(tmp_path) == before


def test_owner_permissions_and_links_stay_and_the_time_moves_on(copy, music):
    song = copy("song.flac").rename(music / os.fsdecode(b"\xff\n" + b"x" * 248 + b".flac"))
    song.chmod(0o640)
    os.utime(song, (1000, 1000))
    if os.geteuid() == 0:
        os.chown(song, 1234, 5678)
    (link := music / "link.flac").symlink_to(song)
    old = song.stat()
    assert tag(link).model_dump_json()
    new = song.stat()
    assert (new.st_mode, new.st_uid, new.st_gid) == (old.st_mode, old.st_uid, old.st_gid)
    assert new.st_mtime > old.st_mtime
    assert link.is_symlink()
    assert moods_of(song) == SAD


def rewrite(song, old, new):
    song.write_bytes(song.read_bytes().replace(old, new))


@pytest.mark.parametrize("write", [False, True])
@pytest.mark.parametrize(
    ("kind", "spoil", "reason"),
    [
        ("song.ogg", lambda song: song.chmod(0o444), "read-only"),
        ("song.ogg", lambda song: song.parent.chmod(0o555), "folder is read-only"),
        ("song.ogg", lambda song: os.link(song, song.with_name("twin")), "hard links"),
        ("song.ogg", Path.unlink, "not there"),
        ("song.ogg", lambda song: (song.unlink(), os.mkfifo(song)), "no longer a file"),
        ("v24.mp3", lambda song: song.write_text("not audio"), "damaged"),
        ("song.flac", lambda song: rewrite(song, b"Crossings", b"Cr\xf6ssings"), "malformed"),
        ("song.opus", lambda song: rewrite(song, b"custom=", b"cust~m="), "malformed"),
        ("fragments.m4a", lambda _: None, "fragmented"),
    ],
)
def test_a_file_that_cannot_be_tagged_safely_is_left(copy, music, kind, spoil, reason, write):
    spoil(song := copy(kind))
    before = contents(music)
    outcome = tag(song, write=write)
    assert (outcome.action, outcome.written, contents(music)) == ("skip", False, before)
    assert reason in outcome.error


def test_an_edit_made_while_the_copy_is_written_wins(copy, monkeypatch):
    song, write_copy = copy("song.flac"), AudioFile.copy_with_moods
    monkeypatch.setattr(
        AudioFile, "copy_with_moods", lambda *given: (write_copy(*given), set_mood(song, "mine"))
    )
    assert "another program" in tag(song).error
    assert moods_of(song) == ["mine"]


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    kind=st.sampled_from(TAGGABLE),
    harm=st.lists(st.tuples(st.integers(-1500, 1500), st.integers(0, 255)), max_size=8),
    cut=st.none() | st.integers(0, 3000),
)
def test_damaged_files_are_tagged_or_left_whole(originals, music, kind, harm, cut):
    content = bytearray(originals[kind].read_bytes())
    for place, byte in harm:
        content[place] = byte
    (song := music / kind).write_bytes(content[:cut])
    if tag(song).written:
        assert moods_of(song) == SAD
    else:
        assert song.read_bytes() == content[:cut]
    assert not list(music.glob(".*"))


TAG_IN_A_CHILD = """
import itertools, pathlib, resource, sys
from lmer_engine.library.tagging.tagger import Tagger
rounds, room, *songs = sys.argv[1:]
resource.setrlimit(resource.RLIMIT_FSIZE, (int(room), int(room)))
for round, song in itertools.product(range(int(rounds)), songs):
    moods = [f"mood {round}"]
    outcome = Tagger(write=True).tag(pathlib.Path(song), "abc123", moods, as_scanned=True)
    print(outcome.error, flush=True)
"""


def child(songs, rounds, room=2**40):
    command = [sys.executable, "-B", "-c", TAG_IN_A_CHILD, str(rounds), str(room), *songs]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def enlarge(song):
    """Give a song a large tag, so that it takes a while to write."""
    audio = mutagen.File(song)
    if song.suffix == ".mp3":
        audio.tags.add(TXXX(desc="filler", text="x" * 200_000))
    elif song.suffix == ".m4a":
        audio["desc"] = "x" * 200_000
    else:
        audio["filler"] = "x" * 200_000
    audio.save(padding=lambda _: 0)
    return song


def test_a_full_disk_leaves_every_song_as_it_was(copy, music):
    songs = [enlarge(copy(kind)) for kind in ONE_OF_EACH]
    before = contents(music)
    with child(songs, rounds=1, room=100_000) as tagger:
        assert tagger.stdout.read().splitlines() == ["file too large"] * len(songs)
    assert contents(music) == before


@pytest.mark.parametrize("kind", ["v24.mp3", "song.flac", "song.opus", "song.m4a"])
def test_a_kill_in_mid_write_leaves_the_song_whole_and_the_next_run_tidies(copy, music, kind):
    song = enlarge(copy(kind))
    before = probe(song)[:2]
    with child([song], rounds=10**6) as tagger:
        assert tagger.stdout.readline() == "None\n"
        while True:
            tagger.send_signal(signal.SIGSTOP)
            os.waitpid(tagger.pid, os.WUNTRACED)
            if drafts := [path for path in music.glob(".*") if path.stat().st_size]:
                break
            tagger.send_signal(signal.SIGCONT)
            time.sleep(0.001)
        tagger.kill()
    assert [draft.suffix for draft in drafts] == [".part"]
    assert probe(song)[:2] == before
    assert tag(song).action == "update"
    assert list(music.iterdir()) == [song]
