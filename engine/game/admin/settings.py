"""Where and how the game runs on a server: channels, language, time zone and the admin role."""

from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import select

from engine.game.admin.audit import administering, record, record_deletion
from engine.game.core.alarms import set_alarm
from engine.game.core.context import Game, Who
from engine.game.core.messages import Refusal
from engine.game.seasons import champion_role, schedule
from engine.storage.tables.seasons import season_settings
from engine.storage.tables.servers import servers

MAX_CHANNELS = 25


class _Named(NamedTuple):
    id: int
    channels: str
    spawn_channel_id: int | None
    announce_channel_id: int | None
    admin_role_id: int | None
    role_id: int | None


async def allow_channel(game: Game, admin: Who, channel_id: int | None, allowed: bool = True) -> None:
    """With no channel, empties the list, which allows them all."""
    async with administering(game, admin.server_id) as scope:
        listed = scope.server.channels
        if channel_id is not None and not allowed and channel_id not in listed:
            raise Refusal("channel_not_listed")
        channels = set() if channel_id is None else listed | {channel_id} if allowed else listed - {channel_id}
        if len(channels) > MAX_CHANNELS:
            raise Refusal("too_many_channels", limit=MAX_CHANNELS)
        await scope.tx.update(servers, servers.c.id == admin.server_id, channels=" ".join(map(str, sorted(channels))))
        action = "all_channels" if not channels else "channel_added" if allowed else "channel_removed"
        await record(scope, admin, action, channel=channel_id)


async def set_language(game: Game, admin: Who, language: str) -> None:
    """Empty gives each member their own."""
    async with administering(game, admin.server_id) as scope:
        await scope.tx.update(servers, servers.c.id == admin.server_id, language=language)
        await record(scope, admin, "language", language=language or "auto")


async def switch_stage(game: Game, admin: Who, *, on: bool) -> None:
    async with administering(game, admin.server_id) as scope:
        if on != scope.server.stage:
            await scope.tx.update(servers, servers.c.id == admin.server_id, stage=on)
            await record(scope, admin, "stage" if on else "no_stage")


async def set_admin_role(game: Game, admin: Who, role_id: int | None) -> None:
    async with administering(game, admin.server_id) as scope:
        if role_id and role_id == (await schedule.settings_of(scope)).role_id:
            raise Refusal("role_is_champions")
        await scope.tx.update(servers, servers.c.id == admin.server_id, admin_role_id=role_id)
        await record(scope, admin, "role" if role_id else "no_role", role=role_id)


async def set_time_zone(game: Game, admin: Who, zone: str) -> None:
    async with administering(game, admin.server_id) as scope:
        await scope.tx.update(servers, servers.c.id == admin.server_id, time_zone=zone)
        await schedule.move_to_zone(scope, zone)
        await record(scope, admin, "time_zone", zone=zone)


async def choose_announce_channel(game: Game, admin: Who, channel_id: int | None) -> None:
    async with administering(game, admin.server_id) as scope:
        await scope.tx.update(servers, servers.c.id == admin.server_id, announce_channel_id=channel_id)
        if channel_id and channel_id != scope.server.announce_channel_id and scope.server.season_ends_at:
            await set_alarm(scope, scope.alarms.season_warning, "", scope.now)  # owed in a season's last day
        await record(scope, admin, "announcements" if channel_id else "no_announcements", channel=channel_id)


async def choose_spawn_channel(game: Game, admin: Who, channel_id: int | None) -> None:
    """None switches spawns off. One comes, or moves there, at once, so that the admin sees it work."""
    async with administering(game, admin.server_id) as scope:
        await scope.tx.update(servers, servers.c.id == admin.server_id, spawn_channel_id=channel_id)
        await set_alarm(scope, scope.alarms.spawn, "", scope.now)
        await record(scope, admin, "spawns" if channel_id else "no_spawns", channel=channel_id)


async def channels_and_roles(game: Game, server_id: int | None = None) -> dict[int, list[int]]:
    """The ids that settings name, for each server that has any, or for one."""
    chosen = select(*servers.c[_Named._fields[:-1]], season_settings.c.role_id).outerjoin_from(servers, season_settings)
    async with game.database.read() as tx:
        rows = await tx.all(_Named, chosen if server_id is None else chosen.where(servers.c.id == server_id))
    return {row.id: ids for row in rows if (ids := [*map(int, row.channels.split()), *filter(None, row[2:])])}


async def drop_deleted(game: Game, server_id: int, exists: Callable[[int], bool]) -> None:
    """Drops each setting whose channel or role is gone."""
    async with administering(game, server_id) as scope:
        server, here = scope.server, servers.c.id == server_id
        channels = set(server.channels)
        for channel_id in sorted(each for each in channels if not exists(each)):
            channels.remove(channel_id)
            await scope.tx.update(servers, here, channels=" ".join(map(str, sorted(channels))))
            await record_deletion(scope, "channel" if channels else "last_channel", channel_id)
        if server.spawn_channel_id and not exists(server.spawn_channel_id):
            await scope.tx.update(servers, here, spawn_channel_id=None)
            await set_alarm(scope, scope.alarms.spawn, "", scope.now)
            await record_deletion(scope, "spawn_channel", server.spawn_channel_id)
        if server.admin_role_id and not exists(server.admin_role_id):
            await scope.tx.update(servers, here, admin_role_id=None)
            await record_deletion(scope, "role", server.admin_role_id)
        if server.announce_channel_id and not exists(server.announce_channel_id):
            await scope.tx.update(servers, here, announce_channel_id=None)
            await record_deletion(scope, "announce_channel", server.announce_channel_id)
        if (role_id := (await schedule.settings_of(scope)).role_id) and not exists(role_id):
            await schedule.change_settings(scope, role_id=None, role_trouble="")
            await champion_role.ask_to_move(scope)
            await record_deletion(scope, "champion_role", role_id)
