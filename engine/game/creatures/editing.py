"""Caring for one creature: its name, moves and orders, and letting it go."""

from collections.abc import Sequence

from engine.combat.moves import MAX_MOVES
from engine.content.matching import fold
from engine.content.rules.forms import carried_orders
from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.messages import Refusal
from engine.game.creatures.names import tidy_nickname
from engine.game.creatures.ownership import Creature, find, owned, refill_empty_team
from engine.storage.tables.creatures import creatures


async def rename(game: Game, who: Who, query: str, nickname: str) -> Creature:
    """An empty nickname brings back the species' name."""
    nickname = tidy_nickname(nickname)
    async with game.player_scope(who, write=True) as scope:
        creature = await find(scope, query, exact=True)
        return await _change(scope, creature, nickname=nickname, nickname_key=fold(nickname))


async def set_favourite(game: Game, who: Who, query: str, favourite: bool | None = None) -> Creature:
    async with game.player_scope(who, write=True) as scope:
        creature = await find(scope, query, exact=True)
        return await _change(scope, creature, favourite=not creature.favourite if favourite is None else favourite)


async def set_moves(game: Game, who: Who, query: str, moves: Sequence[str]) -> Creature:
    """No moves at all hands the choice back to the game, which keeps it up to date as the creature grows."""
    moves = list(dict.fromkeys(moves))
    async with game.player_scope(who, write=True) as scope:
        creature = await find(scope, query)
        _require_among(moves, creature.species.known_at(creature.level), creature, "move_unknown")
        if len(moves) > MAX_MOVES:
            raise Refusal("too_many_moves", limit=MAX_MOVES)
        if moves and not any(game.pack.moves[move].power for move in moves):
            raise Refusal("no_attack")
        orders = carry_orders(scope, creature, moves or game.pack.default_moves(creature.species, creature.level))
        return await _change(
            scope, creature, moves=" ".join(moves), moves_level=creature.level, orders=" ".join(orders)
        )


async def set_orders(game: Game, who: Who, query: str, orders: Sequence[str]) -> Creature:
    """Moves left out are used only on a press. No orders at all brings back the default."""
    orders = list(dict.fromkeys(orders))
    async with game.player_scope(who, write=True) as scope:
        creature = await find(scope, query)
        _require_among(orders, creature.moves, creature, "move_not_equipped")
        return await _change(scope, creature, orders=" ".join(orders))


async def let_go(scope: PlayerScope, number: int) -> Creature:
    creature = await releasable(scope, f"#{number}")
    await scope.tx.delete(creatures, creatures.c.id == creature.id, creatures.c.player_id == scope.player.id)
    await refill_empty_team(scope)
    return creature


async def releasable(scope: PlayerScope, query: str) -> Creature:
    creature = await find(scope, query, exact=True)
    await scope.require_not_fighting()
    if creature.favourite:
        raise Refusal("favourite", name=creature.name)
    if len(await owned(scope, limit=2)) < 2:
        raise Refusal("last_creature")
    return creature


def carry_orders(scope: PlayerScope, creature: Creature, moves: Sequence[str]) -> list[str]:
    """Orders that the player wrote survive a change of moves."""
    written = creature.written_orders(scope.pack)
    return carried_orders(scope.pack, creature.species, written, creature.moves, moves) if written else []


def _require_among(moves: Sequence[str], allowed: Sequence[str], creature: Creature, reason: str) -> None:
    for move in moves:
        if move not in allowed:
            raise Refusal(reason, name=creature.name, move=move)


async def _change(scope: PlayerScope, creature: Creature, **values: object) -> Creature:
    await scope.tx.update(creatures, creatures.c.id == creature.id, **values)
    return (await owned(scope, creatures.c.id == creature.id))[0]
