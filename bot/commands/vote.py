"""The Agree and Correct buttons. Their state is ``LYRIC:QUADRANT``, the answer that was shown."""

from collections.abc import Sequence

from bot.client import Interaction, LmerBot
from bot.commands.paste import ask_again
from bot.controls import LastingButton, open_form
from bot.replies.voting import correction_fields, saved_reply
from bot.responding import respond, think
from bot.store import SONG_KEY, Vote
from lmer_engine import LmerError, Song
from lmer_engine.emotions import SIGNS, Quadrant

_CORRECTION_FORM = "correction"


def vote_buttons(lyric: str, shown: Quadrant) -> list[LastingButton]:
    return [AgreeButton(f"{lyric}:{shown}"), CorrectButton(f"{lyric}:{shown}")]


def song_vote_buttons(song: Song) -> list[LastingButton]:
    return vote_buttons(f"{SONG_KEY}{song.id}", song.quadrant)


class AgreeButton(LastingButton):
    name = "agree"
    label = "Agree"

    async def pressed(self, interaction: Interaction) -> None:
        lyric, shown = self.state.split(":")
        await _cast(interaction, Vote(lyric=lyric, quadrant=shown, shown=shown))


class CorrectButton(LastingButton):
    name = "correct"
    label = "Correct"

    async def pressed(self, interaction: Interaction) -> None:
        lyric, _ = self.state.split(":")
        _check_voting_is_on(interaction, lyric)
        if lyric.startswith(SONG_KEY) or await interaction.client.store.holds(lyric):
            fields = correction_fields()
            await open_form(interaction, _CORRECTION_FORM, self.state, "Your view", *fields)
        else:
            await ask_again(interaction, "to vote")


async def _corrected(interaction: Interaction, state: str, values: dict[str, str]) -> None:
    lyric, shown = state.split(":")
    vote = Vote(lyric=lyric, shown=shown, **values)
    # The form cannot be shown again, so keep the feeling and drop only what contradicts it.
    clashes = [
        axis
        for axis, sign in zip(("valence", "arousal"), SIGNS[vote.quadrant], strict=True)
        if sign * (getattr(vote, axis) or 0) < 0
    ]
    await _cast(interaction, vote.model_copy(update=dict.fromkeys(clashes)), clashes)


async def _cast(interaction: Interaction, vote: Vote, left_out: Sequence[str] = ()) -> None:
    bot = interaction.client
    _check_voting_is_on(interaction, vote.lyric)
    await think(interaction)
    if vote.lyric.startswith(SONG_KEY):
        # Not before a vote, or the table would show which songs were looked up.
        key, engine = vote.lyric.removeprefix(SONG_KEY), bot.engine
        song, vector = await bot.compute(lambda: (engine.song_by_id(key), engine.song_vector(key)))
        await bot.store.keep_song(song, vector)
    if await bot.store.cast(vote, interaction.user.id, interaction.guild_id):
        await respond(interaction, saved_reply(vote, left_out))
    else:
        await ask_again(interaction, "to vote")


def _check_voting_is_on(interaction: Interaction, lyric: str) -> None:
    """Buttons sent before the operator turned voting off are still in the channel."""
    if not (interaction.client.settings.learn_from_pastes or lyric.startswith(SONG_KEY)):
        raise LmerError(
            "This bot no longer takes votes on pasted lyrics. Your earlier ones are in /privacy."
        )


def setup(bot: LmerBot) -> None:
    bot.add_dynamic_items(AgreeButton, CorrectButton)
    bot.forms[_CORRECTION_FORM] = _corrected
