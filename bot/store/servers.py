"""What a server's managers have chosen."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

Explicit = Literal["age-restricted", "everywhere", "nowhere"]


class ServerChoices(BaseModel):
    """The defaults also hold outside servers."""

    model_config = ConfigDict(frozen=True)

    explicit: Explicit = "age-restricted"
    """Where explicit songs are shown."""
    private: bool = False
    """Whether a reply is private when its command does not say."""
