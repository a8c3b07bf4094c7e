"""What /settings says."""

from bot.replies.reply import Reply
from bot.store import Explicit, ServerChoices

EXPLICIT_CHOICES: dict[Explicit, str] = {
    "age-restricted": "Only in age-restricted channels",
    "everywhere": "In every channel",
    "nowhere": "Never",
}


def settings_reply(choices: ServerChoices, *, changed: bool) -> Reply:
    replies = "Private" if choices.private else "Public"
    return Reply(
        f"{'Saved. ' * changed}In this server:\n"
        f"**Explicit songs:** {EXPLICIT_CHOICES[choices.explicit]}\n"
        f"**Replies:** {replies}, unless a command's `private` option says otherwise\n"
        "-# Change these with the options of `/settings`."
    )
