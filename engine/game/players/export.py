"""Everything stored about one member of one server, as plain JSON."""

from typing import Any

from sqlalchemy import ColumnElement, func, null, select

from engine.combat.registry import RULESETS
from engine.game.building import store as built
from engine.game.core import activity, carryovers, corrections
from engine.game.core.context import Game, PlayerScope, Scope
from engine.game.core.duel_formats import all_formats
from engine.game.core.servers import read_server
from engine.game.creatures.ownership import Creature, lineup, owned
from engine.game.creatures.teams import lineup_names
from engine.game.duels import ladder, match_store, queue
from engine.game.economy.energy import energy_of
from engine.game.economy.trading import finished_by
from engine.game.economy.wallet import bag
from engine.game.market import sales
from engine.game.old_replays import stars
from engine.game.players import reporting, tidying
from engine.game.raids import lobbies, rewards
from engine.game.rankings import rating_history
from engine.game.rankings.boards import streak_board, tower_board, wins_board
from engine.game.tournaments import entering, friendlies
from engine.game.tower.snapshots import read_saves
from engine.game.wild import hunts
from engine.storage.tables.battles import battles, seats
from engine.storage.tables.boards import scores
from engine.storage.tables.creatures import codex, creatures
from engine.storage.tables.goals import achievements, cosmetics, quests, reminders
from engine.storage.tables.players import ledger
from engine.storage.tables.rules import format_revisions, revisions
from engine.storage.tables.seasons import role_holders, season_places
from engine.storage.tables.servers import audit, bans
from engine.storage.tables.tower import runs
from engine.storage.tables.trades import trades

FORMAT = 1
BETWEEN_MEMBERS = ("duel", "match")
CREATURES_AT_ONCE = 250
"""A whole collection at once would hold up the event loop."""


async def export_member(game: Game, server_id: int, user_id: int) -> dict[str, Any] | None:
    """None if nothing of theirs is stored. Only reads, so it is safe beside a running bot."""
    async with game.database.read() as tx:
        server = await read_server(tx, server_id)
        if not server:
            return None
        scope = Scope(game, tx, server, game.clock.now())
        named = {"format": FORMAT, "guild": str(server_id), "user": str(user_id)}
        if player := await scope.find_player(user_id):
            return named | await _gather(scope.for_player(player))
        moderation = await _moderation(scope, user_id)
        return named | moderation if any(moderation.values()) else None


async def _gather(scope: PlayerScope) -> dict[str, Any]:
    tx, player = scope.tx, scope.player
    fought = await tx.mappings(
        select(battles.c.id, battles.c.kind, battles.c.ruleset, battles.c.started_at, seats.c.result)
        .join(seats)
        .where(seats.c.player_id == player.id, seats.c.result.is_not(None))
        .order_by(battles.c.id),
    )
    ranked = select(
        *scores.c["board", "season", "score", "wins", "losses", "draws", "duels_missing"],
        (scores.c.duels_missing > 0).label("provisional"),
        null().label("kept_rating"),  # an export only gains keys, and no rating is set aside
    ).filter_by(player_id=player.id)
    tallied = scores.c.board.startswith(wins_board("")) | scores.c.board.startswith(streak_board(""))
    ranked = ranked.order_by(scores.c.board, scores.c.season)
    movements = select(*ledger.c["amount", "reason", "at"]).filter_by(player_id=player.id)
    under_way = select(*runs.c["loads", "ranked", "state"]).filter_by(player_id=player.id, current=True)
    return {
        "name": player.name,
        "language": player.language,
        "stage": player.stage,
        "joined_at": player.joined_at,
        "creatures": await _creatures(scope),
        "team": [each.id for each in await lineup(scope)],
        "lineups": {name: [each.id for each in await lineup(scope, name)] for name in await lineup_names(scope)},
        **await built.exported(scope),
        "codex": await tx.column(select(codex.c.species).filter_by(player_id=player.id).order_by(codex.c.species)),
        "hunts": await hunts.exported(scope),
        "duels": [row for row in fought if row["kind"] in BETWEEN_MEMBERS],
        "other_battles": [row for row in fought if row["kind"] not in BETWEEN_MEMBERS],
        "starred_replays": await stars.exported(scope),
        "tournaments": await entering.history(scope),
        "friendlies_opened": await friendlies.exported(scope),
        "raid_lobbies": await lobbies.exported(scope),
        "raid_catches": await rewards.exported(scope),
        "matches": await match_store.exported(scope),
        "scores": await tx.mappings(ranked.where(~tallied)),
        "wins_and_streaks": await tx.mappings(ranked.where(tallied)),
        "rating_history": await rating_history.exported(scope),
        "formats": [{"key": each.key, "name": each.name, "board": each.board} for each in await all_formats(scope)],
        "queue": await queue.exported(scope),
        "ladder": await ladder.exported(scope),
        "tidy_list": await tidying.exported(scope),
        "energy": energy_of(scope).amount,
        "carried_over": await carryovers.exported(scope),
        "activity": await activity.exported(scope),
        "coins": player.coins,
        "daily_streak": player.streak,
        "items": await bag(scope),
        "ledger": await tx.mappings(movements.order_by(ledger.c.id)),
        "saves": [
            {"slot": each.slot, "name": each.name, "saved_at": each.saved_at, **each.snapshot.model_dump(mode="json")}
            for each in await read_saves(scope)
        ],
        "trades": await tx.mappings(
            select(*trades.c["id", "done_at", "offers", "returned_lots", "returned_coins"]).where(*finished_by(scope))
        ),
        "corrections": await corrections.exported(scope),
        "market": await sales.exported(scope),
        "runs": await tx.mappings(under_way.order_by(runs.c.id)),
        "tower": {ruleset: {"best_floor": await _best_floor(scope, ruleset)} for ruleset in RULESETS},
        **await _seasons(scope),
        **await _goals(scope),
        **await _moderation(scope, player.user_id),
    }


