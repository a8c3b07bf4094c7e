import os
import shutil
import subprocess

import pytest

from lmer_engine.library.own.names import names_in
from lmer_engine.library.own.store import LibraryStore
from tests.library.collection import SPANISH, VERSION, files, lyric, names, put, reasons

FORMATS = ["mp3", "flac", "ogg", "opus", "m4a"]
TIMED = "".join(f"[00:{at:02}.00]{line}\r\n" for at, line in enumerate(lyric(0).split("\n")))


def ffmpeg(*arguments):
    if not shutil.which("ffmpeg"):
        pytest.skip("needs ffmpeg")
    subprocess.run(
        ["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=2", *arguments], check=True
    )


@pytest.fixture(scope="module")
def tone(tmp_path_factory):
    """The bytes of an untagged file in each format."""
    paths = {suffix: tmp_path_factory.mktemp("tone") / f"a.{suffix}" for suffix in FORMATS}
    ffmpeg(*paths.values())
    return {suffix: path.read_bytes() for suffix, path in paths.items()}


@pytest.fixture
def vector_of(engine):
    return lambda text: pytest.approx(engine.examine(text).vector.values, abs=1e-4)


def test_each_format_gives_its_tags(music, add, vector_of):
    outputs = []
    for number, suffix in enumerate(FORMATS):
        tags = {"title": suffix, "artist": "Zoë", "date": "1994-03-08", "genre": "Indie; Folk"}
        for tag in (tags | {"lyrics": lyric(number)}).items():
            outputs += ["-metadata", "=".join(tag)]
        outputs.append(music / f"{number} - Wrong - Name.{suffix.upper()}")
    ffmpeg(*outputs)
    assert add(music).skipped == []
    for number, (suffix, one) in enumerate(zip(FORMATS, files(), strict=True)):
        entry = one.entry
        assert (entry.title, entry.artist, entry.year) == (suffix, "Zoë", 1994)
        assert entry.genres == ("indie", "folk")
        assert entry.vector.tolist() == vector_of(lyric(number))
        assert one.is_audio
        assert one.seconds == pytest.approx(2, abs=0.2)


def test_lyrics_as_taggers_write_them(music, add, tone, vector_of):
    mutagen = pytest.importorskip("mutagen")
    from mutagen.id3 import ID3, SYLT, TEXT, TXXX, USLT

    synced = [(line, 1000 * at) for at, line in enumerate(lyric(0).split("\n"))]
    frames = [
        [USLT(encoding=1, lang="eng", desc="", text=lyric(0).replace("\n", "\r"))],
        [USLT(encoding=3, lang="deu", text=SPANISH), USLT(encoding=3, lang="eng", text=TIMED)],
        [SYLT(encoding=3, lang="eng", format=2, type=1, text=synced)],
        [TXXX(encoding=3, desc="LYRICS", text=lyric(0)), TEXT(encoding=3, text=lyric(1))],
        [TXXX(encoding=3, desc="lyrics-eng", text=lyric(0))],
    ]
    for number, some in enumerate(frames):
        tags = ID3()
        for frame in some:
            tags.add(frame)
        tags.save(put(music / f"{number}.mp3", tone["mp3"]), v2_version=3 if number == 0 else 4)
    for key in ["LYRICS", "UNSYNCEDLYRICS", "UNSYNCED LYRICS"]:
        audio = mutagen.File(put(music / f"{key}.flac", tone["flac"]))
        audio[key] = TIMED
        audio.save()
    add(music)
    assert [one.entry.vector.tolist() for one in files()] == [vector_of(lyric(0))] * 8


def test_audio_with_the_wrong_suffix_is_read(music, add, tmp_path):
    ffmpeg("-metadata", f"lyrics={lyric(0)}", tmp_path / "a.m4a")
    shutil.copy(tmp_path / "a.m4a", music / "Ana - Tide.mp3")
    assert (add(music).skipped, names()) == ([], ["Ana - Tide"])


def test_a_lyric_saved_a_line_to_a_value_is_whole(music, add, tone, vector_of):
    audio = pytest.importorskip("mutagen").File(put(music / "a.flac", tone["flac"]))
    audio["lyrics"] = lyric(0).split("\n")
    audio.save()
    add(music)
    assert files()[0].entry.vector.tolist() == vector_of(lyric(0))


