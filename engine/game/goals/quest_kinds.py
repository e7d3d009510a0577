"""What a quest may ask for. Progress is read from what is stored. The names are stored too: never change one."""

import functools
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, exists, func, select

from engine.combat.registry import RULESETS
from engine.content.rules.overrides import RENTAL
from engine.game.core.context import DAY_MS, PlayerScope
from engine.game.core.probation import probation_ends
from engine.game.core.visits import HIGHEST_GOAL, visits
from engine.game.core.weeks import week_of, week_start
from engine.game.creatures.filters import is_duplicate
from engine.game.economy.giving import too_new_until
from engine.game.economy.trading import finished_by
from engine.game.market.listings import why_closed
from engine.game.tournaments import store as cups
from engine.game.tower.climbing import UNWATCHED_WINS
from engine.game.tower.floors import DELVE_ROOMS
from engine.game.tower.lobby import delve_opens_at
from engine.game.tower.runs import current_run
from engine.storage.tables.battles import battles, seats
from engine.storage.tables.creatures import creatures, lineups
from engine.storage.tables.players import ledger, players
from engine.storage.tables.tournaments import IS_FRIENDLY, entrants, tournaments
from engine.storage.tables.trades import trades

Count = Callable[[PlayerScope, int | None], Awaitable[int]]
"""How often a member did it in one week or, given none, ever."""

SPARRING = "sparring"
EVERYDAY = "everyday"
"""The family that a few minutes a day, alone, will finish. Every week has one."""
MOST_DAYS = 4
_WON = seats.c.result == "win"
_DUEL = seats.c.kind.in_(("duel", "practice", "ghost", "ladder", "match"))


async def _always(scope: PlayerScope) -> bool:
    return True


class QuestKind(NamedTuple):
    progress: Count
    possible: Callable[[PlayerScope], Awaitable[bool]] = _always
    most: int = 1
    """The highest goal that it may be given."""
    family: str = ""
    """A week has one of a family, while there are others to deal."""
    scale: int = 1
    """How many of it are worth one battle."""
    ruleset: str = ""
    """It is dealt only to a member who is familiar with this."""


def _during(column: ColumnElement[Any], week: int | None) -> list[ColumnElement[bool]]:
    return [] if week is None else [column >= week_start(week), column < week_start(week + 1)]


def _battles(*where: ColumnElement[bool]) -> Count:
    async def count(scope: PlayerScope, week: int | None) -> int:
        steered = select(seats.c.battle_id).join(battles).where(seats.c.player_id == scope.player.id, ~seats.c.ghost)
        found = steered.where(seats.c.result.is_not(None), *where, *_during(battles.c.ended_at, week))
        if week is None:
            found = found.limit(1)
        else:  # a member steers one battle at a time, so the search can stop at their last before that week
            earlier = steered.where(battles.c.ended_at < week_start(week)).order_by(seats.c.battle_id.desc()).limit(1)
            found = found.where(seats.c.battle_id > func.coalesce(earlier.correlate(None).scalar_subquery(), 0))
        return int(await scope.tx.value(select(func.count()).select_from(found.subquery())))

    return count


async def _visited(place: str, scope: PlayerScope, week: int | None) -> int:
    return await visits(scope, place, week)


def _payments(reason: str) -> Count:
    async def count(scope: PlayerScope, week: int | None) -> int:
        mine = ledger.c.player_id == scope.player.id, ledger.c.reason == reason
        return await scope.tx.count(ledger, *mine, *_during(ledger.c.at, week))

    return count


async def _has_days_enough(scope: PlayerScope) -> bool:
    week = week_of(scope)
    left = week_start(week + 1) // DAY_MS - scope.day - (scope.player.last_daily == scope.day)
    return await _payments("daily")(scope, week) + left >= min(MOST_DAYS, scope.rules.goals.quest_battles)


async def _floors_cleared(scope: PlayerScope, week: int | None) -> int:
    fought = await _battles(seats.c.kind == "tower", _WON)(scope, week)
    return fought + await visits(scope, UNWATCHED_WINS, week)


async def _trades(scope: PlayerScope, week: int | None) -> int:
    return await scope.tx.count(trades, *finished_by(scope), *_during(trades.c.done_at, week))


