"""The one error that callers need to catch."""


class LmerError(Exception):
    """A problem that the user can fix. Its message names the cause and the next step."""
