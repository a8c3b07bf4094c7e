"""/mood, /journey and /artist."""

from dataclasses import replace

from discord import app_commands

from bot.audience import audience_of
from bot.client import Interaction, LmerBot
from bot.commands.lists import show_list
from bot.listing import ARROW, Listing
from bot.replies.lists import LONGEST_HEADING
from bot.replies.quoting import excerpt
from bot.responding import PRIVATE_HELP, think
from bot.song_names import complete_artist


@app_commands.command()
@app_commands.describe(
    request="A mood, a moment or an activity, such as: rainy Sunday, nothing too sad",
    private=PRIVATE_HELP,
)
async def mood(
    interaction: Interaction, request: app_commands.Range[str, 1, 250], private: bool | None = None
) -> None:
    """Find songs that fit a mood"""
    await _start(interaction, Listing("mood", " ".join(request.split())), private)


@app_commands.command()
@app_commands.rename(start="from", end="to")
@app_commands.describe(
    start="The mood to start in, such as: heartbroken",
    end="The mood to end in, such as: hopeful",
    songs="How many songs; 8 unless you say",
    private=PRIVATE_HELP,
)
async def journey(
    interaction: Interaction,
    start: app_commands.Range[str, 1, 120],
    end: app_commands.Range[str, 1, 120],
    songs: app_commands.Range[int, 3, 15] = 8,
    private: bool | None = None,
) -> None:
    """Make a playlist that moves from one mood to another"""
    ends = (" ".join(text.replace(ARROW.strip(), " ").split()) for text in (start, end))
    await _start(interaction, Listing("journey", ARROW.join(ends), songs), private)


@app_commands.command()
@app_commands.describe(name="The artist's name", private=PRIVATE_HELP)
@app_commands.autocomplete(name=complete_artist)
async def artist(
    interaction: Interaction, name: app_commands.Range[str, 1, 100], private: bool | None = None
) -> None:
    """See how an artist's songs feel"""
    await _start(interaction, Listing("artist", name), private)


async def _start(interaction: Interaction, listing: Listing, private: bool | None) -> None:
    await think(interaction, private=(await audience_of(interaction, private)).private)
    if not listing.is_carried:
        # Later pages read the subject from the heading, so the first must search the same words.
        listing = replace(listing, subject=excerpt(listing.subject, LONGEST_HEADING))
    await show_list(interaction, listing)


def setup(bot: LmerBot) -> None:
    bot.tree.add_command(mood)
    bot.tree.add_command(journey)
    bot.tree.add_command(artist)
