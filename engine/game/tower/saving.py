"""Save slots. A load rewinds a climb, line-ups and standing orders, and nothing else."""

from dataclasses import dataclass

from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.messages import Refusal
from engine.game.core.refusals import (
    SlotTaken,
)
from engine.game.creatures.editing import tidy_name
from engine.game.creatures.ownership import TEAM, Creature, owned, refill_empty_team, set_lineup
from engine.game.creatures.teams import MAX_LINEUPS, lineup_names
from engine.game.tower.runs import Run, current_run, run_by_id, set_aside, store
from engine.game.tower.snapshots import AUTOSAVE, Mention, Save, Snapshot, read_saves, take_snapshot, write_save
from engine.storage.tables import creatures, saves


@dataclass(frozen=True, slots=True)
class Slots:
    saves: list[Save]
    count: int


@dataclass(frozen=True, slots=True)
class Rewind:
    """What a load changes."""

    save: Save
    present: Snapshot
    gone: list[Mention]
    loads: int
    """The run's count of loads, with this one."""
    abandons: bool
    """Another climb is under way, and will be set aside."""


async def list_saves(game: Game, who: Who) -> Slots:
    async with game.player_scope(who) as scope:
        return await _slots(scope)


async def create(game: Game, who: Who, slot: int, name: str = "", *, overwrite: bool = False) -> Slots:
    name = tidy_name(name)
    async with game.player_scope(who, write=True) as scope:
        if not 1 <= slot <= scope.rules.saves.slots:
            raise Refusal("no_such_slot", limit=scope.rules.saves.slots)
        taken = next((each for each in await read_saves(scope) if each.slot == slot), None)
        if taken and not overwrite:
            raise SlotTaken(slot)
        await write_save(scope, slot, name or (taken.name if taken else ""), await _climb(scope))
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
        await _restore_team(scope, save.snapshot)
        if save.run_id and save.snapshot.run:
            run = await run_by_id(scope, save.run_id)
            await set_aside(scope, "tower")
            run.state, run.loads, run.current = save.snapshot.run, rewind.loads, True
            await store(scope, run)
        return rewind


async def _plan(scope: PlayerScope, save: Save) -> Rewind:
    await scope.require_free()
    kept = {each.id for each in await _still_owned(scope, save.snapshot)}
    gone = [mention for creature_id, mention in save.snapshot.creatures.items() if creature_id not in kept]
    loads, climb = 0, await _climb(scope)
    if save.run_id:
        loads = (await run_by_id(scope, save.run_id)).loads + 1
        if loads > scope.rules.saves.loads_per_run:
            raise Refusal("no_loads_left", limit=scope.rules.saves.loads_per_run)
    abandons = bool(climb and save.run_id and climb.id != save.run_id)
    return Rewind(save, await take_snapshot(scope, await current_run(scope, "tower")), gone, loads, abandons)


async def _restore_team(scope: PlayerScope, snapshot: Snapshot) -> None:
    """Line-ups named since the save are left alone, and keep their claim on the limit."""
    kept = {each.id: each for each in await _still_owned(scope, snapshot)}
    names = {TEAM, *await lineup_names(scope)}
    for name, ids in snapshot.lineups.items():
        if name in names or len(names) <= MAX_LINEUPS:
            names.add(name)
            await set_lineup(scope, [each for each in ids if each in kept], name)
    await refill_empty_team(scope)
    for creature in kept.values():
        orders = snapshot.creatures[creature.id].orders
        # Orders name moves, so any that it has put down since are taken up again.
        orders = [move for move in orders if move in creature.species.known_at(creature.level)]
        moves = list(dict.fromkeys([*orders, *creature.moves]))[: max(len(orders), len(creature.moves))]
        changed = {"moves": " ".join(moves)} if set(moves) != set(creature.moves) else {}
        await scope.tx.update(creatures, creatures.c.id == creature.id, orders=" ".join(orders), **changed)


async def _still_owned(scope: PlayerScope, snapshot: Snapshot) -> list[Creature]:
    return await owned(scope, creatures.c.id.in_(snapshot.creatures))


async def _climb(scope: PlayerScope) -> Run | None:
    run = await current_run(scope, "tower")
    return run if run and not run.state.over else None


async def _find(scope: PlayerScope, slot: int, saved_at: int | None = None) -> Save:
    save = next((each for each in await read_saves(scope) if each.slot == slot), None)
    if not save:
        raise Refusal("no_autosave" if slot == AUTOSAVE else "empty_slot", slot=slot)
    if saved_at not in (None, save.saved_at):
        raise Refusal("save_changed")
    return save


async def _slots(scope: PlayerScope) -> Slots:
    return Slots(await read_saves(scope), scope.rules.saves.slots)
