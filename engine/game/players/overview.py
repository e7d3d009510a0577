"""What is waiting for a returning player."""

from dataclasses import dataclass

from engine.game.battles.first_battles import lacks_lesson
from engine.game.core.context import DAY_MS, Game, Who
from engine.game.core.experience import battles_played
from engine.game.core.servers import Server
from engine.game.creatures.ownership import Creature, lineup
from engine.game.duels.match_store import Match, undecided_of
from engine.game.economy.energy import Energy, energy_of
from engine.game.goals import quests
from engine.game.market import selling
from engine.game.players.hints import Hint, next_hint
from engine.game.tower.lobby import delve_opens_at
from engine.game.tower.runs import current_run
from engine.game.tower.state import State
from engine.game.wild.captures import encounter_of
from engine.game.wild.returning import open_encounter

SETTLED_IN = 3
"""Battles of any kind, after which a member is no newcomer."""


@dataclass(frozen=True, slots=True)
class Overview:
    who: Who
    newcomer: bool
    lacks_lesson: bool
    hint: Hint | None
    coins: int
    energy: Energy
    captures: int
    wild_waiting: str
    """The species at which they may still throw, if any."""
    team: list[Creature]
    battle_id: int | None
    match: Match | None
    """The one that they are due to play soonest."""
    market_news: selling.News
    next_daily_at: int | None
    """None while today's reward is unclaimed."""
    quests: quests.Board
    climb: State | None
    delve: State | None
    """Today's, once begun."""
    next_delve_at: int | None
    server: Server


async def read(game: Game, who: Who) -> Overview:
    async with game.player_scope(who) as scope:
        player, climb, delve = scope.player, await current_run(scope, "tower"), await current_run(scope, "delve")
        delve_at = await delve_opens_at(scope)
        wild = await open_encounter(scope)
        waiting = [each for each in await undecided_of(scope, player.id) if not each.state.is_playing]
        return Overview(
            who=who,
            newcomer=await battles_played(scope, SETTLED_IN) < SETTLED_IN,
            lacks_lesson=await lacks_lesson(scope, player.id, scope.rules.ruleset),
            hint=await next_hint(scope),
            coins=player.coins,
            energy=energy_of(scope),
            captures=player.captures,
            wild_waiting=encounter_of(wild).wild.species if wild else "",
            team=await lineup(scope),
            battle_id=await scope.battle_id(),
            match=min(waiting, key=lambda each: each.state.deadline, default=None),
            market_news=await selling.news(scope),
            next_daily_at=(scope.day + 1) * DAY_MS if player.last_daily == scope.day else None,
            quests=await quests.stored(scope),
            climb=climb.state if climb else None,
            delve=delve.state if delve and delve_at else None,
            next_delve_at=delve_at,
            server=scope.server,
        )
