"""A weekend of double radiants, across a restart, during which an admin changes the rules."""

HOUR = 3600


async def play(world, members):
    ana, beto, *_ = members

    def rules():
        return world.game.servers[world.guild.id].rules

    await ana.slash("arena event", name="Radiant days", hours=48, key="capture.radiant_chance", value="2%")
    await world.wait(5)
    news = next(each for each in reversed(beto.inbox) if "Radiant days" in each.text and not each.private)
    assert "Radiants are twice as likely" in news.text and "Until <t:" in news.text and "capture." not in news.text

    world.skip(20 * HOUR)
    await world.restart(downtime=HOUR)
    assert "Radiants are twice as likely" in (await beto.slash("start")).text
    assert "Radiant days" in (await ana.slash("ruleset set", key="radiant_chance", value="0.5%")).text
    assert "Radiant days" not in (await ana.slash("ruleset set", key="throws", value="4")).text
    exported = await (await ana.slash("ruleset export")).message.attachments[0].read()
    assert b"radiant_chance = 0.005" in exported and rules().capture.radiant_chance == 0.02
    await world.wait(5)
    assert "Radiants are 4 times as likely" in news.text

    world.skip(27 * HOUR)
    await world.wait(5)
    assert "is over" in news.text and "Radiant days" not in (await beto.slash("start")).text
    assert (rules().capture.radiant_chance, rules().capture.throws) == (0.005, 4)
