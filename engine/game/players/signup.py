"""Joining the game."""

from engine.combat.dice import dice_from
from engine.combat.stats import roll
from engine.content.pack.model import Species
from engine.game.core import activity
from engine.game.core.carryovers import carried
from engine.game.core.context import Game, Scope, Who
from engine.game.core.messages import Refusal
from engine.game.core.probation import energy_on_return
from engine.game.creatures.ownership import STARTER_LEVEL, Creature, grant
from engine.storage.tables.players import players


async def has_started(game: Game, who: Who) -> bool:
    async with game.scope(who.server_id) as scope:
        return await scope.find_player(who.user_id) is not None


async def starters(game: Game, who: Who) -> list[Species]:
    async with game.scope(who.server_id) as scope:
        return _starters(scope)


async def choose_starter(game: Game, who: Who, species_id: str) -> Creature:
    async with game.scope(who.server_id, write=True) as scope:
        species = next((each for each in _starters(scope) if each.id == species_id), None)
        if not species:
            banned = species_id in scope.rules.battle.banned_species
            raise Refusal("starter_banned", species=species_id) if banned else Refusal("stale")
        joined = await scope.tx.insert_new(
            players,
            server_id=who.server_id,
            user_id=who.user_id,
            name=who.name,
            language=who.language,
            joined_at=scope.now,
            **(await energy_on_return(scope, who.user_id))._asdict(),
        )
        player = await scope.find_player(who.user_id)
        if not joined or not player:
            raise Refusal("already_started")
        own = scope.for_player(player)
        await activity.count_start(own)
        if await carried(own, f"daily:{scope.day}"):
            await own.change(last_daily=scope.day)
        return await grant(own, species, STARTER_LEVEL, roll(dice_from(game.new_seed())))


def _starters(scope: Scope) -> list[Species]:
    """If all are banned, other young creatures stand in. If those are too, any will do to go capturing with."""
    pack, banned = scope.pack, scope.rules.battle.banned_species
    allowed = [each for each in pack.starters if each.id not in banned]
    others = [each for each in pack.first_forms if each.id not in banned and each.rarity != "legendary"]
    return allowed or others[: len(pack.starters)] or pack.starters
