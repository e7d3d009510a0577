"""The market: what is for sale, one's own listings, recent prices, and the questions before a deal."""

from collections.abc import Sequence

from cogs.ui.form import Form, Question
from cogs.ui.markup import ELEMENT_COLOURS, inert, moment, plain
from cogs.ui.pager import pager
from cogs.ui.screen import BRAND, WARNING, Button, Menu, Option, Screen, Style, lines
from cogs.ui.screens.coaching import catch_standing
from cogs.ui.screens.creatures.collection import filter_line
from cogs.ui.screens.creatures.creature import (
    candidate_options,
    creature_line,
    face,
    sell_button,
    sparkle,
    stat_lines,
)
from cogs.ui.screens.creatures.verdict import RAW_SORTS, raw_rolls, roll_facts, short_verdict, verdict_lines
from cogs.ui.text import Text
from engine.combat.stats import stats_at
from engine.game.coaching.newcomers import Standing
from engine.game.core.paging import Page
from engine.game.creatures.ownership import Creature
from engine.game.economy.worth import is_lopsided
from engine.game.market.browsing import SORTS, Search, Shelf
from engine.game.market.buying import Deal, Purchase
from engine.game.market.listings import Listing
from engine.game.market.sales import GUIDE_SALES, PastListing, Prices
from engine.game.market.selling import News, Quote, Stall


def market_button(t: Text) -> Button:
    return Button("market", t("market.button.market"), "🏷️")


def news_lines(t: Text, news: News) -> list[str]:
    sold = [t("market.news_sold", count=news.sold, coins=news.earned)] if news.sold else []
    return sold + ([t("market.news_expired", count=news.expired)] if news.expired else [])


def shelf_screen(t: Text, shelf: Shelf, note: str | None = None) -> Screen:
    page, search = shelf.listings, shelf.search
    if shelf.closed:
        body = lines(note, t(f"refusal.{shelf.closed}"), *news_lines(t, shelf.news))
        return Screen(t("market.title_closed"), body, [[mine_button(t)]], colour=WARNING)
    empty = None if page.items else t("market.no_match" if search.narrows else "market.empty")
    sorts = [Option(each, t(f"sort.{each}"), chosen=each == search.sort) for each in SORTS]
    place = f"{search.code}:{page.number}"
    return Screen(
        t("market.title", count=t.number(page.total) + "+" * shelf.more),
        lines(
            note,
            *news_lines(t, shelf.news),
            t("market.purse", coins=shelf.coins),
            t("market.too_new", when=moment(shelf.too_new_until)) if shelf.too_new_until else None,
            filter_line(t, search.only),
            empty,
        ),
        entries=[_shelved(t, shelf, each, place) for each in page.items],
        footer=lines(
            t("page.of", page=page.number, last=page.last) if page.last > 1 else None,
            t("market.filtered" if search.narrows else "market.how"),
        ),
        rows=[
            [Menu(f"market:sort:{search.code}", t("market.sort"), sorts)] if page.total > 1 else [],
            pager(f"market:{search.code}", page),
            [sell_button(t), Button(f"market:prices:{search.only.species}", t("market.button.prices"), "📈")],
            [mine_button(t)],
            [Button(f"market:{Search(search.sort).code}", t("market.button.all"), "🏷️")] if search.narrows else [],
        ],
    )


def stall_screen(t: Text, stall: Stall, note: str | None = None) -> Screen:
    page = stall.listings
    body = lines(
        note,
        t(f"refusal.{stall.closed}") if stall.closed else None,
        *news_lines(t, stall.news),
        t("market.purse", coins=stall.coins),
        None if page.items else t("market.none_listed"),
    )
    entries = [
        (
            lines(_goods(t, each), f"-# {t('market.ends', when=moment(each.expires_at))}"),
            _take_back_button(t, each),
        )
        for each in page.items
    ]
    return Screen(
        t("market.mine_title", listed=page.total, limit=stall.limit),
        body,
        [pager("market:mine", page), [market_button(t), sell_button(t)]],
        [(t("market.lately"), lines(*(_ending(t, each) for each in stall.lately)))] if stall.lately else [],
        footer=t("page.of", page=page.number, last=page.last) if page.last > 1 else "",
        entries=entries,
    )


def sellable_screen(t: Text, page: Page[Creature]) -> Screen:
    menu = Menu("market:chosen", t("market.pick_creature"), candidate_options(t, page.items))
    return Screen(
        t("market.button.sell"),
        t("market.sellable" if page.items else "market.none_sellable"),
        [[menu] if page.items else [], pager("market:choose", page), [market_button(t)]],
        footer=t("page.of", page=page.number, last=page.last) if page.last > 1 else "",
    )


def pricing_screen(t: Text, creature: Creature, prices: Prices) -> Screen:
    ask = Button(f"market:sell:{creature.number}", t("market.button.price"), "🪙", Style.GREEN)
    body = lines(creature_line(t, creature), _facts(t, creature))
    guide = _guide(t, prices.species, prices.sales[:GUIDE_SALES])
    return Screen(t("market.button.sell"), body, [[ask, Button("market:choose", t("button.back"))]], [guide])


def sell_form(t: Text, number: int) -> Form:
    return Form(f"market:ask:{number}", t("market.button.sell"), [Question("price", t("market.ask.price"))])


