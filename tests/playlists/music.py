"""Real audio files, and what ffprobe sees in them."""

import json
import subprocess

from PIL import Image

COVER = ["-map", "1:v", "-c:v", "copy", "-disposition:v", "attached_pic"]
KINDS = {
    "v24.mp3": COVER,
    "v23.mp3": [*COVER, "-id3v2_version", "3", "-write_id3v1", "1"],
    "bare.mp3": ["-id3v2_version", "0", "-write_xing", "0"],
    "song.flac": COVER,
    "song.ogg": ["-c:a", "libvorbis"],
    "song.opus": [],
    "song.m4a": COVER,
    "faststart.m4a": ["-c:a", "alac", "-movflags", "+faststart"],
    "keys.m4a": ["-movflags", "use_metadata_tags"],
    "fragments.m4a": ["-movflags", "empty_moov", "-frag_duration", "100000"],
}


def encode(folder, lyrics):
    Image.effect_noise((300, 300), 90).save(folder / "cover.jpg")
    tags = {
        "title": "Färja 渡し",
        "artist": "AC/DC; Björk",
        "album": "Crossings",
        "date": "1994/05/06",
        "track": "3/12",
        "genre": "Folk",
        "comment": "one\ntwo",
        "custom": "kept",
        "lyrics": lyrics,
    }
    metadata = [part for tag in tags.items() for part in ("-metadata", "=".join(tag))]
    command = ["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=1", "-i", "cover.jpg"]
    for name, options in KINDS.items():
        command += ["-map", "0:a", *metadata, *options, name]
    subprocess.run(command, cwd=folder, check=True)


def probe(path):
    """The streams with a hash of each packet, the other tags, and the mood."""
    command = ["ffprobe", "-v", "error", "-of", "json", "-show_format", "-show_streams"]
    command += ["-show_packets", "-show_data_hash", "md5", path]
    run = subprocess.run(command, capture_output=True, check=True)
    assert not run.stderr
    seen = json.loads(run.stdout)
    tags = {}
    for number, holder in enumerate([seen["format"], *seen["streams"]]):
        tags |= {(number, key): value for key, value in holder.pop("tags", {}).items()}
    moods = [tags.pop(key) for key in list(tags) if key[1].lower() in ("mood", "tmoo")]
    packets = [(one["stream_index"], one.get("pts"), one["data_hash"]) for one in seen["packets"]]
    return (seen["streams"], seen["format"]["duration"], packets), tags, moods


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
