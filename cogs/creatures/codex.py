"""/codex: every species, move, trait and element."""

from discord import app_commands

from cogs.runtime.base_bot import BaseBot, Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import Suggestions, Typed, resolve, suggesting
from cogs.runtime.router import on_press
from cogs.ui.screens.creatures import codex as screens
from cogs.ui.screens.creatures.habitats import with_hunt
from cogs.ui.text import Text
from engine.combat.elements import Element
from engine.content.matching import Names
from engine.game.core.messages import Refusal
from engine.game.creatures import collection
from engine.game.wild import hunts


@suggesting
async def entries(ctx: Context, typed: str) -> Suggestions:
    codex = ctx.bot.get_cog("Codex")
    assert isinstance(codex, Codex)
    return [(_label(ctx.t, entry), entry) for entry in codex.names.search(typed)]


class Codex(Feature):
    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        pack, texts = self.game.pack, bot.texts.values()
        traits = dict.fromkeys(each.trait for each in pack.species.values() if each.trait)
        named = [
            *((t(f"element.{each}"), f"element/{each}") for each in Element for t in texts),
            *((each.name, f"species/{each.id}") for each in pack.species.values()),
            *((t.move(each), f"move/{each}") for each in pack.moves for t in texts),
            *((t(f"trait.{each}.name"), f"trait/{each}") for each in traits for t in texts),
        ]
        self.names = Names(named)
        self._entries = {entry for _, entry in named}

    @app_commands.command()
    @app_commands.autocomplete(entry=entries)
    async def codex(self, interaction: Interaction, entry: Typed | None = None, missing: bool = False) -> None:
        """Look up any species, move, trait or element

        Args:
            entry: A species, move, trait or element, in either language
            missing: List only the species that you still lack
        """
        ctx = Context(interaction)
        if entry is None:
            return await (self.list_missing(ctx) if missing else self.turn_page(ctx))
        if entry not in self._entries:
            entry = resolve(self.names, entry, lambda each: _label(ctx.t, each))
        return await self.open(ctx, entry)

    @on_press("codex")
    async def turn_page(self, ctx: Context, page: int = 1, _: str = "") -> None:
        await ctx.show(screens.index_screen(ctx.t, await collection.known_species(self.game, ctx.who), page))

    @on_press("missing")
    async def list_missing(self, ctx: Context, page: int = 1, _: str = "") -> None:
        await ctx.show(screens.missing_screen(ctx.t, await collection.known_species(self.game, ctx.who), page))

    @on_press("entry")
    async def open(self, ctx: Context, entry: str = "") -> None:
        if (entry := entry or ctx.values[0]) not in self._entries:
            raise Refusal("stale")
        kind, name = entry.split("/")
        if kind == "element":
            await ctx.show(screens.element_screen(ctx.t, Element(name)))
        elif kind == "move":
            await ctx.show(screens.move_screen(ctx.t, self.game.pack.moves[name]))
        elif kind == "trait":
            await ctx.show(screens.trait_screen(ctx.t, name, (await self.game.server(ctx.who.server_id)).rules))
        else:
            species, prospects = self.game.pack.species[name], await hunts.prospects(self.game, ctx.who)
            screen = screens.species_screen(ctx.t, species, name in prospects.known, prospects.rules)
            await ctx.show(with_hunt(ctx.t, screen, prospects, species))


def _label(t: Text, entry: str) -> str:
    kind, name = entry.split("/")
    names = {"element": t.element, "move": t.move, "species": t.species}
    return f"{t(f'trait.{name}.name') if kind == 'trait' else names[kind](name)} · {t(f'codex.kind.{kind}')}"
