"""The Agree and Disagree buttons. Their state is ``LYRIC:QUADRANT``, the answer shown."""

from collections.abc import Sequence

from bot.client import Interaction, LmerBot
from bot.commands.paste import ask_again
from bot.controls import LastingButton, open_form
from bot.replies.voting import MOOD_FIELDS, VOTE_TITLE, saved_reply, vote_fields
from bot.responding import respond, think
from bot.store import SONG_KEY, Vote
from lmer_engine import LmerError, Song
from lmer_engine.emotions import SIGNS, Quadrant

_CORRECTION_FORM = "correction"


def vote_buttons(lyric: str, shown: Quadrant) -> list[LastingButton]:
    return [AgreeButton(f"{lyric}:{shown}"), DisagreeButton(f"{lyric}:{shown}")]


def song_vote_buttons(song: Song) -> list[LastingButton]:
    return vote_buttons(f"{SONG_KEY}{song.id}", song.quadrant)


class AgreeButton(LastingButton):
    name = "agree"
    label = "Agree"

    async def pressed(self, interaction: Interaction) -> None:
        lyric, shown = self.state.split(":")
        await _cast(interaction, Vote(lyric=lyric, quadrant=shown, shown=shown))


class DisagreeButton(LastingButton):
    name = "correct"  # as in the ids of buttons already sent
    label = "Disagree"

    async def pressed(self, interaction: Interaction) -> None:
        lyric, _ = self.state.split(":")
        _check_voting_is_on(interaction, lyric)
        if lyric.startswith(SONG_KEY) or await interaction.client.store.holds(lyric):
            await open_form(interaction, _CORRECTION_FORM, self.state, VOTE_TITLE, *vote_fields())
        else:
            await ask_again(interaction, "to vote")


def read_vote_form(lyric: str, shown: str | None, values: dict[str, str]) -> tuple[Vote, list[str]]:
    """A vote, and the axes whose ratings were left out because they contradict its feeling."""
    moods = " ".join(values.get(key, "") for key in MOOD_FIELDS).split()
    ratings = {key: value for key, value in values.items() if key not in MOOD_FIELDS}
    vote = Vote(lyric=lyric, shown=shown, moods=moods, **ratings)
    # The form cannot be shown again, so keep the feeling and drop only what contradicts it.
    clashes = [
        axis
        for axis, sign in zip(("valence", "arousal"), SIGNS[vote.quadrant], strict=True)
        if sign * (getattr(vote, axis) or 0) < 0
    ]
    return vote.model_copy(update=dict.fromkeys(clashes)), clashes


async def keep_song(interaction: Interaction, song_id: str) -> Song:
    """Call this only with a vote, or the table would show which songs were looked up."""
    bot, engine = interaction.client, interaction.client.engine
    song, vector = await bot.compute(
        lambda: (engine.song_by_id(song_id), engine.song_vector(song_id))
    )
    await bot.store.keep_song(song, vector)
    return song


async def save_vote(interaction: Interaction, vote: Vote) -> Vote | None:
    """The vote that now stands, or None if the lyric is gone.

    Repeating a feeling neither loses the earlier vote's details nor stops it being blind.
    """
    store, user_id = interaction.client.store, interaction.user.id
    for earlier in await store.votes_of(user_id, vote.lyric):
        if earlier.covers(vote):
            return earlier
        if earlier.quadrant == vote.quadrant:
            vote = vote.model_copy(update={"shown": earlier.shown})
    return vote if await store.cast(vote, user_id, interaction.guild_id) else None


async def _corrected(interaction: Interaction, state: str, values: dict[str, str]) -> None:
    lyric, shown = state.split(":")
    await _cast(interaction, *read_vote_form(lyric, shown, values))


async def _cast(interaction: Interaction, vote: Vote, left_out: Sequence[str] = ()) -> None:
    _check_voting_is_on(interaction, vote.lyric)
    await think(interaction)
    if vote.song_id:
        await keep_song(interaction, vote.song_id)
    if saved := await save_vote(interaction, vote):
        await respond(interaction, saved_reply(saved, left_out))
    else:
        await ask_again(interaction, "to vote")


def _check_voting_is_on(interaction: Interaction, lyric: str) -> None:
    """Buttons sent before the operator turned voting off are still in the channel."""
    if not (interaction.client.settings.learn_from_pastes or lyric.startswith(SONG_KEY)):
        raise LmerError(
            "This bot no longer takes votes on pasted lyrics. Your earlier ones are in /privacy."
        )


def setup(bot: LmerBot) -> None:
    bot.add_dynamic_items(AgreeButton, DisagreeButton)
    bot.forms[_CORRECTION_FORM] = _corrected
