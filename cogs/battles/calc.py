"""/calc: the damage between two creatures under the server's rules."""

import contextlib
import functools

import discord
from discord import app_commands

from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import RULESET_CHOICES, Suggestions, Typed, choices, creature_suggestion, resolve, suggesting
from cogs.runtime.router import on_press
from cogs.ui.battle.scene import Scene
from cogs.ui.screen import Button
from cogs.ui.screens.battles.calc import calculation_screen, hit_screen
from engine.combat.estimates import WEAKENED, WIDEST_STAGE, Conditions
from engine.combat.moves import STATUSES
from engine.combat.stats import MAX_LEVEL
from engine.game.battles import calculator, replays
from engine.game.core.context import Who
from engine.game.core.messages import Refusal
from engine.game.creatures import collection

OWN_SUGGESTIONS = 10
Stage = app_commands.Range[int, -WIDEST_STAGE, WIDEST_STAGE]


async def _creatures_and_species(owner_option: str, ctx: Context, typed: str) -> Suggestions:
    if owner := getattr(ctx.interaction.namespace, owner_option):
        theirs = await collection.suggest(ctx.game, Who(ctx.who.server_id, owner.id), typed)
        return [creature_suggestion(ctx, each) for each in theirs]
    own = []
    with contextlib.suppress(Refusal):  # someone who has not started may still compare species
        own = (await collection.suggest(ctx.game, ctx.who, typed))[:OWN_SUGGESTIONS]
    return [
        *(creature_suggestion(ctx, each) for each in own),
        *((ctx.t.species(each), each) for each in ctx.game.pack.species_by_name.search(typed)),
    ]


attackers = suggesting(functools.partial(_creatures_and_species, "attacker_owner"))
defenders = suggesting(functools.partial(_creatures_and_species, "defender_owner"))


@suggesting
async def any_move(ctx: Context, typed: str) -> Suggestions:
    return [(ctx.t.move(each), each) for each in ctx.game.pack.moves_by_name.search(typed)]


class Calculator(Feature):
    @app_commands.command()
    @app_commands.choices(
        ruleset=RULESET_CHOICES,
        attacker_status=choices("status", ("burn", WEAKENED)),
        defender_status=choices("status", STATUSES),
    )
    @app_commands.autocomplete(attacker=attackers, defender=defenders, move=any_move)
    async def calc(
        self,
        interaction: Interaction,
        attacker: Typed,
        defender: Typed,
        move: Typed | None = None,
        ruleset: str | None = None,
        level: app_commands.Range[int, 1, MAX_LEVEL] | None = None,
        attacker_owner: discord.Member | None = None,
        defender_owner: discord.Member | None = None,
        attack_stage: Stage = 0,
        defense_stage: Stage = 0,
        attacker_status: str = "",
        defender_status: str = "",
    ) -> None:
        """Work out the damage between two creatures under this server's rules

        Args:
            attacker: One of your creatures, or a species for an average one
            defender: One of your creatures, or a species for an average one
            move: Any move; the attacker's own if left out
            ruleset: The rules to use; the server's own if left out
            level: The level of both; as in a duel if left out
            attacker_owner: The member whose creature attacks
            defender_owner: The member whose creature defends
            attack_stage: The stage of the stat that the attacker hits with
            defense_stage: The stage of the stat that the defender takes it with
            attacker_status: A status that softens the attacker's hits
            defender_status: The defender's status, which some moves exploit
        """
        ctx = Context(interaction)
        move_id = resolve(self.game.pack.moves_by_name, move, ctx.t.move) if move else None
        first, second = (ctx.member(each) if each else None for each in (attacker_owner, defender_owner))
        conditions = Conditions(attack_stage, defense_stage, attacker_status, defender_status)
        found = await calculator.estimate(
            self.game, ctx.who, attacker, defender, move_id, ruleset, level, (first, second), conditions
        )
        await ctx.reply(calculation_screen(ctx.t, found))

    @on_press("calc")
    async def from_replay(self, ctx: Context, battle_id: int, index: int) -> None:
        replay = await replays.open_replay(self.game, ctx.who.server_id, battle_id)
        found, hit, scene = calculator.of_hit(replay, index), replay.events[index], Scene(ctx.t, replay.record)
        found = found._replace(names=(scene.label(1 - hit.side, hit.by), scene.label(hit.side, hit.slot)))
        back = Button(f"replay:{battle_id}:{replay.page_holding(index)}", ctx.t("replay.back"), "↩️")
        await ctx.show(hit_screen(ctx.t, found, hit.amount, [back]))
