"""Built teams as they are stored, and the one that a member brings to a duel."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from engine.analysis import builds
from engine.analysis.builds import Build, Fitted
from engine.combat.dice import seed_from
from engine.content.rules.model import Rules
from engine.content.rules.overrides import OPEN
from engine.game.core.context import PlayerScope, Scope
from engine.game.core.duel_formats import DuelFormat, format_called, formats_of
from engine.storage.tables.built_teams import BuiltTeamRow, built_defences, built_teams
from engine.versioning import Json, Versions

BUILT_TEAM = Versions("built team")


def pack_team(team: Sequence[Build]) -> Json:
    return BUILT_TEAM.stamp({"builds": [each._asdict() | {"moves": [*each.moves]} for each in team]})


def unpack_team(stored: Json) -> list[Build]:
    """As it was built, with whatever the pack has dropped since."""
    return [Build(each["species"], (*each["moves"],), each["nature"]) for each in BUILT_TEAM.upgrade(stored)["builds"]]


async def rows_of(scope: PlayerScope) -> list[BuiltTeamRow]:
    """The one in use first."""
    own = select(built_teams).filter_by(player_id=scope.player.id)
    return await scope.tx.all(BuiltTeamRow, own.order_by(built_teams.c.turn.desc()))


def home_format(scope: Scope) -> DuelFormat:
    """The format that teams are built for: the first with built teams, from the default."""
    server, pack = scope.server, scope.pack
    formats = format_called(server, pack, None), *formats_of(server, pack)
    return next((each for each in formats if each.rules.entry.creatures == "built"), format_called(server, pack, OPEN))


def seed_of(scope: PlayerScope) -> int:
    return seed_from(scope.server.secret, "built", scope.player.id)


def given_team(scope: PlayerScope) -> list[Build]:
    """For a member who has built none. It is the same each time."""
    return builds.completed(scope.pack, home_format(scope).rules, (), seed_of(scope))


async def team_in_use(scope: PlayerScope) -> Json:
    rows = await rows_of(scope)
    return rows[0].team if rows else pack_team(given_team(scope))


async def brought(scope: PlayerScope, rules: Rules, *, strict: bool, fixed: Json | None = None) -> Fitted | None:
    """The hand from a team that was fixed beforehand, or else the one in use. None unless teams are built."""
    if rules.entry.creatures != "built":
        return None
    team = unpack_team(fixed or await team_in_use(scope))
    return builds.fitted(scope.pack, rules, team, seed_of(scope), strict=strict, size=rules.entry.hand_size)


async def exported(scope: PlayerScope) -> dict[str, Any]:
    defences = select(*built_defences.c["format_key", "team"]).filter_by(player_id=scope.player.id)
    return {
        "built_teams": [
            {"number": row.number, "name": row.name, "in_use": not place, "typed": row.typed, **row.team}
            for place, row in enumerate(await rows_of(scope))
        ],
        "built_defences": await scope.tx.mappings(defences.order_by(built_defences.c.format_key)),
    }
