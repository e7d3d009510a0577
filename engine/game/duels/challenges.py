"""Challenges, and duels against a member, their ghost or the computer."""

from dataclasses import dataclass, replace

from sqlalchemy import and_, or_, select

from engine.combat.dice import dice_from, shuffled
from engine.combat.kernel import Battle
from engine.combat.setup import Side
from engine.combat.stats import AVERAGE_ROLLS
from engine.game.battles import store
from engine.game.core.context import Game, PlayerScope, Scope, Who
from engine.game.core.live_battles import BattleRecord, LiveBattle, MessageRef, Seat
from engine.game.core.messages import Note, Refusal
from engine.game.core.probation import probation_ends
from engine.game.duels import ratings
from engine.storage.tables import challenges, claims, players
from engine.storage.transaction import Record

MAX_OPEN_CHALLENGES = 3
DIFFICULTIES = {"easy": "orders", "hard": "skilled"}


@dataclass(frozen=True, slots=True)
class Challenge:
    id: int
    ruleset: str
    rated: bool
    expires_at: int
    capped: bool
    """Asked for as rated, but this pair has had its rated duels for today."""


async def challenge(game: Game, who: Who, opponent: Who, ruleset: str | None = None, rated: bool = True) -> Challenge:
    """Locks nobody: everything is checked again on acceptance."""
    if opponent.user_id == who.user_id:
        raise Refusal("duel_self")
    async with game.player_scope(who, write=True) as scope:
        rival = await rival_of(scope, opponent)
        ruleset = ruleset or scope.rules.ruleset
        await scope.require_free()
        if await rival.battle_id():
            raise Refusal("rival_busy", name=rival.player.name)
        mine = challenges.c.challenger_id == scope.player.id
        replaced = or_(challenges.c.expires_at <= scope.now, challenges.c.opponent_id == rival.player.id)
        await scope.tx.delete(challenges, mine, replaced)
        if await scope.tx.count(challenges, mine) >= MAX_OPEN_CHALLENGES:
            raise Refusal("too_many_challenges", limit=MAX_OPEN_CHALLENGES)
        capped = rated and await _rated_claim(scope, rival) is None
        rated &= not capped
        row = await scope.tx.insert(
            challenges,
            challenger_id=scope.player.id,
            opponent_id=rival.player.id,
            ruleset=ruleset,
            rated=rated,
            expires_at=scope.now + 1000 * scope.rules.battle.challenge_seconds,
        )
        return Challenge(row.id, ruleset, rated, row.expires_at, capped)


async def accept(game: Game, who: Who, challenge_id: int, message_ref: MessageRef) -> LiveBattle:
    async with game.player_scope(who, write=True) as scope:
        row = await _open_challenge(scope, challenge_id)
        if row.opponent_id != scope.player.id:
            raise Refusal("not_your_challenge")
        await scope.require_free()
        pair = (row.challenger_id, row.opponent_id)
        await scope.tx.delete(
            challenges, and_(challenges.c.challenger_id.in_(pair), challenges.c.opponent_id.in_(pair))
        )
        challenger = await scope.for_player_id(row.challenger_id)
        first, second = [
            store.entrant(each, await store.fielded(each, row.ruleset), duel=True) for each in (challenger, scope)
        ]
        setup = scope.rules.setup(row.ruleset, game.new_seed(), (first.side, second.side))
        claim = await _rated_claim(scope, challenger) if row.rated else None
        rated = claim is not None and await scope.tx.insert_new(claims, **claim)
        return await store.start(scope, "duel", setup, (first.seat, second.seat), message_ref, rated=rated)


async def decline(game: Game, who: Who, challenge_id: int) -> bool:
    """Either side may call it off. True if it was the challenger."""
    async with game.player_scope(who, write=True) as scope:
        row = await _open_challenge(scope, challenge_id)
        if scope.player.id not in (row.challenger_id, row.opponent_id):
            raise Refusal("not_your_challenge")
        await scope.tx.delete(challenges, challenges.c.id == challenge_id)
        return bool(scope.player.id == row.challenger_id)


