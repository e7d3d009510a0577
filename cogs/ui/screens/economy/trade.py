"""A trade under way, and those that are done."""

from collections.abc import Mapping

from cogs.ui.battle.scene import SIDE_ICONS
from cogs.ui.markup import clip, inert, moment, plain
from cogs.ui.pager import pager
from cogs.ui.screen import BRAND, WARNING, Button, Menu, Option, Row, Screen, Style, lines
from cogs.ui.screens.creatures.verdict import roll_facts
from cogs.ui.screens.report import report_button
from cogs.ui.text import Text
from engine.game.core.paging import Page
from engine.game.creatures.ownership import Creature
from engine.game.economy.trading import Lot, Trade, Trader
from engine.game.economy.worth import is_lopsided
from engine.game.players.reporting import Topic

COIN_STEPS = (10, 100, 1000)


def _offers(t: Text, trade: Trade) -> list[tuple[str, str]]:
    return [
        (
            f"{SIDE_ICONS[side]} {t('trade.gives', name=_name(t, trader))}{' ✅' if trader.offer.confirmed else ''}",
            lines(*(_lot(t, trader, lot) for lot in trader.offer.lots), _coins(t, trader)) or t("trade.nothing"),
        )
        for side, trader in enumerate(trade.traders)
    ]


def done_screen(t: Text, trade: Trade, benched: Mapping[int, list[Creature]]) -> Screen:
    """`benched` are the arrivals that took no place in a team, by their new owner's user id."""
    names = {each.user_id: clip(each.name, 10) for each in trade.traders}
    recruits = [
        [
            Button(f"recruit:{owner}:{each.number}", t("trade.recruit", owner=names[owner], name=each.name), "➕")
            for each in arrivals
        ]
        for owner, arrivals in benched.items()
    ]
    ways = [Button("team", t("button.team"), "👥"), Button("trades", t("trade.history"), "📜")]
    report = report_button(t, Topic("trade", trade.id))
    return Screen(t("trade.done"), "", [*recruits, ways, [report]], _offers(t, trade))


def trade_screen(t: Text, trade: Trade, note: str | None = None) -> Screen:
    stamp = f"{trade.id}:{trade.version}"
    coins = [Button(f"offer_coins:{stamp}:{amount}", f"+{amount}", "🪙") for amount in COIN_STEPS]
    rows = [
        *(_picker(t, trade, side) for side in (0, 1)),
        [*coins, Button(f"offer_coins:{stamp}:0", t("trade.no_coins"))],
        [
            Button(f"confirm:trade:{stamp}", t("trade.confirm"), "🤝", Style.GREEN),
            Button(f"call_off:{trade.id}", t("trade.cancel"), style=Style.RED),
        ],
    ]
    too_new = [
        t("trade.too_new", name=_name(t, each), when=moment(each.too_new_until))
        for each in trade.traders
        if each.too_new_until
    ]
    warning = _one_sided(t, *sorted(trade.traders, key=lambda each: each.worth))
    body = lines(note, *too_new, t("trade.how", when=moment(trade.expires_at)))
    # Last, so that it stands beside the buttons however long the offers are.
    return Screen(t("trade.title"), body, rows, _offers(t, trade) + warning, colour=WARNING if warning else BRAND)


def trade_question(t: Text, trade: Trade, *, changed: bool = False) -> Screen:
    """The offers and any warning, with only the buttons to confirm or call off."""
    screen = trade_screen(t, trade)
    screen.body, screen.rows = t("trade.changed" if changed else "trade.check_first"), screen.rows[-1:]
    return screen


def gives_too_much(trade: Trade, user_id: int) -> bool:
    taker, giver = sorted(trade.traders, key=lambda each: each.worth)
    return giver.user_id == user_id and is_lopsided(giver.worth, taker.worth)


def _one_sided(t: Text, taker: Trader, giver: Trader) -> list[tuple[str, str]]:
    """A confirmation is of one version of the offers, so nobody agrees to one that was drawn without this."""
    if not is_lopsided(giver.worth, taker.worth):
        return []
    way = "far_less" if taker.worth else "for_nothing"
    values = {"name": _name(t, giver), "gives": t.number(giver.worth), "gets": t.number(taker.worth)}
    return [(t(f"trade.{way}.heading", **values), t(f"trade.{way}.advice", **values))]


def history_screen(t: Text, page: Page[Trade]) -> Screen:
    def handed(trader: Trader) -> str:
        goods = [f"{plain(t.species(lot.species))} {t('creature.level', level=lot.level)}" for lot in trader.offer.lots]
        return f"**{_name(t, trader)}** → {clip(', '.join(filter(None, [*goods, _coins(t, trader)])), 120) or '—'}"

    told = [
        lines(moment(trade.done_at or 0), *map(handed, trade.traders), t("trade.reversed") if trade.reversed else None)
        for trade in page.items
    ]
    footer = t("page.of", page=page.number, last=page.last)
    return Screen(
        t("trade.history"), "\n\n".join(told) or t("trade.no_history"), [pager("trades", page)], footer=footer
    )


def _name(t: Text, trader: Trader) -> str:
    return inert(trader.name, 20) or t("rival.duel")


def _coins(t: Text, trader: Trader) -> str | None:
    return f"🪙 {t.number(trader.offer.coins)}" if trader.offer.coins else None


def _team_mark(t: Text, trader: Trader, number: int) -> str:
    return f" · ⚠️ {t('collection.in_team')}" if number in trader.team else ""


def _lot(t: Text, trader: Trader, lot: Lot) -> str:
    rolls = roll_facts(t, lot.species, lot.rolls)
    name = f"{'✨' * lot.radiant}**{plain(t.species(lot.species))}**"
    level = t("creature.level", level=lot.level)
    return f"`#{lot.number}` {name} {level}{_team_mark(t, trader, lot.number)}\n*{' · '.join(rolls)}*"


def _picker(t: Text, trade: Trade, side: int) -> Row:
    trader = trade.traders[side]
    offered = {-lot.number: f"➖ #{lot.number} {t.species(lot.species)}" for lot in trader.offer.lots}
    others = {
        each.number: f"#{each.number} {each.name} · {t('creature.level', level=each.level)}"
        + _team_mark(t, trader, each.number)
        for each in trader.stock
        if -each.number not in offered
    }
    options = [Option(str(number), label) for number, label in (offered | others).items()]
    placeholder = f"{SIDE_ICONS[side]} {t('trade.pick', name=clip(trader.name, 16))}"
    return [Menu(f"offer:{trade.id}:{side}", placeholder, options)] if options else []
