"""Banned members and species, on each way into a battle."""

import pytest

from tests.support.playing import join, stock


@pytest.fixture
async def admin(world):
    return await world.member("Root", admin=True)


async def ban_species(admin, species):
    shown = await admin.slash("ruleset set", key="banned_species", value=", ".join(species))
    if shown.controls("confirm:"):
        await admin.press(shown, "confirm:")


async def test_a_banned_members_challenge_starts_nothing(world, admin, ana, bo):
    offer = await ana.slash("duel challenge", opponent=bo)
    await admin.slash("arena ban", member=ana)
    assert "Ana is barred" in (await bo.press(offer, "accept:")).text
    assert not world.game.live


async def test_no_banned_species_fights_for_the_computer_or_a_ghost(world, admin, ana, bo):
    game = world.game
    await stock(world, ana, "guarito", level=60, count=2)
    await stock(world, bo, "pirua")
    banned = {each.id for each in game.pack.final_forms[1:]} | {"botiri"}
    await ban_species(admin, banned - {"pirua"})
    await (await join(world, "Cy")).slash("duel practice", opponent=bo)
    await ana.slash("duel practice")
    (_, ghost), (own, rivals) = (live.record.setup.sides for live in game.live.values())
    assert ghost.fighters[0].species == "pirua"
    assert len(rivals.fighters) == len(own.fighters)
    assert not {each.species for each in (*rivals.fighters, *ghost.fighters)} & (banned - {"pirua"})


async def test_banned_species_are_not_offered_as_starters(world, admin):
    cy, starters = await world.member("Cy"), [each.id for each in world.game.pack.starters]
    earlier = await cy.slash("start")
    await ban_species(admin, starters[:1])
    offered = [each["custom_id"] for each in (await cy.slash("start")).controls("starter:")]
    assert offered == [f"starter:{each}" for each in starters[1:]]
    assert "is banned" in (await cy.press(earlier, f"starter:{starters[0]}")).text
    await ban_species(admin, starters)
    assert (await (await join(world, "Di")).slash("duel practice")).controls("move:")
