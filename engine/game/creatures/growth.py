"""Experience, levels and evolution. None of it touches a creature's rolls."""

from collections.abc import Iterable, Sequence

from engine.combat.stats import MAX_LEVEL
from engine.content.pack.model import Pack
from engine.game.core.context import PlayerScope
from engine.game.core.messages import Note, note
from engine.game.creatures.editing import carry_orders
from engine.game.creatures.names import shown_nickname
from engine.game.creatures.ownership import Creature, owned, record_species
from engine.storage.tables.creatures import creatures

NUMBERED = {
    "growth.level": "growth.numbered.level",
    "growth.evolved": "growth.numbered.evolved",
    "growth.learned": "growth.numbered.learned",
}


def xp_to_pass(level: int) -> int:
    return 15 + 2 * level + 16 * level * level // 10


def xp_for(foe_levels: Iterable[int]) -> int:
    return sum(12 + 3 * level for level in foe_levels)


async def train(scope: PlayerScope, creature_ids: Sequence[int], xp: int) -> list[Note]:
    """Give each of these that the player still owns the same experience, scaled by the server's rules."""
    xp = max(1, round(xp * scope.rules.rewards.xp_factor))
    notes = [note("growth.xp", xp=xp)]
    for event in scope.server.events_on("rewards.xp_factor"):
        times = scope.rules.rewards.xp_factor / scope.server.standing.rules.rewards.xp_factor
        notes.append(note("event.xp_note", name=event.name, times=round(times, 2)))
    team = await owned(scope, creatures.c.id.in_(creature_ids))
    for creature in reversed(team):
        grown = await _grow(scope, creature, creature.xp + xp)
        if _has_a_double(scope.pack, creature, team):
            grown = [Note(NUMBERED[each.key], each.values | {"number": creature.number}) for each in grown]
        notes += grown
    return notes


def _has_a_double(pack: Pack, creature: Creature, team: Sequence[Creature]) -> bool:
    """Whether another's notes could read the same. One of its line may evolve alike, and a raid drops nicknames."""
    line = pack.line_of(creature.species)
    return sum(each.species in line or each.name == creature.name for each in team) > 1


async def _grow(scope: PlayerScope, creature: Creature, xp: int) -> list[Note]:
    level = creature.level
    while level < MAX_LEVEL and xp >= xp_to_pass(level):
        xp, level = xp - xp_to_pass(level), level + 1
    before = creature.species
    # One that arrived past its evolution waits for its next level, unless there is none.
    after = scope.pack.form_at(before, level) if level > creature.level or level == MAX_LEVEL else before
    changes: dict[str, object] = {"level": level, "xp": xp * (level < MAX_LEVEL), "species": after.id}
    if not creature.moves_chosen and (moves := scope.pack.default_moves(after, level)) != list(creature.moves):
        changes["orders"] = " ".join(carry_orders(scope, creature, moves))
    await scope.tx.update(creatures, creatures.c.id == creature.id, **changes)
    nickname = shown_nickname(creature.nickname)
    notes = [note("growth.level", species=before.id, nickname=nickname, level=level)] if level > creature.level else []
    if after is not before:
        line = scope.pack.line_of(after)
        for form in line[line.index(before) + 1 : line.index(after) + 1]:
            await record_species(scope, form.id)
        notes.append(note("growth.evolved", species=before.id, nickname=nickname, form=after.name))
    learned = [move for move in after.known_at(level) if move not in before.known_at(creature.level)]
    return notes + [note("growth.learned", species=after.id, nickname=nickname, move=move) for move in learned[-2:]]
