"""Challenges: a duel that one member offers and another accepts."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel
from sqlalchemy import select

from engine.analysis.builds import Fitted
from engine.combat.dice import seed_from
from engine.content.rules.keys import PARAMETERS
from engine.content.rules.overrides import format_keys
from engine.game.battles.first_battles import is_new_to
from engine.game.building.store import team_in_use
from engine.game.core import offers
from engine.game.core.alarms import set_alarm
from engine.game.core.context import Game, PlayerScope, Scope, Who
from engine.game.core.duel_formats import DuelFormat, find_format, format_with_key
from engine.game.core.live_battles import MessageRef
from engine.game.core.messages import Note, Refusal
from engine.game.core.refusals import ChallengeExpired, NoOpponent
from engine.game.duels import ratings
from engine.game.duels.entry import Entry, enter
from engine.game.duels.matches import begin_series
from engine.game.duels.starting import Begun, Contender, hands_of, start_duel
from engine.game.economy.looks import look_of
from engine.storage.tables.duels import ChallengeRow, challenges
from engine.storage.tables.players import players
from engine.versioning import Json, Versions

MAX_OPEN_CHALLENGES = 3
TERMS = Versions("challenge terms")


@dataclass(frozen=True, slots=True)
class Challenge:
    id: int
    opponent: Who
    format: DuelFormat
    rated: bool
    expires_at: int
    capped: Note | None
    """Why it is friendly, if it was asked for as rated."""
    teams: tuple[Entry, ...]
    """The challenger's and the opponent's; none if they will draft."""
    best_of: int
    hands: tuple[Fitted, ...]
    """Likewise; none unless teams are built."""
    has_newcomer: bool
    """One of the two has never fought under its ruleset."""
    titles: tuple[str, ...]
    """Those that the two wear."""
    language: str
    """In which to call the opponent; empty if that is not known."""


class Terms(BaseModel):
    """What a challenge shows. It is played on these terms or not at all, so nobody can answer the other's team."""

    format_key: str
    day: int
    creature_ids: list[tuple[int, ...]]
    mark: int
    """From `_mark`."""
    best_of: int = 1
    built: list[Json | None] = [None, None]


@dataclass(frozen=True, slots=True)
class Declined:
    withdrawn: bool
    """By the challenger."""
    language: str
    """Of its message; empty if that is not known."""


async def challenge(
    game: Game, who: Who, opponent: Who, format_name: str | None = None, rated: bool = True, best_of: int = 1
) -> Challenge:
    """Locks nobody: everything is checked again on acceptance."""
    if opponent.user_id == who.user_id:
        raise NoOpponent("duel_self")
    async with game.player_scope(who, write=True) as scope:
        rival = await scope.for_member(opponent, NoOpponent)
        duel_format = await find_format(scope, format_name)
        await scope.require_free()
        if not await rival.is_free():
            raise Refusal("rival_busy", name=rival.player.name)
        mine = challenges.c.challenger_id == scope.player.id
        await offers.close(scope, "challenge", "expired", mine, offers.expired("challenge", scope.now))
        await offers.close(scope, "challenge", "replaced", mine, challenges.c.opponent_id == rival.player.id)
        if await scope.tx.count(challenges, mine) >= MAX_OPEN_CHALLENGES:
            raise Refusal("too_many_challenges", limit=MAX_OPEN_CHALLENGES)
        capped = await ratings.why_unrated(scope, rival) if rated else None
        rated &= not capped
        is_built = duel_format.rules.entry.creatures == "built"
        pair = [Contender(each, built=await team_in_use(each) if is_built else None) for each in (scope, rival)]
        teams, hands = await _teams(duel_format, pair, rated, scope.day), await hands_of(duel_format, pair, rated)
        terms = Terms(
            format_key=duel_format.key,
            day=scope.day,
            creature_ids=[each.considered_ids for each in teams],
            mark=_mark(duel_format, teams, hands),
            built=[each.built for each in pair],
            best_of=best_of,
        )
        row = await scope.tx.insert(
            ChallengeRow,
            challenges,
            challenger_id=scope.player.id,
            opponent_id=rival.player.id,
            ruleset=duel_format.rules.ruleset,
            terms=TERMS.stamp(terms.model_dump(mode="json")),
            rated=rated,
            expires_at=scope.now + 1000 * duel_format.rules.battle.challenge_seconds,
        )
        await set_alarm(scope, scope.alarms.challenge, row.id, row.expires_at)
        new = any([await is_new_to(scope, each.player.id, row.ruleset) for each in (scope, rival)])
        titles = (*[(await look_of(scope, each.user_id)).title for each in (who, opponent)],)
        language = scope.server.language or rival.player.language
        return Challenge(
            row.id, opponent, duel_format, rated, row.expires_at, capped, teams, best_of, hands, new, titles, language
        )


