"""The links that install the bot. Replies to commands need no permission, so they ask for none."""

from base64 import urlsafe_b64decode
from contextlib import suppress

_AUTHORIZE = "https://discord.com/oauth2/authorize"

# Discord's installation contexts.
SERVER_INSTALL, USER_INSTALL = 0, 1


def server_link(application_id: int | None) -> str:
    return (
        f"{_AUTHORIZE}?client_id={application_id}&scope=bot%20applications.commands"
        f"&permissions=0&integration_type={SERVER_INSTALL}"
    )


def account_link(application_id: int) -> str:
    return (
        f"{_AUTHORIZE}?client_id={application_id}&scope=applications.commands"
        f"&integration_type={USER_INSTALL}"
    )


def id_in(token: str) -> int | None:
    """The id that a token begins with, in base 64. Discord does not promise that it does.

    >>> id_in("MTIzNDU2Nzg5MDEyMzQ1Njc4OQ.made.up"), id_in("made.up.token")
    (1234567890123456789, None)
    """
    with suppress(ValueError):
        digits = urlsafe_b64decode(token.partition(".")[0] + "==")
        if digits.isdigit():
            return int(digits)
    return None
