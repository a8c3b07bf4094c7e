"""The engine as one member hears it."""

from dataclasses import dataclass

from bot.client import Interaction
from bot.errors import unless_stalled
from lmer_engine import Engine, Opinion, Taste


@dataclass(frozen=True)
class Listener:
    engine: Engine
    is_shifted: bool = False


async def listener_of(interaction: Interaction) -> Listener:
    """Worked out afresh each time, so a vote counts at once and no profile is stored."""
    bot = interaction.client
    opinions = await unless_stalled(_opinions(interaction), None)
    if opinions is None:
        return Listener(bot.engine)

    def listener() -> Listener:
        taste = bot.engine.taste_of(opinions)
        if not taste.votes:
            return Listener(bot.engine)
        return Listener(bot.engine.for_listener(taste), is_shifted=True)

    return await bot.compute(listener)


async def taste_of(interaction: Interaction) -> Taste | None:
    """None unless the member has personal moods on."""
    bot, opinions = interaction.client, await _opinions(interaction)
    return None if opinions is None else await bot.compute(lambda: bot.engine.taste_of(opinions))


async def _opinions(interaction: Interaction) -> list[Opinion] | None:
    bot, user_id = interaction.client, interaction.user.id
    if bot.settings.personal_moods and await bot.store.has_personal_moods(user_id):
        return await bot.store.opinions_of(user_id)
    return None
