"""The team builder's buttons. Its command is under /team."""

from cogs.battles.draft import open_duel
from cogs.runtime.base_bot import BaseBot, Feature
from cogs.runtime.context import Context
from cogs.runtime.form_drafts import FormDrafts
from cogs.runtime.router import on_press
from cogs.ui.screens.creatures import builder as screens
from cogs.ui.screens.creatures.builder_place import place_screen, species_screen
from engine.analysis.builds import SIZE
from engine.game.building import builder
from engine.game.core.messages import Refusal
from engine.game.core.refusals import NotStarted
from engine.game.duels import starting


class Builder(Feature):
    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self._drafts = FormDrafts()

    @on_press("build")
    async def open(self, ctx: Context) -> None:
        await show_builder(ctx, None)

    @on_press("build:place")
    async def open_place(self, ctx: Context, team_id: int, place: int = -1) -> None:
        place = _place(int(ctx.values[0]) if ctx.values else place)
        await ctx.show(place_screen(ctx.t, await builder.look(self.game, ctx.who, team_id), place))

    @on_press("build:browse")
    async def browse(
        self, ctx: Context, team_id: int, place: int, element: str = "", page: int = 1, _: str = ""
    ) -> None:
        bench = await builder.look(self.game, ctx.who, team_id)
        await ctx.show(species_screen(ctx.t, bench, _place(place), "".join(ctx.values) or element, page))

    @on_press("build:species")
    async def set_species(self, ctx: Context, team_id: int, place: int) -> None:
        bench = await builder.set_species(self.game, ctx.who, team_id, place, "".join(ctx.values))
        await ctx.show(place_screen(ctx.t, bench, place))

    @on_press("build:moves")
    async def set_moves(self, ctx: Context, team_id: int, place: int, species: str) -> None:
        bench = await builder.train(self.game, ctx.who, team_id, place, species, moves=ctx.values)
        await ctx.show(place_screen(ctx.t, bench, place))

    @on_press("build:nature")
    async def set_nature(self, ctx: Context, team_id: int, place: int, species: str) -> None:
        bench = await builder.train(self.game, ctx.who, team_id, place, species, nature="".join(ctx.values))
        await ctx.show(place_screen(ctx.t, bench, place))

    @on_press("build:try")
    async def practise(self, ctx: Context, team_id: int) -> None:
        bench = await builder.use(self.game, ctx.who, team_id)
        await open_duel(ctx, await starting.practise(self.game, ctx.who, ctx.message_ref(), bench.format.key))

    @on_press("build:code")
    async def show_code(self, ctx: Context, team_id: int) -> None:
        await ctx.show(screens.code_screen(ctx.t, await builder.look(self.game, ctx.who, team_id)))

    @on_press("build:type")
    async def type_code(self, ctx: Context, team_id: int) -> None:
        """With no team, the code makes a new one."""
        if not ctx.answers:
            bench = await builder.look(self.game, ctx.who, team_id) if team_id else None
            return await self._drafts.open(ctx, screens.code_form(ctx.t, bench))
        with self._drafts.reading(ctx) as answers:
            bench = await builder.from_code(self.game, ctx.who, answers["code"], team_id)
        return await ctx.show(screens.bench_screen(ctx.t, bench, saved=True))

    @on_press("build:teams")
    async def list_teams(self, ctx: Context) -> None:
        await ctx.show(screens.teams_screen(ctx.t, await builder.look(self.game, ctx.who)))

    @on_press("build:use")
    async def use(self, ctx: Context) -> None:
        await ctx.show(screens.bench_screen(ctx.t, await builder.use(self.game, ctx.who, int(ctx.values[0]))))

    @on_press("build:new", spends=True, steers=True)
    async def start_another(self, ctx: Context, copy_of: int) -> None:
        await ctx.show(screens.bench_screen(ctx.t, await builder.start_another(self.game, ctx.who, copy_of)))

    @on_press("build:name")
    async def rename(self, ctx: Context, team_id: int) -> None:
        if not ctx.answers:
            bench = await builder.look(self.game, ctx.who, team_id)
            return await self._drafts.open(ctx, screens.name_form(ctx.t, bench.team))
        with self._drafts.reading(ctx) as answers:
            bench = await builder.rename(self.game, ctx.who, team_id, answers["name"])
        return await ctx.show(screens.teams_screen(ctx.t, bench))

    @on_press("build:delete")
    async def ask_to_delete(self, ctx: Context, team_id: int) -> None:
        await ctx.show(screens.delete_question(ctx.t, await builder.look(self.game, ctx.who, team_id)))

    @on_press("confirm:unbuild")
    async def delete(self, ctx: Context, team_id: int) -> None:
        await builder.delete(self.game, ctx.who, team_id)
        await self.list_teams(ctx)


async def show_builder(ctx: Context, code: str | None) -> None:
    if not code:
        return await ctx.show(screens.bench_screen(ctx.t, await builder.look(ctx.game, ctx.who)))
    try:
        bench = await builder.from_code(ctx.game, ctx.who, code)
    except Refusal as refusal:  # Discord has emptied the command, so the code is handed back
        return await ctx.show(screens.refused_code(ctx.t, refusal.note, code, not isinstance(refusal, NotStarted)))
    return await ctx.show(screens.bench_screen(ctx.t, bench, saved=True))


def _place(place: int) -> int:
    if place not in range(SIZE):
        raise Refusal("stale")
    return place
