"""Challenges: a duel that one member offers and another accepts."""

from dataclasses import dataclass

from sqlalchemy import select

from engine.game.battles.entrants import fielded
from engine.game.core import offers
from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.live_battles import LiveBattle, MessageRef
from engine.game.core.messages import Refusal
from engine.game.core.refusals import (
    ChallengeExpired,
    NoOpponent,
)
from engine.game.duels import ratings
from engine.game.duels.starting import start_duel
from engine.storage.rows import ChallengeRow
from engine.storage.tables import challenges

MAX_OPEN_CHALLENGES = 3


@dataclass(frozen=True, slots=True)
class Challenge:
    id: int
    opponent: Who
    ruleset: str
    rated: bool
    expires_at: int
    capped: bool
    """Asked for as rated, but this pair has had its rated duels for today."""
    team_sizes: tuple[int, int]
    """The challenger's and the opponent's, as they stood when it was made."""


@dataclass(frozen=True, slots=True)
class Declined:
    withdrawn: bool
    """By the challenger."""
    language: str
    """Of its message; empty if that is not known."""


async def challenge(game: Game, who: Who, opponent: Who, ruleset: str | None = None, rated: bool = True) -> Challenge:
    """Locks nobody: everything is checked again on acceptance."""
    if opponent.user_id == who.user_id:
        raise NoOpponent("duel_self")
    async with game.player_scope(who, write=True) as scope:
        rival = await scope.for_member(opponent)
        ruleset = ruleset or scope.rules.ruleset
        await scope.require_free()
        if await rival.battle_id():
            raise Refusal("rival_busy", name=rival.player.name)
        sizes = len(await fielded(scope, ruleset)), len(await fielded(rival, ruleset))
        mine = challenges.c.challenger_id == scope.player.id
        await offers.close(scope, "challenge", "expired", mine, offers.expired("challenge", scope.now))
        await offers.close(scope, "challenge", "replaced", mine, challenges.c.opponent_id == rival.player.id)
        if await scope.tx.count(challenges, mine) >= MAX_OPEN_CHALLENGES:
            raise Refusal("too_many_challenges", limit=MAX_OPEN_CHALLENGES)
        capped = rated and not await ratings.has_turn(scope, rival)
        rated &= not capped
        row = await scope.tx.insert(
            ChallengeRow,
            challenges,
            challenger_id=scope.player.id,
            opponent_id=rival.player.id,
            ruleset=ruleset,
            rated=rated,
            expires_at=scope.now + 1000 * scope.rules.battle.challenge_seconds,
        )
        return Challenge(row.id, opponent, ruleset, rated, row.expires_at, capped, sizes)


async def accept(game: Game, who: Who, challenge_id: int, message_ref: MessageRef) -> LiveBattle:
    async with game.player_scope(who, write=True) as scope:
        row = await _open_challenge(scope, challenge_id)
        if row.opponent_id != scope.player.id:
            raise Refusal("not_your_challenge")
        await scope.require_free()
        await scope.tx.delete(challenges, challenges.c.id == challenge_id)
        crossed = (challenges.c.challenger_id == row.opponent_id, challenges.c.opponent_id == row.challenger_id)
        await offers.close(scope, "challenge", "crossed", *crossed)
        challenger = await scope.for_player_id(row.challenger_id)
        return await start_duel(challenger, scope, row.ruleset, row.rated, message_ref)


async def decline(game: Game, who: Who, challenge_id: int) -> Declined:
    """Either side may call it off."""
    async with game.player_scope(who, write=True) as scope:
        row = await _open_challenge(scope, challenge_id)
        if scope.player.id not in (row.challenger_id, row.opponent_id):
            raise Refusal("not_your_challenge")
        await scope.tx.delete(challenges, challenges.c.id == challenge_id)
        return Declined(scope.player.id == row.challenger_id, row.language)


async def _open_challenge(scope: PlayerScope, challenge_id: int) -> ChallengeRow:
    row = await scope.tx.first(ChallengeRow, select(challenges).where(challenges.c.id == challenge_id))
    if not row:
        raise Refusal("challenge_closed")
    if not offers.is_ahead(row.expires_at, scope.now):
        raise ChallengeExpired()
    return row
