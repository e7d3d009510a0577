"""Keeps Discord's list of commands like ours. It is written only when they differ, since writes are rationed."""

import hashlib
import logging
from typing import Any

import orjson

from cogs.runtime.base_bot import BaseBot
from cogs.runtime.translator import CommandTranslator
from cogs.ui.discord_internals import by_id
from cogs.ui.screen import Json
from config.catalogue import catalogue, languages
from engine.game import startup

log = logging.getLogger("wildring")

ENTRY_POINT = 4
"""The type of the command that Discord gives an app with Activities. A list that omits it is refused."""


async def sync_commands(bot: BaseBot) -> dict[str, int]:
    """Returns each command's id, by name."""
    assert bot.application_id
    known: list[Any] = await by_id(bot).get_global_commands(bot.application_id)
    if bot.writes_global_data:
        ours = [each.to_dict(bot.tree) for each in bot.tree.get_commands()]
        sources = orjson.dumps([ours, [catalogue(each) for each in languages()]])  # quicker than translating
        key, digest = f"commands:{bot.application_id}", hashlib.sha256(sources).hexdigest()
        entry_points = [each for each in known if each.get("type") == ENTRY_POINT]
        theirs = [each for each in known if each not in entry_points]
        if await startup.recall(bot.game, key) != digest or _shapes(theirs) != _shapes(ours):
            translator = CommandTranslator()
            translated = [await each.get_translated_payload(bot.tree, translator) for each in bot.tree.get_commands()]
            known = await by_id(bot).bulk_upsert_global_commands(bot.application_id, [*translated, *entry_points])
            await startup.remember(bot.game, key, digest)
            log.info("Synced %d commands", len(ours))
    return {each["name"]: int(each["id"]) for each in known if each.get("type") != ENTRY_POINT}


def _shapes(commands: list[Json]) -> dict[str, object]:
    """What a member meets, without the keys that Discord adds or leaves out by default."""
    return {
        each["name"]: (
            each.get("type", 1),
            each.get("description", ""),
            bool(each.get("required")),
            str(each.get("default_member_permissions")),
            [choice["value"] for choice in each.get("choices") or ()],
            _shapes(each.get("options") or []),
        )
        for each in commands
    }
