"""Collections for the library benchmark: lyrics, and the files that hold them."""

import json
import random
import subprocess
from itertools import count, islice
from pathlib import Path

from lmer_engine.files import read_records
from lmer_engine.paths import SHIPPED_MODELS

CODECS = {"mp3": "libmp3lame", "flac": "flac", "ogg": "libvorbis", "opus": "libopus", "m4a": "aac"}
FILES_AN_ALBUM = 20
SECONDS = 10


def real_lyrics(data: Path):
    """Each distinct research lyric in a shuffled order, then the first half of one with the
    second half of the next, and so on, since there are fewer than 10,000."""
    rows = read_records(data / "songs.jsonl", ["lyrics"])
    lyrics = list(dict.fromkeys(row["lyrics"] for row in rows))
    random.Random(0).shuffle(lyrics)
    yield from lyrics
    for gap in count(1):
        for one, other in zip(lyrics, lyrics[gap:], strict=False):
            yield f"{one[: len(one) // 2]}\n{other[len(other) // 2 :]}"


def made_up_lyrics(lines_a_part=8):
    """Three verses, each followed by the chorus, of common words drawn at random."""
    rows = (SHIPPED_MODELS / "lexicon" / "words.tsv").read_text(encoding="utf-8").splitlines()
    words = [word for row in rows[1:] if (word := row.partition("\t")[0]).isalpha()]
    small = ["I", "you", "the", "and", "my", "in", "we", "to", "your", "of"]
    draw = random.Random(0)

    def part():
        return "\n".join(
            " ".join(f"{draw.choice(small)} {draw.choice(words)}" for _ in range(3))
            for _ in range(lines_a_part)
        )

    while True:
        chorus = part()
        yield "\n\n".join(f"{part()}\n\n{chorus}" for _ in range(3))


def write_table(folder: Path, lyrics):
    folder.mkdir(exist_ok=True)
    with (folder / "songs.jsonl").open("w", encoding="utf-8") as table:
        for number, text in enumerate(lyrics):
            row = {"artist": f"Artist {number // 50}", "title": f"Song {number}", "lyrics": text}
            print(json.dumps(row), file=table)


def write_texts(folder: Path, lyrics):
    for number, text in enumerate(lyrics):
        album = folder / f"Album {number // FILES_AN_ALBUM}"
        album.mkdir(parents=True, exist_ok=True)
        (album / f"Band {number // 50} - Song {number}.txt").write_text(text, encoding="utf-8")


def write_audio(folder: Path, lyrics):
    """An album in each format in turn, with the lyrics in the tags."""
    folder.mkdir()
    ffmpeg = ["ffmpeg", "-v", "error", "-nostdin"]
    for suffix, codec in CODECS.items():
        tone = ["-f", "lavfi", "-i", f"sine=duration={SECONDS}", "-c:a", codec]
        subprocess.run([*ffmpeg, *tone, folder.parent / f"tone.{suffix}"], check=True)
    lyrics = iter(lyrics)
    for album in count():
        if not (texts := list(islice(lyrics, FILES_AN_ALBUM))):
            return
        suffix = list(CODECS)[album % len(CODECS)]
        (folder / str(album)).mkdir()
        command = [*ffmpeg, "-i", folder.parent / f"tone.{suffix}"]
        for track, text in enumerate(texts):
            tags = {"artist": f"Band {album}", "title": f"Song {track}", "lyrics": text}
            command += [part for tag in tags.items() for part in ("-metadata", "=".join(tag))]
            command += ["-c", "copy", folder / str(album) / f"{track:02}.{suffix}"]
        subprocess.run(command, check=True)
