"""The ladder: rated battles against the defence teams of members who need not be online."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import and_, func, or_, select

from engine.analysis.builds import Fitted
from engine.combat.dice import dice_from, shuffled
from engine.game.building.store import brought
from engine.game.core.context import DAY_MS, Game, PlayerScope, Scope, Who
from engine.game.core.duel_formats import DuelFormat, find_format
from engine.game.core.live_battles import MessageRef
from engine.game.core.messages import Refusal
from engine.game.core.probation import probation_ends
from engine.game.duels.entry import Entry, enter
from engine.game.duels.ladder_defence import built_defence, defence_ids, defending_team
from engine.game.duels.ladder_points import LadderDuel, Stakes, board_key, stakes
from engine.game.duels.starting import Begun, Contender, begin, stamp
from engine.game.rankings.boards import ladder_board
from engine.game.rankings.rating_math import START
from engine.game.rankings.score_counts import drop_board
from engine.game.rankings.transfers import rating_of, rivals_of
from engine.storage.tables.battles import battles
from engine.storage.tables.boards import scores
from engine.storage.tables.built_teams import built_defences
from engine.storage.tables.opponents import LadderFightRow, ladder_fights, ladder_offers, ladder_teams
from engine.storage.tables.players import players

OFFERED, NEIGHBOURS = 3, 8
_PRIME = 10_007


class Defender(NamedTuple):
    player_id: int
    name: str
    score: int
    stakes: Stakes
    team: Entry | None


@dataclass(frozen=True, slots=True)
class Ladder:
    format: DuelFormat
    score: int
    tries_left: int
    renewed_at: int
    team: Entry | None
    """The attacker's own; None in a format with a draft."""
    defenders: list[Defender]
    hand: Fitted | None
    """The attacker's own; None unless teams are built."""


async def show(game: Game, who: Who, format_name: str | None = None) -> Ladder:
    """The same defenders, until a battle is fought or the day turns."""
    async with game.player_scope(who, write=True) as scope:
        duel_format = await find_format(scope, format_name)
        await _require_rateable(scope)
        key, rules = duel_format.key, duel_format.rules
        score, tries = await _score(scope, key, scope.player.id), await _tries_left(scope, duel_format)
        offered = await _offer(scope, key, score) if tries else []
        defenders = [await _defender(scope, duel_format, each) for each in offered]
        defenders.sort(key=lambda each: (-each.score, each.player_id))
        team = None if rules.entry.drafted else await enter(scope, rules, strict=True)
        hand = await brought(scope, rules, strict=True)
        return Ladder(duel_format, score, tries, (scope.day + 1) * DAY_MS, team, defenders, hand)


async def attack(game: Game, who: Who, format_key: str, defender_id: int, message_ref: MessageRef) -> Begun:
    async with game.player_scope(who, write=True) as scope:
        await scope.require_free()
        await _require_rateable(scope)
        duel_format = await find_format(scope, format_key)
        key = duel_format.key
        if not await _tries_left(scope, duel_format):
            raise Refusal("ladder_no_tries", when=(scope.day + 1) * DAY_MS)
        if defender_id not in await _offered(scope, key):
            raise Refusal("ladder_not_offered")
        defender = await _defender(scope, duel_format, defender_id)
        fight = await scope.tx.insert(
            LadderFightRow,
            ladder_fights,
            attacker_id=scope.player.id,
            defender_id=defender_id,
            format_key=key,
            season=scope.server.season,
            day=scope.day,
        )
        kind = LadderDuel(fight_id=fight.id, **defender.stakes._asdict(), **stamp(duel_format))
        rival = await scope.for_player_id(defender_id)
        pair = Contender(scope), Contender(rival, False, await defence_ids(rival, key), await built_defence(rival, key))
        return await begin(duel_format, kind, pair, message_ref, strict=True)


async def drop_ladder(scope: Scope, format_key: str) -> None:
    """In every season."""
    here = select(players.c.id).filter_by(server_id=scope.server.id)
    teams = ladder_teams.c.player_id, built_defences.c.player_id
    for owner in (*teams, ladder_offers.c.player_id, ladder_fights.c.attacker_id):
        await scope.tx.delete(owner.table, owner.in_(here), owner.table.c.format_key == format_key)
    await drop_board(scope.tx, scope.server.id, ladder_board(format_key))


