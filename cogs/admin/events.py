"""/arena event, the buttons and forms of events, and their announcements."""

from discord import app_commands

from cogs.admin import rule_actions as actions
from cogs.admin.arena_group import arena
from cogs.admin.rule_options import Value, keys, read_key, values
from cogs.runtime.base_bot import BaseBot, Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.form_drafts import FormDrafts
from cogs.runtime.notice_drawing import NotReady, draws_notice
from cogs.runtime.options import Typed, resolve
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.ui.markup import clip, plain
from cogs.ui.screen import Screen
from cogs.ui.screens.admin import events as screens
from cogs.ui.screens.admin.rule_editor import rule_screen
from cogs.ui.text import Text
from engine.combat.elements import Element
from engine.content.rules.overrides import Overrides
from engine.game.admin.layers import layer_of
from engine.game.core.messages import Refusal
from engine.game.core.notices import NoticeRow, data_of
from engine.game.events import planning, ready_made
from engine.game.events.layer import EventLayer, event_key, event_layer, layer_over
from engine.game.events.planning import LONGEST_NAME, MOST_HOURS, Plan
from engine.game.events.times import read_start
from engine.game.events.turning import EVENT_NEWS


class EventCommands(Feature):
    @arena.command()
    @app_commands.autocomplete(key=keys(), value=values)
    async def event(
        self,
        interaction: Interaction,
        name: app_commands.Range[str, 1, LONGEST_NAME] | None = None,
        hours: app_commands.Range[int, 1, MOST_HOURS] | None = None,
        key: Typed | None = None,
        value: Value | None = None,
        start: app_commands.Range[str, 1, 40] | None = None,
        weekly: bool = False,
    ) -> None:
        """Admins: change the rules for a time; with no options, see all events

        Args:
            name: What members see it called
            hours: How long it lasts
            key: A rule that it changes
            value: That rule's value meanwhile; for a list, names to add
            start: In the server's time zone, as "saturday 18:00" or "YYYY-MM-DD 18:00"; at once if left out
            weekly: Whether it comes again each week
        """
        server = await self.game.server((ctx := Context(interaction)).who.server_id)
        if not any((name, hours, key, value, start, weekly)):
            return await ctx.show(screens.events_screen(ctx.t, server))
        if not (name and hours) or (value and not key):
            raise Refusal("event.needs_rule" if name and hours else "event.needs_name")
        rule = read_key(layer_of(server, self.game.pack, None), key) if key else None

        def edit(layer: EventLayer) -> Overrides:
            return layer.setting(rule, value) if rule and value else {}

        plan = Plan(
            name, hours, read_start(start or "", server.time_zone, self.game.clock.now(), ctx.t.language), weekly
        )
        made = await planning.create(self.game, ctx.who, plan, interaction.channel_id or 0, edit)
        if rule and not value:
            return await ctx.show(rule_screen(ctx.t, await actions.opened(ctx, event_key(made)), rule, 1, admin=True))
        return await actions.show_event(ctx, made, made=True)


