"""Save slots. A load rewinds a climb, line-ups and standing orders, and nothing else."""

from dataclasses import dataclass

from engine.game.climb.runs import Run, current_run, run_by_id, set_aside, store
from engine.game.climb.snapshots import AUTOSAVE, Mention, Save, Snapshot, read_saves, take_snapshot, write_save
from engine.game.creatures import TEAM, Creature, owned, refill_empty_team, set_lineup
from engine.game.game import Game, Turn, Who
from engine.game.keeping import tidy_name
from engine.game.notes import Refusal
from engine.game.teams import MAX_LINEUPS, lineup_names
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
    async with game.turn(who) as turn:
        return await _slots(turn)


async def create(game: Game, who: Who, slot: int, name: str = "", *, overwrite: bool = False) -> Slots:
    name = tidy_name(name)
    async with game.turn(who, write=True) as turn:
        if not 1 <= slot <= turn.rules.saves.slots:
            raise Refusal("no_such_slot", limit=turn.rules.saves.slots)
        taken = next((each for each in await read_saves(turn) if each.slot == slot), None)
        if taken and not overwrite:
            raise Refusal("slot_taken", slot=slot)
        await write_save(turn, slot, name or (taken.name if taken else ""), await _climb(turn))
        return await _slots(turn)


async def find(game: Game, who: Who, slot: int) -> Save:
    async with game.turn(who) as turn:
        return await _find(turn, slot)


async def delete(game: Game, who: Who, slot: int, saved_at: int | None = None) -> Slots:
    async with game.turn(who, write=True) as turn:
        await _find(turn, slot, saved_at)
        await turn.tx.delete(saves, saves.c.player_id == turn.player.id, saves.c.slot == slot)
        return await _slots(turn)


async def preview(game: Game, who: Who, slot: int) -> Rewind:
    async with game.turn(who) as turn:
        return await _plan(turn, await _find(turn, slot))


async def load(game: Game, who: Who, slot: int, nonce: int, saved_at: int | None = None) -> Rewind:
    """`saved_at` names the save that was previewed; `nonce` names the question, so two presses are one load."""
    async with game.turn(who, write=True) as turn:
        if not await turn.claim(f"load:{nonce}"):
            raise Refusal("already_loaded")
        rewind = await _plan(turn, save := await _find(turn, slot, saved_at))
        await _restore_team(turn, save.snapshot)
        if save.run_id and save.snapshot.run:
            run = await run_by_id(turn, save.run_id)
            await set_aside(turn, "tower")
            run.state, run.loads, run.current = save.snapshot.run, rewind.loads, True
            await store(turn, run)
        return rewind


async def _plan(turn: Turn, save: Save) -> Rewind:
    await turn.require_free()
    kept = {each.id for each in await _still_owned(turn, save.snapshot)}
    gone = [mention for creature_id, mention in save.snapshot.creatures.items() if creature_id not in kept]
    loads, climb = 0, await _climb(turn)
    if save.run_id:
        loads = (await run_by_id(turn, save.run_id)).loads + 1
        if loads > turn.rules.saves.loads_per_run:
            raise Refusal("no_loads_left", limit=turn.rules.saves.loads_per_run)
    abandons = bool(climb and save.run_id and climb.id != save.run_id)
    return Rewind(save, await take_snapshot(turn, await current_run(turn, "tower")), gone, loads, abandons)


async def _restore_team(turn: Turn, snapshot: Snapshot) -> None:
    """Line-ups named since the save are left alone, and keep their claim on the limit."""
    kept = {each.id: each for each in await _still_owned(turn, snapshot)}
    names = {TEAM, *await lineup_names(turn)}
    for name, ids in snapshot.lineups.items():
        if name in names or len(names) <= MAX_LINEUPS:
            names.add(name)
            await set_lineup(turn, [each for each in ids if each in kept], name)
    await refill_empty_team(turn)
    for creature in kept.values():
        orders = snapshot.creatures[creature.id].orders
        # Orders name moves, so any that it has put down since are taken up again.
        orders = [move for move in orders if move in creature.species.known_at(creature.level)]
        moves = list(dict.fromkeys([*orders, *creature.moves]))[: max(len(orders), len(creature.moves))]
        changed = {"moves": " ".join(moves)} if set(moves) != set(creature.moves) else {}
        await turn.tx.update(creatures, creatures.c.id == creature.id, orders=" ".join(orders), **changed)


async def _still_owned(turn: Turn, snapshot: Snapshot) -> list[Creature]:
    return await owned(turn, creatures.c.id.in_(snapshot.creatures))


async def _climb(turn: Turn) -> Run | None:
    run = await current_run(turn, "tower")
    return run if run and not run.state.over else None


async def _find(turn: Turn, slot: int, saved_at: int | None = None) -> Save:
    save = next((each for each in await read_saves(turn) if each.slot == slot), None)
    if not save:
        raise Refusal("no_autosave" if slot == AUTOSAVE else "empty_slot", slot=slot)
    if saved_at not in (None, save.saved_at):
        raise Refusal("save_changed")
    return save


async def _slots(turn: Turn) -> Slots:
    return Slots(await read_saves(turn), turn.rules.saves.slots)
