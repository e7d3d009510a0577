"""Save slots. A load rewinds a climb, line-ups and standing orders, and nothing else."""

from dataclasses import dataclass

from sqlalchemy import select

from engine.content.rules.forms import carried_orders
from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.messages import Refusal
from engine.game.core.refusals import SlotTaken
from engine.game.creatures.names import tidy_name
from engine.game.creatures.ownership import LISTED, TEAM, Creature, owned, set_lineup
from engine.game.creatures.teams import MAX_LINEUPS, lineup_names
from engine.game.tower.leaving import Leaving, plan_leaving, shelve
from engine.game.tower.runs import Run, current_run, run_by_id, store
from engine.game.tower.snapshots import (
    AUTOSAVE,
    LEFT_CLIMB,
    Mention,
    Save,
    Snapshot,
    mention,
    read_save,
    read_saves,
    take_snapshot,
    write_save,
)
from engine.storage.tables.creatures import CreatureRow, creatures
from engine.storage.tables.tower import saves


@dataclass(frozen=True, slots=True)
class Slots:
    saves: list[Save]
    count: int


@dataclass(frozen=True, slots=True)
class Rewind:
    """What a load changes."""

    save: Save
    present: Snapshot
    """Its creatures include the save's that are still owned, as they are now."""
    lineups: dict[str, list[int]]
    """Those that the load sets, as it sets them."""
    reordered: list[Mention]
    retaught: list[Mention]
    """Those whose chosen moves change to suit the saved orders."""
    gone: list[Mention]
    listed: list[Mention]
    """Still theirs, but on the market, where a load leaves them."""
    loads: int
    """The run's count of loads, with this one."""
    leaves: Leaving | None
    """The present climb, if the save is of another."""
    old_season: bool


async def list_saves(game: Game, who: Who) -> Slots:
    async with game.player_scope(who) as scope:
        return await _slots(scope)


async def create(game: Game, who: Who, slot: int, name: str = "", *, overwrite: bool = False) -> Slots:
    name = tidy_name(name)
    async with game.player_scope(who, write=True) as scope:
        if not 1 <= slot <= scope.rules.saves.slots:
            raise Refusal("no_such_slot", limit=scope.rules.saves.slots)
        taken, climb = await read_save(scope, slot), await _climb(scope)
        if taken and taken.run_id and not climb:
            raise Refusal("slot_holds_climb", slot=slot)
        if taken and not overwrite:
            raise SlotTaken(slot)
        await write_save(scope, slot, name or (taken.name if taken else ""), climb)
        return await _slots(scope)


async def find(game: Game, who: Who, slot: int) -> Save:
    async with game.player_scope(who) as scope:
        return await _find(scope, slot)


async def delete(game: Game, who: Who, slot: int, saved_at: int | None = None) -> Slots:
    async with game.player_scope(who, write=True) as scope:
        await _find(scope, slot, saved_at)
        await scope.tx.delete(saves, saves.c.player_id == scope.player.id, saves.c.slot == slot)
        return await _slots(scope)


async def preview(game: Game, who: Who, slot: int) -> Rewind:
    async with game.player_scope(who) as scope:
        return await _plan(scope, await _find(scope, slot))


async def load(game: Game, who: Who, slot: int, nonce: int, saved_at: int | None = None) -> Rewind:
    """`saved_at` names the save that was previewed; `nonce` names the question, so two presses are one load."""
    async with game.player_scope(who, write=True) as scope:
        if not await scope.claim(f"load:{nonce}"):
            raise Refusal("already_loaded")
        rewind = await _plan(scope, save := await _find(scope, slot, saved_at))
        if rewind.leaves:
            await shelve(scope, rewind.leaves)
        await _restore_team(scope, rewind)
        if save.run_id and save.snapshot.run:
            run = await run_by_id(scope, save.run_id)
            run.state, run.loads, run.current = save.snapshot.run, rewind.loads, True
            await store(scope, run)
        return rewind


