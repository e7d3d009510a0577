from engine.content.pack.files import bundled_pack
from engine.content.rules.model import Rules
from tests.support.playing import finish, join, newest, panel_of, spectated

PACK, ENTRY = bundled_pack(), Rules().entry
MARK = f"as {PACK.line_of(PACK.starters[0])[-1].name}, stats\u00a0−{2 * ENTRY.evolution_percent:g}%"
LOAN = f"*loan*, stats\u00a0−{ENTRY.loan_percent:g}%"
ROLLS = f"have {ENTRY.rolls_percent}% of their effect"


async def test_the_challenge_the_result_and_the_replay_say_what_is_so(world):
    ana, bo = await join(world, "Ana"), await join(world, "Bo", starter=1)
    await ana.slash("duel challenge", opponent=bo)
    offer = newest(bo, "accept:")
    assert f"{MARK.partition(',')[0]}\n" in offer.text and "*loan*" in offer.text and ROLLS not in offer.text
    assert f"{ENTRY.evolution_percent:g}% weaker for each" in offer.text
    assert f"A loan is {ENTRY.loan_percent:g}% weaker" in offer.text
    await bo.press(offer, "accept:")
    final = PACK.line_of(PACK.starters[0])[-1].name
    for shown in (panel_of(ana), spectated(ana)):
        assert "fight grown up" in shown.text and final in shown.text and PACK.starters[0].name not in shown.text
    result = await finish(world, panel_of(ana))
    assert result.controls("lesson:") and not spectated(ana).controls("lesson")
    assert result.text.count("XP for your team · duel 1 of 5 today") == 1 and "XP" not in spectated(ana).text
    replay = await ana.press(result, "replay:")
    assert f"{final} · a grown-up {PACK.starters[0].name}" in replay.text and LOAN in replay.text
    assert "fight grown up" in replay.text


async def test_a_challenge_between_full_teams_speaks_of_no_loan(world):
    ana, bo = await join(world, "Ana"), await join(world, "Bo", starter=1)
    root = await world.member("Root", admin=True)
    await root.slash("ruleset set", key="tempo.team_size", value="1")
    await ana.slash("duel challenge", opponent=bo)
    offer = newest(bo, "accept:")
    assert "weaker for each" in offer.text and "loan" not in offer.text


async def test_calc_grows_a_creature_unless_a_level_is_given(world):
    ana, name = await join(world, "Ana"), PACK.starters[0].name
    shown = await ana.slash("calc", attacker="#1", defender=name)
    assert shown.text.count(MARK) == 2 and ROLLS in shown.text
    shown = await ana.slash("calc", attacker="#1", defender=name, level=50)
    assert MARK not in shown.text and ROLLS not in shown.text


async def test_the_team_and_the_creatures_page_say_how_it_duels(world):
    ana = await join(world, "Ana")
    final, team = PACK.line_of(PACK.starters[0])[-1], (await ana.slash("team show")).text
    assert f"duels as {final.name}" in team and "stats" not in team
    weaker = f"Until it evolves, it is {2 * ENTRY.evolution_percent:g}% weaker than a real {final.name}"
    later = next(move for move in PACK.default_moves(final, 50) if move not in PACK.starters[0].known_at(10))
    for command in ("creature info", "creature moves"):
        shown = await ana.slash(command, creature="#1")
        assert weaker in shown.text and PACK.move_names[later]["en"] in shown.text.partition("In a duel, at Lv 50")[2]
