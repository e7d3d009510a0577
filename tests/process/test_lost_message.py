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
        first = (await table.discord.slash(await table.join("Ana"), "duel practice")).message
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
        assert battle_messages(table) == [shown]
