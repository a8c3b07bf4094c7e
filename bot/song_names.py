"""Completing and resolving the names that users type."""

from collections.abc import Callable

from discord import app_commands
from rapidfuzz.fuzz import partial_ratio

from bot.audience import audience_of
from bot.client import Interaction, LmerBot
from bot.replies.quoting import excerpt
from bot.replies.songs import LONGEST_CHOICE, label_of
from lmer_engine import LmerError, Lookup, Song
from lmer_engine.search.names_forms import fold

Choices = list[app_commands.Choice[str]]

_MOST_CHOICES = 25
_LIKE_ARTIST = 85


async def complete_song(interaction: Interaction, typed: str) -> Choices:
    def choices(songs: list[Song]) -> Choices:
        return [app_commands.Choice(name=label_of(song), value=song.id) for song in songs]

    return await _complete(interaction, typed, _MOST_CHOICES, choices)


async def complete_artist(interaction: Interaction, typed: str) -> Choices:
    def is_like(artist: str) -> bool:
        """The songs may have been suggested for their titles."""
        return not fold(typed) or partial_ratio(fold(typed), fold(artist)) >= _LIKE_ARTIST

    def choices(songs: list[Song]) -> Choices:
        return [
            app_commands.Choice(name=label, value=artist[:LONGEST_CHOICE])
            for artist in dict.fromkeys(song.artist for song in songs)
            if is_like(artist) and (label := excerpt(artist, LONGEST_CHOICE))
        ]

    return await _complete(interaction, typed, 300, choices)


async def _complete(
    interaction: Interaction, typed: str, songs: int, choices: Callable[[list[Song]], Choices]
) -> Choices:
    bot = interaction.client
    explicit = (await audience_of(interaction)).explicit
    offered = await bot.complete(
        lambda: choices(bot.engine.suggest(typed, songs, explicit=explicit))
    )
    return offered[:_MOST_CHOICES]


async def look_up(bot: LmerBot, name: str, *, explicit: bool) -> Lookup:
    lookup = await bot.compute(lambda: bot.engine.look_up(name, explicit=explicit, fetch=False))
    if lookup.can_fetch:
        lookup = await bot.fetch(lambda: bot.engine.look_up(name, explicit=explicit))
    if lookup.song and lookup.song.explicit and not explicit:
        raise LmerError(
            "That song has explicit lyrics, which are hidden here. By default they are shown in "
            "age-restricted channels; server managers can change that with /settings."
        )
    return lookup
