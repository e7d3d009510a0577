"""A crash comes before the checkpoint has learnt which message a battle is in."""

import contextlib
import sqlite3

from tests.support.standin.table import laid, until


async def crash_forgetting(table, changes):
    await table.kill()
    with contextlib.closing(sqlite3.connect(table.database)) as raw, raw:
        assert raw.execute(f"UPDATE checkpoints SET {changes}").rowcount == 1


def battle_messages(table):
    return [each for each in table.discord.api.messages.values() if each.controls("move:")]


async def restart_until_drawn(table, times):
    def frames():
        return sum(len(each.frames) for each in battle_messages(table))

    before = frames()
    await table.launch()
    await until(lambda: frames() >= before + times, "the battle to be drawn", 30)


async def test_a_battle_posted_after_one_crash_is_not_posted_again_after_the_next(tmp_path):
    async with laid(tmp_path) as table:
        await table.launch()
        ana = await table.join("Ana", admin=True)
        await table.discord.slash(ana, "ruleset set", key="social.public_solo", value="true")
        first = (await table.discord.slash(ana, "duel practice")).message
        assert not first.only_for
        del table.discord.api.messages[first.data["id"]]  # as if the first reply had never left
        for _ in range(2):
            await crash_forgetting(table, "message_id = NULL, token = ''")
            await restart_until_drawn(table, 1)
        assert len(battle_messages(table)) == 1


async def test_show_my_battle_finds_a_message_known_only_by_its_token(tmp_path):
    async with laid(tmp_path) as table:
        await table.launch()
        ana = await table.join("Ana")
        shown = (await table.discord.slash(ana, "duel practice")).message
        await crash_forgetting(table, "message_id = NULL")
        await restart_until_drawn(table, 2)
        await table.discord.slash(ana, "capture")
        await table.press(ana, "watch:")
        await until(lambda: "has moved" in shown.text(), "the old panel to be closed")
        assert len(battle_messages(table)) == 1
        await table.expect_clean()


async def test_a_kill_mid_duel_brings_both_panels_back(table):
    await table.launch()
    ana, bo = await table.join("Ana"), await table.join("Bo")
    duel = await table.duel(ana, bo)
    await table.press(ana, "move:")  # hers is now reached as a press's original, and his as a follow-up
    await table.redrawn(*duel.panels)
    await table.kill()
    await table.launch()
    await table.redrawn(*duel.messages)
    assert sorted(battle_messages(table), key=id) == sorted(duel.panels, key=id)
    await table.expect_clean()


async def test_kills_before_a_duel_and_before_its_first_checkpoint_cost_nobody_a_panel(table):
    await table.launch()
    ana, bo = await table.join("Ana"), await table.join("Bo")
    await table.discord.slash(ana, "duel challenge", opponent=bo)
    await table.discord.slash(ana, "daily")  # a later write, so the challenge's are in
    await table.kill()
    await table.launch()
    await table.press(bo, "accept:")
    first = [await table.find(each, "move:") for each in (ana, bo)]
    await crash_forgetting(table, "panels = NULL")
    for each in first:
        del table.discord.api.messages[each.data["id"]]  # as if they had never left
    await table.launch()
    await table.redrawn(*[await table.find(each, "move:", 30) for each in (ana, bo)])
    await table.expect_clean()
