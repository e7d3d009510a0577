"""/calc: the damage between two creatures under the server's rules."""

import contextlib

from discord import app_commands

from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import RULESET_CHOICES, Suggestions, Typed, resolve, suggesting
from cogs.ui.markup import clip, edge_mark, icons, plain
from cogs.ui.screen import Screen, lines
from cogs.ui.screens.formulas import working
from cogs.ui.screens.replay import blow_name, revision_name
from cogs.ui.text import Text
from engine.combat.estimates import Blow
from engine.combat.registry import RULESETS
from engine.combat.stats import MAX_LEVEL
from engine.game.battles import calculator
from engine.game.battles.calculator import Calculation
from engine.game.core.messages import Refusal
from engine.game.creatures import collection

OWN_SUGGESTIONS = 10


@suggesting
async def creatures_and_species(ctx: Context, typed: str) -> Suggestions:
    own = []
    with contextlib.suppress(Refusal):  # someone who has not started may still compare species
        own = (await collection.suggest(ctx.game, ctx.who, typed))[:OWN_SUGGESTIONS]
    return [
        *(
            (f"#{each.number} {each.name} · {ctx.t('creature.level', level=each.level)}", f"#{each.number}")
            for each in own
        ),
        *((ctx.t.species(each), each) for each in ctx.game.pack.species_by_name.search(typed)),
    ]


@suggesting
async def any_move(ctx: Context, typed: str) -> Suggestions:
    return [(ctx.t.move(each), each) for each in ctx.game.pack.moves_by_name.search(typed)]


class Calculator(Feature):
    @app_commands.command()
    @app_commands.choices(ruleset=RULESET_CHOICES)
    @app_commands.autocomplete(attacker=creatures_and_species, defender=creatures_and_species, move=any_move)
    async def calc(
        self,
        interaction: Interaction,
        attacker: Typed,
        defender: Typed,
        move: Typed | None = None,
        ruleset: str | None = None,
        level: app_commands.Range[int, 1, MAX_LEVEL] | None = None,
    ) -> None:
        """Work out the damage between two creatures under this server's rules

        Args:
            attacker: One of your creatures, or any species
            defender: One of your creatures, or any species
            move: Any move; the attacker's own if left out
            ruleset: The rules to use; the server's own if left out
            level: The level of both; as in a duel if left out
        """
        ctx = Context(interaction)
        move_id = resolve(self.game.pack.moves_by_name, move, ctx.t.move) if move else None
        estimate = await calculator.estimate(self.game, ctx.who, attacker, defender, move_id, ruleset, level)
        await ctx.reply(_screen(ctx.t, estimate))


def _screen(t: Text, found: Calculation) -> Screen:
    ruleset, estimate = found.setup.ruleset, found.estimate
    attacker, defender = (
        f"{icons(fighter.elements)} **{plain(clip(name, 20))}**"
        + (f" · {t('creature.level', level=fighter.level)}" if RULESETS[ruleset].uses_growth else "")
        for name, fighter in zip(found.names, (side.fighters[0] for side in found.setup.sides), strict=True)
    )
    body = lines(
        attacker,
        t("calc.against", defender=defender, hp=estimate.target_hp) + "\n",
        *(_range(t, found, blow) for blow in estimate.blows),
    )
    fields = [
        (t("calc.best", move=plain(blow_name(t, ruleset, blow.high))), working(t, found.setup, blow.high))
        for blow in estimate.blows[: estimate.formulas]
    ]
    footer = f"{t(f'calc.assumes.{ruleset}')}\n{revision_name(t, found.revision)}"
    return Screen(t("calc.title", ruleset=t(f"ruleset.{ruleset}")), body, fields=fields, footer=footer)


def _range(t: Text, found: Calculation, blow: Blow) -> str:
    low, high = max(0, blow.low.amount), max(0, blow.high.amount)
    shares = [round(100 * amount * blow.hits / found.estimate.target_hp) for amount in (low, high)]
    name = plain(blow_name(t, found.setup.ruleset, blow.high))
    head = f"{name}: **{_span(low, high)}**{f' ×{blow.hits}' if blow.hits > 1 else ''} {edge_mark(blow.high.edge)}"
    critical = f" · {t('calc.critical', amount=blow.critical.amount)}" if blow.critical and high else ""
    return f"{head}\n└ {t('calc.share', share=_span(*shares))}{critical}"


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"
