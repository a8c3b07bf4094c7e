"""What a request asks for."""

from typing import Literal

Nudge = Literal["calmer", "more energetic", "brighter", "darker"]
