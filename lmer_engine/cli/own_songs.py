"""The user's library as commands draw on it, with a word on what cannot be used."""

import os
from typing import TYPE_CHECKING

from lmer_engine.cli.output import counted, stderr
from lmer_engine.errors import LmerError

if TYPE_CHECKING:
    from lmer_engine import Engine
    from lmer_engine.library.own.store import LibraryFile
    from lmer_engine.library.songs import SongTable


def own_songs(engine: "Engine") -> "SongTable":
    """Raises LmerError if there are none."""
    from lmer_engine.library.own.store import LibraryStore

    songs, advice = engine.library, LibraryStore().advice(engine.vector_version)
    if not songs:
        raise LmerError(advice)
    if advice:
        stderr.print(advice, style="yellow")
    return songs


def playable_files(engine: "Engine") -> dict[str, "LibraryFile"]:
    """An audio file for each song that has one now, by its id. Raises LmerError if none has."""
    from lmer_engine.library.own.store import LibraryStore

    songs = own_songs(engine)
    with_audio: set[str] = set()
    playable: dict[str, LibraryFile] = {}
    for file in LibraryStore().files(engine.vector_version):
        if file.is_audio:
            with_audio.add(file.entry.id)
            # Path.is_file raises where the folder is closed to this user.
            if file.entry.id not in playable and os.path.isfile(file.path):  # noqa: PTH113
                playable[file.entry.id] = file
    reasons = {
        "with lyrics but no audio file": len(songs) - len(with_audio),
        "whose audio is not where it was (plug its drive in, or run `lmer library add`)": (
            len(with_audio) - len(playable)
        ),
    }
    left_out = " and ".join(f"{counted(n, 'song')} {why}" for why, n in reasons.items() if n)
    if not playable:
        raise LmerError(
            f"A playlist needs audio files, and the library has only {left_out}. "
            "For a list of names, use --library --export FILE.txt."
        )
    if left_out:
        stderr.print(f"Not considered for the playlist: {left_out}.", style="yellow")
    return playable
