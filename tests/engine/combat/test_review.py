import pytest

from engine.combat.advice import Advice
from engine.combat.events import Kind
from engine.combat.formation.parameters import FormationParameters
from engine.combat.kernel import Battle
from engine.combat.mercy.kit import Monster, Soul
from engine.combat.mercy.parameters import MercyParameters
from engine.combat.mercy.volleys import Cell
from engine.combat.review import Moment, review
from engine.combat.setup import Setup, Side
from tests.engine.combat.builders import ONCE, amounts, events, fight, fighter, idler, move, trick

END = 300_000
A_PRESS = [(0, 0, "m0")]


def advice(battle, side=0):
    return review(battle, {side}).advice[side]


def test_a_fight_led_throughout_is_decided_by_its_last_blow():
    found = review(battle := fight(fighter(), idler(hp=100), END), {0})
    assert found.deciding == Moment("final", battle.now, 0, 0, "tap", 46)
    assert found.damage == [[138], [0]] and found.advice[1] is None


def test_a_comeback_is_decided_by_the_blow_that_took_the_lead():
    early = fighter(move("bolt", power=1000, cooldown=ONCE))
    battle = fight(fighter(), early, END)
    (lost,) = amounts(battle, seat=0)
    overtaking = next(each for each in events(battle, Kind.HIT, 1) if each.hp < 1000 - lost)
    assert review(battle, ()).deciding == Moment("turned", overtaking.at, 0, 0, "tap", 46)


def test_a_foe_felled_by_poison_had_no_final_blow():
    battle = fight(fighter(move(cooldown=ONCE, poison=True)), idler(hp=48), END)
    assert battle.outcome.reason == "knockout" and review(battle, ()).deciding.why == "heaviest"


def test_nothing_is_said_of_a_fight_given_up_at_once():
    assert review(fight(fighter(), fighter(), presses=[(0, 0, "forfeit")]), {0, 1}) == (None, [[0], [0]], [None, None])


def test_no_blow_decides_a_fight_that_was_given_up():
    found = review(fight(fighter(), fighter(), presses=[(9000, 0, "forfeit")]), ())
    assert all(map(any, found.damage)) and found.deciding is None


def test_a_loser_hears_first_of_a_handicap_and_then_of_not_pressing():
    assert advice(fight(fighter(level=20), fighter(), END)) == Advice("levels", {"yours": 20, "theirs": 50})
    assert advice(fight(fighter(), [fighter()] * 2, END)) == Advice("outnumbered", {"yours": 1, "theirs": 2})
    assert advice(fight(fighter(hp=100), fighter(), END)) == Advice("idle", {})
    battle = fight(fighter(hp=100), fighter(), END, presses=A_PRESS)
    assert advice(battle) == Advice("study", {"foe": 0, "amount": 138})


@pytest.mark.parametrize(("pierce", "unguarded"), [({}, True), ({"pierce": True}, False)])
def test_only_windups_that_a_guard_would_have_softened_are_counted(pierce, unguarded):
    foe = fighter(move("slam", windup=3000, cooldown=9000, **pierce))
    battle = fight(fighter(), foe, END, presses=[(3000, 0, "g")])
    later = amounts(battle, seat=0)[1:]
    assert len(later) == 2
    assert (advice(battle) == Advice("tempo.unguarded", {"count": 2, "amount": sum(later)})) == unguarded


def test_a_switch_is_advised_only_to_a_mate_that_stood_and_is_not_weak():
    def told(mate):
        return advice(fight([fighter(elements="nature"), mate], fighter(move(element="fire")), END, presses=A_PRESS))

    assert told(fighter(elements="water")) == Advice("tempo.kept_in", {"own": 0, "mate": 1, "amount": 11 * 92})
    assert told(fighter(elements="ice")).key == told(fighter(elements="water", health=0)).key == "study"