async def _plan(scope: PlayerScope, save: Save) -> Rewind:
    await scope.require_free()
    saved, kept = save.snapshot, await _still_owned(scope, save.snapshot)
    present = await take_snapshot(scope, climb := await current_run(scope, "tower"))
    lineups = await _lineups_after(scope, saved, {each.id for each in kept})
    named = select(creatures).where(creatures.c.id.in_([*(each.id for each in kept), *lineups[TEAM]]))
    present.creatures |= {row.id: mention(scope, row) for row in await scope.tx.all(CreatureRow, named)}
    for_sale = {each.id for each in await owned(scope, creatures.c.id.in_(saved.creatures), LISTED, listed_too=True)}
    listed = [each for creature_id, each in saved.creatures.items() if creature_id in for_sale]
    gone = [each for creature_id, each in saved.creatures.items() if creature_id not in {*present.creatures, *for_sale}]
    after = [(each, present.creatures[each.id], _orders_after(scope, saved, each)) for each in kept]
    reordered = [now for _, now, orders in after if now.orders != orders]
    retaught = [now for each, now, orders in after if not set(orders) <= set(each.moves)]
    loads, leaves = 0, None
    if save.run_id:
        loads = (await run_by_id(scope, save.run_id)).loads + 1
        if loads > scope.rules.saves.loads_per_run:
            raise Refusal("no_loads_left", limit=scope.rules.saves.loads_per_run)
        if climb and climb.id != save.run_id:
            leaves = await plan_leaving(scope, climb)
            if save.slot == LEFT_CLIMB:  # the two change places
                leaves = leaves._replace(replaces=None)
    old_season = saved.run is not None and saved.run.period != scope.server.season
    return Rewind(save, present, lineups, reordered, retaught, gone, listed, loads, leaves, old_season)


async def _lineups_after(scope: PlayerScope, saved: Snapshot, kept: set[int]) -> dict[str, list[int]]:
    """Line-ups named since the save are left alone, and keep their claim on the limit. A team is never empty."""
    names, lineups = {TEAM, *await lineup_names(scope)}, {}
    for name, ids in saved.lineups.items():
        if name in names or len(names) <= MAX_LINEUPS:
            names.add(name)
            lineups[name] = [each for each in ids if each in kept]
    return lineups | {TEAM: lineups.get(TEAM) or [each.id for each in await owned(scope, limit=1)]}


def _orders_after(scope: PlayerScope, saved: Snapshot, creature: Creature) -> list[str]:
    """One that picks its own moves keeps them: those picked since the save join its orders, as in growing."""
    then = saved.creatures[creature.id]
    if creature.moves_chosen or not then.orders:
        return [move for move in then.orders if move in creature.species.known_at(creature.level)]
    had = {*then.orders, *scope.pack.default_moves(scope.pack.species.get(then.species, creature.species), then.level)}
    return carried_orders(scope.pack, creature.species, then.orders, [*had], creature.moves)


async def _restore_team(scope: PlayerScope, rewind: Rewind) -> None:
    for name, ids in rewind.lineups.items():
        await set_lineup(scope, ids, name)
    for creature in await _still_owned(scope, rewind.save.snapshot):
        orders = _orders_after(scope, rewind.save.snapshot, creature)
        # Orders name moves, so any that its owner has put down since are taken up again.
        moves = list(dict.fromkeys([*orders, *creature.moves]))[: max(len(orders), len(creature.moves))]
        changed = {"moves": " ".join(moves)} if set(moves) != set(creature.moves) else {}
        await scope.tx.update(creatures, creatures.c.id == creature.id, orders=" ".join(orders), **changed)


async def _still_owned(scope: PlayerScope, snapshot: Snapshot) -> list[Creature]:
    return await owned(scope, creatures.c.id.in_(snapshot.creatures))


async def _climb(scope: PlayerScope) -> Run | None:
    run = await current_run(scope, "tower")
    return run if run and not run.state.over else None


async def _find(scope: PlayerScope, slot: int, saved_at: int | None = None) -> Save:
    save = await read_save(scope, slot)
    if not save:
        raise Refusal("no_autosave" if slot == AUTOSAVE else "empty_slot", slot=slot)
    if saved_at not in (None, save.saved_at):
        raise Refusal("save_changed")
    return save


async def _slots(scope: PlayerScope) -> Slots:
    return Slots(await read_saves(scope), scope.rules.saves.slots)