async def _cups_joined(scope: PlayerScope, week: int | None) -> int:
    if week is None:
        return await scope.tx.count(entrants, entrants.c.player_id == scope.player.id)
    return await visits(scope, "tournament", week)


async def _has_company(scope: PlayerScope, *where: ColumnElement[bool], least: int = 1) -> bool:
    """Other members play here, and this one may deal with them."""
    others = (
        players.c.server_id == scope.server.id,
        players.c.user_id.not_in([scope.player.user_id, *scope.server.banned]),
    )
    found = await scope.tx.column(select(players.c.id).where(*others, *where).limit(least))
    return len(found) == least and not await probation_ends(scope)


async def _has_active_company(scope: PlayerScope, least: int = 1) -> bool:
    """Since last week began. `energy_at` moves when a member joins or captures."""
    since = week_start(week_of(scope) - 1)
    active = (players.c.energy_at >= since) | (players.c.last_daily >= since // DAY_MS)
    return await _has_company(scope, active, least=least)


async def _may_trade(scope: PlayerScope) -> bool:
    return scope.rules.social.trading and not too_new_until(scope) and await _has_active_company(scope)


async def _may_use_the_market(scope: PlayerScope) -> bool:
    return not why_closed(scope.rules) and not too_new_until(scope) and await _has_active_company(scope)


async def _may_raid(scope: PlayerScope) -> bool:
    has_boss = not scope.pack.species.keys() <= set(scope.rules.battle.banned_species)
    return has_boss and await _has_active_company(scope, scope.rules.raid.fewest_members - 1)


async def _may_delve(scope: PlayerScope) -> bool:
    """Not once the week's last delve is over."""
    run = await current_run(scope, "delve")
    again_at = None if run and not run.state.over else await delve_opens_at(scope)
    return not again_at or again_at < week_start(week_of(scope) + 1)


async def has_spare_duplicates(scope: PlayerScope) -> bool:
    own, fielded = creatures.c, select(lineups.c.creature_id).filter_by(player_id=scope.player.id)
    plain = ~own.favourite, ~own.radiant, own.nickname_key == "", own.id.not_in(fielded)
    spare = exists().where(own.player_id == scope.player.id, is_duplicate(scope.player.id), *plain)
    return bool(await scope.tx.value(select(spare)))


async def _may_join_a_cup(scope: PlayerScope) -> bool:
    for cup in await cups.newest(scope, tournaments.c.status == cups.OPEN, ~IS_FRIENDLY):
        if await scope.tx.count(entrants, entrants.c.tournament_id == cup.id) < cup.plan.most:
            return True
    return False


KINDS: dict[str, QuestKind] = {
    "catch": QuestKind(_payments("capture"), most=HIGHEST_GOAL, family=EVERYDAY, scale=2),
    "daily": QuestKind(_payments("daily"), _has_days_enough, MOST_DAYS, EVERYDAY),
    "tower": QuestKind(_floors_cleared, most=HIGHEST_GOAL),
    "delve": QuestKind(_battles(seats.c.kind == "delve", _WON), _may_delve, DELVE_ROOMS),
    **{
        f"ruleset:{name}": QuestKind(_battles(_DUEL, _WON, seats.c.ruleset == name), family=SPARRING, ruleset=name)
        for name in RULESETS
    },
    "rental": QuestKind(_battles(_DUEL, _WON, battles.c.context["format_key"].as_string() == RENTAL), family=SPARRING),
    "queue": QuestKind(functools.partial(_visited, "queue"), _has_active_company),
    "ladder": QuestKind(_battles(seats.c.kind == "ladder"), _has_company, 10),
    "tournament": QuestKind(_cups_joined, _may_join_a_cup),
    "habitat": QuestKind(functools.partial(_visited, "habitat")),
    "tidy": QuestKind(functools.partial(_visited, "tidy"), has_spare_duplicates),
    "market": QuestKind(functools.partial(_visited, "market"), _may_use_the_market),
    "raid": QuestKind(_battles(seats.c.kind == "raid"), _may_raid),
    "trade": QuestKind(_trades, _may_trade),
}