def quote_screen(t: Text, quote: Quote) -> Screen:
    creature, price, fee = quote.creature, quote.price, quote.fee
    cheap = is_lopsided(quote.worth, price)
    body = lines(
        creature_line(t, creature),
        _facts(t, creature),
        "",
        t("market.far_below", coins=quote.worth) if cheap else None,
        t("market.terms", price=price, fee=fee, coins=price - fee),
        t("market.while_listed", when=moment(quote.expires_at)),
        t("market.leaves_team") if quote.fielded else None,
    )
    buttons = [
        Button(f"confirm:sell:{creature.number}:{price}:{fee}", t("market.button.list"), "🏷️", Style.GREEN),
        Button(f"inspect:{creature.number}", t("button.keep")),
    ]
    guide = _guide(t, creature.species.id, quote.sales)
    return Screen(t("market.sell_title"), body, [buttons], [guide], colour=WARNING if cheap else BRAND)


def deal_screen(t: Text, deal: Deal, place: str) -> Screen:
    listing, left = deal.listing, deal.coins - deal.listing.price
    species, price = listing.species, t.number(listing.price)
    stats = stat_lines(t, stats_at(species.base, listing.level, listing.rolls), listing.rolls)
    body = lines(
        _name(t, listing) + (f" {t('creature.banned')}" if deal.banned else ""),
        *verdict_lines(t, species.id, listing.rolls),
        f"-# {raw_rolls(t, listing.rolls)}",
        "",
        t("market.leaves" if left >= 0 else "market.short", price=price, coins=abs(left)),
        f"-# {t('market.seller', name=inert(deal.seller, 32), when=moment(listing.expires_at))}",
    )
    buttons = [
        Button(f"confirm:market:{listing.id}", t("market.button.pay", price=price), "🪙", Style.GREEN, left < 0),
        Button(f"market:{place}", t("button.back")),
    ]
    fields = [_guide(t, species.id, deal.sales), (t("creature.stats_heading"), stats)]
    return Screen(t("market.buy_title"), body, [buttons], fields, colour=ELEMENT_COLOURS[species.elements[0]])


def purchase_screen(t: Text, purchase: Purchase, standing: Standing | None, buyer: int) -> Screen:
    creature = purchase.creature
    paid = t("market.paid", price=purchase.price, coins=purchase.coins)
    buttons = [Button(f"inspect:{creature.number}", t("market.button.look"), "🔍"), market_button(t)]
    place, to_team = catch_standing(t, standing, buyer) if standing else (None, Button("team", t("button.team"), "👥"))
    body = lines(creature_line(t, creature), _facts(t, creature), paid, place)
    return Screen(t("market.bought"), body, [[to_team], buttons])


def prices_screen(t: Text, prices: Prices) -> Screen:
    if prices.species:
        title, body = _guide(t, prices.species, prices.sales)
    else:
        title = t("market.prices_title")
        body = lines(*(_sale(t, each, named=True) for each in prices.sales)) or t("market.no_sales")
    sold = [Option(each, t.species(each)) for each in dict.fromkeys(each.species for each in prices.sales)]
    menu = [Menu("market:prices", t("market.pick_species"), sold)] if sold and not prices.species else []
    return Screen(f"📈 {title}", body, [menu, [market_button(t)]], footer=t("market.prices_how") if menu else "")


def mine_button(t: Text) -> Button:
    return Button("market:mine", t("market.button.mine"), "📦")


def _take_back_button(t: Text, listing: Listing) -> Button:
    return Button(f"market:back:{listing.id}", t("market.button.take_back", species=listing.species.name), "↩️")


def _shelved(t: Text, shelf: Shelf, listing: Listing, place: str) -> tuple[str, Button]:
    raw = shelf.search.sort in RAW_SORTS or shelf.search.only.names_rolls
    species = listing.species
    marks = [t("market.new")] * (species.id not in shelf.known) + [t("creature.banned")] * (species.id in shelf.banned)
    if listing.seller_id == shelf.player_id:
        return _goods(t, listing, *marks, raw=raw), _take_back_button(t, listing)
    label = t("market.button.buy", species=species.name)
    style = Style.BLUE if listing.price <= shelf.coins else Style.GREY
    return _goods(t, listing, *marks, raw=raw), Button(f"buy:market:{listing.id}:{place}", label, "", style)


def _name(t: Text, listing: Listing) -> str:
    level = t("creature.level", level=listing.level)
    return f"{face(t, listing.species)} **{plain(listing.species.name)}** {level}{sparkle(listing.radiant)}"


def _goods(t: Text, listing: Listing, *marks: str, raw: bool = False) -> str:
    return lines(f"{_name(t, listing)} · 🪙 **{t.number(listing.price)}**", _facts(t, listing, *marks, raw=raw))


def _facts(t: Text, goods: Creature | Listing, *marks: str, raw: bool = False) -> str:
    return f"-# {' · '.join([*roll_facts(t, goods.species.id, goods.rolls, raw=raw), *marks])}"


def _guide(t: Text, species: str, sales: Sequence[PastListing]) -> tuple[str, str]:
    told = lines(*(_sale(t, each) for each in sales))
    return t("market.guide", species=plain(t.species(species))), told or t("market.no_sales")


def _sale(t: Text, sale: PastListing, *, named: bool = False) -> str:
    rolls = sale.rolls
    name = f"{plain(t.species(sale.species))} " if named else ""
    what = f"{name}{t('creature.level', level=sale.level)}{sparkle(sale.radiant)}"
    facts = (short_verdict(t, rolls), moment(sale.closed_at))
    return f"🪙 **{t.number(sale.price)}** · {what}\n-# {' · '.join(facts)}"


def _ending(t: Text, past: PastListing) -> str:
    values = {"species": plain(t.species(past.species)), "when": moment(past.closed_at)}
    if not past.sold:
        return f"-# {t('market.ran_out', **values)}"
    return f"-# {t('market.sold', price=past.price, fee=past.fee, **values)}"
