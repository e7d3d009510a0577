"""One member's screen, and the /arena commands that are short cuts to its buttons."""

import functools

import discord
from discord import app_commands

from cogs.admin.arena_group import arena
from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.form_drafts import FormDrafts
from cogs.runtime.menus import picked_number
from cogs.runtime.options import Typed, any_species, resolve
from cogs.runtime.router import on_press
from cogs.ui.markup import plain
from cogs.ui.screen import lines
from cogs.ui.screens.admin.ban import ban_form, ban_question, stake_lines, terms_question
from cogs.ui.screens.admin.member import member_screen, number_form, species_screen
from engine.combat.stats import MAX_LEVEL
from engine.game.admin import bans, member_record, members
from engine.game.core.context import DAY_MS, Who
from engine.game.core.messages import Refusal
from engine.game.tournaments import ban_stakes
from engine.game.tower.mercy_route import HIGHEST_MURDER_LEVEL

USUAL_LEVEL = 5


class MemberCommands(Feature):
    @functools.cached_property
    def _drafts(self) -> FormDrafts:
        return FormDrafts()

    @arena.command()
    async def ban(
        self,
        interaction: Interaction,
        member: discord.User,
        days: app_commands.Range[int, 1, bans.MOST_DAYS] | None = None,
        reason: app_commands.Range[str, 1, bans.LONGEST_REASON] | None = None,
    ) -> None:
        """Admins: bar a member from the game; their creatures are kept

        Args:
            member: Whom to bar
            days: For how many days from now; with no end if left out
            reason: Why, which they are shown
        """
        ctx = Context(interaction)
        # A reason alone does not make a timed ban endless.
        await self._ban_or_ask(ctx, ctx.member(member), days or (None if reason else 0), reason)

    @arena.command()
    async def unban(self, interaction: Interaction, member: discord.User) -> None:
        """Admins: let a member play again

        Args:
            member: Whom to let back
        """
        ctx = Context(interaction)
        await self._set_banned(ctx, ctx.member(member), False)

    @arena.command()
    @app_commands.autocomplete(species=any_species)
    async def grant(
        self,
        interaction: Interaction,
        member: discord.User,
        coins: app_commands.Range[int, 1, members.MAX_GRANT] | None = None,
        species: Typed | None = None,
        level: app_commands.Range[int, 1, MAX_LEVEL] = USUAL_LEVEL,
    ) -> None:
        """Admins: give a member coins or a creature

        Args:
            member: Who gets it
            coins: How many coins
            species: The creature's species
            level: The creature's level
        """
        ctx = Context(interaction)
        species_id = resolve(self.game.pack.species_by_name, species, ctx.t.species) if species else ""
        await self._grant(ctx, ctx.member(member), coins or 0, species_id, level)

    @on_press("member_pick")
    async def pick_member(self, ctx: Context) -> None:
        await self._show(ctx, ctx.picked_member[0])

    @on_press("member_banned")
    async def pick_banned(self, ctx: Context) -> None:
        """They may have left the server, and so Discord's own menu."""
        await self.open_member(ctx, picked_number(ctx))

    @on_press("member")
    async def open_member(self, ctx: Context, user_id: int) -> None:
        await self._show(ctx, await self._member(ctx, user_id))

    @on_press("member_ban")
    async def ask_ban(self, ctx: Context, user_id: int) -> None:
        member = await self._member(ctx, user_id)
        await ctx.show(ban_question(ctx.t, ctx.who, member, await ban_stakes.read(self.game, member)))

    @on_press("confirm:ban")
    async def confirm_ban(self, ctx: Context, user_id: int) -> None:
        await self._set_banned(ctx, await self._member(ctx, user_id), True)

    @on_press("confirm:ban_as")
    async def confirm_terms(self, ctx: Context, user_id: int, days: int, draft: str) -> None:
        """A reason does not fit in a button, which names the draft that holds it."""
        reason = self._drafts.kept(ctx, draft).get("reason")
        if draft and reason is None:
            raise Refusal("stale")
        await self._set_banned(ctx, await self._member(ctx, user_id), True, days, reason)

    @on_press("ban_terms")
    async def set_ban_terms(self, ctx: Context, user_id: int) -> None:
        member, now = await self._member(ctx, user_id), self.game.clock.now()
        ban = await bans.read(self.game, member)
        if not ctx.answers:
            return await self._drafts.open(ctx, ban_form(ctx.t, member, ban, now))
        with self._drafts.reading(ctx) as answers:
            typed = answers.get("days", "").strip()
            if typed and not (typed.isdecimal() and 0 < int(typed) <= bans.MOST_DAYS):
                raise Refusal("ban_days", query=typed, highest=bans.MOST_DAYS)
            days = int(typed or 0)
            reason = answers.get("reason", "")
            if not ban:  # the form came from the question
                return await self._set_banned(ctx, member, True, days, reason)
            return await self._ban_or_ask(ctx, member, None if days == bans.days_left(ban, now) else days, reason)

    @on_press("member_unban")
    async def lift_ban(self, ctx: Context, user_id: int) -> None:
        await self._set_banned(ctx, await self._member(ctx, user_id), False)

    @on_press("member_coins")
    async def give_coins(self, ctx: Context, user_id: int) -> None:
        """A button opens its form, which comes back to the same handler with its answer."""
        t, most = ctx.t, members.MAX_GRANT
        if not ctx.answers:
            form = number_form(t, f"member_coins:{user_id}", t("member.give_coins"), "gift", most)
            return await self._drafts.open(ctx, form)
        return await self._grant(ctx, await self._member(ctx, user_id), self._typed_number(ctx, 1, most))

    @on_press("member_species")
    async def list_species(self, ctx: Context, user_id: int, page: int = 1, _: str = "") -> None:
        await ctx.show(species_screen(ctx.t, await self._member(ctx, user_id), self.game.pack.species, page))

    @on_press("member_pick_species")
    async def pick_species(self, ctx: Context, user_id: int, _: str) -> None:
        await self.give_creature(ctx, user_id, "".join(ctx.values))

    @on_press("member_creature")
    async def give_creature(self, ctx: Context, user_id: int, species: str) -> None:
        route, name = f"member_creature:{user_id}:{species}", ctx.t.species(self._known(species))
        if not ctx.answers:
            form = number_form(ctx.t, route, name, "level", MAX_LEVEL, str(USUAL_LEVEL))
            return await self._drafts.open(ctx, form, route)
        level = self._typed_number(ctx, 1, MAX_LEVEL)
        return await self._grant(ctx, await self._member(ctx, user_id), 0, species, level)

    @on_press("member_refund")
    async def refund(self, ctx: Context, user_id: int) -> None:
        member = await self._member(ctx, user_id)
        coins = await members.refund(self.game, ctx.who, member, picked_number(ctx))
        await self._show(ctx, member, ctx.t("arena.refunded", name=plain(member.name), coins=coins))

    @on_press("member_murder")
    async def override_murder(self, ctx: Context, user_id: int) -> None:
        t, most = ctx.t, HIGHEST_MURDER_LEVEL
        if not ctx.answers:
            form = number_form(t, f"member_murder:{user_id}", t("member.murder"), "fixed", most)
            return await self._drafts.open(ctx, form)
        member, level = await self._member(ctx, user_id), self._typed_number(ctx, 0, most)
        await members.override_murder_level(self.game, ctx.who, member, level)
        told = t("arena.overridden" if level else "arena.not_overridden", name=plain(member.name), level=level)
        return await self._show(ctx, member, told)

    async def _ban_or_ask(self, ctx: Context, member: Who, days: int | None, reason: str | None) -> None:
        """Asks before a ban of oneself, or one that costs a tournament, which lifting it does not give back."""
        old, until = await bans.read(self.game, member), self.game.clock.now() + days * DAY_MS if days else None
        stakes = await ban_stakes.read(self.game, member)
        still_in = [each for each in stakes if (each.outlasts(old.until) if old else not each.lost)]
        lost = [] if old and days is None else [each for each in still_in if not each.outlasts(until)]
        if not lost and (old or member.user_id != ctx.who.user_id):
            return await self._set_banned(ctx, member, True, days, reason)
        draft = ""
        if reason is not None:
            self._drafts.keep(ctx, draft := str(ctx.interaction.id), {"reason": reason})
        return await ctx.show(terms_question(ctx.t, ctx.who, member, lost, days or 0, draft))

    async def _set_banned(
        self, ctx: Context, member: Who, banned: bool, days: int | None = None, reason: str | None = None
    ) -> None:
        stakes = await ban_stakes.read(self.game, member)  # first, because a withdrawn sign-up leaves no trace
        await members.set_banned(self.game, ctx.who, member, banned, days, reason)
        told = ctx.t("arena.banned" if banned else "arena.unbanned", name=plain(member.name))
        ban = await bans.read(self.game, member)
        await self._show(ctx, member, lines(told, stake_lines(ctx.t, stakes, ban) if ban else None))

    async def _grant(self, ctx: Context, member: Who, coins: int, species: str = "", level: int = USUAL_LEVEL) -> None:
        await members.grant_gifts(self.game, ctx.who, member, ctx.interaction.id, coins, species, level)
        t, name = ctx.t, plain(member.name)
        told = lines(
            t("arena.granted_coins", name=name, count=coins) if coins else None,
            t("arena.granted_creature", name=name, level=level, species=plain(t.species(species))) if species else None,
        )
        await self._show(ctx, member, told)

    async def _show(self, ctx: Context, member: Who, news: str | None = None, page: int = 1) -> None:
        record = await member_record.read(self.game, member, page)
        await ctx.show(member_screen(ctx.t, record, self.game.clock.now(), news))

    async def _member(self, ctx: Context, user_id: int) -> Who:
        """A button holds only the id, and a member with no account has no stored name."""
        name = await member_record.stored_name(self.game, Who(ctx.who.server_id, user_id))
        return Who(ctx.who.server_id, user_id, name or ctx.t("member.unnamed", id=str(user_id)))

    def _known(self, species: str) -> str:
        if species not in self.game.pack.species:
            raise Refusal("stale")
        return species

    def _typed_number(self, ctx: Context, lowest: int, highest: int) -> int:
        with self._drafts.reading(ctx) as answers:
            typed = answers.get("number", "").strip()
            if not typed.isdecimal() or not lowest <= int(typed) <= highest:
                raise Refusal("not_in_range", query=typed, lowest=lowest, highest=highest)
            return int(typed)
