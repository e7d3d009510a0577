"""/shop and /daily: spending coins, and the day's free ones."""

from collections.abc import Awaitable
from dataclasses import replace

from discord import app_commands

from cogs.live.kinds.wild import BALL_ICONS
from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.router import on_press
from cogs.ui.markup import moment
from cogs.ui.screen import Button, Menu, Option, Row, Screen, Style, lines
from cogs.ui.screens.player.wardrobe import wardrobe_button
from cogs.ui.text import Text
from engine.game.core.messages import Refusal
from engine.game.creatures.growth import xp_to_pass
from engine.game.economy import daily, shop
from engine.game.economy.shop import DRINK, SNACK, Counter, Ware
from engine.game.players import hints
from engine.game.wild.captures import BALLS

ICONS = BALL_ICONS | {SNACK: "🌰", DRINK: "🧃"}
QUANTITIES = (1, 5)


class Shop(Feature):
    @app_commands.command()
    async def shop(self, interaction: Interaction) -> None:
        """Spend coins on better balls, snacks and energy"""
        await self.browse(Context(interaction))

    @app_commands.command()
    async def daily(self, interaction: Interaction) -> None:
        """Collect today's free coins"""
        await self.collect(Context(interaction))

    @on_press("shop")
    async def browse(self, ctx: Context) -> None:
        await hints.looked_at(self.game, ctx.who, "shop")
        await _show(ctx, await shop.browse(self.game, ctx.who))

    @on_press("buy")
    async def buy(self, ctx: Context, nonce: int) -> None:
        item, _, quantity = "".join(ctx.values).partition(":")
        if not quantity.isdecimal():
            raise Refusal("stale")
        await _serve(ctx, shop.buy(self.game, ctx.who, item, int(quantity), nonce))

    @on_press("consume")
    async def consume(self, ctx: Context, item: str, nonce: int) -> None:
        await _serve(ctx, shop.use(self.game, ctx.who, item, nonce, next(iter(ctx.values), None)))

    @on_press("daily")
    async def collect(self, ctx: Context) -> None:
        t, gift = ctx.t, await daily.claim(self.game, ctx.who)
        body = lines(
            t("daily.paid", coins=gift.coins, balance=gift.balance),
            t("daily.streak", days=gift.streak, bonus=gift.bonus_percent) if gift.bonus_percent else None,
            t("daily.next", when=moment(gift.next_at)),
        )
        footer = t("daily.footer", step=daily.BONUS_PERCENT, most=daily.MAX_BONUS_PERCENT)
        await ctx.show(Screen(t("daily.title"), body, [[Button("shop", t("button.shop"), "🛒")]], footer=footer))


async def _serve(ctx: Context, order: Awaitable[Counter]) -> None:
    """A refusal redraws the shop too: a menu that still shows a pick does not send it again."""
    try:
        counter = await order
    except Refusal as refusal:
        counter = replace(await shop.browse(ctx.game, ctx.who), notes=[refusal.note])
    await _show(ctx, counter)


async def _show(ctx: Context, counter: Counter) -> None:
    t, energy = ctx.t, counter.energy
    purse = t("shop.purse", coins=counter.coins, energy=energy.amount, limit=energy.limit)
    body = lines(purse, *([""] if counter.notes else []), *map(t.note, counter.notes))
    fields = [(_heading(t, ware), f"-# {_about(t, ware.item)}") for ware in counter.wares]
    # No two interactions share an id, so each drawing of the shop has a nonce of its own.
    screen = Screen(t("shop.title"), body, _controls(t, counter, ctx.interaction.id), fields)
    await ctx.show(ctx.with_events(screen, "rewards.price_factor", "rewards.daily_coins"))


def _heading(t: Text, ware: Ware) -> str:
    held = f" · 🎒 {t.number(ware.held)}" if ware.held else ""
    return f"{ICONS[ware.item]} {t(f'item.{ware.item}')} · 🪙 {t.number(ware.price)}{held}"


def _about(t: Text, item: str) -> str:
    if item in BALLS:
        return t("shop.about_ball", factor=t.number(BALLS[item]))
    if item == SNACK:
        return t("shop.about_snack", wins=shop.SNACK_WINS)
    return t("shop.about_drink", amount=shop.DRINK_ENERGY, limit=shop.DRINKS_PER_DAY)


def _controls(t: Text, counter: Counter, nonce: int) -> list[Row]:
    offers = [
        Option(
            f"{ware.item}:{quantity}",
            f"{t(f'item.{ware.item}')} ×{quantity}",
            t("shop.price", coins=quantity * ware.price),
            ICONS[ware.item],
        )
        for ware in counter.wares
        for quantity in ((1, shop.DRINKS_PER_DAY) if ware.item == DRINK else QUANTITIES)
    ]
    rows: list[Row] = [[Menu(f"buy:{nonce}", t("shop.buy"), offers)]]
    held = {ware.item for ware in counter.wares if ware.held}
    if SNACK in held:
        eaters = [
            Option(
                f"#{each.number}",
                f"#{each.number} {each.name}",
                t("shop.progress", level=each.level, xp=each.xp, needed=xp_to_pass(each.level)),
                ICONS[SNACK],
            )
            for each in counter.team
        ]
        rows.append([Menu(f"consume:{SNACK}:{nonce}", t("shop.feed"), eaters)])
    drink = [Button(f"consume:{DRINK}:{nonce}", t("shop.drink"), ICONS[DRINK], Style.BLUE)] if DRINK in held else []
    onward = [*drink, Button("daily", t("button.daily"), "🎁"), Button("capture", t("button.capture"), "🌿")]
    return [*rows, [wardrobe_button(t)], onward]
