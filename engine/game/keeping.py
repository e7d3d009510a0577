"""Caring for one creature: its name, moves and orders, and letting it go."""

import unicodedata
from collections.abc import Sequence

from engine.combat.moves import MAX_MOVES
from engine.content.matching import fold
from engine.game.creatures import Creature, find, owned, refill_empty_team
from engine.game.game import Game, Turn, Who
from engine.game.notes import Refusal
from engine.storage.tables import creatures

LONGEST_NAME = 20
_JOINER = "\u200d"


def tidy_name(text: str) -> str:
    """One visible line. The joiner stays, because emoji are built with it."""
    spaced = " ".join(unicodedata.normalize("NFC", text[: 10 * LONGEST_NAME]).split())
    name = "".join(
        letter for letter in spaced if letter == _JOINER or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
    )
    if len(name) > LONGEST_NAME:
        raise Refusal("name_too_long", limit=LONGEST_NAME)
    if text and not fold(name):
        raise Refusal("name_blank")
    return name.strip()


async def rename(game: Game, who: Who, query: str, nickname: str) -> Creature:
    """An empty nickname brings back the species' name."""
    nickname = tidy_name(nickname)
    async with game.turn(who, write=True) as turn:
        return await _change(turn, await find(turn, query), nickname=nickname, nickname_key=fold(nickname))


async def set_favourite(game: Game, who: Who, query: str, favourite: bool | None = None) -> Creature:
    async with game.turn(who, write=True) as turn:
        creature = await find(turn, query)
        return await _change(turn, creature, favourite=not creature.favourite if favourite is None else favourite)


async def set_moves(game: Game, who: Who, query: str, moves: Sequence[str]) -> Creature:
    """No moves at all hands the choice back to the game, which keeps it up to date as the creature grows."""
    moves = list(dict.fromkeys(moves))
    async with game.turn(who, write=True) as turn:
        creature = await find(turn, query)
        _require_among(moves, creature.species.known_at(creature.level), creature, "move_unknown")
        if len(moves) > MAX_MOVES:
            raise Refusal("too_many_moves", limit=MAX_MOVES)
        if moves and not any(game.pack.moves[move].power for move in moves):
            raise Refusal("no_attack")
        orders = _carry_orders(turn, creature, moves) if moves else []
        return await _change(turn, creature, moves=" ".join(moves), orders=" ".join(orders))


async def set_orders(game: Game, who: Who, query: str, orders: Sequence[str]) -> Creature:
    """Moves left out are used only on a press. No orders at all brings back the default."""
    orders = list(dict.fromkeys(orders))
    async with game.turn(who, write=True) as turn:
        creature = await find(turn, query)
        _require_among(orders, creature.moves, creature, "move_not_equipped")
        # Orders name moves, so the moves must stop changing by themselves.
        pinned = {"moves": " ".join(creature.moves)} if orders else {}
        return await _change(turn, creature, orders=" ".join(orders), **pinned)


async def check_release(game: Game, who: Who, query: str) -> Creature:
    async with game.turn(who) as turn:
        return await _releasable(turn, query)


async def release(game: Game, who: Who, number: int) -> Creature:
    async with game.turn(who, write=True) as turn:
        creature = await _releasable(turn, f"#{number}")
        await turn.tx.delete(creatures, creatures.c.id == creature.id, creatures.c.player_id == turn.player.id)
        await refill_empty_team(turn)
        return creature


async def _releasable(turn: Turn, query: str) -> Creature:
    creature = await find(turn, query)
    await turn.require_free()
    if creature.favourite:
        raise Refusal("favourite", name=creature.name)
    if len(await owned(turn, limit=2)) < 2:
        raise Refusal("last_creature")
    return creature


def _carry_orders(turn: Turn, creature: Creature, moves: Sequence[str]) -> list[str]:
    """Orders that the player wrote survive a change of moves, with new moves at the end."""
    if list(creature.orders) == turn.pack.default_orders(creature.species, creature.moves):
        return []
    return [*(move for move in creature.orders if move in moves), *(m for m in moves if m not in creature.moves)]


def _require_among(moves: Sequence[str], allowed: Sequence[str], creature: Creature, reason: str) -> None:
    for move in moves:
        if move not in allowed:
            raise Refusal(reason, name=creature.name, move=move)


async def _change(turn: Turn, creature: Creature, **values: object) -> Creature:
    await turn.tx.update(creatures, creatures.c.id == creature.id, **values)
    return (await owned(turn, creatures.c.id == creature.id))[0]
