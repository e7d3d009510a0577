"""What a member is ready for and has not found. It is found once they have used it, or looked while it was due."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from sqlalchemy import select

from engine.game.coaching.best_team import could_be_better
from engine.game.core import corrections
from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.experience import battles_played
from engine.game.core.visits import visits
from engine.game.creatures.filters import is_duplicate
from engine.game.duels.ladder_defence import unseen_attack
from engine.game.goals.quest_kinds import has_spare_duplicates
from engine.game.rankings.boards import tower_board
from engine.game.tower.runs import current_run
from engine.storage.tables.boards import scores
from engine.storage.tables.creatures import creatures
from engine.storage.tables.players import claims, ledger

DUPLICATES, COINS, CAPTURES, BATTLES = 20, 300, 5, 10
"""From when tidying, the shop (at its usual prices), hunts or a better team, and the mercy route are due."""
MERCY = "mercy"


class Hint(NamedTuple):
    name: str
    subject: str = ""
    """What its button needs."""


async def _team(scope: PlayerScope) -> bool:
    return scope.player.captures >= CAPTURES and await could_be_better(scope)


async def _tidy(scope: PlayerScope) -> bool:
    player = scope.player
    return (
        player.last_number > DUPLICATES
        and not await visits(scope, "tidy", None)
        and await scope.tx.count(creatures, creatures.c.player_id == player.id, is_duplicate(player.id)) >= DUPLICATES
        and await has_spare_duplicates(scope)
    )


async def _shop(scope: PlayerScope) -> bool:
    bought = select(ledger.c.id).where(ledger.c.player_id == scope.player.id, ledger.c.reason.in_(("shop", "cosmetic")))
    return scope.player.coins >= COINS * scope.rules.rewards.price_factor and not await scope.tx.value(bought.limit(1))


async def _hunt(scope: PlayerScope) -> bool:
    return scope.player.captures >= CAPTURES and not await visits(scope, "habitat", None)


async def _mercy(scope: PlayerScope) -> bool:
    if scope.rules.ruleset == MERCY or await battles_played(scope, BATTLES) < BATTLES:
        return False
    if await scope.tx.count(scores, scores.c.player_id == scope.player.id, scores.c.board == tower_board(MERCY)):
        return False
    climb = await current_run(scope, "tower")
    return not climb or climb.state.ruleset != MERCY


DUE: dict[str, Callable[[PlayerScope], Awaitable[bool]]] = {
    "team": _team,
    "tidy": _tidy,
    "shop": _shop,
    "hunt": _hunt,
    MERCY: _mercy,
}
"""In the order in which they are shown. The names are stored: never change one."""


async def next_hint(scope: PlayerScope) -> Hint | None:
    if await corrections.has_unseen(scope):
        return Hint("corrected")
    if format_key := await unseen_attack(scope):
        return Hint("defence", format_key)
    for name in await _not_looked_at(scope):
        if await DUE[name](scope):
            return Hint(name)
    return None


async def looked_at(game: Game, who: Who, name: str) -> None:
    """Writes once at most. Anyone may look, started or not."""
    async with game.scope(who.server_id) as scope:
        if not (player := await scope.find_player(who.user_id)):
            return
        own = scope.for_player(player)
        if name not in await _not_looked_at(own) or not await DUE[name](own):
            return
    async with game.player_scope(who, write=True) as own:
        await own.claim(_key(name))


async def _not_looked_at(scope: PlayerScope) -> list[str]:
    keys = select(claims.c.key).where(claims.c.player_id == scope.player.id, claims.c.key.in_([*map(_key, DUE)]))
    found = await scope.tx.column(keys)
    return [name for name in DUE if _key(name) not in found]


def _key(name: str) -> str:
    return f"found:{name}"
