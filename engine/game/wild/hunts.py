"""Captures that are aimed: at a habitat, or at one species.

A hunt of length N meets its quarry 1 time in N, then 1 in N - 1, and so on to certainty. Each species keeps its own
count, which moves only with the energy spent. It starts over when the quarry is met, caught or not: or a player could
walk away from a certain meeting until the rolls were good.
"""

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel
from sqlalchemy import select

from engine.combat.dice import Dice
from engine.combat.stats import MAX_LEVEL
from engine.content.pack.model import Pack, Species
from engine.content.rules.model import CaptureRules, Rules
from engine.game.battles.entrants import fielded
from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.messages import Refusal
from engine.game.core.visits import record_visit
from engine.game.wild import encounters
from engine.game.wild.encounters import Wild
from engine.game.wild.habitats import HABITATS, homes_of
from engine.storage.tables.creatures import codex
from engine.storage.tables.wild import hunts


class Aim(BaseModel):
    habitat: str
    quarry: str = ""
    misses: int = 0
    """Before this encounter."""


@dataclass(frozen=True, slots=True)
class Prospects:
    """What one member can seek."""

    pack: Pack
    rules: Rules
    known: set[str]
    misses: dict[str, int]
    lead_level: int

    def one_in(self, species: Species) -> int:
        return one_in(self.rules.capture, species, self.misses.get(species.id, 0))

    def obstacle(self, species: Species) -> Refusal | None:
        return _obstacle(self.pack, self.rules, species, self.lead_level)


def one_in(rules: CaptureRules, species: Species, misses: int) -> int:
    """The next encounter's odds, which are also the most encounters that the hunt can still take."""
    length = int(getattr(rules, f"hunt_{species.rarity}"))
    if species.id in rules.featured_species:  # or hunting it would be slower than not looking for it
        length = min(length, int(1 / encounters.featured_share(rules, species)))
    return max(1, length - misses)


def lead_needed(pack: Pack, species: Species) -> int:
    """Wild creatures are below the lead's level, save the very youngest."""
    level = encounters.wild_from_level(pack, species)
    return min(MAX_LEVEL, level + 1) if level > encounters.LOWEST_LEVEL else 0


async def prospects(game: Game, who: Who) -> Prospects:
    """Anyone may look, started or not."""
    async with game.scope(who.server_id) as scope:
        if not (player := await scope.find_player(who.user_id)):
            return Prospects(game.pack, scope.rules, set(), {}, 0)
        own = scope.for_player(player)
        known = await scope.tx.column(select(codex.c.species).filter_by(player_id=player.id))
        misses = {row["species"]: row["misses"] for row in await exported(own) if row["species"] in game.pack.species}
        lead = (await fielded(own, scope.rules.ruleset, lenient=True))[0]
        return Prospects(game.pack, scope.rules, set(known), misses, lead.level)


async def seek(scope: PlayerScope, habitat: str, quarry: str, dice: Dice, lead_level: int) -> tuple[Wild, Aim]:
    """Who comes out, with the hunt moved on. Either of `habitat` and `quarry` may be empty."""
    pack, rules = scope.pack, scope.rules
    if (habitat and habitat not in HABITATS) or (quarry and quarry not in pack.species):
        raise Refusal("stale")
    await record_visit(scope, "habitat")
    if not quarry:
        if not (wild := encounters.roll_in(pack, rules, dice, lead_level, habitat)):
            raise Refusal("habitat_empty")
        return wild, Aim(habitat=habitat)
    species = pack.species[quarry]
    homes = homes_of(pack, species)
    if habitat and habitat not in homes:
        raise Refusal("lives_elsewhere", species=quarry)
    if refusal := _obstacle(pack, rules, species, lead_level):
        raise refusal
    misses = await scope.tx.value(select(hunts.c.misses).filter_by(player_id=scope.player.id, species=quarry))
    aim = Aim(habitat=habitat or homes[0], quarry=quarry, misses=misses or 0)
    other = None
    if dice() * one_in(rules.capture, species, aim.misses) >= 1:
        # Never the quarry, so that the odds shown are the whole of its odds.
        other = encounters.roll_in(pack, rules, dice, lead_level, aim.habitat, but=quarry)
        other = other or encounters.roll_in(pack, rules, dice, lead_level, "", but=quarry)
    await set_misses(scope, quarry, aim.misses + 1 if other else 0)
    return other or encounters.roll_species(pack, rules, dice, lead_level, species), aim


async def set_misses(scope: PlayerScope, quarry: str, misses: int) -> None:
    await scope.tx.delete(hunts, hunts.c.player_id == scope.player.id, hunts.c.species == quarry)
    if misses:
        await scope.tx.insert_new(hunts, player_id=scope.player.id, species=quarry, misses=misses)


async def exported(scope: PlayerScope) -> list[dict[str, Any]]:
    running = select(*hunts.c["species", "misses"]).filter_by(player_id=scope.player.id)
    return await scope.tx.mappings(running.order_by(hunts.c.misses.desc(), hunts.c.species))


def _obstacle(pack: Pack, rules: Rules, species: Species, lead_level: int) -> Refusal | None:
    if species.id in rules.battle.banned_species:
        return Refusal("hunt_banned", species=species.id)
    if lead_level < (level := lead_needed(pack, species)):
        return Refusal("hunt_too_early", species=species.id, level=level)
    return None
