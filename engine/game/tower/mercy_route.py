"""The four zones that open the tower under mercy: who stands where, and how it can end."""

from typing import NamedTuple

from engine.combat.dice import dice_from
from engine.combat.mercy.kit import Monster
from engine.combat.mercy.murder import BOSSES, JUDGE_LEVEL, KILL_QUOTAS, MINI_BOSSES, STRONG_BOSS, murder_level
from engine.combat.stats import AVERAGE_ROLLS
from engine.game.core.context import Scope
from engine.game.tower.floors import ROUTE_FLOORS, Floor, pick_species
from engine.game.tower.runs import Run
from engine.game.tower.state import State, Wanderer

HIGHEST_MURDER_LEVEL = JUDGE_LEVEL
KEEPER, JUDGE = "keeper", "judge"


class Zone(NamedTuple):
    """An ordinary encounter's numbers, and what is for sale."""

    hp: int
    attack: int
    df: int
    exp: int
    gold: int
    inn: int
    wares: tuple[str, ...]


ZONES = (
    Zone(18, 3, 4, 3, 14, 5, ("cheese_bun", "wooden_spoon", "knit_scarf")),
    Zone(36, 4, 8, 22, 24, 15, ("cheese_bun", "corn_cake", "mate_fizz", "garden_trowel", "rain_cape")),
    Zone(54, 5, 14, 70, 45, 30, ("corn_cake", "chili_drop", "pressed_fern", "iron_ladle", "mist_veil", "bark_vest")),
    Zone(72, 6, 20, 250, 80, 50, ("corn_cake", "bean_feast", "clay_tonic", "storm_rake", "ring_mail", "gilded_shell")),
)
SITES: tuple[tuple[int, str], ...] = (
    *((0, name) for name in ("", "", BOSSES[0])),
    *((1, name) for name in ("", *MINI_BOSSES[1][:2], "", *MINI_BOSSES[1][2:], BOSSES[1])),
    *((2, name) for name in ("", *MINI_BOSSES[2], BOSSES[2])),
    *((3, name) for name in ("", *MINI_BOSSES[3], BOSSES[3], KEEPER)),
)
"""Each floor's zone, and who waits there; no name is an ordinary encounter."""
assert len(SITES) == ROUTE_FLOORS

BOSS_EXP = (150, 250, 1500, 3000)
BOSS_HP = (70, 180, 300, 480)
STRIKES = (5, 9, 13, 16, 18)
"""The attack value of each boss's blow, and of the one at the last door."""
DREAD_LEVELS = (1, 7, 11, 15)
"""The murder level at which each zone's boss knows what is coming."""
_PATTERNS = {
    BOSSES[0]: ("wave", "rain"),
    BOSSES[1]: ("sweep", "wall", "sweep"),
    BOSSES[2]: ("pincer", "wall", "spiral"),
    BOSSES[3]: ("spiral", "rain", "wave"),
}


def on_route(state: State) -> bool:
    return state.kind == "tower" and state.wanderer is not None and state.floor <= ROUTE_FLOORS


def zone_of(state: State) -> int:
    return SITES[min(state.floor, ROUTE_FLOORS) - 1][0]


def has_save_point(state: State) -> bool:
    """At the gate of each zone, and before each boss."""
    zone, name = SITES[state.floor - 1]
    return state.floor == 1 or SITES[state.floor - 2][0] != zone or name in (*BOSSES, KEEPER)


def murder_of(run: Run) -> int:
    wanderer = run.state.wanderer
    return murder_level(wanderer.kills, wanderer.slain, wanderer.spared, run.murder_override) if wanderer else 0


def zone_is_empty(state: State) -> bool:
    assert state.wanderer
    return state.wanderer.kills[zone_of(state)] >= KILL_QUOTAS[zone_of(state)]


def is_dread(run: Run) -> bool:
    zone, name = SITES[run.state.floor - 1]
    return name in BOSSES and murder_of(run) >= DREAD_LEVELS[zone]


def route_floor(scope: Scope, run: Run, *, stray: bool = False) -> Floor:
    """`stray`: an optional encounter in the same zone, in place of whoever waits on this floor."""
    state = run.state
    index, name = SITES[state.floor - 1]
    zone, name = ZONES[index], "" if stray else name
    dice = dice_from(scope.server.secret, "route", state.period, state.floor, run.step if stray else "")
    level = 5 + 12 * index
    foes = (scope.pack.fighter(pick_species(scope, dice, level), level, AVERAGE_ROLLS),)
    if not name:
        return Floor(foes, False, zone.gold, _monster(zone.hp, zone.attack, zone.df, acts=2), zone.exp, zone=index)
    if name in MINI_BOSSES[index]:
        monster = _monster(zone.hp * 3 // 2, zone.attack + 1, zone.df, acts=3)
        return Floor(foes, False, 2 * zone.gold, monster, 3 * zone.exp, name, index)
    name, monster, exp = _last_door(murder_of(run)) if name == KEEPER else _boss(index, is_dread(run))
    return Floor(foes, True, 4 * zone.gold, monster, exp, name, index)


def ending_of(wanderer: Wanderer, murder: int) -> str:
    if JUDGE in wanderer.slain:
        return "all"
    if not wanderer.all_kills:
        return "none"
    return "turned_back" if murder >= DREAD_LEVELS[1] else "some"


def _monster(hp: int, attack: int, df: int, acts: int, **traits: object) -> Monster:
    """One that this many right ACTs will calm, whatever the player's AT."""
    return Monster.model_validate({"hp": hp, "attack": attack, "df": df, "calm": -(-(hp + df) // acts), **traits})


def _boss(index: int, dread: bool) -> tuple[str, Monster, int]:
    name, zone = BOSSES[index], ZONES[index]
    hp, attack, patterns = BOSS_HP[index], zone.attack + 1, _PATTERNS[name]
    strike = STRIKES[index]
    if not dread:
        return name, _monster(hp, attack, zone.df + 1, acts=6, patterns=patterns, strike=strike), BOSS_EXP[index]
    if index == 1:  # stands aside, and can be spared at once
        return name, _monster(hp, 0, zone.df, acts=1, mercy=hp + zone.df, patterns=("rain",)), BOSS_EXP[index]
    if index == 2:
        unbound = _monster(3 * hp // 2, attack + 1, zone.df + 2, 9, patterns=patterns, thresholds=(55,), strike=strike)
        return STRONG_BOSS, unbound, 2500
    exp = 40_000 if index == 3 else BOSS_EXP[index]
    return name, _monster(hp, attack + 2, 0, acts=8, patterns=("wall", "pincer"), strike=strike), exp


def _last_door(murder: int) -> tuple[str, Monster, int]:
    if murder >= JUDGE_LEVEL:
        patterns = ("spiral", "wall", "pincer", "rain")
        return JUDGE, _monster(240, -2, 28, acts=12, karma=True, patterns=patterns, strike=STRIKES[-1]), 99_999
    return KEEPER, _monster(600, 7, 20, acts=7, patterns=("wave", "sweep", "spiral", "wall"), strike=STRIKES[-1]), 4000
