"""What the tower pays a new account in its first sitting, under each ruleset.

The player steers with the `skilled` policy, shops, and loads a save after each defeat.
A press between floors takes 2 s. Run `python -m benchmarks.tower_pay`. Prints a Markdown table.
"""

import asyncio
import contextlib
from typing import NamedTuple

import click

from benchmarks.player import POST, Player, heading, new_player, row
from engine.combat.dice import dice_from
from engine.combat.mercy import gear
from engine.combat.registry import RULESETS
from engine.combat.simulation import FRAME_MS, presses
from engine.game import battle_loop
from engine.game.battles.advance import catch_up
from engine.game.core.messages import Refusal
from engine.game.economy import shop
from engine.game.tower import between_floors, climbing, saving
from engine.game.tower.climbing import Spot
from engine.game.tower.lobby import Lobby
from engine.game.tower.party_style import SALVE
from engine.game.tower.snapshots import AUTOSAVE

PRESS_MS = 2000
BOON_TASTE = ("lull", "charm", "sunder", "fangs", "hide", "heart", "mending", "wind", "fortune")
LOADS_A_FLOOR = 3
"""After these, a party starts afresh with what it has learned."""


class Sitting(NamedTuple):
    floor: int
    coins: int
    level: int


async def sitting(player: Player, ruleset: str, minutes: int) -> Sitting:
    game, who, clock = player.game, player.who, player.clock
    until, lobby, falls = clock.ms + 60_000 * minutes, await climbing.climb(game, who, ruleset), 0
    while clock.ms < until:
        clock.ms += PRESS_MS
        state, spot = lobby.run.state, Spot(lobby.run.id, lobby.run.step)
        if state.over:
            falls += 1
            if state.wanderer or falls % (LOADS_A_FLOOR + 1):
                await saving.load(game, who, AUTOSAVE, game.new_seed())
            await climbing.climb(game, who, ruleset, afresh=True)
        elif lobby.boons:
            await between_floors.choose_boon(game, who, spot, min(lobby.boons, key=BOON_TASTE.index))
        elif await _shop(player, lobby, spot):
            pass
        elif lobby.cleared_before and not falls % (LOADS_A_FLOOR + 1) and state.floor < lobby.best:
            await climbing.resolve_at_once(game, who, spot)
        else:
            await _fight(player, spot)
        lobby = await climbing.status(game, who)
    counter = await shop.browse(game, who)
    return Sitting(lobby.best, counter.coins, counter.team[0].level)


async def _shop(player: Player, lobby: Lobby, spot: Spot) -> bool:
    """Armour first, then the best food."""
    state = lobby.run.state
    if SALVE in state.items and state.health < 0.5:
        await between_floors.use(player.game, player.who, spot, SALVE)
        return True
    food = sorted((each for each in lobby.wares if each in gear.ITEMS), key=lambda each: -gear.ITEMS[each].heal)
    for item in (*(each for each in lobby.wares if each in gear.ARMOURS), *food[:1], SALVE):
        with contextlib.suppress(Refusal):
            await between_floors.buy(player.game, player.who, spot, item)
            return True
    return False


async def _fight(player: Player, spot: Spot) -> None:
    game = player.game
    live = await climbing.enter(game, player.who, spot, POST)
    while not live.over:
        player.clock.ms += FRAME_MS
        catch_up(game, live)
        for action in () if live.over else presses(live.battle, 0, "skilled", dice_from(live.battle.now)):
            battle_loop.press(game, live, player.who.user_id, 0, action)
    await battle_loop.settle(game, live)
    await battle_loop.retire(game, live)


async def measure(seeds: tuple[int, ...], minutes: int) -> None:
    click.echo(heading("Ruleset", "Seed", "Best floor", "Coins", "Starter's level"))
    for ruleset in RULESETS:
        for seed in seeds:
            async with new_player(seed, seed % 3) as player:
                click.echo(row(ruleset, seed, *await sitting(player, ruleset, minutes)))


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--seed", "seeds", type=click.IntRange(0, 10**6), multiple=True, default=(1, 2, 3))
@click.option("--minutes", type=click.IntRange(1, 600), default=30)
def main(seeds: tuple[int, ...], minutes: int) -> None:
    asyncio.run(measure(seeds, minutes))


if __name__ == "__main__":
    main()
