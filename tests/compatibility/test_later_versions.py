"""What a later version does with battles and rules that it can no longer play by."""

import dataclasses

import pytest

from engine.combat.registry import RULESETS
from engine.storage.tables.rules import revisions
from tests.support.playing import duel, finish, join, spectated, stored


@pytest.fixture
def update(world, monkeypatch):
    async def restart():
        for name, each in list(RULESETS.items()):
            monkeypatch.setitem(RULESETS, name, dataclasses.replace(each, version=each.version + 1))
        await world.restart()
        await world.wait(3)

    return restart


async def test_a_capture_is_called_off_and_its_energy_returned(world, ana, update):
    before, shown = (await stored(world, ana))["energy"], await ana.slash("capture")
    throw = shown.control("throw:")["custom_id"]
    await update()
    assert "called off" in shown.text and "energy is back" in shown.text and not shown.controls("throw:")
    await ana.press_stale(shown, throw)
    await world.restart()
    after = await stored(world, ana)
    assert (after["energy"], len(after["creatures"]), after["other_battles"]) == (before, 1, [])


@pytest.mark.parametrize("command", ["tower climb", "delve"])
async def test_a_floor_is_called_off_and_can_be_fought_again(world, ana, update, command):
    shown = await ana.press(await ana.slash(command), "enter:")
    await world.wait(3)
    await update()
    assert "called off" in shown.text
    (run,) = (await stored(world, ana))["runs"]
    assert (run["state"]["floor"], run["state"]["over"], run["state"]["party"][0]["health"]) == (1, False, 1)
    assert (await ana.press(shown, "enter:")).controls("move:")


async def test_a_rated_duel_is_called_off_and_does_not_use_up_the_pairs_limit(world, ana, bo, update):
    await (await join(world, "Dona", admin=True)).slash("ruleset set", key="rated_per_pair", value="1")
    shown = await duel(ana, bo)
    await world.wait(2)
    await update()
    assert all("called off" in each.text for each in (shown, spectated(bo)))
    assert (await stored(world, bo))["duels"] == []
    assert "Rated" in (await ana.slash("duel challenge", opponent=bo)).text


async def test_a_replay_outlives_its_version(world, ana, update):
    await finish(world, await ana.slash("duel practice"))

    async def first_hit():
        return (await ana.press(await ana.press(await ana.slash("replay"), "replay:1:1"), "replay_hit:")).text

    before = await first_hit()
    await update()
    assert "Damage" in before and await first_hit() == before


@pytest.mark.parametrize("mend", ["set", "undo", "reset"])
@pytest.mark.parametrize("damage", [{"format": 2, "changes": {"tempo.gone": 1}}, {"format": 99}])
async def test_an_unreadable_revision_leaves_a_server_playable_and_mendable(world, ana, damage, mend):
    admin = await join(world, "Dona", admin=True)
    await admin.slash("ruleset set", key="daily_coins", value="250")
    async with world.game.database.write() as tx:
        await tx.update(revisions, rules=damage)
    await world.restart()

    def warnings(member):
        return sum("cannot read" in each.text for each in member.inbox)

    assert (await ana.slash("capture")).controls("move:")
    for _ in range(2):
        await admin.slash("profile")
    assert (warnings(ana), warnings(admin)) == (0, 1)
    assert "Revision 1" in (await admin.press(await admin.slash("rules"), "revisions:")).text
    assert "cannot read" in (await admin.slash("ruleset show")).text
    answer = await admin.slash(f"ruleset {mend}", **{"key": "throws", "value": "4"} if mend == "set" else {})
    if mend == "reset":
        await admin.press(answer, "confirm:")
    await world.restart()
    assert "cannot read" not in (await admin.slash("ruleset show")).text
