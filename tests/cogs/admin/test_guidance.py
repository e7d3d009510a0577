"""What keeps an admin from a slip, and shows the way on after one."""

from tests.support.admin import choose, set_language, step
from tests.support.playing import join
from tests.support.rules import open_rule


async def test_part_of_a_name_changes_no_rule_and_refusals_use_the_readers_words(world):
    admin = await world.member("Root", admin=True, locale="pt-BR")
    for command, key, value, told in (
        ("add", "battle.banned_moves", "raio", "quis dizer: Raio Bifurcado?"),
        ("add", "battle.banned_species", "Boi", "quis dizer: Boizim, Boitatá"),
        ("set", "nível", "30", "Níveis nos duelos (`battle.equal_levels`)"),
        ("set", "ruleset", "xadrez", "opções: Ritmo, Formação, Clemência."),
        ("set", "trading", "talvez", "opções: sim, não."),
        ("remove", "banned_species", "porakao", "**: Porakão."),
    ):
        assert told in (await admin.slash(f"ruleset {command}", key=key, value=value)).text
    assert world.game.servers[world.guild.id].revision == 0
    assert "Ritmo → **Clemência**" in (await admin.slash("ruleset set", key="ruleset", value="clemencia")).text
    assert "usa Ritmo" in (await admin.slash("ruleset set", key="ruleset", value="mercy", format="tempo")).text
    assert "2,5% → **3%**" in (await admin.slash("ruleset set", key="loan_percent", value="3%")).text


async def test_a_refused_form_opens_again_as_it_was_filled_in(world, ana):
    admin = await world.member("Root", admin=True)
    refused = await admin.fill(await open_rule(admin, "battle.level_cap"), "rule_form:", {"value": "0"})
    assert "→ **30**" in (await admin.fill(refused, "rule_form:", {"value": "30"})).text
    refused = await admin.fill(await admin.slash("arena member", member=ana), "member_coins:", {"number": "0"})
    assert "Ana got 1 coin." in (await admin.fill(refused, "member_coins:", {"number": "1"})).text
    assert (await admin.slash("arena audit")).text.count("gave Ana 1 coin\n") == 1
    assert (await admin.fill(await step(admin, "zone"), "setup_zone", {"zone": "Brazil"})).controls("setup_zone")


async def test_banning_oneself_asks_first_and_keeps_the_terms(world):
    admin = await join(world, "Root", admin=True)
    asked = await admin.slash("arena ban", member=admin, days=2, reason="A break")
    assert "That is you" in asked.text and not world.game.servers[world.guild.id].banned
    done = (await admin.press(asked, "confirm:")).text
    assert "The ban ends" in done and "A break" in done


async def test_set_up_refuses_a_bots_role_and_names_the_language_of_public_posts(world):
    admin = await world.member("Root", admin=True, locale="pt-BR")
    own = world.guild.create_role("Another bot")
    world.bot.get_guild(world.guild.id).get_role(own.id).managed = True
    assert "pertence a um bot" in (await choose(admin, "role", own)).text
    assert "saem em **English**" in (await step(admin, "language")).text
    assert "saem em" not in (await set_language(admin, "pt-BR")).text


async def test_screens_offer_what_they_speak_of(world):
    admin = await world.member("Root", admin=True)
    assert (await admin.slash("rules")).controls("admin")
    assert not (await admin.slash("arena grant", member=admin, coins=1)).controls("sparring")
    await admin.slash("format create", name="Cup")
    await admin.slash("format default", format="Cup")
    asked = await admin.slash("format delete", format="Cup")
    assert "Tempo becomes the default" in asked.text
    assert (await admin.press(asked, "rules_export:")).message.attachments


async def test_a_correction_calls_a_member_in_their_language(world):
    admin, bia = await world.member("Root", admin=True), await join(world, "Bia", locale="pt-BR")
    shown = await admin.fill(await admin.slash("arena grant", member=bia, coins=5), "member_take:", {"number": "1"})
    await admin.press(shown, "confirm:")
    await world.wait(2)
    assert any("corrigiu algo" in each.text for each in bia.inbox if not each.private)


async def test_practice_is_offered_only_in_place_of_a_duel(world, ana):
    cy = await world.member("Cy")
    assert (await ana.slash("duel challenge", opponent=cy)).controls("sparring")
    assert not (await ana.slash("profile", member=cy)).controls("sparring")
