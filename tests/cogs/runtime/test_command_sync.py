import copy
from unittest.mock import AsyncMock

import pytest

from cogs.runtime.command_sync import ENTRY_POINT, sync_commands

LAUNCH = {"id": "7", "name": "launch", "type": ENTRY_POINT, "handler": 2}


@pytest.fixture
async def listed(world, monkeypatch):
    """Discord's list, as it stands after a start."""
    http = world.bot.http
    known = [each.to_dict(world.bot.tree) | {"id": "1"} for each in world.bot.tree.get_commands()]
    monkeypatch.setattr(http, "get_global_commands", AsyncMock(return_value=(known := copy.deepcopy(known))))
    monkeypatch.setattr(http, "bulk_upsert_global_commands", AsyncMock(return_value=known))
    return known


async def written(world):
    await sync_commands(world.bot)
    return [call.args[1] for call in world.bot.http.bulk_upsert_global_commands.await_args_list]


async def test_an_equal_list_is_not_written(world, listed):
    listed.append(LAUNCH)
    assert await written(world) == []


@pytest.mark.parametrize(
    "change",
    [
        lambda known: known.pop(),
        lambda known: known.append({"id": "8", "name": "stray", "type": 1}),
        lambda known: next(each for each in known if each["name"] == "duel")["options"][0]["options"].pop(),
    ],
    ids=["a command lost", "another program's", "an option lost"],
)
async def test_a_list_that_differs_is_written_again_with_its_entry_point(world, listed, change):
    change(listed)
    listed.append(LAUNCH)
    [sent] = await written(world)
    assert [each["name"] for each in sent] == [*(each.name for each in world.bot.tree.get_commands()), "launch"]
