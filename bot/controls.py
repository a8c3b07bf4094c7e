"""Controls that outlive a restart: all their state is in ids of ``lmer:NAME:STATE``."""

import re
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar, cast

import discord
from discord import ui

from bot.acknowledging import acknowledge
from lmer_engine import LmerError

if TYPE_CHECKING:
    from bot.client import Interaction

# Takes the form's state, and what was entered in each field that was not left empty.
FormHandler = Callable[["Interaction", str, dict[str, str]], Awaitable[None]]


_Item = TypeVar("_Item", bound=ui.Item[Any])


class _Lasting(ui.DynamicItem[_Item], template="lmer"):
    """A control that is rebuilt from its id. Register it with ``add_dynamic_items``."""

    name: ClassVar[str] = ""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__(template=f"lmer:{cls.name}:(?P<state>.*)")

    def __init__(
        self, state: str = "", *, label: str | None = None, row: int | None = None
    ) -> None:
        super().__init__(self._item(f"lmer:{self.name}:{state}", label), row=row)
        self.state = state

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction[Any], item: ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(match["state"])

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        await interaction.client.gate.attend(
            interaction, f"control {self.name}", lambda: self.pressed(interaction)
        )

    async def pressed(self, interaction: "Interaction") -> None:
        raise NotImplementedError

    def _item(self, custom_id: str, label: str | None) -> _Item:
        raise NotImplementedError


class LastingButton(_Lasting[ui.Button[ui.View]]):
    """Give it a ``name``, a ``label`` and ``pressed``."""

    label: ClassVar[str | None] = None
    style: ClassVar[discord.ButtonStyle] = discord.ButtonStyle.secondary

    def _item(self, custom_id: str, label: str | None) -> ui.Button[ui.View]:
        return ui.Button(label=label or self.label, style=self.style, custom_id=custom_id)


class LastingMenu(_Lasting[ui.Select[ui.View]]):
    """Its ``pressed`` answers each ``menu`` of its ``name``."""

    @property
    def chosen(self) -> str:
        return self.item.values[0]

    def _item(self, custom_id: str, label: str | None) -> ui.Select[ui.View]:
        return ui.Select(custom_id=custom_id)


def menu(
    name: str, state: str, options: list[discord.SelectOption], prompt: str, row: int | None = None
) -> ui.Select[ui.View]:
    return ui.Select(custom_id=f"lmer:{name}:{state}", options=options, placeholder=prompt, row=row)


async def open_form(
    interaction: discord.Interaction, name: str, state: str, title: str, *fields: ui.Label[ui.Modal]
) -> None:
    """Show a modal, which must be the first response. ``bot.forms[name]`` gets its submission."""
    modal = ui.Modal(title=title, custom_id=f"lmer:{name}:{state}")
    for field in fields:
        modal.add_item(field)
    # discord.py would hold it in memory until submitted: for ever if dismissed, and not past a
    # restart. A stopped modal is sent but not held.
    modal.stop()
    if not await acknowledge(interaction, lambda: interaction.response.send_modal(modal)):
        raise LmerError("I was too slow to open the form. Try again.")


def read_id(interaction: discord.Interaction) -> tuple[str, str]:
    """The name and the state of a control or a form."""
    custom_id = cast("dict[str, Any]", interaction.data or {}).get("custom_id", "")
    name, _, state = custom_id.removeprefix("lmer:").partition(":")
    return name, state


def read_form(interaction: discord.Interaction) -> dict[str, str]:
    """What was entered in a submitted form. A select gives its choices, with spaces between."""
    data = cast("dict[str, Any]", interaction.data)
    # Text that the form only displays comes back too, with no component in it.
    fields = [label["component"] for label in data["components"] if "component" in label]
    return {
        field["custom_id"]: value
        for field in fields
        if (value := field.get("value") or " ".join(field.get("values") or ()))
    }
