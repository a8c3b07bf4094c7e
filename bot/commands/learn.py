"""The schedule on which the bot learns from votes. It has no command."""

from bot.client import LmerBot
from bot.learning import Learning


def setup(bot: LmerBot) -> None:
    if bot.leads:
        bot.chores.append(Learning(bot.settings, bot.store).learn)
