"""How a run goes when one wanderer climbs: the route first, then floors of monsters."""

from engine.combat.interface import Outcome
from engine.combat.kernel import Battle
from engine.combat.mercy import gear
from engine.combat.mercy.kit import Monster
from engine.combat.mercy.parameters import MercyParameters
from engine.combat.mercy.stats import EXP_FOR_LV, max_hp
from engine.combat.mercy.view import MercyView
from engine.game.core.context import Scope
from engine.game.core.messages import Note, note
from engine.game.tower import mercy_route
from engine.game.tower.boons import bonus
from engine.game.tower.floors import BOSS_HEALTH, ROUTE_FLOORS, Floor, floor_health
from engine.game.tower.mercy_route import on_route
from engine.game.tower.party import recover
from engine.game.tower.party_style import Kit, PartyStyle, has_pedlar
from engine.game.tower.runs import Run
from engine.game.tower.stakes import Stakes
from engine.game.tower.state import State, Wanderer
from engine.game.tower.twist_kinds import FOR_A_WANDERER, Temper

PRICES = gear.ITEM_PRICES | {name: piece.price for name, piece in (gear.WEAPONS | gear.ARMOURS).items()}


class WandererStyle(PartyStyle):
    boons = ("sunder", "lull", "charm")
    """Its stats come from LV and equipment alone, so its boons weaken the foe."""
    twists = FOR_A_WANDERER
    team_fights = False

    def outfit(self, scope: Scope, state: State) -> None:
        state.wanderer = Wanderer()
        if state.kind == "delve":
            lv = _duel_lv(scope, state)
            state.wanderer = Wanderer(exp=EXP_FOR_LV[lv - 1], hp=max_hp(lv), armour="ring_mail")
            state.items = ["corn_cake", "cheese_bun"]

    def floor(self, scope: Scope, run: Run, *, stray: bool = False) -> Floor:
        state, tower = run.state, scope.rules.tower
        if on_route(state):
            return mercy_route.route_floor(scope, run, stray=stray)
        floor, number = super().floor(scope, run), state.floor
        if state.kind == "delve":
            hp = round(tower.foe_health * (BOSS_HEALTH if floor.boss else 1) * (50 + 6 * number))
            return floor._replace(monster=Monster(hp=max(1, hp), attack=2 + number, df=2 * _duel_lv(scope, state)))
        depth = max(0, number - ROUTE_FLOORS)
        hp = round(120 * floor_health(scope, number) * tower.growth ** min(depth, 500))
        monster = Monster(hp=max(1, hp), attack=6 + depth // 3, df=18 + depth // 3, calm=24)
        for twist in floor.twists:
            monster = _tempered(monster, twist.temper)
        return floor._replace(gold=30 + 30 * floor.boss, monster=monster, exp=300 * (1 + floor.boss))

    def kits(self, state: State, floor: Floor) -> tuple[Kit, Kit]:
        monster, boons = floor.monster, state.boons
        assert monster
        weakened = {
            "hp": max(1, round(monster.hp / (1 + bonus(boons, "sunder")))),
            "attack": monster.attack - boons.count("lull"),
            "mercy": monster.mercy + 10 * boons.count("charm"),
        }
        return _wanderer(state).soul(state.items).kit(), monster.model_copy(update=weakened).kit()

    def is_hurried(self, state: State) -> bool:
        return not on_route(state)

    def may_stray(self, state: State) -> bool:
        return on_route(state) and not mercy_route.zone_is_empty(state)

    def needs_player(self, state: State) -> bool:
        """Each named character is a choice that the player makes."""
        return on_route(state) and bool(mercy_route.SITES[state.floor - 1][1])

    def take_wounds(self, state: State, battle: Battle) -> None:
        own = battle.view_as(MercyView, 0).parties[0]
        _wanderer(state).hp, state.items = own.hp, list(own.items)

    def remember(self, state: State, stakes: Stakes, outcome: Outcome) -> list[Note]:
        if state.kind != "tower":
            return []
        wanderer, killed = _wanderer(state), outcome.reason == "knockout"
        notes, lv = [], wanderer.lv
        if stakes.name:
            (wanderer.slain if killed else wanderer.spared).append(stakes.name)
        elif killed and stakes.zone is not None:
            wanderer.kills[stakes.zone] += 1
        if killed:
            wanderer.exp += stakes.exp
            notes.append(note("run.exp", exp=stakes.exp))
        return [*notes, note("run.lv", lv=wanderer.lv)] if wanderer.lv > lv else notes

    def move_on(self, scope: Scope, run: Run, stakes: Stakes) -> list[Note]:
        state, notes = run.state, []
        if not on_route(state):
            return super().move_on(scope, run, stakes)
        state.floor += 1
        if state.floor > ROUTE_FLOORS:
            wanderer = _wanderer(state)
            wanderer.ending = mercy_route.ending_of(wanderer, mercy_route.murder_of(run))
            notes.append(note(f"ending.{wanderer.ending}"))
        if state.floor > ROUTE_FLOORS or mercy_route.has_save_point(state):
            recover(state, 1)
        return notes

    def wares(self, state: State) -> dict[str, int]:
        if not (on_route(state) or has_pedlar(state)):
            return {}
        wanderer, stock = _wanderer(state), mercy_route.ZONES[mercy_route.zone_of(state)].wares
        return {item: PRICES[item] for item in stock if item not in (wanderer.weapon, wanderer.armour)}

    def equip(self, state: State, item: str) -> bool:
        if item in gear.WEAPONS:
            _wanderer(state).weapon = item
        elif item in gear.ARMOURS:
            _wanderer(state).armour = item
        return item not in gear.ITEMS

    def better_worn(self, state: State, item: str) -> str | None:
        wanderer = _wanderer(state)
        for pieces, worn in ((gear.WEAPONS, wanderer.weapon), (gear.ARMOURS, wanderer.armour)):
            if item in pieces and (pieces[worn].power > pieces[item].power or pieces[worn].inv > pieces[item].inv):
                return worn
        return None

    def is_for_battle(self, item: str) -> bool:
        return gear.ITEMS[item]._replace(heal=0) != gear.Change()

    def use(self, state: State, item: str) -> None:
        recover(state, gear.ITEMS[item].heal / _wanderer(state).max_hp)


def _tempered(monster: Monster, temper: Temper) -> Monster:
    changed = {
        "hp": max(1, round(monster.hp * temper.hp)),
        "calm": max(1, round((monster.calm or 0) * temper.calm)),
        "attack": monster.attack + temper.attack,
        "strike": 2 * monster.attack if temper.strikes else monster.strike,
    }
    return monster.model_copy(update=changed)


def _wanderer(state: State) -> Wanderer:
    assert state.wanderer
    return state.wanderer


def _duel_lv(scope: Scope, state: State) -> int:
    rules = scope.rules.of(state.ruleset)
    assert isinstance(rules, MercyParameters)
    return rules.duel_lv