def test_resisted_hits_are_counted():
    battle = fight(fighter(move(element="fire")), idler(elements="water", hp=92), END, presses=A_PRESS)
    assert advice(battle) == Advice("tempo.resisted", {"count": 4, "hits": 4})


def test_a_choice_of_move_is_faulted_only_if_the_player_made_it():
    presses = [(1900 + 1000 * turn, 0, "m0") for turn in range(4)]
    own = idler(move(element="fire", cooldown=500))
    battle = fight(own, idler(elements="water", hp=92), END, presses=presses)
    assert advice(battle) == Advice("tempo.picked_weak", {"count": 4, "hits": 4})


def formation(*presses, own="psychic", foes=("normal",) * 3):
    sides = Side((fighter(elements=own, attack=150),) * 3), Side(tuple(fighter(elements=each) for each in foes))
    battle = Battle(Setup("formation", FormationParameters(), 1, sides))
    for at, action in presses:
        battle.advance(at)
        assert battle.submit(0, action)
    battle.finish()
    return battle, [each for each in battle.events if each.side and each.kind in (Kind.HIT, Kind.CRITICAL)]


def mashed(foe):
    battle = Battle(
        Setup("formation", FormationParameters(guard_seconds=60), 1, (Side((fighter(attack=120),)), Side((foe,))))
    )
    while not battle.outcome:
        battle.submit(0, "s0")
        battle.advance(battle.now + 1000)
    return battle


def test_one_who_never_guarded_is_told_how_many_skills_hit_them():
    battle = mashed(fighter())
    taken = sum(bool(each.terms and each.ref) and not each.side for each in battle.events)
    assert advice(battle) == Advice("formation.unguarded", {"skills": taken})


def test_skills_that_met_a_guard_are_counted():
    battle = mashed(idler())
    used = sum(bool(each.terms and each.ref) for each in battle.events)
    guarded = sum(each.kind is Kind.HURT for each in battle.events)
    assert advice(battle) == Advice("formation.into_guard", {"count": guarded, "skills": used})


def test_skills_that_standing_orders_spent_on_a_guard_are_not_held_against_the_player():
    sides = Side((fighter(attack=120),)), Side((idler(),))
    battle = Battle(Setup("formation", FormationParameters(guard_seconds=60, recoil_factor=0), 1, sides))
    assert battle.finish().winner == 0
    assert sum(bool(each.terms and each.ref) for each in battle.events) >= 2
    assert advice(battle).key == "formation.unfocused"


def test_a_focus_on_cover_or_on_a_poor_match_is_counted():
    battle, hits = formation((0, "f2"), foes=("normal", "normal", "rock"))
    plain = sum(each.slot == 2 and not each.ref for each in hits)
    assert advice(battle) == Advice("formation.covered", {"count": plain, "hits": len(hits)})
    battle, hits = formation((0, "f0"), own="fire", foes=("water", "normal"))
    weak = sum(each.slot == 0 for each in hits)
    assert advice(battle) == Advice("formation.poor_focus", {"count": weak, "hits": len(hits)})
    battle, _ = formation((0, "f0"), own="fire", foes=("water",))
    assert getattr(advice(battle), "key", "") != "formation.poor_focus"


def test_one_who_met_no_windup_and_no_guard_is_told_of_the_focus():
    battle = mashed(fighter(trick(shield=5)))
    assert advice(battle) == Advice("formation.unfocused", {"percent": 10})


def mercy(choose, seed=1, df=28):
    """`choose` takes the player's view, the foe's and the clear lanes in reach, and gives the presses."""
    sides = Side((fighter(),), Soul(lv=12).kit()), Side((fighter(),), Monster(hp=60, attack=1, df=df).kit())
    battle, had_a_way_out = Battle(Setup("mercy", MercyParameters(), seed, sides, 12_500)), set()
    while battle.advance(battle.now + 1000) or not battle.outcome:
        own, foe = battle.view(0).parties
        lanes = [int(each[-1]) for each in battle.actions(0) if each.startswith("lane.")]
        clear = [lane for lane in lanes if not {beat[lane] for beat in own.incoming} & {Cell.BULLET, Cell.SLOW}]
        had_a_way_out |= {battle.now} if clear else set()
        for action in choose(own, foe, clear):
            battle.submit(0, action)
    return battle, had_a_way_out


