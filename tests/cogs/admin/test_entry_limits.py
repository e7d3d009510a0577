"""A water cup's format, as admins make it and members meet it."""

from engine.game.core.duel_formats import format_called

KEY = "entry.elements"


async def test_a_water_format_is_made_by_taps_read_in_words_and_kept_playable(world, ana):
    admin, pack = await world.member("Root", admin=True), world.game.pack
    made = await admin.slash("format create", name="Tide")
    rule = await admin.press(made, f"rule:f-1:{KEY}")
    assert "Any → **Water**" in (await admin.press(rule, "rule_set:", "water")).text
    assert "Only these may enter: **Water**" in (shown := await ana.slash("rules", format="Tide")).text
    assert "sits out: its element is not Water" in (await ana.press(shown, "duel:")).text
    assert "Only a duel format" in (await admin.slash("ruleset set", key=KEY, value="water")).text

    water = [each for each in pack.species.values() if "water" in each.elements]
    spared = pack.line_of(water[0])
    bans = ",".join(each.id for each in water if each not in spared)
    refused = await admin.slash("ruleset add", key="banned_species", value=bans)
    assert "Tide too few species: 1, where it needs 3" in refused.text
    assert "Water or Ice" in (await admin.slash("ruleset add", key="elements", value="GELO", format="Tide")).text
    await admin.slash("ruleset add", key="banned_species", value=bans)
    assert "Too few species" in (await admin.slash("ruleset undo", format="Tide")).text
    await admin.slash("ruleset undo")
    await admin.slash("ruleset remove", key=KEY, value="ice", format="Tide")
    assert format_called(world.game.servers[world.guild.id], pack, "Tide").rules.entry.elements == ("water",)

    await ana.slash("duel practice", format="Tide")
    (live,) = world.game.live.values()
    fighters = [each for side in live.battle.setup.sides for each in side.fighters]
    assert len(fighters) == 6 and all("water" in each.elements for each in fighters)


async def test_best_team_picks_for_a_format_that_is_not_the_default(world, ana):
    admin = await world.member("Root", admin=True)
    await admin.slash("format create", name="Tide")
    await admin.slash("ruleset set", key=KEY, value="water", format="Tide")
    public = await admin.slash("tournament create", name="Cup", format="Tide")
    joined = await ana.press(public, "join:")
    assert "None of your creatures may enter Tide" in (await ana.press(joined, "best:")).text
    await admin.slash("arena grant", member=ana, species="botiri")
    best = await ana.press(await ana.press(public, "join:"), "best:")
    assert "strongest for Tide" in best.text and "Botiri" in best.text.partition("**1.**")[2].splitlines()[0]
