"""Results to Discord messages. These functions send nothing and store nothing."""

from bot.replies.reply import Reply

__all__ = ["Reply"]
