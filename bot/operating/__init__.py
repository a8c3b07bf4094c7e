"""What an operator does beside running the bot: checking, inviting, backing up and restoring."""
