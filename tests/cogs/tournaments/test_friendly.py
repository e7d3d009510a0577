from engine.game.core.visits import visits
from engine.game.players.achievements import achievements_of
from tests.support.cups import all_turn_up, bracket_of, left_alone, meet
from tests.support.menus import manage
from tests.support.playing import give_up, join, panel_of


async def test_a_member_runs_a_round_robin_at_once_and_it_earns_nothing(world, ana, bo, undrawn_films):
    admin, cy = await world.member("Root", admin=True), await join(world, "Cy")
    assert "Only admins set a prize" in (await ana.slash("tournament create", name="Rich", prize=5)).text
    public = await ana.slash("tournament create", name="Ours", system="round_robin")
    assert not public.private and "no prize" in public.text and "0/10" in public.text
    for member in (ana, bo, cy):
        await member.press(public, "join:")
    assert "Only its host" in (await bo.press(public, "begin:")).text
    await bo.press_stale(public, "confirm:tournament_cancel:1")
    assert "Only its host" in bo.inbox[-1].text and not (await bracket_of(world)).tournament.is_over
    other = await admin.slash("tournament create", name="Official")
    assert "Round 1 of 3" in (await ana.slash("tournament start")).text
    await admin.press_stale(other, "confirm:tournament_cancel:2")
    await world.wait(4)
    await meet(world, bo, cy)
    assert "Round 1" in panel_of(bo).text
    assert "Ours · Round 1 of 3" in (await give_up(cy, panel_of(cy))).text
    assert not (await manage(ana)).controls("tournament_replay:") and (await manage(admin)).controls(
        "tournament_replay:"
    )
    await ana.press_stale(public, "confirm:match_replay:1:1")
    assert "Manage Server" in ana.inbox[-1].text

    await all_turn_up(world, [ana, bo, cy])
    bracket = await left_alone(world)
    champion = next(each for each in (ana, bo, cy) if bracket.entrant_of(each.id).place == 1)
    assert sum(all(each.seeds) for each in bracket.results) == 3 and not any(each.prize for each in bracket.entrants)
    assert "Nobody is ranked" in (await champion.slash("leaderboard", board="cups")).text
    assert "Ours" not in (await admin.slash("arena audit")).text
    async with world.game.player_scope(world.who(champion)) as scope:
        assert not any(each.progress for each in await achievements_of(scope) if each.name.startswith(("cups", "ent")))
        assert not await visits(scope, "tournament", None)
