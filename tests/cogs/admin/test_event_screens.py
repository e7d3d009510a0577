"""Events through their command, buttons and forms."""

import pytest

from engine.game.core.messages import note
from engine.game.events.times import week_after
from tests.support.playing import join


@pytest.fixture
async def admin(world):
    return await join(world, "Root", admin=True)


def server(world):
    return world.game.servers[world.guild.id]


async def test_an_event_is_planned_and_given_changes_by_taps(world, admin, ana):
    shown = await admin.slash("arena event")
    form = await admin.open_form(shown, "event_form")
    day = form.modal["components"][1]["component"]["options"][3]["value"]
    await admin.submit(form, {"name": "*Big* @everyone", "day": day, "time": "20h", "hours": "3", "repeat": "weekly"})
    await admin.press(await admin.press(shown, "rule_part:", "capture"), "rule:", "capture.throws")
    refused = await admin.fill(shown, "rule_form:", {"value": "0"})
    assert "from 1 to 10" in refused.text and "capture.throws" not in refused.text
    await admin.fill(shown, "rule_form:", {"value": "7"})
    await admin.press(await admin.press(shown, "rule_part:", "battle"), "rule:", "battle.traits")
    await admin.press(shown, "rule_set:", "false")
    assert "**7** instead of 3" in shown.text and "Overridden" not in shown.text
    assert (server(world).events[0].local_start, server(world).rules.capture.throws) == (f"{day}T20:00", 3)
    assert "begins" in (await ana.slash("start")).text
    for custom_id in ("events", "rules:event/1", "rule_drop:event/1:capture.throws:2", "confirm:event:1:2:cancel"):
        assert "admin" in str((await ana.press_stale(ana.inbox[-1], custom_id)).response.components).lower()
    assert "Same end" not in (await admin.press(shown, "event_begin:")).text, "a weekly one keeps its hours"
    await admin.press(shown, "confirm:event_begin:")
    await admin.press(await admin.press(shown, "rule:", "battle.traits"), "rule_drop:")
    await world.wait(2)
    news = ana.inbox[-1]
    assert not news.private and "**7** instead of 3" in news.text and "@everyone" not in news.text
    assert (server(world).rules.capture.throws, server(world).rules.battle.traits, server(world).revision) == (
        7,
        True,
        0,
    )
    await admin.press(await admin.press(shown, "event_stop:1:end"), "confirm:event")
    assert server(world).events[0].local_start == week_after(f"{day}T20:00")
    await world.wait(2)
    assert "is over" in news.text and "begins" in shown.text and server(world).rules.capture.throws == 3
    await admin.press(
        await admin.press(await admin.press(shown, "event_open", "1"), "event_stop:1:cancel"), "confirm:event"
    )
    log = (await admin.slash("arena audit")).text
    assert not server(world).events and all(each in log for each in ("made the", "3 → **7**", "early", "cancelled"))


async def test_ready_made_events_show_where_they_act_and_an_outage_does_not_prolong_them(world, admin):
    shown = await admin.slash("arena event")
    await admin.press(await admin.press(shown, "event_ready:xp"), "events")
    await admin.press(await admin.press(shown, "event_ready:element", "water"), "events")
    await admin.fill(shown, "event_species", {"species": "BOTIRI"})
    home = (await admin.slash("start")).text
    assert all(each in home for each in ("All XP is doubled", "Water creatures are more common", "wild: Botiri"))
    caught = await admin.press(await admin.slash("capture"), "throw:")
    assert "Double XP: XP ×2" in caught.text and "Water festival" in caught.text
    await world.restart(downtime=49 * 3600)
    assert "🎉" not in (await admin.slash("start")).text
    assert server(world).rules.rewards.xp_factor == 1


async def test_an_event_with_no_change_says_so_and_names_the_event_that_holds(world, admin, ana):
    shown = await admin.slash("arena event", name="Splash", hours=5, start="tomorrow 18:30")
    assert "changes no rule" in (await admin.press(shown, "event_begin:")).text
    await admin.press(shown, "confirm:event_begin:1:" + str(server(world).events[0].edition) + ":0")
    assert all(each in shown.text for each in ("It has begun", "changes no rule", "waits 2 minutes"))
    assert "changes no rule" in (await ana.slash("start")).text
    world.skip(120)
    await world.wait(2)
    assert not ana.inbox[-1].private and "changes no rule" in ana.inbox[-1].text
    await admin.press(await admin.slash("arena event"), "event_ready:xp")
    await admin.press(await admin.press(shown, "rule_part:", "rewards"), "rule:", "rewards.xp_factor")
    assert "All XP is doubled" in shown.text and "That holds during this event too" in shown.text


async def test_beginning_early_asks_and_can_keep_the_end_and_home_shows_what_comes(world, admin):
    await admin.press(await admin.slash("arena event"), "event_ready:xp")
    shown = await admin.slash("arena event", name="Later", hours=5, key="throws", value="5", start="tomorrow 18:30")
    assert "**Later** begins" in (await admin.slash("start")).text
    planned = server(world).events[1]
    assert f"<t:{planned.ends_at // 1000}:F>" in (await admin.press(shown, "event_begin:")).text
    assert server(world).events[1] == planned
    await admin.press(shown, f"confirm:event_begin:{planned.id}:{planned.edition}:1")
    (begun,) = (each for each in server(world).events if each.id == planned.id)
    assert begun.running and begun.ends_at == planned.ends_at and server(world).rules.capture.throws == 5


async def test_a_ready_made_event_is_named_in_the_readers_language(world, admin):
    shown = await admin.slash("arena event")
    await admin.press(await admin.press(shown, "event_ready:xp"), "events")
    await admin.press(shown, "event_ready:element", "water")
    bia = await join(world, "Bia", locale="pt-BR")
    home = (await bia.slash("start")).text
    assert "**XP em dobro**" in home and "Water festival" not in home and "Festival:" in home
    t = world.bot.texts["pt-BR"]
    assert "XP em dobro" in t.note(note("event.xp_note", name="Double XP", times=2))
    assert t.event("Double trouble") == "Double trouble"
