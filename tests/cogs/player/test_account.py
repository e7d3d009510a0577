import asyncio
import io
import json
import zipfile

from sqlalchemy import select

from cogs.player import account
from engine.game.battles import store
from engine.storage.tables.rules import revisions
from engine.storage.tables.servers import servers
from tests.support.playing import all_rows, duel, finish, join, stored


async def delete(member):
    return await member.press(await member.slash("account delete"), "confirm:")


async def download(member):
    shown = await member.slash("account export")
    assert shown.private
    (file,) = shown.message.attachments
    return file.filename, await file.read()


async def handled(event):
    """simcord waits only for the events that it sent itself."""
    before = asyncio.all_tasks()
    event()
    await asyncio.gather(*asyncio.all_tasks() - before)


async def left_at(world):
    async with world.game.database.read() as tx:
        return await tx.value(select(servers.c.left_at))


async def test_export_is_a_private_file_zipped_when_large(world, ana, monkeypatch):
    name, content = await download(ana)
    assert name.endswith(".json") and json.loads(content) == await stored(world, ana)
    monkeypatch.setattr(account, "ZIP_ABOVE", 100)
    assert zipfile.ZipFile(io.BytesIO((await download(ana))[1])).read(name) == content
    monkeypatch.setattr(account, "LARGEST_FILE", 100)
    assert "10 MiB" in (await ana.slash("account export")).text


async def test_a_stranger_has_no_account(world):
    stranger = await world.member("Cy")
    for command in ("account export", "account delete"):
        assert "no account" in (await stranger.slash(command)).text


async def test_keeping_deletes_nothing(world, ana):
    kept = await ana.press(await ana.slash("account delete"), "account:keep")
    assert not kept.controls("confirm:") and await stored(world, ana)


async def test_deleting_waits_for_the_battle_and_leaves_the_opponent_its_record(world, ana, bo):
    asked = await ana.slash("account delete")
    shown = await duel(ana, bo)
    await ana.press(asked, "confirm:")
    assert await stored(world, ana)
    await finish(world, shown)
    await world.wait(4)
    (fought,) = (await stored(world, bo))["duels"]
    assert "is deleted" in (await delete(ana)).text
    assert await stored(world, ana) is None
    assert (await stored(world, bo))["duels"] == [fought]
    record = await store.look_up(world.game, world.guild.id, fought["id"])
    assert [seat.name for seat in record.participants] == ["", "Bo"]


async def test_an_old_button_spares_a_new_account(world, ana):
    old = await ana.slash("account delete")
    await delete(ana)
    offer = await ana.slash("start")
    await ana.press(offer, offer.controls("starter:")[0]["custom_id"])
    assert "out of date" in (await ana.press(old, "confirm:")).text
    assert await stored(world, ana)


async def test_an_admins_revisions_stay_without_their_name(world):
    admin = await join(world, "Warden", admin=True)
    changed = await admin.slash("ruleset set", key="team_size", value="2")
    if changed.controls("confirm:"):
        await admin.press(changed, "confirm:")
    await delete(admin)
    async with world.game.database.read() as tx:
        assert await all_rows(tx, select(revisions.c.author_id, revisions.c.author_name)) == [(None, "")]


async def test_an_outage_is_no_departure_but_a_kick_is(world, ana):
    cog, guild = world.bot.get_cog("Retention"), world.bot.get_guild(world.guild.id)
    deleted = world.bot._connection.parsers["GUILD_DELETE"]
    await handled(lambda: deleted({"id": str(guild.id), "unavailable": True}))
    await cog.sweep()
    assert await left_at(world) is None
    await handled(lambda: deleted({"id": str(guild.id)}))
    assert await left_at(world)
    await handled(lambda: world.bot.dispatch("guild_join", guild))
    assert await left_at(world) is None