def test_an_advert_beside_a_song_does_not_hide_its_lyric(music, add, vector_of):
    ffmpeg("-metadata", f"lyrics={lyric(0)}", music / "a.flac")
    put(music / "a.lrc", "Get all of the songs that you love for free when you come to our site")
    add(music)
    assert files()[0].entry.vector.tolist() == vector_of(lyric(0))


def test_english_under_credits_in_another_encoding(music, add):
    put(music / "Ana - Tide.lrc", f"[by:作词方文山亍]\n{TIMED}".encode("gb18030"))
    assert (add(music).skipped, names()) == ([], ["Ana - Tide"])


def test_new_tags_on_the_same_lyric_need_no_analysis(music, add, tone):
    mutagen = pytest.importorskip("mutagen")
    path = put(music / "a.flac", tone["flac"])
    audio = mutagen.File(path)
    audio.update(title="Tide", artist="Ana", lyrics=lyric(0))
    audio.save()
    add(music)
    before = path.stat()
    audio["title"] = "Tidy"
    audio.save()
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))  # As some taggers do.
    assert (add().analysed, names()) == (0, ["Ana - Tidy"])


def test_lyric_files_beside_audio(music, add, tone, vector_of):
    beside = {"Ana - Tide.mp3": "ana - tide.LRC", "Bo - Café.ogg": "Bo - Cafe\u0301.txt"}
    for audio, sidecar in (beside | {"Cy - Rain.m4a": "Cy - Rain.m4a.lrc"}).items():
        put(music / audio, tone[audio[-3:]])
        put(music / sidecar, TIMED.encode("utf-16"))
    add(music)
    assert names() == ["Ana - Tide", "Bo - Café", "Cy - Rain"]
    assert all(one.is_audio for one in files())

    put(music / "ana - tide.LRC", lyric(1))
    assert add().read == 1
    assert files()[0].entry.vector.tolist() == vector_of(lyric(1))
    (music / "ana - tide.LRC").unlink()
    assert reasons(add()) == {"Ana - Tide.mp3": "It has no lyrics."}


def test_a_lyric_file_joins_audio_that_comes_later(music, add, tone):
    add(put(music / "Ana - Tide.lrc", TIMED))
    audio = put(music / "Ana - Tide.mp3", tone["mp3"])
    assert add().analysed == 0
    assert [one.path for one in files()] == [audio]


def test_what_cannot_be_read_is_named_each_time_and_read_once(music, add, tone):
    for name, content in {
        "Ana - Tide.txt": lyric(0),
        "._Ana - Tide.mp3": b"\0\5\x16\7",
        "cover.jpg": b"\xff\xd8",
        "info.json": "{}",
        "empty.mp3": b"",
        "junk.flac": b"junk" * 99,
        "cut.m4a": tone["m4a"][:50],
        "silent.opus": tone["opus"],
        "Río.txt": SPANISH,
        "Solo.lrc": "[00:01.00] Instrumental",
        "binary.txt": bytes(64),
        "README.txt": lyric(1),
        "Ana - Salt.txt": "Exact Audio Copy V1.6\nUsed drive is the one that you have at home",
        "album.txt": "01. Row me home (3:10)\n02. The tide is out (4:02)\n03. Rest now (2:59)",
        "plays.csv": "title,plays\nTide,3",
    }.items():
        put(music / name, content)
    broken, note = "It is damaged, or is not audio.", "It is a note or a log, not a lyric."
    first, second = add(music), add(music)
    assert reasons(first) == reasons(second)
    assert reasons(first) == {
        **dict.fromkeys(["empty.mp3", "junk.flac", "cut.m4a"], broken),
        **dict.fromkeys(["README.txt", "Ana - Salt.txt", "album.txt"], note),
        "silent.opus": "It has no lyrics.",
        "Río.txt": "These lyrics look Spanish, and I can only read English.",
        "Solo.lrc": "That is an instrumental, and I read only words.",
        "binary.txt": "It is not a plain text file.",
        "plays.csv": "It has no 'lyrics' column.",
    }
    assert (second.read, names()) == (0, ["Ana - Tide"])


