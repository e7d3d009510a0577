"""Buying and using items. A nonce names one drawing of the shop, so a pick that arrives twice acts once."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.combat.stats import MAX_LEVEL
from engine.game.battles import store
from engine.game.core.context import DAY_MS, Game, PlayerScope, Who
from engine.game.core.messages import Note, Refusal, note
from engine.game.core.probation import probation_ends
from engine.game.creatures import growth
from engine.game.creatures.ownership import Creature, find, lineup
from engine.game.economy import wallet
from engine.game.economy.energy import Energy, energy_of, restore_energy

SNACK, DRINK = "growth_nut", "zest_tonic"
CATALOGUE = {"woven": 25, "amber": 70, SNACK: 60, DRINK: 80}
"""Prices before the server's price factor."""
MAX_QUANTITY = 99
SNACK_WINS = 3
"""A snack teaches as much as beating this many foes of the eater's own level."""
DRINK_ENERGY = 3
DRINKS_PER_DAY = 2


class Ware(NamedTuple):
    item: str
    price: int
    held: int


@dataclass(frozen=True, slots=True)
class Counter:
    coins: int
    wares: list[Ware]
    team: list[Creature]
    energy: Energy
    notes: list[Note]
    """What has just happened."""


async def browse(game: Game, who: Who) -> Counter:
    async with game.player_scope(who) as scope:
        return await _counter(scope, [])


async def buy(game: Game, who: Who, item: str, quantity: int, nonce: int | str) -> Counter:
    if item not in CATALOGUE:
        raise Refusal("not_for_sale")
    if not 1 <= quantity <= MAX_QUANTITY:
        raise Refusal("bad_quantity", limit=MAX_QUANTITY)
    async with game.player_scope(who, write=True) as scope:
        cost = quantity * _price(scope, item)
        if not await wallet.move_coins(scope, -cost, "shop", f"shop:{nonce}:{item}:{quantity}"):
            return await _counter(scope, [note("shop.repeated")])
        await wallet.move_item(scope, item, quantity)
        await store.restock(scope)
        return await _counter(scope, [note("shop.bought", item=item, quantity=quantity, coins=cost)])


async def use(game: Game, who: Who, item: str, nonce: int | str, creature: int | str | None = None) -> Counter:
    """`creature` is the number or name of the team member who gets a snack; the lead if left out."""
    if item not in (SNACK, DRINK):
        raise Refusal("not_usable")
    async with game.player_scope(who, write=True) as scope:
        if not await scope.claim(f"use:{nonce}:{creature or ''}:{item}"):
            return await _counter(scope, [note("shop.repeated")])
        await wallet.move_item(scope, item, -1)
        return await _counter(scope, await (_feed(scope, creature) if item == SNACK else _drink(scope)))


async def _feed(scope: PlayerScope, query: int | str | None) -> list[Note]:
    team = await lineup(scope)
    if not team:
        raise Refusal("empty_team", name=scope.player.name)
    eater = team[0] if query is None else await find(scope, str(query))
    if eater not in team:
        raise Refusal("not_in_team", name=eater.name)
    if eater.level >= MAX_LEVEL and scope.pack.form_at(eater.species, eater.level) is eater.species:
        raise Refusal("fully_grown", name=eater.name, level=MAX_LEVEL)
    grown = await growth.train(scope, [eater.id], growth.xp_for([eater.level] * SNACK_WINS))
    return [note("shop.fed", name=eater.name), *grown]


async def _drink(scope: PlayerScope) -> list[Note]:
    if until := await probation_ends(scope):  # or each new account would bring the day's drinks again
        raise Refusal("drink_probation", when=until)
    for number in range(DRINKS_PER_DAY):
        if await scope.claim(f"drink:{scope.day}:{number}"):
            return [note("shop.drank", amount=await restore_energy(scope, DRINK_ENERGY))]
    raise Refusal("enough_drinks", limit=DRINKS_PER_DAY, when=(scope.day + 1) * DAY_MS)


def _price(scope: PlayerScope, item: str) -> int:
    return max(1, round(CATALOGUE[item] * scope.rules.rewards.price_factor))


async def _counter(scope: PlayerScope, notes: list[Note]) -> Counter:
    held = await wallet.bag(scope)
    wares = [Ware(item, _price(scope, item), held.get(item, 0)) for item in CATALOGUE]
    return Counter(scope.player.coins, wares, await lineup(scope), energy_of(scope), notes)
