"""Buying and using items. A nonce names one press, so a press that arrives twice acts once."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.combat.stats import MAX_LEVEL
from engine.game import captures, growth, wallet
from engine.game.creatures import Creature, find, lineup
from engine.game.energy import Energy, energy_of, restore_energy
from engine.game.game import DAY_MS, Game, Turn, Who
from engine.game.notes import Note, Refusal, note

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
    async with game.turn(who) as turn:
        return await _counter(turn, [])


async def buy(game: Game, who: Who, item: str, quantity: int, nonce: int | str) -> Counter:
    if item not in CATALOGUE:
        raise Refusal("not_for_sale")
    if not 1 <= quantity <= MAX_QUANTITY:
        raise Refusal("bad_quantity", limit=MAX_QUANTITY)
    async with game.turn(who, write=True) as turn:
        cost = quantity * _price(turn, item)
        if not await wallet.move_coins(turn, -cost, "shop", f"shop:{nonce}:{item}"):
            return await _counter(turn, [note("shop.repeated")])
        await wallet.move_item(turn, item, quantity)
        await captures.restock(turn)
        return await _counter(turn, [note("shop.bought", item=item, quantity=quantity, coins=cost)])


async def use(game: Game, who: Who, item: str, nonce: int | str, creature: int | str | None = None) -> Counter:
    """`creature` is the number or name of the team member who gets a snack; the lead if left out."""
    if item not in (SNACK, DRINK):
        raise Refusal("not_usable")
    async with game.turn(who, write=True) as turn:
        if not await turn.claim(f"use:{nonce}:{item}"):
            return await _counter(turn, [note("shop.repeated")])
        await wallet.move_item(turn, item, -1)
        return await _counter(turn, await (_feed(turn, creature) if item == SNACK else _drink(turn)))


async def _feed(turn: Turn, query: int | str | None) -> list[Note]:
    team = await lineup(turn)
    if not team:
        raise Refusal("empty_team", name=turn.player.name)
    eater = team[0] if query is None else await find(turn, str(query))
    if eater not in team:
        raise Refusal("not_in_team", name=eater.name)
    if eater.level >= MAX_LEVEL:
        raise Refusal("fully_grown", name=eater.name, level=MAX_LEVEL)
    grown = await growth.train(turn, [eater.id], growth.xp_for([eater.level] * SNACK_WINS))
    return [note("shop.fed", name=eater.name), *grown]


async def _drink(turn: Turn) -> list[Note]:
    for number in range(DRINKS_PER_DAY):
        if await turn.claim(f"drink:{turn.day}:{number}"):
            return [note("shop.drank", amount=await restore_energy(turn, DRINK_ENERGY))]
    raise Refusal("enough_drinks", limit=DRINKS_PER_DAY, when=(turn.day + 1) * DAY_MS)


def _price(turn: Turn, item: str) -> int:
    return max(1, round(CATALOGUE[item] * turn.rules.rewards.price_factor))


async def _counter(turn: Turn, notes: list[Note]) -> Counter:
    held = await wallet.bag(turn)
    wares = [Ware(item, _price(turn, item), held.get(item, 0)) for item in CATALOGUE]
    return Counter(turn.player.coins, wares, await lineup(turn), energy_of(turn), notes)
