"""The team that defends a member on a ladder, and how it has fared."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import String, cast, exists, func, literal, select

from engine.analysis.builds import Fitted
from engine.game.building.store import brought, team_in_use
from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.duel_formats import DuelFormat, find_format
from engine.game.core.paging import Page, locate
from engine.game.creatures.ownership import LISTED, lineup
from engine.game.duels.entry import Entry, enter
from engine.storage.tables.battles import battles
from engine.storage.tables.built_teams import built_defences
from engine.storage.tables.creatures import creatures
from engine.storage.tables.opponents import ladder_fights, ladder_teams
from engine.storage.tables.players import claims, players
from engine.versioning import Json

LOG_SIZE = 5
SEEN = "seen_attack:"
"""With the id of the latest fight in a log that its defender has opened."""


class Attack(NamedTuple):
    battle_id: int
    name: str
    result: str
    """The attacker's, as are the points."""
    points: int
    ended_at: int


@dataclass(frozen=True, slots=True)
class Defence:
    format: DuelFormat
    team: Entry | None
    """None in a format with a draft."""
    is_set: bool
    attacks: Page[Attack]
    hand: Fitted | None
    """None unless teams are built."""


async def defence_ids(scope: PlayerScope, format_key: str) -> list[int] | None:
    """None, for the team in use, unless they have set one and still own some of it."""
    chosen = select(ladder_teams.c.creature_id).filter_by(player_id=scope.player.id, format_key=format_key)
    owned = chosen.join(creatures).where(creatures.c.player_id == scope.player.id, ~LISTED)
    return await scope.tx.column(owned.order_by(ladder_teams.c.position)) or None


async def built_defence(scope: PlayerScope, format_key: str) -> Json | None:
    """None, for the built team in use, unless they have kept one."""
    kept = select(built_defences.c.team).filter_by(player_id=scope.player.id, format_key=format_key)
    team: Json | None = await scope.tx.value(kept)
    return team


async def defending_team(scope: PlayerScope, duel_format: DuelFormat) -> Entry | None:
    if duel_format.rules.entry.drafted:
        return None
    return await enter(scope, duel_format.rules, strict=True, creature_ids=await defence_ids(scope, duel_format.key))


async def set_defence(game: Game, who: Who, format_key: str, *, keep: bool) -> None:
    """Keep the team in use as it is now, or go back to following it."""
    async with game.player_scope(who, write=True) as scope:
        duel_format = await find_format(scope, format_key)
        key, player_id = duel_format.key, scope.player.id
        for table in (ladder_teams, built_defences):
            await scope.tx.delete(table, table.c.player_id == player_id, table.c.format_key == key)
        if keep and duel_format.rules.entry.creatures == "built":
            await scope.tx.put(built_defences, player_id=player_id, format_key=key, team=await team_in_use(scope))
            return
        rows = [
            {"player_id": player_id, "format_key": key, "position": position, "creature_id": each.id}
            for position, each in enumerate(await lineup(scope) if keep else ())
        ]
        await scope.tx.insert_all(ladder_teams, rows)


async def unseen_attack(scope: PlayerScope) -> str | None:
    """The key of a format in which the member has been attacked since they last looked."""
    fights = ladder_fights.c
    theirs = select(fights.format_key, func.max(fights.id).label("id")).filter_by(defender_id=scope.player.id)
    latest = theirs.where(fights.result.is_not(None)).group_by(fights.format_key).subquery()
    seen = exists().where(
        claims.c.player_id == scope.player.id, claims.c.key == literal(SEEN) + cast(latest.c.id, String)
    )
    key: str | None = await scope.tx.value(select(latest.c.format_key).where(~seen).order_by(latest.c.id).limit(1))
    return key


async def show(game: Game, who: Who, format_key: str, page: int = 1) -> Defence:
    async with game.player_scope(who, write=True) as scope:
        duel_format, fights = await find_format(scope, format_key), ladder_fights.c
        theirs = fights.defender_id == scope.player.id, fights.format_key == duel_format.key, fights.result.is_not(None)
        if latest := await scope.tx.value(select(func.max(fights.id)).where(*theirs)):
            await scope.claim(f"{SEEN}{latest}")
        total = await scope.tx.count(ladder_fights, *theirs)
        page, skipped = locate(page, total, LOG_SIZE)
        log = (
            select(fights.battle_id, players.c.name, fights.result, fights.points, battles.c.ended_at)
            .select_from(ladder_fights.join(battles).join(players, players.c.id == fights.attacker_id))
            .where(*theirs)
            .order_by(fights.id.desc())
        )
        attacks = Page(await scope.tx.all(Attack, log.offset(skipped).limit(LOG_SIZE)), page, total, LOG_SIZE)
        kept = await built_defence(scope, duel_format.key)
        hand = await brought(scope, duel_format.rules, strict=True, fixed=kept)
        is_set = bool(kept if hand else await defence_ids(scope, duel_format.key))
        return Defence(duel_format, await defending_team(scope, duel_format), is_set, attacks, hand)
