"""A weekly cup follows its server's clock, language and formats."""

import pytest

from engine.game import alarm_loop
from engine.game.admin import format_list, settings
from engine.game.core import notices
from engine.game.core.context import Who
from engine.game.tournaments import entering, finding, hosting
from tests.support.playing import SERVER, enrol

ADMIN, HOUR, WEEK = Who(SERVER, 9, "Admin"), 3_600_000, 168 * 3_600_000


async def weekly(game, **wishes):
    return await hosting.create(game, ADMIN, hosting.Wishes("Cup", weekly=True, round_hours=0, **wishes), 1, "en")


async def newest(game):
    await alarm_loop.ring_due(game)
    return (await finding.listed(game, SERVER))[0]


async def begun(game, cup):
    for number in (1, 2, 3):
        await entering.join(game, await enrol(game, number), cup.id)
    game.clock.ms = cup.starts_at
    assert (await newest(game)).status == "running"


async def next_edition(game, cup):
    for _ in range(12):
        game.clock.skip(200)
        if (found := await newest(game)).id != cup.id:
            return found
    raise AssertionError("it never ended")


@pytest.mark.parametrize(
    ("hours_before", "zone", "moved_by"),
    [(2, "Europe/Moscow", 0), (48, "Europe/Moscow", -3), (2, "America/Sao_Paulo", 3), (167, "America/Sao_Paulo", 3)],
)
async def test_a_change_of_zone_moves_an_edition_by_hours_and_never_by_a_week(game, hours_before, zone, moved_by):
    cup = await weekly(game)
    game.clock.ms = cup.starts_at - hours_before * HOUR
    await settings.set_time_zone(game, ADMIN, zone)
    assert (await newest(game)).starts_at == cup.starts_at + moved_by * HOUR


async def test_moving_west_as_an_edition_is_played_does_not_repeat_it(game):
    await begun(game, cup := await weekly(game))
    await settings.set_time_zone(game, ADMIN, "America/Sao_Paulo")
    assert (await next_edition(game, cup)).starts_at == cup.starts_at + WEEK + 3 * HOUR


async def test_moving_east_as_a_long_edition_ends_does_not_skip_the_next(game):
    await begun(game, cup := await weekly(game))
    game.clock.ms = cup.starts_at + WEEK - 3 * HOUR
    await settings.set_time_zone(game, ADMIN, "Europe/Moscow")
    assert (await next_edition(game, cup)).starts_at == cup.starts_at + WEEK


async def test_it_follows_the_server_s_language(game):
    await begun(game, cup := await weekly(game))
    await settings.set_language(game, ADMIN, "pt-BR")
    await newest(game)
    async with game.scope(SERVER) as scope:
        assert {(await notices.find(scope, kind, cup.id)).language for kind in ("tournament", "round")} == {"pt-BR"}
    assert (await finding.look(game, SERVER, cup.id)).matches[-1].state.terms.language == "pt-BR"
    assert (await next_edition(game, cup)).plan.language == "pt-BR"


async def test_it_takes_its_format_s_new_name_and_the_default_once_that_is_deleted(game):
    key = await format_list.create(game, ADMIN, "Little", {"ruleset": "formation"})
    await weekly(game, format_name=key)
    await format_list.rename(game, ADMIN, key, "Tiny")
    assert (await newest(game)).plan.duel_format.name == "Tiny"
    await format_list.delete(game, ADMIN, key)
    assert (await newest(game)).plan.duel_format.key == "tempo"


async def test_an_edition_under_way_keeps_a_deleted_format_and_the_next_does_not(game):
    key = await format_list.create(game, ADMIN, "Little", {"ruleset": "formation"})
    await begun(game, cup := await weekly(game, format_name=key))
    await format_list.delete(game, ADMIN, key)
    assert (await newest(game)).plan.duel_format.key == key
    assert (await next_edition(game, cup)).plan.duel_format.key == "tempo"