class Events(Feature):
    reach = Reach.EVEN_BANNED
    admins_only = True

    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self._drafts = FormDrafts()

    @on_press("events")
    async def show_all(self, ctx: Context) -> None:
        await ctx.show(screens.events_screen(ctx.t, await self.game.server(ctx.who.server_id)))

    @on_press("event_open")
    async def show_one(self, ctx: Context) -> None:
        if not (picked := "".join(ctx.values)).isdecimal():
            raise Refusal("stale")
        await actions.show_event(ctx, int(picked))

    @on_press("event_species")
    async def ask_species(self, ctx: Context) -> None:
        await self._drafts.open(ctx, screens.species_form(ctx.t))

    @on_press("event_ready")
    async def make_ready(self, ctx: Context, kind: str) -> None:
        game, t, who, here = self.game, ctx.t, ctx.who, ctx.interaction.channel_id or 0
        if kind == "radiant":
            made = await ready_made.radiant_weekend(game, who, t("event.ready.radiant"), here)
        elif kind == "xp":
            made = await ready_made.double_xp(game, who, t("event.ready.xp"), here)
        elif kind == "element" and (element := "".join(ctx.values)) in list(Element):
            name = t("event.ready.element", element=t(f"element.{element}"))
            made = await ready_made.featured_element(game, who, name, here, element)
        elif kind == "species":
            with self._drafts.reading(ctx) as answers:
                species = resolve(game.pack.species_by_name, answers.get(screens.SPECIES, ""), t.species)
                name = clip(t("event.ready.species", species=t.species(species)), LONGEST_NAME - 2)
                made = await ready_made.featured_species(game, who, name, here, species)
        else:
            raise Refusal("stale")
        await actions.show_event(ctx, made, made=True)

    @on_press("event_form")
    async def ask_plan(self, ctx: Context, event_id: int = 0) -> None:
        server = await self.game.server(ctx.who.server_id)
        event = event_layer(server, self.game.pack, event_id).event if event_id else None
        await self._drafts.open(ctx, screens.plan_form(ctx.t, server, self.game.clock.now(), event))

    @on_press("event_plan")
    async def plan(self, ctx: Context, event_id: int = 0, after: int = 0) -> None:
        zone = (await self.game.server(ctx.who.server_id)).time_zone
        with self._drafts.reading(ctx) as answers:
            day, hours = answers.get(screens.DAY, screens.NOW), answers.get(screens.HOURS, "").strip()
            start = "" if day == screens.NOW else f"{day} {answers.get(screens.TIME, '')}"
            plan = Plan(
                answers.get(screens.NAME, ""),
                int(hours) if hours.isdecimal() else 0,
                read_start(start, zone, self.game.clock.now()),
                answers.get(screens.REPEAT) == screens.WEEKLY,
            )
            if event_id:
                await planning.replan(self.game, ctx.who, event_id, after, plan)
            shown = event_id or await planning.create(self.game, ctx.who, plan, ctx.interaction.channel_id or 0)
        await actions.show_event(ctx, shown, made=not event_id)

    @on_press("event_begin")
    async def ask_begin(self, ctx: Context, event_id: int) -> None:
        server = await self.game.server(ctx.who.server_id)
        if (event := event_layer(server, self.game.pack, event_id).event).running:
            raise Refusal("event.moved_on")
        await ctx.show(screens.begin_question(ctx.t, server, event, self.game.clock.now()))

    @on_press("confirm:event_begin")
    async def begin(self, ctx: Context, event_id: int, after: int, keep_end: int) -> None:
        await planning.begin_early(self.game, ctx.who, event_id, after, keep_end=bool(keep_end))
        await actions.show_event(ctx, event_id, made=True)

    @on_press("event_stop")
    async def ask_stop(self, ctx: Context, event_id: int, way: str) -> None:
        event = event_layer(await self.game.server(ctx.who.server_id), self.game.pack, event_id).event
        if way == "end" and not event.running:
            raise Refusal("event.moved_on")
        await ctx.show(screens.stop_question(ctx.t, event, "end" if way == "end" else "cancel"))

    @on_press("confirm:event")
    async def stop(self, ctx: Context, event_id: int, after: int, way: str) -> None:
        event = await planning.end(self.game, ctx.who, event_id, after, for_good=way != "end")
        news = ctx.t("event.over" if way == "end" else "event.cancelled", name=plain(ctx.t.event(event.name)))
        await ctx.show(screens.events_screen(ctx.t, await self.game.server(ctx.who.server_id), news))

    @draws_notice(EVENT_NEWS)
    async def announcement(self, t: Text, notice: NoticeRow) -> Screen | None:
        if notice.final:
            return screens.over_screen(t, t.event(data_of(notice)["name"])) if notice.message_id else None
        server = await self.game.server(notice.server_id)
        if not (event := next((each for each in server.events if str(each.id) == notice.subject), None)):
            raise NotReady  # it has just ended, and its notice with it
        return screens.news_screen(t, server, layer_over(server, self.game.pack, event))
