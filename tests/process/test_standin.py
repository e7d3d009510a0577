"""The stand-in refuses what Discord would, or the tests that lean on it prove nothing."""

import asyncio
import contextlib

import aiohttp
import pytest

from cogs.ui import rate_limits
from cogs.ui.delivery import FELL_BACK
from tests.support.standin.limits import COMPONENTS_V2
from tests.support.standin.model import APP, EPHEMERAL, TOKEN_SECONDS, Interaction, Member
from tests.support.standin.table import laid

PANEL = {"flags": COMPONENTS_V2 | EPHEMERAL, "components": [{"type": 10, "content": "a panel"}]}


@pytest.fixture
async def call(table):
    """Through the bot's own watcher of 429s. The tokens 1 and 2 have been answered, and 3 has not."""
    member = Member(table.discord.guilds[0], "Ana")
    table.discord.api.interactions |= {token: Interaction(member, "", None) for token in "123"}
    async with aiohttp.ClientSession(response_class=rate_limits.watcher()) as session:

        async def call(method, path, body=PANEL):
            async with session.request(method, f"{table.discord.api_base}/{path}", json=body) as response:
                return response.status, await response.json()

        for token in "12":
            await call("POST", f"interactions/{token}/{token}/callback", {"type": 4, "data": PANEL})
        yield call


async def test_a_private_follow_up_is_reached_only_by_its_own_token_and_id(table, call):
    _, sent = await call("POST", f"webhooks/{APP}/1")
    assert (await call("PATCH", f"webhooks/{APP}/1/messages/{sent['id']}"))[0] == 200
    assert (await call("PATCH", f"webhooks/{APP}/1/messages/@original"))[1]["id"] != sent["id"]
    for path in (f"webhooks/{APP}/2", f"channels/{sent['channel_id']}"):
        assert (await call("PATCH", f"{path}/messages/{sent['id']}"))[0] == 404
    assert len(table.discord.faults) == 2


async def test_a_token_works_only_from_its_answer_until_it_expires(table, call):
    table.discord.api.interactions["1"].sent -= TOKEN_SECONDS
    assert [(await call("POST", f"webhooks/{APP}/{token}"))[0] for token in "123"] == [401, 200, 404]


@pytest.mark.parametrize("body", [{"flags": 0, "components": []}, {"content": "words"}])
async def test_components_v2_cannot_be_undone(call, body):
    assert (await call("PATCH", f"webhooks/{APP}/1/messages/@original", body))[0] == 400


async def test_only_a_long_429_is_raised_and_only_to_a_task_that_asked(table, call):
    api, path = table.discord.api, f"webhooks/{APP}/1/messages/@original"
    api.token_edits_a_minute = 1
    assert [(await call("PATCH", path))[0] for _ in range(2)] == [200, 429]
    with rate_limits.impatient():
        api.failures = [429]
        assert (await call("PATCH", path))[0] == 429
        with pytest.raises(rate_limits.RateLimited) as raised:
            await call("PATCH", f"webhooks/{APP}/2/messages/@original")
        assert (await asyncio.create_task(call("PATCH", path)))[0] == 429  # a task that it starts did not ask
    assert rate_limits.PATIENT_SECONDS < raised.value.seconds <= 60


async def test_a_file_is_kept_only_by_an_edit_that_lists_it(table, call):
    api, path = table.discord.api, f"webhooks/{APP}/1/messages/@original"
    api.interactions["1"].message.files = {"7": "a.png"}
    gallery = {"components": [{"type": 12, "items": [{"media": {"url": "attachment://a.png"}}]}]}
    assert (await call("PATCH", path, gallery))[0] == 400
    _, kept = await call("PATCH", path, gallery | {"attachments": [{"id": "7", "filename": "a.png"}]})
    assert (kept["attachments"], kept["components"][0]["items"][0]["media"]["attachment_id"]) == ([], "7")


@pytest.mark.parametrize("asked", [False, True])
async def test_a_fallback_in_the_log_fails_a_test_that_did_not_ask_for_it(tmp_path, asked):
    with contextlib.nullcontext() if asked else pytest.raises(AssertionError, match=FELL_BACK):
        async with laid(tmp_path) as table:
            table.may_fall_back = asked
            table.log.write_text(f"Discord refused a message (N), {FELL_BACK}\n")
