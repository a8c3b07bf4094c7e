"""Showing a list of songs, and the buttons under one. A button's state is a ``Listing``'s."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.audience import audience_of
from bot.client import Interaction, LmerBot
from bot.commands.paste import ask_again
from bot.controls import LastingButton, menu
from bot.listing import ARROW, PAGE_SIZE, Listing
from bot.personal import listener_of
from bot.replies import Reply
from bot.replies.lists import artist_reply, files_reply, journey_reply, list_reply
from bot.replies.personal import noting_shift
from bot.replies.songs import label_of, song_options
from bot.responding import respond, think, think_over
from lmer_engine import Analysis, Engine, Song
from lmer_engine.search.wish import NUDGES

OPEN_MENU = "open"
MOST_PAGES = 10


@dataclass(frozen=True)
class _Found:
    songs: list[Song]
    """From the first page to the end of this one."""
    on_page: list[Song]
    has_more: bool
    reply: Callable[[], Reply]
    is_shifted: bool = False


async def show_list(interaction: Interaction, listing: Listing) -> None:
    """Finish a deferred interaction with a page of a list."""
    if found := await _find(interaction, listing):
        reply = await interaction.client.compute(found.reply)
        reply = noting_shift(reply, shifted=found.is_shifted)
        await respond(interaction, reply, *_controls(listing, found))


class ListButton(LastingButton):
    """Turns the page, or nudges the list."""

    name = "list"

    async def pressed(self, interaction: Interaction) -> None:
        await think_over(interaction)
        await show_list(interaction, Listing.from_state(self.state, interaction.message))


class SimilarButton(LastingButton):
    name = "similar"
    label = "Similar"

    async def pressed(self, interaction: Interaction) -> None:
        await think(interaction)
        await show_list(interaction, Listing.from_state(self.state, interaction.message))


class FilesButton(LastingButton):
    name = "files"
    label = "Export"

    async def pressed(self, interaction: Interaction) -> None:
        await think(interaction)
        if found := await _find(interaction, Listing.from_state(self.state, interaction.message)):
            reply = files_reply(found.songs)
            await respond(interaction, noting_shift(reply, shifted=found.is_shifted))


async def _find(interaction: Interaction, listing: Listing) -> _Found | None:
    """None, with the user told, if the list is of songs like a reading that is no longer held."""
    bot = interaction.client
    reading = bot.recent.get(listing.subject) if listing.kind == "reading" else None
    if listing.kind == "reading" and reading is None:
        await ask_again(interaction, "to find similar songs")
        return None
    explicit = (await audience_of(interaction)).explicit
    listener = await listener_of(interaction)
    found = await bot.compute(lambda: _search(listener.engine, listing, reading, explicit=explicit))
    bot.store.offers.note_shown(interaction.user.id, found.songs)
    return replace(found, is_shifted=listener.is_shifted)


def _search(
    engine: Engine, listing: Listing, reading: Analysis | None, *, explicit: bool
) -> _Found:
    subject = listing.subject
    if listing.kind == "journey":
        start, _, end = subject.partition(ARROW)
        trip = engine.journey(start, end, listing.number, explicit=explicit)
        return _Found(trip.songs, trip.songs, False, lambda: journey_reply(subject, trip))

    skip = listing.number * PAGE_SIZE
    stop = skip + PAGE_SIZE

    def page(songs: list[Song], reply: Callable[[list[Song], int], Reply]) -> _Found:
        shown = songs[skip:stop]
        return _Found(songs[:stop], shown, len(songs) > stop, lambda: reply(shown, skip + 1))

    if listing.kind == "artist":
        artist, listed = engine.artist(subject), engine.artist(subject, explicit=explicit).songs
        hidden = len(artist.songs) - len(listed)
        return page(listed, lambda *shown: artist_reply(artist, hidden, *shown))
    # One song more than is shown tells whether there is another page.
    limit = min(stop + 1, MOST_PAGES * PAGE_SIZE)
    if listing.kind == "mood":
        result = engine.search(subject, limit, nudges=listing.nudges, explicit=explicit)
        return page(result.songs, lambda *shown: list_reply(subject, result.understood, *shown))
    like = (reading.title or "These lyrics") if reading else label_of(engine.song_by_id(subject))
    songs = engine.similar(reading or subject, limit, explicit=explicit)
    return page(songs, lambda *shown: list_reply(like, "Songs that feel like it", *shown))


def _controls(listing: Listing, found: _Found) -> list[discord.ui.Item[Any]]:
    controls: list[discord.ui.Item[Any]] = []
    if listing.kind == "mood":
        controls += [
            ListButton(moved.state, label=nudge.capitalize(), row=at // 2)
            for at, nudge in enumerate(NUDGES)
            if (moved := listing.nudged(nudge))
        ]
    turns = {"Back": listing.kind != "journey" and listing.number > 0, "Next": found.has_more}
    controls += [
        ListButton(replace(listing, number=listing.number + step).state, label=label, row=2)
        for step, (label, is_possible) in zip((-1, 1), turns.items(), strict=True)
        if is_possible
    ]
    if found.on_page:
        controls.append(FilesButton(listing.state, row=2))
        controls.append(menu(OPEN_MENU, "", song_options(found.on_page), "Open a song", row=3))
    return controls


def setup(bot: LmerBot) -> None:
    bot.add_dynamic_items(ListButton, SimilarButton, FilesButton)
