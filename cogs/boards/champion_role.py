"""Moves the champion role in Discord, and says why it cannot."""

from http import HTTPStatus

import discord

from cogs.runtime.base_bot import BaseBot, Feature
from cogs.runtime.membership import invite_link
from cogs.runtime.notice_drawing import draws_notice
from cogs.ui.discord_internals import by_id
from cogs.ui.screen import WARNING, Screen, lines
from cogs.ui.text import Text
from engine.game.admin.overview import Overview, read_overview
from engine.game.core.notices import NoticeRow, data_of
from engine.game.seasons import champion_role
from engine.game.seasons.champion_role import ABSENT, MOVE, TROUBLE, Move


class ChampionRole(Feature):
    @draws_notice(MOVE)
    async def move(self, t: Text, notice: NoticeRow) -> None:
        """Every step can be repeated. A fault other than a refusal is raised, so that the notice is tried again."""
        if not (guild := self.bot.get_guild(notice.server_id)) or guild.unavailable:
            raise ConnectionError("the server is unavailable")
        move = await champion_role.next_move(self.game, guild.id)
        not_taken, not_given = await self._take_back(t, guild, move), await self._give(t, guild, move)
        await champion_role.moved(self.game, guild.id, not_given or not_taken)

    @draws_notice(TROUBLE)
    async def trouble(self, t: Text, notice: NoticeRow) -> Screen | None:
        trouble = data_of(notice)["trouble"]
        if trouble != (await read_overview(self.game, notice.server_id)).role_trouble:
            return None
        return Screen(
            body=lines(t("champion.stuck"), _advice(self.bot, t, trouble), t("champion.retry")), colour=WARNING
        )

    async def _take_back(self, t: Text, guild: discord.Guild, move: Move) -> str:
        trouble = ""
        for holder in move.former:
            try:
                if guild.get_role(holder.role_id):
                    await by_id(self.bot).remove_role(
                        guild.id, holder.user_id, holder.role_id, reason=t("champion.why")
                    )
            except discord.Forbidden:
                trouble = "kept"
                continue
            except discord.NotFound:
                pass  # they have left, and the role went with them
            await champion_role.taken_back(self.game, holder)
        return trouble

    async def _give(self, t: Text, guild: discord.Guild, move: Move) -> str:
        if not move.champions or not (role := guild.get_role(move.role_id or 0)):
            return ""
        if trouble := why_unfit(role, (await self.game.server(guild.id)).admin_role_id) or _out_of_reach(role):
            return trouble
        for user_id in move.champions:
            await champion_role.giving(self.game, guild.id, role.id, user_id)
            try:
                await by_id(self.bot).add_role(guild.id, user_id, role.id, reason=t("champion.why"))
            except (discord.Forbidden, discord.NotFound) as error:
                trouble = ABSENT if error.status == HTTPStatus.NOT_FOUND else "refused"
        return trouble


def why_unfit(role: discord.Role, admin_role_id: int | None) -> str:
    """Nothing, if winning this role would give a member no power."""
    reasons = {
        "everyone": role.is_default(),
        "managed": role.managed,
        "admin": role.id == admin_role_id,
        "permissions": role.permissions.value,
        "overwrites": any(channel.overwrites_for(role).pair()[0].value for channel in role.guild.channels),
        "hidden": any(_is_hidden(channel) for channel in role.guild.channels),
    }
    return next((reason for reason, holds in reasons.items() if holds), "")


def role_warning(bot: BaseBot, t: Text, overview: Overview) -> str | None:
    """What stands in the role's way now or, if nothing is seen to, what Discord last said."""
    guild = bot.get_guild(overview.server.id)
    role = guild.get_role(overview.champion_role_id or 0) if guild else None
    seen = role and (why_unfit(role, overview.server.admin_role_id) or _out_of_reach(role))
    trouble = seen or (overview.role_trouble if overview.role_trouble in (ABSENT, "kept", "refused") else "")
    return f"⚠️ {_advice(bot, t, trouble)}" if trouble else None


def _is_hidden(channel: discord.abc.GuildChannel) -> bool:
    """Discord does not tell a bot whom such a channel admits. A category opens nothing by itself."""
    return not (isinstance(channel, discord.CategoryChannel) or channel.permissions_for(channel.guild.me).view_channel)


def _out_of_reach(role: discord.Role) -> str:
    me = role.guild.me
    return "manage_roles" if not me.guild_permissions.manage_roles else "too_high" if role >= me.top_role else ""


def _advice(bot: BaseBot, t: Text, trouble: str) -> str:
    return t(f"refusal.champion_role.{trouble}", link=invite_link(bot.application_id or 0, manage_roles=True))
