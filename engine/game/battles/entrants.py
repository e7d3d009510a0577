"""Who enters a battle, and with which creatures."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.combat.setup import Side
from engine.game.core.context import PlayerScope
from engine.game.core.live_battles import Participant
from engine.game.core.messages import Refusal
from engine.game.creatures.ownership import Creature, lineup


class Entrant(NamedTuple):
    participant: Participant
    side: Side


def entrant(scope: PlayerScope, members: Sequence[Creature], *, duel: bool = False) -> Entrant:
    player = scope.player
    ids, nicknames = tuple(each.id for each in members), tuple(each.nickname for each in members)
    pack, rules = scope.pack, scope.rules
    fighters = (
        each.fighter_at(pack, rules, rules.duel_level(each.level)) if duel else each.fighter(pack) for each in members
    )
    return Entrant(Participant(player.id, player.user_id, player.name, ids, nicknames), Side(tuple(fighters)))


async def fielded(scope: PlayerScope, ruleset: str, *, lenient: bool = False) -> list[Creature]:
    """The part of the team that a battle has room for. `lenient` lets a team that is all banned fight anyway."""
    team = await lineup(scope)
    allowed = [member for member in team if member.species.id not in scope.rules.battle.banned_species]
    members = (allowed or (team if lenient else []))[: scope.rules.team_size(ruleset)]
    if not members:
        raise Refusal("empty_team", name=scope.player.name)
    return members