async def accept(game: Game, who: Who, challenge_id: int, message_ref: MessageRef) -> Begun | None:
    """None if it can no longer be played as it was shown, which closes it."""
    async with game.player_scope(who, write=True) as scope:
        row = await _open_challenge(scope, challenge_id)
        if row.opponent_id != scope.player.id:
            raise Refusal("not_your_challenge")
        await scope.require_free()
        await scope.tx.delete(challenges, challenges.c.id == challenge_id)
        terms = Terms.model_validate(TERMS.upgrade(row.terms)) if row.terms else None  # the first release kept none
        duel_format = format_with_key(scope, terms.format_key if terms else row.ruleset)
        if not duel_format or duel_format.rules.ruleset != row.ruleset:
            return None
        first, second = terms.creature_ids if terms and terms.creature_ids else (None, None)
        pair = [Contender(await scope.for_player_id(row.challenger_id), True, first), Contender(scope, True, second)]
        if not await pair[0].scope.is_free():
            raise Refusal("rival_busy", name=pair[0].scope.player.name)
        if terms:
            pair = [each._replace(built=team) for each, team in zip(pair, terms.built, strict=True)]
            teams = await _teams(duel_format, pair, row.rated, terms.day)
            if terms.mark != _mark(duel_format, teams, await hands_of(duel_format, pair, row.rated)):
                return None
            if teams and terms.best_of == 1:
                pair = [each._replace(entered=team) for each, team in zip(pair, teams, strict=True)]
        if row.rated and await ratings.why_unrated(pair[0].scope, scope):
            return None
        crossed = (challenges.c.challenger_id == row.opponent_id, challenges.c.opponent_id == row.challenger_id)
        await offers.close(scope, "challenge", "crossed", *crossed)
        if terms and terms.best_of > 1:
            return await begin_series(duel_format, pair, row.rated, terms.best_of, message_ref, terms.day)
        return await start_duel(duel_format, pair, row.rated, message_ref, terms.day if terms else None)


async def decline(game: Game, who: Who, challenge_id: int) -> Declined:
    """Either side may call it off."""
    async with game.player_scope(who, write=True) as scope:
        row = await _open_challenge(scope, challenge_id)
        if scope.player.id not in (row.challenger_id, row.opponent_id):
            raise Refusal("not_your_challenge")
        await scope.tx.delete(challenges, challenges.c.id == challenge_id)
        return Declined(scope.player.id == row.challenger_id, row.language)


async def close_challenges_in(scope: Scope, format_key: str) -> None:
    here = challenges.c.challenger_id.in_(select(players.c.id).filter_by(server_id=scope.server.id))
    rows = await scope.tx.all(ChallengeRow, select(challenges).where(here))
    ids = [row.id for row in rows if row.terms and TERMS.upgrade(row.terms)["format_key"] == format_key]
    await offers.close(scope, "challenge", "changed", challenges.c.id.in_(ids))


async def ids_in_challenges(scope: PlayerScope) -> list[int]:
    """Both teams of each open challenge by the player or to them."""
    involved = (challenges.c.challenger_id == scope.player.id) | (challenges.c.opponent_id == scope.player.id)
    rows = await scope.tx.all(ChallengeRow, select(challenges).where(involved, challenges.c.expires_at > scope.now))
    shown = [Terms.model_validate(TERMS.upgrade(row.terms)) for row in rows if row.terms]
    return [each for terms in shown for team in terms.creature_ids for each in team]


async def _teams(duel_format: DuelFormat, pair: Sequence[Contender], rated: bool, day: int) -> tuple[Entry, ...]:
    rules, strict = duel_format.rules, duel_format.is_strict(rated)
    if rules.entry.drafted:
        return ()
    return (*[await enter(each.scope, rules, strict=strict, creature_ids=each.creature_ids, day=day) for each in pair],)


def _mark(duel_format: DuelFormat, teams: Sequence[Entry], hands: Sequence[Fitted]) -> int:
    """Changes with any rule of the format, and with who would fight, in which form and at what level."""
    rules = [PARAMETERS[key].value_in(duel_format.rules) for key in format_keys(duel_format.rules.ruleset)]
    fighters = [(each.species, each.level) for team in teams for each in team.side.fighters]
    built = [[each.species for each in hand.builds] for hand in hands]
    return seed_from(rules, fighters, [team.participant.creature_ids for team in teams], *built)


async def _open_challenge(scope: PlayerScope, challenge_id: int) -> ChallengeRow:
    row = await scope.tx.first(ChallengeRow, select(challenges).where(challenges.c.id == challenge_id))
    if not row:
        raise Refusal("challenge_closed")
    if not offers.is_ahead(row.expires_at, scope.now):
        raise ChallengeExpired()
    return row
