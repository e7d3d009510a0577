"""Joining the game."""

from engine.combat.dice import dice_from
from engine.combat.stats import roll
from engine.game.core.context import Game, Who
from engine.game.core.messages import Refusal
from engine.game.creatures.ownership import Creature, grant
from engine.storage.tables import players

STARTER_LEVEL = 5


async def has_started(game: Game, who: Who) -> bool:
    async with game.scope(who.server_id) as scope:
        return await scope.find_player(who.user_id) is not None


async def choose_starter(game: Game, who: Who, species_id: str) -> Creature:
    species = game.pack.species.get(species_id)
    if not species or not species.starter:
        raise Refusal("stale")
    async with game.scope(who.server_id, write=True) as scope:
        joined = await scope.tx.insert_new(
            players,
            server_id=who.server_id,
            user_id=who.user_id,
            name=who.name,
            joined_at=scope.now,
            energy=scope.rules.capture.max_energy,
            energy_at=scope.now,
        )
        player = await scope.find_player(who.user_id)
        if not joined or not player:
            raise Refusal("already_started")
        return await grant(scope.for_player(player), species, STARTER_LEVEL, roll(dice_from(game.new_seed())))
