"""Built teams, on every way into a duel, and the moves that stay secret."""

import dataclasses

import pytest

from cli.demo.members import form_answers
from engine.analysis import builds
from engine.combat.stats import AVERAGE_ROLLS, stats_at
from engine.content.pack.files import bundled_pack
from engine.game.building import builder
from engine.game.core.messages import Refusal
from engine.game.creatures import editing
from engine.game.duels import drafts, ladder, ladder_defence, starting
from engine.game.players import deletion
from tests.support import invariants
from tests.support.cups import check_in, signed_up
from tests.support.playing import accepted, enrol, export, finish, give_up, message_ref, newest, panel_of, stock, stored
from tests.support.schema import tables

PACK = bundled_pack()
GUARAZAR = PACK.species["guarazar"]
USUAL = PACK.default_moves(GUARAZAR, 50)
ODD = next(each for each in GUARAZAR.known_at(50) if each not in USUAL and PACK.moves[each].power)
ODD_NAME = PACK.move_names[ODD]["en"]
CODE = f"Guarazar (Wary): {ODD_NAME} / Mordaço"


async def hands(world):
    ((row,),) = await invariants.rows(world.game, tables.drafts)
    draft = await drafts.look(world.game, row.server_id, row.id)
    return draft.hand(0), draft.hand(1)


def is_as_coded(hand):
    stats = stats_at(GUARAZAR.base, 50, dataclasses.replace(AVERAGE_ROLLS, nature="wary"))
    first = hand[0].species, [each.id for each in hand[0].moves], hand[0].stats
    return (len(hand), hand[1].species, first) == (6, "mordaco", ("guarazar", [ODD], stats))


async def test_two_newcomers_build_teams_and_finish_a_rated_duel(world, ana, bo):
    saved = await ana.slash("team build", code=CODE)
    assert "Saved" in saved.text and "4 empty places" in saved.text and "Weak to" in saved.text
    shown = await bo.press(await bo.press(await bo.slash("team build"), "build:place:", "0"), "build:browse:")
    await bo.press(await bo.press(shown, "build:browse:", "fire"), "build:species:", "guarazar")
    await bo.press(await bo.press(shown, "build:moves:", *USUAL[:2]), "build:nature:", "meek")
    public = await ana.slash("duel challenge", opponent=bo, format="open")
    assert "Mordaço" in public.text and ODD_NAME not in public.text
    await ana.slash("team build", code="Guarito")
    await bo.press(public, "accept:")
    first, second = await hands(world)
    assert is_as_coded(first) and [each.id for each in second[0].moves] == USUAL[:2]
    own, other = newest(ana, "ready:"), newest(bo, "ready:")
    assert "Mordaço" in other.text and ODD_NAME not in (await bo.press(other, "draft:")).text
    for member, panel in ((ana, own), (bo, other)):
        await member.press(await member.press(panel, "pick:"), "ready:")
    await world.wait(2)
    (live,) = world.game.live.values()
    assert [(len(side.fighters), side.fighters[0]) for side in live.record.setup.sides] == [
        (3, first[0]),
        (3, second[0]),
    ]
    assert "Rated duel · Open" in (await finish(world, own)).text
    for member in (ana, bo):
        scores = (await stored(world, member))["scores"]
        assert [each["board"] for each in scores if each["board"].startswith("duel")] == ["duel:open"]
    assert "Ana" in (await ana.press(await ana.slash("leaderboard", board="duel"), "ladders:", "open")).text


async def test_a_series_keeps_the_teams_of_its_challenge(world, ana, bo):
    await ana.slash("team build", code=CODE)
    await accepted(ana, bo, format="livre", best_of=3)
    await ana.slash("team build", code="Guarito")
    for member in (ana, bo):
        await member.press(newest(member, "ready:draft"), "ready:")
    await world.wait(2)
    await finish(world, panel_of(ana))
    await ana.press(await ana.slash("start"), "ready:match")
    await bo.press(newest(bo, "ready:match"), "ready:")
    await world.wait(3)
    assert is_as_coded((await hands(world))[0])


async def test_the_queue_takes_the_team_in_use(world, ana, bo):
    await ana.slash("team build", code=CODE)
    assert "Mordaço" in (await ana.slash("duel queue", format="open")).text
    await bo.slash("duel queue", format="open")
    await world.wait(3)
    assert sorted(map(is_as_coded, await hands(world))) == [False, True]


async def test_a_tournament_takes_the_registered_team(world):
    admin = await world.member("Mod", admin=True)
    public, members = await signed_up(world, admin, 4, format="open")
    await members[0].slash("team build", code=CODE)
    assert "Mordaço" in (await members[0].press(public, "join:")).text
    await members[0].slash("team build", code="Guarito")
    await admin.slash("tournament start")
    await world.wait(4)
    for member in (members[0], members[3]):
        await check_in(member)
    await world.wait(3)
    assert is_as_coded((await hands(world))[0])


