import asyncio

from cogs.ui import delivery
from cogs.ui.held_pictures import held_by
from cogs.ui.screen import Button, Picture, Screen


async def test_a_parcel_sent_twice_uploads_its_picture_whole_both_times(world, ana):
    parcel = await delivery.wrap(Screen(body="x", picture=Picture("a.png", "alt", lambda: b"12345")), may_attach=True)
    for _ in range(2):
        await world.as_bot(delivery.send_to_channel(world.bot, world.channel.id, parcel))
    assert [await each.message.attachments[0].read() for each in ana.inbox[-2:]] == [b"12345"] * 2


def pictured(content):
    return Screen(body="x", picture=Picture("a.png", "alt", lambda: content))


async def test_a_picture_is_kept_through_an_edit_only_while_it_looks_the_same(world, ana):
    async def show(content, message_id=None):
        parcel = await delivery.wrap(pictured(content), may_attach=True, holding=held_by(world.bot, message_id))
        if message_id:
            await world.as_bot(delivery.edit_in_channel(world.bot, world.channel.id, message_id, parcel))
        else:
            await world.as_bot(delivery.send_to_channel(world.bot, world.channel.id, parcel))
        (file,) = ana.inbox[-1].message.attachments
        assert await file.read() == content
        return file.id

    first, message_id = await show(b"1"), ana.inbox[-1].id
    assert await show(b"1", message_id) == first
    assert await show(b"2", message_id) != first


async def test_a_press_after_a_restart_tells_which_picture_its_message_holds(world, ana):
    screen = pictured(b"1")
    screen.rows = [[Button("help", "?")]]
    parcel = await delivery.wrap(screen, may_attach=True)
    await world.as_bot(delivery.send_to_channel(world.bot, world.channel.id, parcel))
    shown = ana.inbox[-1]
    await world.restart()
    assert not held_by(world.bot, shown.id)
    await ana.press(shown, "help")
    assert held_by(world.bot, shown.id)[:2] == ("a.png", str(shown.message.attachments[0].id))


async def test_a_call_to_a_full_cup_begins_with_its_words_and_is_posted_once(world, ana, monkeypatch):
    pings, first, real = range(10**18, 10**18 + 64), [], world.bot.http.send_message

    def send(channel_id, *, params):
        first.append(params.payload)
        return real(channel_id, params=params)

    monkeypatch.setattr(world.bot.http, "send_message", send)
    parcel = await delivery.wrap(Screen("**Cup** · Final", "x", [[Button("help", "?")]], pings=pings), may_attach=True)
    await world.as_bot(delivery.send_to_channel(world.bot, world.channel.id, parcel))
    (sent,), shown = first, ana.inbox[-1]
    assert sent["content"] == "Cup · Final " + " ".join(f"<@{each}>" for each in pings)
    assert (sent.get("flags", 0), sent["allowed_mentions"]) == (0, {"parse": [], "users": [*pings]})
    assert not shown.message.content and shown.controls("help")


async def test_a_reply_leaves_nothing_waiting_in_the_library(world, ana):
    before = len(asyncio.all_tasks())
    await ana.press(await ana.slash("start"), "help")
    assert len(asyncio.all_tasks()) == before