async def expire(game: Game, server_id: int, challenge_id: int) -> bool:
    """True if nobody had answered it."""
    async with game.scope(server_id, write=True) as scope:
        return bool(await scope.tx.delete(challenges, challenges.c.id == challenge_id))


async def practise(
    game: Game, who: Who, message_ref: MessageRef, ruleset: str | None = None, difficulty: str = "easy"
) -> LiveBattle:
    async with game.player_scope(who, write=True) as scope:
        await scope.require_free()
        ruleset, seed = ruleset or scope.rules.ruleset, game.new_seed()
        members = await store.fielded(scope, ruleset)
        seat, side = store.entrant(scope, members, duel=True)
        # Each sparring partner is as grown as the creature it faces, so a newcomer meets newcomers.
        pack = game.pack
        lines = shuffled(dice_from(seed, "team"), (each for each in pack.first_forms if each.rarity != "legendary"))
        rivals = []
        for line, member, fighter in zip(lines or pack.first_forms, members, side.fighters, strict=False):
            species = pack.form_at(line, member.level)
            rivals.append(
                pack.fighter(species, fighter.level, AVERAGE_ROLLS, pack.default_moves(species, member.level))
            )
        setup = scope.rules.setup(ruleset, seed, (side, Side(tuple(rivals))))
        return await store.start(scope, "practice", setup, (seat, Seat()), message_ref, pilot=DIFFICULTIES[difficulty])


async def ghost(game: Game, who: Who, opponent: Who, message_ref: MessageRef, ruleset: str | None = None) -> LiveBattle:
    """Against a member's team on its standing orders. Its owner takes no part, and may be in a battle of their own."""
    if opponent.user_id == who.user_id:
        raise Refusal("duel_self")
    async with game.player_scope(who, write=True) as scope:
        await scope.require_free()
        ruleset = ruleset or scope.rules.ruleset
        own, absent = [
            store.entrant(each, await store.fielded(each, ruleset), duel=True)
            for each in (scope, await rival_of(scope, opponent))
        ]
        setup = scope.rules.setup(ruleset, game.new_seed(), (own.side, absent.side))
        return await store.start(scope, "ghost", setup, (own.seat, replace(absent.seat, user_id=None)), message_ref)


async def ghost_owner(game: Game, record: BattleRecord) -> Who:
    async with game.scope(record.server_id) as scope:
        player = await scope.tx.first(select(players).where(players.c.id == record.seats[1].player_id))
    if not player:
        raise Refusal("ghost_gone")
    return Who(record.server_id, player.user_id, player.name)


async def settle(scope: Scope, record: BattleRecord, battle: Battle) -> list[Note]:
    return await ratings.rate(scope, record, battle.finish()) if record.context.get("rated") else []


async def rival_of(scope: PlayerScope, other: Who) -> PlayerScope:
    player = await scope.find_player(other.user_id)
    if not player:
        raise Refusal("rival_not_started", name=other.name)
    if other.user_id in scope.server.banned:
        raise Refusal("rival_banned", name=other.name)
    return scope.for_player(player)


async def _open_challenge(scope: PlayerScope, challenge_id: int) -> Record:
    row = await scope.tx.first(select(challenges).where(challenges.c.id == challenge_id))
    if not row:
        raise Refusal("challenge_closed")
    if row.expires_at <= scope.now:
        raise Refusal("challenge_expired")
    return row


async def _rated_claim(scope: PlayerScope, rival: PlayerScope) -> dict[str, object] | None:
    """The claim that the pair's next rated duel today would take, under any ruleset; None once they have none left."""
    if await probation_ends(scope, rival):
        return None
    holder, other = sorted((scope.player.id, rival.player.id))
    prefix = f"rated:{scope.day}:{other}:"
    used = await scope.tx.count(claims, claims.c.player_id == holder, claims.c.key.startswith(prefix))
    return {"player_id": holder, "key": f"{prefix}{used}"} if used < scope.rules.battle.rated_per_pair else None
