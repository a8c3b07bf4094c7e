"""How long work reports its progress without knowing who is watching."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

Item = TypeVar("Item")


class Track(Protocol):
    def __call__(self, items: Sequence[Item], description: str, /) -> Iterable[Item]:
        """Give back the items, showing how far through them the caller is."""


def quietly(items: Sequence[Item], _description: str, /) -> Iterable[Item]:
    return items
