"""/rate. No id of a control gives away an answer before the vote."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.audience import audience_of
from bot.client import Interaction, LmerBot
from bot.commands.vote import keep_song, read_vote_form, save_vote
from bot.controls import LastingButton, open_form
from bot.errors import is_advice
from bot.replies import Reply
from bot.replies.quoting import quote
from bot.replies.rating import answers_text, button_label, question_reply
from bot.replies.voting import VOTE_TITLE, vote_fields
from bot.responding import respond, think, think_over
from bot.store import SONG_KEY
from lmer_engine import LmerError
from lmer_engine.emotions import Quadrant

_RATING_FORM, _CHANGE_FORM = "rating", "change"
# The buttons lie as the quadrants do on the plane.
_ROWS: dict[Quadrant, int] = {"Q2": 0, "Q1": 0, "Q3": 1, "Q4": 1}


@app_commands.command()
async def rate(interaction: Interaction) -> None:
    """Teach me: say how songs feel, before you see my answer"""
    await think(interaction)
    await _ask(interaction)


class RateButton(LastingButton):
    """Offers a song. Its state is the song that it skips, if any."""

    name = "rate"
    label = "Rate songs"

    async def pressed(self, interaction: Interaction) -> None:
        await think_over(interaction)
        if self.state:
            interaction.client.store.offers.add(interaction.user.id, self.state, skipped=True)
        await _ask(interaction)


class FeelingButton(LastingButton):
    """Its state is ``SONG:QUADRANT``, the vote that it casts."""

    name = "feeling"
    style = discord.ButtonStyle.primary

    async def pressed(self, interaction: Interaction) -> None:
        song_id, quadrant = self.state.split(":")
        await _rated(interaction, song_id, {"quadrant": quadrant})


class DetailButton(LastingButton):
    name = "detail"
    label = "In detail"

    async def pressed(self, interaction: Interaction) -> None:
        await open_form(interaction, _RATING_FORM, self.state, VOTE_TITLE, *vote_fields())


class ChangeButton(LastingButton):
    """Its state is ``SONG:ASKED``: the song just voted on, and the one now asked, if any."""

    name = "change"
    label = "Change last"

    async def pressed(self, interaction: Interaction) -> None:
        await open_form(interaction, _CHANGE_FORM, self.state, "Change your vote", *vote_fields())


async def _changed(interaction: Interaction, state: str, values: dict[str, str]) -> None:
    song_id, asked = state.split(":")
    await _rated(interaction, song_id, values, asked=asked)


async def _rated(
    interaction: Interaction, song_id: str, values: dict[str, str], *, asked: str | None = None
) -> None:
    """``asked`` is given with a change, which leaves the next question as it was."""
    store, user_id = interaction.client.store, interaction.user.id
    await think_over(interaction)
    song = await keep_song(interaction, song_id)
    lyric = f"{SONG_KEY}{song_id}"
    shown = store.offers.seen(user_id, song_id)
    # Every vote is followed by the answer, so only the first can be blind.
    if shown is None and (earlier := await store.votes_of(user_id, lyric)):
        shown = earlier[0].shown or song.quadrant
    if shown is None and asked is not None:  # even if the first has since been deleted
        shown = song.quadrant
    vote, left_out = read_vote_form(lyric, shown, values)
    saved = await save_vote(interaction, vote)
    if saved is None:
        raise LmerError("That vote was not saved. Cast it again.")
    store.offers.note_shown(user_id, [song])
    answers = answers_text(song, saved, await store.others_on(lyric, user_id), left_out)
    await _ask(interaction, answers, song_id, asked)


async def _ask(
    interaction: Interaction, answers: str = "", last: str = "", asked: str | None = None
) -> None:
    """Put a new song, or else the one ``asked``, beneath the answers for the ``last`` one."""
    bot, user_id = interaction.client, interaction.user.id
    explicit = (await audience_of(interaction)).explicit
    exclude = await bot.store.songs_rated_by(user_id) | bot.store.offers.spent(user_id)
    try:
        song = await bot.compute(
            lambda: (
                bot.engine.song_by_id(asked)
                if asked
                else bot.engine.song_to_rate(exclude, explicit=explicit)
            )
        )
    except LmerError as error:
        if not (answers and is_advice(error)):
            raise
        reply = Reply(f"{answers}\n\n{quote(str(error), limit=300)}")
        await respond(interaction, reply, RateButton(label="Next song"), ChangeButton(f"{last}:"))
        return
    bot.store.offers.add(user_id, song.id)
    await respond(
        interaction,
        replace(question_reply(song), text=answers or None),
        *(
            FeelingButton(f"{song.id}:{quadrant}", label=button_label(quadrant), row=row)
            for quadrant, row in _ROWS.items()
        ),
        RateButton(song.id, label="Skip", row=2),
        DetailButton(song.id, row=2),
        *([ChangeButton(f"{last}:{song.id}", row=2)] if last else []),
    )


def setup(bot: LmerBot) -> None:
    bot.tree.add_command(rate)
    bot.add_dynamic_items(RateButton, FeelingButton, DetailButton, ChangeButton)
    bot.forms[_RATING_FORM] = _rated
    bot.forms[_CHANGE_FORM] = _changed
