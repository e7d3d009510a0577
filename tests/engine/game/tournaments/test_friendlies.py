import pytest

from engine.game.core.context import DAY_MS, Who
from engine.game.core.messages import Refusal
from engine.game.duels import match_store
from engine.game.players import deletion
from engine.game.tournaments import entering, finding, hosting, rounds, store
from engine.game.tournaments.hosting import Wishes
from tests.support.playing import SERVER, enrol, export

ADMIN = Who(SERVER, 99, "Root")


async def friendly(game, host, name, **wishes):
    return await hosting.create(game, host, Wishes(name, **{"prize": 0, "friendly": True, **wishes}), 1, "en")


async def refused(attempt):
    with pytest.raises(Refusal) as refusal:
        await attempt
    return refusal.value.reason


async def status(game, tournament):
    return (await finding.look(game, SERVER, tournament.id)).tournament.status


async def test_friendlies_have_limits_and_take_neither_a_place_nor_a_name_from_admins(game):
    ana, bo, cy, di = [await enrol(game, number) for number in range(1, 5)]
    assert await refused(friendly(game, ana, "Rich", prize=1)) == "friendly_has_no_prize"
    assert await refused(friendly(game, ana, "Again", weekly=True)) == "friendly_has_no_prize"
    assert await refused(friendly(game, ana, "Slow", round_hours=49)) == "friendly_too_slow"
    first, *_ = [await friendly(game, host, f"Cup {at}") for at, host in enumerate((ana, bo, cy))]
    assert await refused(friendly(game, ana, "Second")) == "friendly_of_your_own"
    assert await refused(friendly(game, di, "Fourth")) == "too_many_friendlies"
    for at in range(hosting.MAX_UNFINISHED):
        await hosting.create(game, ADMIN, Wishes(f"Cup {at}"), 1, "en")

    game.clock.skip(store.FRIENDLY_SIGN_UP_MS / 1000)
    async with game.scope(SERVER, write=True) as scope:
        await rounds.advance(scope, str(first.id))
    assert await status(game, first) == store.LAPSED
    await friendly(game, di, "Fourth")


async def test_deleting_an_account_forgets_the_host_but_not_the_days_limit(game):
    ana = await enrol(game, 1)
    for _ in range(2):
        await hosting.cancel(game, ana, (await friendly(game, ana, "Mine")).id)
    last = await friendly(game, ana, "Mine")
    assert len((await export(game, ana))["friendlies_opened"]) == 3
    await deletion.delete(game, ana, (await deletion.preview(game, ana)).player_id)
    assert {(each.status, each.plan.host_id) for each in await finding.listed(game, SERVER)} == {(store.CANCELLED, 0)}
    assert await status(game, last) == store.CANCELLED
    ana = await enrol(game, 1)
    assert await refused(friendly(game, ana, "Mine")) == "friendlies_today"
    game.clock.skip(DAY_MS / 1000)
    await friendly(game, ana, "Mine")


async def test_a_round_robin_is_full_at_ten_and_a_match_of_any_round_can_be_replayed(game):
    league = await hosting.create(game, ADMIN, Wishes("League", system="round_robin", round_hours=24), 1, "en")
    for number in range(1, 11):
        await entering.join(game, await enrol(game, number), league.id)
    assert await refused(entering.join(game, await enrol(game, 11), league.id)) == "tournament_full"
    await hosting.start(game, ADMIN, league.id)
    before = (await finding.look(game, SERVER, league.id)).matches
    async with game.scope(SERVER, write=True) as scope:
        for match in (before[0], before[-1]):
            match.state.begun = 1
            await match_store.finish(scope, match, 0, "played")
    await hosting.replay(game, ADMIN, league.id, before[0].id)
    after = (await finding.look(game, SERVER, league.id)).matches
    assert [each.state.ending for each in after] == [None] * 44 + ["played"]
    assert {each.state.deadline for each in after} == {game.clock.now() + 9 * DAY_MS}