async def _moderation(scope: Scope, user_id: int) -> dict[str, Any]:
    """What is stored even of a member with no account."""
    ban = select(*bans.c["until", "reason"]).filter_by(server_id=scope.server.id, user_id=user_id)
    return {
        "banned": user_id in scope.server.banned,
        "ban": await scope.tx.mappings(ban),
        "reports": await reporting.exported(scope, user_id),
        **await _administration(scope, user_id),
    }


async def _administration(scope: Scope, user_id: int) -> dict[str, Any]:
    """What they did as an admin and what admins did to them, without naming the other party."""
    here = {"server_id": scope.server.id}
    entries = select(*audit.c["at", "action", "detail"]).filter_by(**here).order_by(audit.c.id)
    authored = select(*revisions.c["number", "made_at", "action"]).filter_by(**here).order_by(revisions.c.number)
    tuned = select(*format_revisions.c["format", "number", "made_at", "action"]).filter_by(**here, author_id=user_id)
    queries = {
        "admin_actions_taken": entries.filter_by(actor_id=user_id),
        "admin_actions_received": entries.filter_by(target_id=user_id),
        "rule_revisions": authored.filter_by(author_id=user_id),
        "format_revisions": tuned.order_by(format_revisions.c.format, format_revisions.c.number),
    }
    return {name: await scope.tx.mappings(query) for name, query in queries.items()}


async def _seasons(scope: PlayerScope) -> dict[str, Any]:
    placed = select(*season_places.c["season", "place", "score", "coins"]).filter_by(player_id=scope.player.id)
    held = select(role_holders.c.role_id).filter_by(server_id=scope.server.id, user_id=scope.player.user_id)
    return {
        "season_places": await scope.tx.mappings(placed.order_by(season_places.c.season)),
        "champion_roles": [str(each) for each in await scope.tx.column(held)],
    }


async def _goals(scope: PlayerScope) -> dict[str, Any]:
    found = {}
    for table in (quests, achievements, cosmetics, reminders):
        own = select(*(each for each in table.c if each.name != "player_id")).filter_by(player_id=scope.player.id)
        found[table.name] = await scope.tx.mappings(own.order_by(*table.primary_key))
    found["reminders"] = [row | {"channel_id": str(row["channel_id"])} for row in found["reminders"]]
    return found


async def _best_floor(scope: PlayerScope, ruleset: str) -> int:
    """In any season."""
    best = select(func.max(scores.c.score)).filter_by(player_id=scope.player.id, board=tower_board(ruleset))
    return int(await scope.tx.value(best) or 0)


async def _creatures(scope: PlayerScope) -> list[dict[str, Any]]:
    """Oldest first."""
    found: list[dict[str, Any]] = []
    older: list[ColumnElement[bool]] = []
    while some := await owned(scope, *older, limit=CREATURES_AT_ONCE, listed_too=True):
        found += map(_creature, some)
        older = [creatures.c.number < some[-1].number]
    return found[::-1]


def _creature(creature: Creature) -> dict[str, Any]:
    return {
        "id": creature.id,
        "number": creature.number,
        "species": creature.species.id,
        "nickname": creature.nickname,
        "level": creature.level,
        "xp": creature.xp,
        "ivs": creature.rolls.ivs._asdict(),
        "quality": creature.rolls.quality / 1000,
        "nature": creature.rolls.nature,
        "radiant": creature.radiant,
        "favourite": creature.favourite,
        "moves": list(creature.moves),
        "orders": list(creature.orders),
    }
