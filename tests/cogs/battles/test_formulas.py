"""Whatever was dealt, the steps on the screen lead to it."""

import dataclasses

import pytest

from cogs.ui.battle.moments import moment_line
from cogs.ui.battle.scene import Scene
from cogs.ui.screens.battles import replay as screens
from cogs.ui.screens.battles.calc import hit_screen
from cogs.ui.text import Text
from engine.analysis.raids import raid_setup
from engine.analysis.simulate import random_setups
from engine.combat.events import Event, Kind
from engine.combat.moments import Why
from engine.combat.registry import RULESETS
from engine.combat.setup import Side
from engine.combat.simulation import Pilot, play
from engine.combat.stats import AVERAGE_ROLLS
from engine.content.pack.files import bundled_pack
from engine.content.rules.forms import as_loan
from engine.content.rules.model import Rules
from engine.game.battles import calculator
from engine.game.tower.twist_kinds import FOR_A_PARTY
from tests.support.formulas import follow
from tests.support.replays import golden_replays, replay_of

PACK = bundled_pack()
TEXTS = Text("en", PACK), Text("pt-BR", PACK)
EARLIER = [(name, version) for name, each in RULESETS.items() for version in range(1, each.version)]


def fought(ruleset, count, seed=1):
    """Loans, against foes under a twist."""
    for number, setup in enumerate(random_setups(PACK, Rules(), ruleset, count, seed)):
        own, foes = (each.fighters for each in setup.sides)
        twist = FOR_A_PARTY[(4 + number) % len(FOR_A_PARTY)]
        sides = Side(tuple(as_loan(Rules(), each) for each in own)), Side(tuple(map(twist.foe, foes)))
        yield replay_of(play(dataclasses.replace(setup, sides=sides), (Pilot("random"), Pilot("skilled")), keep=None))


def raided(seed=1):
    own = [PACK.fighter(each, 50, AVERAGE_ROLLS) for each in PACK.final_forms[seed : seed + 2]]
    setup = raid_setup(PACK, Rules(), PACK.final_forms[0], seed, own)
    return replay_of(play(setup, [Pilot("skilled")] * 5 + [Pilot()], keep=None))


def read_every_hit(replay, t):
    """One of each sort, since the rest differ only in their luck. Returns what was shown."""
    shields, sorts, seen = {}, set(), ""
    for index, event in enumerate(replay.events):
        holder = event.side, event.slot if replay.record.setup.ruleset == "formation" else 0
        if event.kind is Kind.SHIELD:
            shields[holder] = event.amount
        sort = event.kind, event.side, event.ref, event.terms[1:3], event.amount // 4, shields.get(holder)
        if not screens.has_formula(event) or (sort in sorts and not shields.get(holder)):
            continue
        sorts.add(sort)
        seen += (text := screens.hit(t, replay, index).body)
        assert follow(text) == (event.amount if event.terms else None), text
        if taken := [each for each in text.splitlines() if each.endswith(t("formula.step.shield"))]:
            shields[holder] -= int("".join(filter(str.isdigit, taken[0])))
            assert shields[holder] >= 0, text
        if calculator.can_reroll(replay, index):
            found = calculator.of_hit(replay, index)
            low, high, *_ = found.estimate.blows[0]
            assert low.amount <= event.amount <= high.amount
            if taken or t("formula.step.guard") in text:
                assert follow(hit_screen(t, found, event.amount, []).fields[0][1]) == high.amount
    return seen


@pytest.mark.parametrize(
    ("ruleset", "steps"),
    [
        ("tempo", ["guard", "shield", "critical", "accuracy", "wound up", "stage +", "stage −", "loan"]),
        ("formation", ["shield", "cover", "focus", "guard", "overcharge", "weight"]),
        ("mercy", ["FIGHT", "Bullet"]),
    ],
)
def test_the_steps_lead_to_the_damage_and_its_range_holds_it(ruleset, steps):
    seen = "".join(read_every_hit(each, TEXTS[number == 0]) for number, each in enumerate(fought(ruleset, 8)))
    assert [step for step in steps if step not in seen] == []


@pytest.mark.parametrize("boost", ["finisher", "desperate", "exploit", "opener"])
def test_a_boost_to_a_moves_power_is_a_step(boost):
    move = next(each for each in PACK.moves.values() if each.has(boost))
    fighter = PACK.fighter(PACK.final_forms[0], 50, AVERAGE_ROLLS)
    side = Side((dataclasses.replace(fighter, moves=(move,), orders=(0,), health=0.3, status="poison"),))
    replay = replay_of(play(Rules().setup("tempo", 1, (side, side)), keep=None))
    assert TEXTS[0](f"formula.source.{boost}") in read_every_hit(replay, TEXTS[0])


@pytest.mark.parametrize(("ruleset", "version"), EARLIER)
def test_so_do_those_of_an_earlier_version(ruleset, version):
    replay = next(golden_replays(ruleset, version))
    assert "Damage" in read_every_hit(replay, TEXTS[0])
    assert 3 <= len(replay.moments) <= 5


def test_so_do_those_of_a_raid():
    assert "Damage" in read_every_hit(replay := raided(), TEXTS[0])
    assert 3 <= len(replay.moments) <= 5


def test_a_fight_too_weak_to_hurt_is_explained():
    replay = next(fought("mercy", 1))
    replay.events.append(Event(1, Kind.MISS, 0, 0, amount=-4, by=0, terms=(10, 13, 1, 2.2)))
    text = screens.hit(TEXTS[0], replay, len(replay.events) - 1).body
    assert follow(text) == -4
    assert "heals the target" in text and "standing" not in text


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_moments_end_on_the_ending_and_hold_the_blow_that_the_result_names(ruleset):
    for replay in fought(ruleset, 6):
        told, deciding = [replay.events[each.event] for each in replay.moments], replay.report.review.deciding
        assert 3 <= len(told) <= 5 and [each.at for each in told] == sorted(each.at for each in told)
        assert replay.moments[-1].why in (Why.FINAL, Why.SPARED)
        assert replay.moments[-1].side == replay.report.outcome.winner
        assert deciding.why == "spared" or (deciding.at, deciding.amount) in [(e.at, e.amount) for e in told]
        for t in TEXTS:
            for number, moment in enumerate(replay.moments, 1):
                line = moment_line(Scene(t, replay.record), replay.events, moment)
                assert screens.moment_page(t, replay, number).body.startswith(line) and "{" not in line


def test_every_hit_is_in_a_menu_and_the_folded_log_keeps_every_knockout():
    replay = next(fought("tempo", 1))
    pages = [screens.log_page(TEXTS[0], replay, number + 1) for number in range(replay.page(1).last)]
    menus = [row[0] for page in pages for row in page.rows if row and row[0].id.startswith("replay_hit:")]
    offered = [int(option["value"]) for menu in menus for option in menu.payload()["options"]]
    assert offered == [index for index, each in enumerate(replay.events) if screens.has_formula(each)]
    log = "\n".join(page.body for page in pages)
    falls = [index for index, each in enumerate(replay.events) if each.kind is Kind.FAINT]
    assert falls and all(screens.full_line(Scene(TEXTS[0], replay.record), replay, each) in log for each in falls)
    assert log.count("\n") < len(replay.events) / 2
