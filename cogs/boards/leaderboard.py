"""/leaderboard: who is on top, where a member stands, and how two have fared against each other."""

import discord
from discord import app_commands

from cogs.battles.format_options import FormatName
from cogs.runtime.access import is_admin, require_admin
from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import choices
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.ui.screens.boards.board import BoardView, around_screen, board_screen, board_view
from cogs.ui.screens.boards.board_queries import file_screen, more_screen, species_screen, versus_screen
from engine.game.core.context import Who
from engine.game.core.duel_formats import format_called
from engine.game.core.messages import Refusal
from engine.game.rankings import board_files, head_to_head, leaderboards, own_board, species_boards
from engine.game.rankings.board_kinds import KINDS, SPECIES_KINDS


class Leaderboard(Feature):
    @app_commands.command()
    @app_commands.choices(board=choices("board.kind", KINDS))
    async def leaderboard(
        self,
        interaction: Interaction,
        board: str | None = None,
        season: app_commands.Range[int, 1, 9999] | None = None,
        format: FormatName | None = None,
        member: discord.User | None = None,
        versus: discord.User | None = None,
        csv: bool = False,
    ) -> None:
        """See who is on top, and your own rank

        Args:
            board: Which board; one that you are on if left out
            season: An earlier season's board
            format: The format or ruleset whose board to show
            member: Show the places around this member, or around you
            versus: Show your record against this member, or that of `member`
            csv: Admins: get the whole board as a file
        """
        ctx = Context(interaction)
        key = format_called(await self.game.server(ctx.who.server_id), self.game.pack, format).key if format else ""
        if csv and (member or versus):
            raise Refusal("csv_of_member")
        if csv:
            await self.export(ctx, key, board or "duel", season or 0)
        elif versus:
            await self._versus(ctx, ctx.member(member) if member else ctx.who, ctx.member(versus))
        elif member:
            board, key = await own_board.choose(self.game, ctx.member(member), board, key, season or 0)
            await self._around(ctx, await self._view(ctx, key, board, season or 0), ctx.member(member))
        else:
            board, key = await own_board.choose(self.game, ctx.who, board, key, season or 0)
            await self.show(ctx, key, board, season or 0)

    @on_press("boards", Reach.ANY_CHANNEL)
    async def switch(self, ctx: Context, key: str, season: int = 0) -> None:
        await self.show(ctx, key, "".join(ctx.values), season)

    @on_press("ladders", Reach.ANY_CHANNEL)
    async def pick_format(self, ctx: Context, season: int = 0, kind: str = "duel") -> None:
        await self.show(ctx, "".join(ctx.values), kind, season)

    @on_press("board", Reach.ANY_CHANNEL)
    async def show(
        self, ctx: Context, key: str = "", kind: str = "", season: int = 0, page: int = 1, _: str = ""
    ) -> None:
        if not (key or kind):
            kind, key = await own_board.choose(self.game, ctx.who, None, "", season)
        kind = kind or "duel"
        view = await self._view(ctx, key, kind, season)
        if kind in SPECIES_KINDS:
            species = await species_boards.read(self.game, ctx.who.server_id, kind, view.key, season)
            await ctx.show(species_screen(ctx.t, view, species, page))
        else:
            board = await leaderboards.read_kind(self.game, ctx.who, kind, view.key, page, season)
            await ctx.show(board_screen(ctx.t, view, board))

    @on_press("board_around", Reach.ANY_CHANNEL)
    async def around_me(self, ctx: Context, key: str, kind: str, season: int) -> None:
        await self._around(ctx, await self._view(ctx, key, kind, season), ctx.who)

    @on_press("board_more", Reach.ANY_CHANNEL)
    async def more(self, ctx: Context, key: str, kind: str, season: int) -> None:
        await ctx.show(more_screen(ctx.t, await self._view(ctx, key, kind, season), admin=await is_admin(ctx)))

    @on_press("board_member", Reach.ANY_CHANNEL)
    async def find_member(self, ctx: Context, key: str, kind: str, season: int) -> None:
        await self._around(ctx, await self._view(ctx, key, kind, season), ctx.picked_member[0])

    @on_press("board_versus", Reach.ANY_CHANNEL)
    async def pick_rival(self, ctx: Context) -> None:
        await self._versus(ctx, ctx.who, ctx.picked_member[0])

    @on_press("board_csv", Reach.ANY_CHANNEL)
    async def export(self, ctx: Context, key: str, kind: str, season: int) -> None:
        await require_admin(ctx)
        view = await self._view(ctx, key, kind, season)
        async with self.bot.heavy_work.turn(ctx.who):
            file = await board_files.export(self.game, ctx.who.server_id, kind, view.key, season)
        await ctx.reply(file_screen(ctx.t, view, file))

    async def _view(self, ctx: Context, key: str, kind: str, season: int) -> BoardView:
        return board_view(await self.game.server(ctx.who.server_id), self.game.pack, key, kind, season)

    async def _around(self, ctx: Context, view: BoardView, member: Who) -> None:
        if view.kind in SPECIES_KINDS:
            raise Refusal("species_board_of_member")
        board = await leaderboards.read_kind(self.game, member, view.kind, view.key, season=view.season, around=True)
        await ctx.show(around_screen(ctx.t, view, board, None if member == ctx.who else member.name))

    async def _versus(self, ctx: Context, first: Who, second: Who) -> None:
        await ctx.show(versus_screen(ctx.t, await head_to_head.read(self.game, first, second)))