async def exported(scope: PlayerScope) -> dict[str, Any]:
    """Results and points are the attacker's. No other member is named."""
    fights = select(*ladder_fights.c["battle_id", "format_key", "season", "result", "points"])
    fights = fights.order_by(ladder_fights.c.id)
    teams = select(*ladder_teams.c["format_key", "position", "creature_id"]).filter_by(player_id=scope.player.id)
    offered = select(*ladder_offers.c["format_key", "day"]).filter_by(player_id=scope.player.id)
    return {
        "attacks": await scope.tx.mappings(fights.filter_by(attacker_id=scope.player.id)),
        "defences": await scope.tx.mappings(fights.filter_by(defender_id=scope.player.id)),
        "defence_teams": await scope.tx.mappings(teams.order_by(ladder_teams.c.format_key, ladder_teams.c.position)),
        "defenders_offered": await scope.tx.mappings(offered.order_by(ladder_offers.c.format_key)),
    }


async def _require_rateable(scope: PlayerScope) -> None:
    if until := await probation_ends(scope):
        raise Refusal("ladder_on_probation", when=until)


async def _score(scope: Scope, format_key: str, player_id: int) -> int:
    return await rating_of(scope.tx, board_key(scope, format_key), player_id)


async def _tries_left(scope: PlayerScope, duel_format: DuelFormat) -> int:
    """A battle that a fault ended has no result, and uses none."""
    today = select(func.count()).select_from(ladder_fights.outerjoin(battles))
    fights = ladder_fights.c
    mine = fights.attacker_id == scope.player.id, fights.format_key == duel_format.key, fights.day == scope.day
    used: int = await scope.tx.value(today.where(*mine, or_(fights.result.is_not(None), battles.c.ended_at.is_(None))))
    return max(0, duel_format.rules.battle.ladder_tries - used)


async def _defender(scope: PlayerScope, duel_format: DuelFormat, player_id: int) -> Defender:
    rival, score = await scope.for_player_id(player_id), await _score(scope, duel_format.key, player_id)
    at_stake = await stakes(scope, duel_format.key, scope.player.id, player_id)
    team = await defending_team(rival, duel_format)
    return Defender(player_id, rival.player.name, score, at_stake, team)


async def _offered(scope: PlayerScope, format_key: str) -> list[int]:
    today = select(ladder_offers.c.defender_id).filter_by(
        player_id=scope.player.id, format_key=format_key, day=scope.day
    )
    named = today.join(players, players.c.id == ladder_offers.c.defender_id)
    return await scope.tx.column(named.where(players.c.user_id.not_in(scope.server.banned)))


async def _offer(scope: PlayerScope, format_key: str, score: int) -> list[int]:
    """A place is filled when its defender is banned or leaves, or when a small server grows."""
    offered = await _offered(scope, format_key)
    if len(offered) < OFFERED and (drawn := await _neighbours(scope, format_key, score, offered)):
        offered += drawn[: OFFERED - len(offered)]
        mine = {"player_id": scope.player.id, "format_key": format_key}
        await scope.tx.delete(ladder_offers, *(ladder_offers.c[name] == value for name, value in mine.items()))
        await scope.tx.insert_all(ladder_offers, [{**mine, "defender_id": each, "day": scope.day} for each in offered])
    return offered


async def _neighbours(scope: PlayerScope, format_key: str, score: int, but: list[int]) -> list[int]:
    """The nearest in points, in a drawn order, except that those whom the member already leads come last."""
    seed, key = scope.game.new_seed(), board_key(scope, format_key)
    on_board = and_(scores.c.player_id == players.c.id, scores.c.board == key.board, scores.c.season == key.season)
    among_equals = players.c.id * (1 + seed % (_PRIME - 1)) % _PRIME  # or the oldest accounts would get every attack
    nearest = (
        select(players.c.id)
        .select_from(players.outerjoin(scores, on_board))
        .where(players.c.server_id == key.server_id, players.c.id.not_in([scope.player.id, *but]))
        .where(players.c.user_id.not_in(scope.server.banned))
        .order_by(func.abs(func.coalesce(scores.c.score, START) - score), among_equals)
        .limit(NEIGHBOURS)
    )
    rivals = await rivals_of(scope.tx, key, scope.player.id)
    leads = {
        each: max(0, rivals[each].lead) if each in rivals else 0
        for each in shuffled(dice_from(seed), await scope.tx.column(nearest))
        if not await probation_ends(await scope.for_player_id(each))
    }
    return sorted(leads, key=leads.__getitem__)