async def test_a_ladder_is_defended_by_the_team_that_was_kept(game):
    ana, bo = await enrol(game, 1), await enrol(game, 2)
    await builder.from_code(game, bo, CODE)
    await ladder_defence.set_defence(game, bo, "open", keep=True)
    await builder.from_code(game, bo, "Guarito")
    assert (await ladder_defence.show(game, bo, "open")).is_set
    (defender,) = (await ladder.show(game, ana, "open")).defenders
    draft = await ladder.attack(game, ana, "open", defender.player_id, message_ref())
    assert is_as_coded(draft.hand(1))
    assert [each.species for each in draft.hand(0)] == (await builder.look(game, ana)).team.species


async def test_a_ban_is_told_and_kept_in_practice(world, ana):
    admin = await world.member("Mod", admin=True)
    await admin.slash("ruleset add", key="battle.banned_species", value="mordaco", format="open")
    shown = await ana.slash("team build", code=CODE)
    assert "Mordaço is banned" in shown.text
    await ana.press(shown, "build:try:")
    own, computers = await hands(world)
    assert own[0].species == "guarazar" and len(own) == len(computers) == 6
    assert "mordaco" not in [each.species for each in (*own, *computers)]


async def test_nothing_that_was_typed_is_lost(world, ana):
    assert "Xyzzy: Plugh" in (await ana.slash("team build", code="Xyzzy: Plugh")).text
    assert not (await stored(world, ana))["built_teams"]
    await ana.slash("team build", code=CODE)
    typed = "Guarazr / Xyzzy: Plugh" + " / Guarito: Hot Paws, Coal Walk" * 4
    shown = await ana.slash("team build", code=typed)
    assert "read as **Guarazar**" in shown.text and "Xyzzy" in shown.text
    assert form_answers(await ana.open_form(shown, "build:type:")) == {"code": typed}
    await ana.slash("team build", code=CODE)
    teams = (await stored(world, ana))["built_teams"]
    assert [(each["number"], each["in_use"], each["format"]) for each in teams] == [(1, True, 1), (2, False, 1)]


async def test_a_team_outlives_a_pack_that_lacks_part_of_it(game):
    ana = await enrol(game, 1)
    before = await builder.from_code(game, ana, CODE)
    whole, moves = game.pack, tuple(each for each in GUARAZAR.learnset if each[1] != ODD)
    species = {**whole.species, "guarazar": dataclasses.replace(GUARAZAR, learnset=moves)}
    game.pack = dataclasses.replace(whole, species={name: each for name, each in species.items() if name != "mordaco"})
    bench = await builder.train(game, ana, before.team.id, 0, "guarazar", nature="wary")
    assert [each.rule for each in bench.swaps] == ["move_gone", "gone"]
    assert len((await starting.practise(game, ana, message_ref(), "open")).hand(0)) == 6
    game.pack = whole
    assert (await builder.look(game, ana)).builds == before.builds


async def test_teams_are_limited_private_and_deleted_with_the_account(game):
    ana, bo = await enrol(game, 1), await enrol(game, 2)
    for _ in range(builder.MAX_TEAMS):
        bench = await builder.start_another(game, ana)
    with pytest.raises(Refusal, match="too_many_built_teams"):
        await builder.from_code(game, ana, CODE)
    with pytest.raises(Refusal, match="built_team_gone"):
        await builder.look(game, bo, bench.team.id)
    await ladder_defence.set_defence(game, ana, "open", keep=True)
    assert len((await export(game, ana))["built_defences"]) == 1
    await deletion.delete(game, ana, (await deletion.preview(game, ana)).player_id)
    assert not any(await invariants.rows(game, tables.built_teams, tables.built_defences))


async def test_no_other_member_is_shown_chosen_moves(world, ana, bo):
    (creature,) = await stock(world, ana, "guarazar", level=50)
    number = f"#{creature.number}"
    await editing.set_moves(world.game, world.who(ana), number, [ODD])
    await ana.slash("team add", creature=number, place=1)
    await ana.slash("team build", code=CODE)
    own, calc = await ana.slash("creature info", creature=number), {"attacker": number, "defender": "Mordaço"}
    assert ODD_NAME in own.text and ODD_NAME in (await ana.slash("calc", attacker_owner=ana, **calc)).text
    seen = [
        await ana.press(own, "share:"),
        await bo.press(await bo.slash("collection", member=ana), "peek:", str(creature.number)),
        await bo.slash("calc", attacker_owner=ana, **calc),
        await bo.slash("profile", member=ana),
    ]
    for shown in seen:
        assert "Guarazar" in shown.text and ODD_NAME not in shown.text
    assert ODD_NAME not in (await bo.press(seen[1], "compare:")).text
    panel = await bo.slash("duel practice", opponent=ana)
    (live,) = world.game.live.values()
    assert [each.id for each in live.record.setup.sides[1].fighters[0].moves] == USUAL
    await give_up(bo, panel)
    await bo.slash("duel practice", opponent=ana, format="open")
    assert (await hands(world))[1][0] == builds.fighters(
        PACK, (await world.game.server(world.guild.id)).rules, [builds.suggested(PACK, GUARAZAR)]
    )[0]
