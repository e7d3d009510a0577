"""Teams and catches of a known worth."""

from sqlalchemy import true

from engine.combat.stats import Rolls, Stats
from engine.game.wild import encounters
from engine.storage.tables.creatures import creatures
from tests.support.playing import stock

PERFECT = Rolls(Stats(*[31] * 6), 1100, "steady")
WORST = Rolls(Stats(*[0] * 6), 900, "steady")


def roll_wilds(monkeypatch, rolls):
    monkeypatch.setattr(encounters, "roll", lambda dice: rolls)


async def outclass_the_wild(world, member, monkeypatch):
    """Fills a newcomer's team, so well that no catch would improve it."""
    roll_wilds(monkeypatch, WORST)
    for species in world.game.pack.starters[1:]:
        await stock(world, member, species.id)
    await stock(world, member, "botiri", count=2)
    async with world.game.player_scope(world.who(member), write=True) as scope:
        await scope.tx.update(creatures, true(), ivs="31 31 31 31 31 31", iv_total=186, quality=1100)
