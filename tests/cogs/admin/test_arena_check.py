import asyncio
from types import SimpleNamespace

import discord
import pytest

from cli.demo import Member
from cogs.admin import check as arena_check
from cogs.admin import live_test
from cogs.live import edit_budget
from cogs.ui import delivery, layout
from cogs.ui.delivery import Upload
from cogs.ui.held_pictures import Held
from cogs.ui.rate_limits import RateLimited
from engine.game import startup
from tests.support.playing import duel

PANEL, EDIT, LAYOUT, UPLOAD = "A private panel", "Editing the panel", "Panels with pictures", "Uploading an emoji"
EMOJI, CHANGE, PICTURE, BURST = "An emoji in a panel", "A picture changed", "A picture kept", "A burst of edits"
STEPS = (PANEL, EDIT, LAYOUT, UPLOAD, EMOJI, CHANGE, PICTURE, BURST)


@pytest.fixture
async def admin(world, monkeypatch):
    world.bot.shown_battles.budget.token_pace = edit_budget.PROBING
    monkeypatch.setattr(live_test, "draw", lambda stage: stage.backdrop.encode())
    return await world.member("Ada", admin=True)


@pytest.fixture
def edits(world, monkeypatch):
    """Each edit of the test's panel is noted in `seen`, and then passes through `before`."""
    real, hook = delivery.edit_by_token, SimpleNamespace(seen=[], before=None)

    async def edit(client, token, parcel, follow_up_id=None):
        if follow_up_id:
            hook.seen.append(parcel)
            if hook.before:
                await hook.before(parcel)
        return await real(client, token, parcel, follow_up_id)

    monkeypatch.setattr(delivery, "edit_by_token", edit)
    return hook


def refusal():
    return discord.HTTPException(SimpleNamespace(status=400, reason=""), {"code": 50035, "message": "No *way*"})


async def checked(world, admin, seconds=35):
    shown = await admin.slash("arena check")
    await world.wait(seconds)
    return shown


def marks(shown):
    return "".join(next(line[0] for line in shown.text.splitlines() if step in line) for step in STEPS)


def left_behind(world, admin):
    return [each.text for each in admin.inbox if "A test message" in each.text] + [
        *world.env.backend.application_emojis
    ]


async def remembered(world):
    return await startup.recall(world.game, edit_budget.FACT)


async def test_everything_accepted_lifts_the_limit_and_leaves_nothing(world, admin, edits):
    shown = await admin.slash("arena check")
    assert "has all I need" in shown.text
    assert "Trying what battles need" in shown.text
    assert len(left_behind(world, admin)) == 2
    assert all(each.private for each in admin.inbox)
    await world.wait(2)
    assert edits.seen[-1].picture and "<:wildring_test" in edits.seen[-1].screen.body, "long enough to be seen"
    await world.wait(33)
    assert marks(shown) == "✅" * 8 and "All is well" in shown.text and shown.controls("admin")
    assert "61 accepted in 30 s" in shown.text
    assert len(edits.seen) == 6 + 61
    assert [type(each.picture) for each in edits.seen if each.picture and each.layout] == [Upload, Upload, Held]
    assert left_behind(world, admin) == []
    assert (world.bot.shown_battles.budget.token_pace, await remembered(world)) == (None, "unlimited")


@pytest.mark.parametrize(
    ("refused", "expected"),
    [
        (lambda parcel: True, "✅❌➖✅➖➖➖➖"),
        (lambda parcel: parcel.layout, "✅✅❌✅➖➖➖✅"),
        (lambda parcel: "<:wildring_test" in parcel.screen.body, "✅✅✅✅❌✅✅✅"),
        (lambda parcel: isinstance(parcel.picture, Upload), "✅✅✅✅✅❌➖✅"),
        (lambda parcel: isinstance(parcel.picture, Held), "✅✅✅✅✅✅❌✅"),
        (lambda parcel: "9/61" in parcel.screen.body, "✅✅✅✅✅✅✅❌"),
    ],
    ids=["edit", "layout", "emoji", "picture", "kept picture", "burst"],
)
async def test_each_refused_edit_is_named(world, admin, edits, refused, expected):
    async def before(parcel):
        if refused(parcel):
            raise refusal()

    edits.before = before
    shown = await checked(world, admin)
    assert marks(shown) == expected and "needs a look" in shown.text
    assert r"refused (400, code 50035): No \*way\*" in shown.text
    assert left_behind(world, admin) == []
    assert await remembered(world) == ("unlimited" if expected[-1] == "✅" else None)


