"""Ends every custom_id with its database's stamp, so that a button from before a restore names nothing."""

from weakref import WeakKeyDictionary

import discord

from cogs.ui.screen import Json

STAMPS: WeakKeyDictionary[discord.Client, str] = WeakKeyDictionary()
"""Each bot's. It is empty until the first restore, and then takes 5 of a custom_id's 100 characters."""
OUT_OF_DATE = "out_of_date"
"""No handler has this prefix."""


def stamped(client: discord.Client, name: str) -> str:
    return name + _ending(client)


def with_stamps(client: discord.Client, part: Json) -> Json:
    """A message's body or one of its components; or a form, whose questions keep their ids."""
    if not STAMPS.get(client):
        return part
    if "custom_id" in part:
        return part | {"custom_id": stamped(client, part["custom_id"])}
    if "components" in part:
        return part | {"components": [with_stamps(client, each) for each in part["components"]]}
    return part


def pressed_id(interaction: discord.Interaction) -> str:
    """Its custom_id, with the stamp checked and taken off."""
    custom_id, ending = interaction.custom_id or "", _ending(interaction.client)
    return custom_id.removesuffix(ending) if custom_id.endswith(ending) else OUT_OF_DATE


def _ending(client: discord.Client) -> str:
    return f"~{stamp}" if (stamp := STAMPS.get(client)) else ""
