import contextlib
import sqlite3

import pytest
from sqlalchemy import select
from sqlalchemy.dialects import sqlite

from config.errors import SetupError
from config.settings import load_settings
from engine.game.battles import replays, store
from engine.game.core.context import DAY_MS, Who
from engine.game.core.messages import Refusal
from engine.game.duels import challenges, rematch
from engine.game.old_replays import growth, pruning, stars
from engine.game.players import deletion
from engine.game.rankings import head_to_head
from engine.game.tournaments import entering, hosting
from engine.game.tournaments import store as brackets
from engine.storage.tables.battles import battles
from tests.support import invariants
from tests.support.playing import SERVER, enrol, export, message_ref, play_out


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(pruning, "PAUSE_SECONDS", 0)


@pytest.fixture
async def pair(game):
    game.replay_days = 7
    return await enrol(game, 1), await enrol(game, 2)


async def begin(game, one, other):
    offer = await challenges.challenge(game, one, other, None, False)
    return await challenges.accept(game, other, offer.id, message_ref())


async def fight(game, one, other):
    await play_out(game, live := await begin(game, one, other))
    return live.record.id


async def sweep(game, after_days=0):
    game.clock.ms += round(after_days * DAY_MS)
    return await pruning.sweep(game, lambda server_id: server_id == SERVER)


async def whole(game):
    async with game.database.read() as tx:
        return await tx.column(select(battles.c.id).where(battles.c.history != b"").order_by(battles.c.id))


async def test_only_old_finished_battles_of_our_servers_are_pruned(game, pair, monkeypatch):
    monkeypatch.setattr(pruning, "BATCH", 2)
    elsewhere = await fight(game, await enrol(game, 1, server=2), await enrol(game, 2, server=2))
    for _ in range(3):
        await fight(game, *pair)
    assert await sweep(game, 6.9) == 0
    recent = await fight(game, *pair)
    running = await begin(game, *pair)
    game.replay_days = None
    assert await sweep(game, 0.2) == 0
    game.replay_days = 7
    assert await sweep(game) == 3
    assert await whole(game) == [elsewhere, recent]
    assert await sweep(game, 30) == 1
    await play_out(game, running)
    assert (await replays.open_replay(game, SERVER, running.record.id)).events


async def test_results_outlive_the_replay(game, pair):
    battle = await fight(game, *pair)

    async def results():
        record, exported = await store.look_up(game, SERVER, battle), await export(game, pair[0])
        history = await replays.duels_of(game, SERVER, 1, 1)
        return record.report, record.participants, exported["duels"], history, await head_to_head.read(game, *pair)

    before = await results()
    assert await sweep(game, 8) == 1
    assert await results() == before
    assert len(before[-1].recent) == 1
    with pytest.raises(replays.Pruned):
        await stars.star(game, pair[0], battle)
    assert isinstance(await rematch.rematch(game, pair[0], battle, message_ref()), challenges.Challenge)


async def test_a_replay_stays_until_its_last_star_goes(game, pair):
    battle, fan = await fight(game, *pair), await enrol(game, 3)
    for who in (pair[0], pair[0], fan):
        await stars.star(game, who, battle)
    assert [each["battle"] for each in (await export(game, fan))["starred_replays"]] == [battle]
    assert await sweep(game, 8) == 0
    assert await stars.unstar(game, pair[0], battle)
    assert not await stars.unstar(game, fan, battle)
    assert await sweep(game) == 0
    await deletion.delete(game, fan, (await deletion.preview(game, fan)).player_id)
    assert await sweep(game) == 1


async def test_stars_are_limited_and_stay_on_their_server(game, pair, monkeypatch):
    monkeypatch.setattr(stars, "MOST_STARS", 1)
    first, second = await fight(game, *pair), await fight(game, *pair)
    await stars.star(game, pair[0], first)
    for who, key in ((pair[0], "stars_full"), (await enrol(game, 1, server=2), "replay_unknown")):
        with pytest.raises(Refusal, match=key):
            await stars.star(game, who, second)
    assert [each.id for each in (await stars.starred(game, pair[0], 1)).items] == [first]


async def test_a_final_is_kept_and_its_semi_finals_are_not(game, pair):
    admin = Who(SERVER, 9, "Admin")
    cup = await hosting.create(game, admin, hosting.Wishes("Cup"), 1, "en")
    for each in (*pair, await enrol(game, 3), await enrol(game, 4)):
        await entering.join(game, each, cup.id)
    await hosting.start(game, admin, cup.id)
    await invariants.everything_finishes(game)
    async with game.scope(SERVER) as scope:
        (final,) = (await brackets.read(scope, cup.id)).in_round(2)
    assert await sweep(game, 8) >= 2
    assert await whole(game) == final.state.games != []
    async with game.database.read() as tx:
        assert not await tx.column(pruning.DUE, server=SERVER, before=game.clock.now()), "it would be read again"


async def test_an_unreadable_battle_holds_up_no_other(game, pair, surprises):
    broken, _ = await fight(game, *pair), await fight(game, *pair)
    async with game.database.write(SERVER) as tx:
        await tx.update(battles, battles.c.id == broken, setup=b"?")
    assert await sweep(game, 8) == 1
    assert await whole(game) == [broken]
    assert "cannot be read" in surprises.pop().getMessage()


def test_the_search_uses_the_index_of_unswept_battles(migrated):
    with contextlib.closing(sqlite3.connect(migrated)) as raw:
        (step,) = raw.execute(f"EXPLAIN QUERY PLAN {pruning.DUE.compile(dialect=sqlite.dialect())}", (1, 1))
    assert "ix_battles_unswept (server_id=? AND ended_at<?)" in step[-1]


async def test_growth_is_that_of_the_last_week(game, pair, monkeypatch):
    assert (await growth.measure(game.database, game.clock.now())).battles == 0
    for days_later in (30, 1, 1):
        await fight(game, *pair)
        game.clock.ms += days_later * DAY_MS
    found = await growth.measure(game.database, game.clock.now())
    assert (found.battles, found.exact, found.battles_a_day) == (3, True, pytest.approx(2 / 7))
    assert found.database_bytes > found.replay_bytes > 0 < found.result_bytes
    monkeypatch.setattr(growth, "MOST_COUNTED", 1)
    assert (await growth.measure(game.database, game.clock.now()))[1:3] == (3, False)


@pytest.mark.parametrize("typed", ["0", "-1", "1.5", "30d", "3651", "never"])
def test_a_bad_number_of_days_is_explained(typed, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WILDRING_REPLAY_DAYS", typed)
    with pytest.raises(SetupError, match="WILDRING_REPLAY_DAYS: give a whole number of days from 1 to 3650"):
        load_settings()
