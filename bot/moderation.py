"""What the operator can do, from Discord or a terminal. Each action returns a sentence to show."""

import re
from collections.abc import Sequence

from bot.store import Store
from lmer_engine import Engine, LmerError, Song, SongName
from lmer_engine.library.entries import name_key
from lmer_engine.library.store import SongStore


def voter_named(store: Store, name: str) -> str:
    """The voter whom a user's id, a mention or a code from the list of blocks means."""
    name = name.strip()
    if re.fullmatch(r"[0-9a-f]{32}", name):
        return name
    if match := re.fullmatch(r"(?:<@!?)?([0-9]{15,20})>?", name):
        return store.voter(int(match[1]))
    raise LmerError(
        "That is not a Discord user id. Turn on Developer Mode in Discord's settings, then choose "
        "Copy User ID on the member's profile."
    )


async def block(store: Store, voter: str) -> str:
    if not await store.blocks.add(voter):
        return f"Voter {voter} was blocked already."
    votes = (await store.blocks.listing())[voter]
    return f"Blocked voter {voter}. Their votes ({votes:,}) count for nothing; they cannot report."


async def unblock(store: Store, voter: str) -> str:
    if not await store.blocks.remove(voter):
        raise LmerError("That voter is not blocked. List the blocked voters to see who is.")
    return f"Unblocked voter {voter}. Their votes count again."


async def close_report(store: Store, number: int) -> str:
    return (
        f"Report {number} {'is closed' if await store.reports.close(number) else 'was not open'}."
    )


def hide(engine: Engine, name: str) -> str:
    if hidden := _among(engine.hidden_songs(), name):
        return f"{full_name(hidden)} was hidden already."
    song = _song_named(engine, name)
    SongStore().hide(song.id)
    return f"{full_name(song)} ({song.id}) is hidden from every list and lookup."


def unhide(engine: Engine, name: str) -> str:
    song = _among(engine.hidden_songs(), name)
    if song is None or song.id is None:
        raise LmerError("No hidden song has that name or id. List the songs to see which are.")
    SongStore().unhide(song.id)
    return f"{full_name(song)} is no longer hidden."


def approve(name: str) -> str:
    song = _among(waiting_songs(), name)
    if song is None or song.id is None:
        raise LmerError("No song of that name or id is waiting. List the songs to see which are.")
    SongStore().approve([song.id])
    return f"{full_name(song)} is approved, and can appear in lists."


def waiting_songs() -> list[SongName]:
    """Fetched songs that are neither approved nor hidden, oldest first."""
    hidden = SongStore().hidden()
    return [
        SongName(id=song.id, title=song.title, artist=song.artist)
        for song in SongStore().listing()
        if song.state == "waiting" and song.id not in hidden
    ]


def full_name(song: Song | SongName) -> str:
    return " - ".join(filter(None, [song.artist, song.title]))


def _among(songs: Sequence[SongName], name: str) -> SongName | None:
    key = name_key(name)
    return next((song for song in songs if key in {song.id, name_key(full_name(song))}), None)


def _song_named(engine: Engine, name: str) -> Song:
    lookup = engine.look_up(name.strip(), fetch=False)
    if lookup.song:
        return lookup.song
    choices = "; ".join(f"{full_name(song)} ({song.id})" for song in lookup.choices[:3])
    raise LmerError(lookup.advice + (f" Did you mean: {choices}?" if choices else ""))
