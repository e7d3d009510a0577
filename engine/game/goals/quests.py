"""A member's weekly quests. They are dealt at the week's first look, and count all that was done since it began."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlalchemy import ColumnElement, select

from engine.combat.dice import dice_from, shuffled
from engine.game.core.carryovers import carried
from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.experience import familiar_rulesets
from engine.game.core.messages import Refusal
from engine.game.core.weeks import week_of, week_start
from engine.game.economy.wallet import move_coins
from engine.game.goals.quest_kinds import EVERYDAY, KINDS
from engine.storage.tables.goals import QuestRow, quests


class Quest(NamedTuple):
    week: int
    slot: int
    kind: str
    progress: int
    goal: int
    coins: int
    paid: bool

    @property
    def done(self) -> bool:
        return self.progress >= self.goal


@dataclass(frozen=True, slots=True)
class Board:
    quests: list[Quest]
    """This week's."""
    earlier: list[Quest]
    """Those of other weeks that are still unpaid."""
    renewed_at: int
    dealing: bool
    """Whether the server has quests at all."""
    paid_before: list[int]
    """This week's slots that paid an account which the member has since deleted."""
    collected: int = 0
    """Coins that have just been paid."""

    @property
    def unpaid(self) -> list[Quest]:
        return [each for each in (*self.earlier, *self.quests) if each.done and not each.paid]

    @property
    def owed(self) -> int:
        return sum(each.coins for each in self.unpaid)


def key_of(week: int, slot: int) -> str:
    return f"quest:{week}:{slot}"


async def read(game: Game, who: Who) -> Board:
    """Writes only if there is something to deal."""
    async with game.player_scope(who) as scope:
        board = await stored(scope)
        if not await _vacant_slots(scope, board):
            return board
        # It searches a member's whole history, for which no writer should wait.
        tried = {name for name, kind in KINDS.items() if await kind.progress(scope, None)}
    async with game.player_scope(who, write=True) as scope:
        return await _deal(scope, tried)


async def collect(game: Game, who: Who) -> Board:
    """Pays every finished quest, of whatever week."""
    await read(game, who)
    async with game.player_scope(who, write=True) as scope:
        board = await stored(scope)
        if not board.unpaid:
            raise Refusal("no_quest_to_collect")
        for quest in board.unpaid:
            await move_coins(scope, quest.coins, "quest", key_of(quest.week, quest.slot))
            await scope.tx.update(quests, *_named(scope, quest), paid=True)
        return replace(await stored(scope), collected=board.owed)


async def stored(scope: PlayerScope) -> Board:
    """As dealt so far."""
    week = week_of(scope)
    wanted = (quests.c.week == week) | ~(quests.c.paid | quests.c.lapsed)
    own = select(quests).where(quests.c.player_id == scope.player.id, wanted).order_by(quests.c.week, quests.c.slot)
    found = [await _quest(scope, row) for row in await scope.tx.all(QuestRow, own) if row.kind in KINDS]
    current = [each for each in found if each.week == week]
    earlier = [each for each in found if each.week != week]
    slots = range(scope.rules.goals.weekly_quests)
    empty = sorted({*slots} - {each.slot for each in current})
    paid_before = [slot for slot in empty if await carried(scope, key_of(week, slot))]
    return Board(current, earlier, week_start(week + 1), bool(slots), paid_before)


async def _quest(scope: PlayerScope, row: QuestRow) -> Quest:
    progress = row.goal if row.paid else min(row.goal, await KINDS[row.kind].progress(scope, row.week))
    return Quest(row.week, row.slot, row.kind, progress, row.goal, row.coins, row.paid)


async def _vacant_slots(scope: PlayerScope, board: Board) -> list[int]:
    """Those with no quest, or with one that can no longer be finished; no more than there are kinds to deal."""
    if not board.dealing:
        return []
    held = {each.slot: each.done or await KINDS[each.kind].possible(scope) for each in board.quests}
    held |= dict.fromkeys(board.paid_before, True)
    vacant = [slot for slot in sorted({*held, *range(scope.rules.goals.weekly_quests)}) if not held.get(slot)]
    return vacant and vacant[: len(await _dealable(scope) - {each.kind for each in board.quests})]


async def _dealable(scope: PlayerScope) -> set[str]:
    known = {"", *await familiar_rulesets(scope)}
    return {name for name, kind in KINDS.items() if kind.ruleset in known and await kind.possible(scope)}


async def _deal(scope: PlayerScope, tried: set[str]) -> Board:
    board, week, rules = await stored(scope), week_of(scope), scope.rules.goals
    if not (vacant := await _vacant_slots(scope, board)):
        return board
    for quest in board.earlier:
        if quest.week < week and not quest.done:
            await scope.tx.update(quests, *_named(scope, quest), lapsed=True)
    await scope.tx.update(quests, quests.c.player_id == scope.player.id, quests.c.week == week, lapsed=False)
    dealt = [each.kind for each in board.quests if each.slot not in vacant]
    ranked = await _ranked(scope, week, tried)
    for slot in vacant:
        families = {KINDS[each].family for each in dealt} - {""}
        left = [each for each in ranked if each not in dealt]
        name = min(left, key=lambda each: (KINDS[each].family in families, KINDS[each].family != EVERYDAY))
        goal = min(KINDS[name].most, KINDS[name].scale * rules.quest_battles)
        terms = {"kind": name, "goal": goal, "coins": rules.quest_coins}
        await scope.tx.put(quests, player_id=scope.player.id, week=week, slot=slot, **terms)
        dealt.append(name)
    return await stored(scope)


async def _ranked(scope: PlayerScope, week: int, tried: set[str]) -> list[str]:
    """What was never tried comes first. Last week's come last, so that a quest which is not wanted goes away."""
    last = await scope.tx.column(select(quests.c.kind).filter_by(player_id=scope.player.id, week=week - 1))
    dealable = await _dealable(scope)
    order = {
        name: (name in last, name in tried)
        for name in shuffled(dice_from(scope.server.secret, "quests", scope.player.user_id, week), KINDS)
        if name in dealable
    }
    return sorted(order, key=order.__getitem__)


def _named(scope: PlayerScope, quest: Quest) -> tuple[ColumnElement[bool], ...]:
    return quests.c.player_id == scope.player.id, quests.c.week == quest.week, quests.c.slot == quest.slot