@pytest.mark.parametrize("seed", range(5))
def test_bullets_count_only_where_a_clear_lane_was_in_reach(seed):
    battle, had_a_way_out = mercy(lambda own, foe, clear: ("lane.0", "fight"), seed)
    hits = [each for each in events(battle, Kind.BULLET) if each.at in had_a_way_out]
    figures = {"count": len({each.at for each in hits}), "amount": sum(each.amount for each in hits)}
    assert advice(battle) == Advice("mercy.clear_lane", figures)


@pytest.mark.parametrize(
    ("key", "deed", "df"),
    [
        ("wrong_acts", lambda own, foe: "act." + next(each for each in own.offered if each != foe.wants), 28),
        ("too_soon", lambda own, foe: "spare", 28),
        ("missed", lambda own, foe: "fight", 99),
    ],
)
def test_wasted_deeds_are_counted(key, deed, df):
    battle, _ = mercy(lambda own, foe, clear: (*(f"lane.{each}" for each in clear), deed(own, foe)), df=df)
    assert advice(battle) == Advice(f"mercy.{key}", {"count": 12})


def test_what_standing_orders_picked_is_not_blamed_on_the_player():
    battle, _ = mercy(lambda own, foe, clear: [f"lane.{each}" for each in clear], df=99)
    assert events(battle, Kind.MISS) and getattr(advice(battle), "key", "") != "mercy.missed"
    sides = Side((fighter(),), Soul(lv=12).kit()), Side((fighter(),), Monster(hp=900, attack=1, df=9, strike=5).kit())
    battle = Battle(Setup("mercy", MercyParameters(), 1, sides, 20_000))
    battle.submit(0, "fight")
    battle.finish()
    assert advice(battle) == Advice("mercy.no_lane", {"count": 1})
    battle = Battle(battle.setup)
    battle.advance(9000)
    battle.submit(0, f"lane.{battle.view(0).parties[1].lane}")
    battle.finish()
    assert advice(battle) == Advice("mercy.struck", {"count": 1})


def test_a_sparing_is_explained_by_its_acts():
    battle, _ = mercy(lambda own, foe, clear: ["spare" if foe.gap < 0 else f"act.{foe.wants}"])
    assert review(battle, ()).deciding == Moment("spared", battle.now, 0, 0, "", len(events(battle, Kind.CALM)))


def test_levels_are_not_blamed_where_they_do_not_count():
    sides = Side((fighter(level=1),)), Side((fighter(level=99),))
    battle = Battle(Setup("mercy", MercyParameters(), 1, sides, 9000, timeout_winner=1))
    battle.finish()
    assert advice(battle) == Advice("idle", {})


def test_a_side_whose_guard_is_baited_twice_is_told_so():
    foe = fighter(move("slam", windup=4000, cooldown=10_000))
    presses = [(3000, 0, "g"), (3000, 1, "f"), (17_000, 0, "g"), (17_000, 1, "f")]
    assert advice(fight(fighter(), foe, END, presses=presses, damage_scale=0.5)) == Advice("tempo.baited", {"count": 2})


def test_a_side_whose_windups_are_blocked_is_told_to_feint():
    own, foe = fighter(move("slam", power=200, windup=4000, cooldown=10_000), hp=700), fighter(move(cooldown=2000))
    battle = fight(own, foe, END, presses=[(0, 0, "m0"), (3000, 1, "g"), (13_000, 1, "g")])
    assert advice(battle) == Advice("tempo.blocked", {"count": 2, "amount": 144})