@pytest.mark.parametrize(
    ("stem", "artist", "title"),
    [
        *(
            (f"{track}Ana - Tide", "Ana", "Tide")
            for track in ["", "01 - ", "01. ", "01 ", "01-", "01.", "7. ", "12 ", "1-07 ", "1.07 "]
        ),
        *((f"{track}Ana - Tide", "Ana", "Tide") for track in ["[03] ", "101 - ", "B2. ", "7 - "]),
        ("01. - Ana - Tide", "Ana", "Tide"),
        ("Ana - 03 - Tide", "Ana", "Tide"),
        ("Ana - Salt - 03 - Tide", "Ana", "Tide"),
        ("03_Ana_Bo_-_High_Tide", "Ana Bo", "High Tide"),
        ("Ana \u2013 Tide - Live", "Ana", "Tide - Live"),
        ("Ana - 22", "Ana", "22"),
        ("311 - Tide", "311", "Tide"),
        ("04 - 311 - Tide", "311", "Tide"),
        ("04 311 - Tide", "311", "Tide"),
        ("50 Cent - Tide", "50 Cent", "Tide"),
        ("02. 50 Cent - Tide", "50 Cent", "Tide"),
        ("3 Doors Down - Tide", "3 Doors Down", "Tide"),
        ("21 Savage - Tide", "21 Savage", "Tide"),
        ("D12 - Tide", "D12", "Tide"),
        ("Jay-Z - Tide", "Jay-Z", "Tide"),
        ("11 - Tide", "", "Tide"),
        ("99 Tides", "", "99 Tides"),
        ("1979", "", "1979"),
        ("07", "", "07"),
        (os.fsdecode(b"Zo\xeb - Caf\xe9"), "Zoë", "Café"),
    ],
    ids=ascii,
)
def test_names_from_a_file_name(stem, artist, title):
    assert names_in(stem) == (artist, title)


def test_a_track_tag_settles_a_bare_number():
    assert names_in("3 Ana - Tide", track=3).artist == "Ana"
    assert names_in("12 Owls - Tide", track=3).artist == "12 Owls"


def test_odd_names_and_encodings(music, add):
    odd = [os.fsdecode(b"Zo\xeb - Caf\xe9"), "Bo - it's 100%_\"; DROP\n\x1b[31m", "...And - So"]
    for number, stem in enumerate(odd):
        put(music / stem / f"{stem}.txt", f"{lyric(number)} café".encode("cp1252"))
    put(music / "x.lrc", f"[ar: Cy]\r[ti:Rain [Live]]\r{TIMED}")
    put(music / "Di - Sun.lrc", f"[ti:C:\\Music\\Secret\\sun.mp3]\n{TIMED}")
    assert add(music).skipped == []
    assert names() == [
        *("...And - So", "Bo - it's 100%_\"; DROP", "Cy - Rain [Live]", "Di - Sun", "Zoë - Café")
    ]
    assert all(one.path.exists() for one in files())
    assert add().read == 0


def test_lyrics_that_share_a_name_stay_apart_and_copies_join(music, add):
    for number, album in enumerate("AB"):
        put(music / album / "01 Track.txt", lyric(2 + number))
        put(music / album / "Ana - Tide.txt", lyric(number))
    put(music / "C" / "Ana - Tide.lrc", TIMED)
    add(music)
    ids = {str(one.path.relative_to(music)): one.entry.id for one in files()}
    assert ids["A/Ana - Tide.txt"] == ids["C/Ana - Tide.lrc"]
    assert len(set(ids.values())) == len(LibraryStore().entries(VERSION)) == 4

    (music / "A").rename(music / "Z")
    add()
    assert [one.entry.id for one in files()] == list(ids.values())


def test_a_table_gives_its_columns_and_names_its_bad_rows(music, add):
    rows = [
        "Artist;Title;Year;Genre;Lyrics",
        f'Ana;Tide;1994;rock, pop;"{lyric(0)}"',
        "Bo;Rain;;;",
        "a;b;c;d;e;f",
        f';;;;"{lyric(1)}"',
    ]
    summary = add(put(music / "songs.csv", "\n".join(rows)))
    assert names() == ["Ana - Tide", "Unknown artist - Row 4"]
    assert (files()[0].entry.year, files()[0].entry.genres) == (1994, ("rock", "pop"))
    assert reasons(summary) == {
        "Bo - Rain": "It has no lyrics.",
        "Line 5": "It has more cells than the header.",
    }
