"""Challenges, and duels against a member, their ghost or the computer."""

from dataclasses import dataclass, replace

from sqlalchemy import and_, or_, select

from engine.combat.dice import dice_from, shuffled
from engine.combat.kernel import Battle
from engine.combat.setup import Side
from engine.combat.stats import AVERAGE_ROLLS
from engine.game import battles, ratings
from engine.game.farewells import probation_ends
from engine.game.game import Game, Scope, Turn, Who
from engine.game.live import Bout, Live, Post, Seat
from engine.game.notes import Note, Refusal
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
    async with game.turn(who, write=True) as turn:
        rival = await rival_of(turn, opponent)
        ruleset = ruleset or turn.rules.ruleset
        await turn.require_free()
        if await rival.battle_id():
            raise Refusal("rival_busy", name=rival.player.name)
        mine = challenges.c.challenger_id == turn.player.id
        replaced = or_(challenges.c.expires_at <= turn.now, challenges.c.opponent_id == rival.player.id)
        await turn.tx.delete(challenges, mine, replaced)
        if await turn.tx.count(challenges, mine) >= MAX_OPEN_CHALLENGES:
            raise Refusal("too_many_challenges", limit=MAX_OPEN_CHALLENGES)
        capped = rated and await _rated_claim(turn, rival) is None
        rated &= not capped
        row = await turn.tx.insert(
            challenges,
            challenger_id=turn.player.id,
            opponent_id=rival.player.id,
            ruleset=ruleset,
            rated=rated,
            expires_at=turn.now + 1000 * turn.rules.battle.challenge_seconds,
        )
        return Challenge(row.id, ruleset, rated, row.expires_at, capped)


async def accept(game: Game, who: Who, challenge_id: int, post: Post) -> Live:
    async with game.turn(who, write=True) as turn:
        row = await _open_challenge(turn, challenge_id)
        if row.opponent_id != turn.player.id:
            raise Refusal("not_your_challenge")
        await turn.require_free()
        pair = (row.challenger_id, row.opponent_id)
        await turn.tx.delete(challenges, and_(challenges.c.challenger_id.in_(pair), challenges.c.opponent_id.in_(pair)))
        challenger = await turn.turn_by_id(row.challenger_id)
        first, second = [
            battles.entrant(each, await battles.fielded(each, row.ruleset), duel=True) for each in (challenger, turn)
        ]
        setup = turn.rules.setup(row.ruleset, game.new_seed(), (first.side, second.side))
        claim = await _rated_claim(turn, challenger) if row.rated else None
        rated = claim is not None and await turn.tx.insert_new(claims, **claim)
        return await battles.start(turn, "duel", setup, (first.seat, second.seat), post, rated=rated)


async def decline(game: Game, who: Who, challenge_id: int) -> bool:
    """Either side may call it off. True if it was the challenger."""
    async with game.turn(who, write=True) as turn:
        row = await _open_challenge(turn, challenge_id)
        if turn.player.id not in (row.challenger_id, row.opponent_id):
            raise Refusal("not_your_challenge")
        await turn.tx.delete(challenges, challenges.c.id == challenge_id)
        return bool(turn.player.id == row.challenger_id)


async def expire(game: Game, server_id: int, challenge_id: int) -> bool:
    """True if nobody had answered it."""
    async with game.scope(server_id, write=True) as scope:
        return bool(await scope.tx.delete(challenges, challenges.c.id == challenge_id))


async def practise(game: Game, who: Who, post: Post, ruleset: str | None = None, difficulty: str = "easy") -> Live:
    async with game.turn(who, write=True) as turn:
        await turn.require_free()
        ruleset, seed = ruleset or turn.rules.ruleset, game.new_seed()
        members = await battles.fielded(turn, ruleset)
        seat, side = battles.entrant(turn, members, duel=True)
        # Each sparring partner is as grown as the creature it faces, so a newcomer meets newcomers.
        pack = game.pack
        lines = shuffled(dice_from(seed, "team"), (each for each in pack.first_forms if each.rarity != "legendary"))
        rivals = []
        for line, member, fighter in zip(lines or pack.first_forms, members, side.fighters, strict=False):
            species = pack.form_at(line, member.level)
            rivals.append(
                pack.fighter(species, fighter.level, AVERAGE_ROLLS, pack.default_moves(species, member.level))
            )
        setup = turn.rules.setup(ruleset, seed, (side, Side(tuple(rivals))))
        return await battles.start(turn, "practice", setup, (seat, Seat()), post, pilot=DIFFICULTIES[difficulty])


async def ghost(game: Game, who: Who, opponent: Who, post: Post, ruleset: str | None = None) -> Live:
    """Against a member's team on its standing orders. Its owner takes no part, and may be in a battle of their own."""
    if opponent.user_id == who.user_id:
        raise Refusal("duel_self")
    async with game.turn(who, write=True) as turn:
        await turn.require_free()
        ruleset = ruleset or turn.rules.ruleset
        own, absent = [
            battles.entrant(each, await battles.fielded(each, ruleset), duel=True)
            for each in (turn, await rival_of(turn, opponent))
        ]
        setup = turn.rules.setup(ruleset, game.new_seed(), (own.side, absent.side))
        return await battles.start(turn, "ghost", setup, (own.seat, replace(absent.seat, user_id=None)), post)


async def ghost_owner(game: Game, bout: Bout) -> Who:
    async with game.scope(bout.server_id) as scope:
        player = await scope.tx.first(select(players).where(players.c.id == bout.seats[1].player_id))
    if not player:
        raise Refusal("ghost_gone")
    return Who(bout.server_id, player.user_id, player.name)


async def settle(scope: Scope, bout: Bout, battle: Battle) -> list[Note]:
    return await ratings.rate(scope, bout, battle.finish()) if bout.context.get("rated") else []


async def rival_of(turn: Turn, other: Who) -> Turn:
    player = await turn.find_player(other.user_id)
    if not player:
        raise Refusal("rival_not_started", name=other.name)
    if other.user_id in turn.server.banned:
        raise Refusal("rival_banned", name=other.name)
    return turn.turn_of(player)


async def _open_challenge(turn: Turn, challenge_id: int) -> Record:
    row = await turn.tx.first(select(challenges).where(challenges.c.id == challenge_id))
    if not row:
        raise Refusal("challenge_closed")
    if row.expires_at <= turn.now:
        raise Refusal("challenge_expired")
    return row


async def _rated_claim(turn: Turn, rival: Turn) -> dict[str, object] | None:
    """The claim that the pair's next rated duel today would take, under any ruleset; None once they have none left."""
    if await probation_ends(turn, rival):
        return None
    holder, other = sorted((turn.player.id, rival.player.id))
    prefix = f"rated:{turn.day}:{other}:"
    used = await turn.tx.count(claims, claims.c.player_id == holder, claims.c.key.startswith(prefix))
    return {"player_id": holder, "key": f"{prefix}{used}"} if used < turn.rules.battle.rated_per_pair else None
