"""/song and /similar, which both start from a song's name."""

from functools import partial

from discord import app_commands

from bot.audience import audience_of
from bot.client import Interaction, LmerBot
from bot.commands.lists import OPEN_MENU, SimilarButton, show_list
from bot.commands.vote import song_vote_buttons
from bot.controls import LastingMenu, menu
from bot.listing import Listing
from bot.personal import listener_of
from bot.replies import Reply
from bot.replies.personal import noting_shift
from bot.replies.quoting import quote
from bot.replies.songs import song_options, song_reply
from bot.responding import PRIVATE_HELP, respond, think, think_over
from bot.song_names import complete_song, look_up
from lmer_engine import Song
from lmer_engine.search.names import LONGEST_NAME

_NAME_HELP = "Such as: Artist - Title"
_READ, _SIMILAR = "read", "similar"


@app_commands.command()
@app_commands.describe(name=_NAME_HELP, private=PRIVATE_HELP)
@app_commands.autocomplete(name=complete_song)
async def song(
    interaction: Interaction,
    name: app_commands.Range[str, 1, LONGEST_NAME],
    private: bool | None = None,
) -> None:
    """Find out how a song feels, by its name"""
    await think(interaction, private=(await audience_of(interaction, private)).private)
    await _answer(interaction, name, _READ)


@app_commands.command()
@app_commands.describe(name=_NAME_HELP, private=PRIVATE_HELP)
@app_commands.autocomplete(name=complete_song)
async def similar(
    interaction: Interaction,
    name: app_commands.Range[str, 1, LONGEST_NAME],
    private: bool | None = None,
) -> None:
    """Find songs that feel like one you name"""
    await think(interaction, private=(await audience_of(interaction, private)).private)
    await _answer(interaction, name, _SIMILAR)


class ChoiceMenu(LastingMenu):
    """Its state is what was asked about the song."""

    name = "choice"

    async def pressed(self, interaction: Interaction) -> None:
        await think_over(interaction)
        await _answer(interaction, self.chosen, self.state)


class OpenMenu(LastingMenu):
    """The menu under a list, which opens one of its songs."""

    name = OPEN_MENU

    async def pressed(self, interaction: Interaction) -> None:
        await think(interaction)
        await _answer(interaction, self.chosen, _READ)


async def _answer(interaction: Interaction, name: str, purpose: str) -> None:
    bot = interaction.client
    lookup = await look_up(bot, name, explicit=(await audience_of(interaction)).explicit)
    found = lookup.song
    if found is None:
        options = song_options(lookup.choices)
        menus = [menu(ChoiceMenu.name, purpose, options, "Is it one of these?")] if options else []
        await respond(interaction, Reply(quote(lookup.advice, limit=500)), *menus)
    elif purpose == _SIMILAR:
        await show_list(interaction, Listing("song", found.id))
    else:
        await _show_song(interaction, found)


async def _show_song(interaction: Interaction, song: Song) -> None:
    bot = interaction.client
    listener = await listener_of(interaction)
    if listener.is_shifted:
        song = await bot.compute(partial(listener.engine.song_by_id, song.id))
    reply = await bot.compute(lambda: song_reply(song))
    bot.store.offers.note_shown(interaction.user.id, [song])
    buttons = [SimilarButton(Listing("song", song.id).state), *song_vote_buttons(song)]
    await respond(interaction, noting_shift(reply, shifted=listener.is_shifted), *buttons)


def setup(bot: LmerBot) -> None:
    bot.tree.add_command(song)
    bot.tree.add_command(similar)
    bot.add_dynamic_items(ChoiceMenu, OpenMenu)