@pytest.mark.parametrize(
    ("path", "expected"), [("/webhooks/*", "❌➖➖✅➖➖➖➖"), ("/applications/*/emojis", "✅✅✅❌➖✅✅✅")]
)
async def test_a_refused_panel_or_upload_is_named(world, admin, path, expected):
    world.env.inject_error("POST", path, status=400, code=50035, times=None)
    assert marks(await checked(world, admin)) == expected
    assert left_behind(world, admin) == []


async def test_a_picture_that_the_reply_lacks_is_named(world, admin, monkeypatch):
    monkeypatch.setattr(live_test, "held_by", lambda *_: None)
    shown = await checked(world, admin)
    assert marks(shown) == "✅✅✅✅✅❌➖✅" and "does not show it" in shown.text


async def test_the_fallback_does_not_hide_a_refused_layout(world, admin, monkeypatch, surprises):
    def too_many_rows(screen, picture, commands):
        body = layout.bare(screen, picture, commands)
        return body | {"components": body["components"] * 50}

    monkeypatch.setattr(layout, "full", too_many_rows)
    assert marks(await checked(world, admin)) == "✅✅❌✅➖➖➖✅"
    assert all(delivery.FELL_BACK in each.getMessage() for each in surprises) and surprises
    surprises.clear()


async def test_a_limit_slows_the_budget_and_is_waited_out(world, admin, edits):
    async def before(_):
        if len(edits.seen) > 30:
            raise RateLimited(45)

    edits.before = before
    shown = await checked(world, admin, 40)
    assert (world.bot.shown_battles.budget.token_pace, await remembered(world)) == (edit_budget.LIMITED, "limited")
    assert left_behind(world, admin)
    await world.wait(25)
    assert "24 accepted in 12 s, then a wait of 45 s" in shown.text
    assert len(edits.seen) == 31
    assert left_behind(world, admin) == []


async def test_a_slow_burst_ends_in_time_and_settles_nothing(world, admin, edits):
    edits.before = lambda _: world.clock.sleep(2)
    shown = await checked(world, admin, 68)
    assert "25 accepted in 50 s, too slowly to tell" in shown.text
    assert (world.bot.shown_battles.budget.token_pace, await remembered(world)) == (edit_budget.PROBING, None)


async def test_silence_is_given_up(world, admin, edits):
    edits.before = lambda _: world.env.external_wait(asyncio.Event().wait(), reason="no answer")
    shown = await checked(world, admin, live_test.STEP_SECONDS + 1)
    assert f"{EDIT}: no answer from Discord" in shown.text
    assert left_behind(world, admin) == []


async def test_what_cannot_be_deleted_is_told(world, admin):
    world.env.inject_error("DELETE", "*", status=403, times=None)
    text = (await checked(world, admin)).text
    assert "could not delete the test message" in text
    assert "could not delete the test emoji" in text


async def test_a_battle_in_the_channel_is_spared_the_burst(world, admin, ana, bo):
    await duel(ana, bo)
    shown = await checked(world, admin, 4)
    assert marks(shown) == "✅" * 7 + "➖" and "not everything was tried" in shown.text
    assert "could freeze a battle" in shown.text


async def test_it_runs_once_at_a_time_and_then_repeats_its_findings(world, admin, edits):
    first = await admin.slash("arena check")
    assert "This server's test is still running" in (await admin.slash("arena check")).text
    await world.wait(35)
    edits.seen.clear()
    assert (await admin.slash("arena check")).text == first.text
    assert edits.seen == []
    world.skip(arena_check.SERVER_PAUSE_MS / 1000)
    assert "Trying what battles need" in (await admin.slash("arena check")).text


async def test_another_server_waits_a_minute(world, admin):
    guild = world.env.create_guild("Elsewhere")
    role = guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    other = Member(
        world.env, guild.add_member(world.env.create_user("Eve"), roles=[role]), guild.create_text_channel("x")
    )
    await checked(world, admin)
    assert "has just ended" in (await other.slash("arena check")).text
    world.skip(arena_check.PROCESS_PAUSE_MS / 1000)
    assert "Trying what battles need" in (await other.slash("arena check")).text


async def test_stopping_the_bot_cleans_up(world, admin):
    await checked(world, admin, 2)
    assert left_behind(world, admin)
    await world.restart()
    assert left_behind(world, admin) == []


async def test_only_an_admin_starts_it(world, ana, edits, monkeypatch):
    monkeypatch.setattr(world.bot.tree.get_command("arena"), "default_permissions", None)
    await world.bot.tree.sync()
    await checked(world, ana, 1)
    assert edits.seen == []
