from cogs.ui import delivery
from cogs.ui.screen import Picture, Screen


async def test_a_parcel_sent_twice_uploads_its_picture_whole_both_times(world, ana):
    parcel = await delivery.wrap(Screen(body="x", picture=Picture("a.png", "alt", lambda: b"12345")), may_attach=True)
    for _ in range(2):
        await world.as_bot(delivery.send_to_channel(world.bot, world.channel.id, parcel))
    assert [await each.message.attachments[0].read() for each in ana.inbox[-2:]] == [b"12345"] * 2
