"""One member, as admins see them, and what admins can do about it."""

from collections.abc import Iterable

from cogs.ui.form import Form, Question
from cogs.ui.markup import plain
from cogs.ui.pager import pager
from cogs.ui.screen import Button, Menu, Option, Row, Screen, lines
from cogs.ui.screens.admin.ban import ban_buttons, ban_terms
from cogs.ui.screens.admin.setup import hub_button
from cogs.ui.text import Text
from engine.content.matching import fold
from engine.game.admin.member_record import MemberRecord
from engine.game.core.context import Who
from engine.game.core.paging import page_of

MENU_SIZE, MENUS = 25, 5


def member_screen(t: Text, record: MemberRecord, now: int, news: str | None) -> Screen:
    who, coins, override = record.who, record.coins, record.murder_override
    user = who.user_id
    facts = lines(
        f"<@{user}>",
        t("member.no_account") if coins is None else t("member.coins", coins=coins),
        lines(t("member.is_banned"), ban_terms(t, record.banned)) if record.banned else None,
        t("member.murder_fixed", level=override) if override else None,
    )
    gifts = [
        Button(f"member_coins:{user}", t("member.give_coins"), "🪙"),
        Button(f"member_species:{user}", t("member.give_creature"), "🎁"),
    ]
    charges = [
        Option(str(each.id), t("arena.charge", coins=each.coins, hours=(now - each.at) // 3_600_000))
        for each in record.charges
    ]
    rows: list[Row] = [
        gifts if coins is not None else [],
        [Menu(f"member_refund:{user}", t("member.refund"), charges)] if charges else [],
        [Button(f"member_murder:{user}", t("member.murder"), "🔪")] if override is not None else [],
        ban_buttons(t, user, record.banned),
        [hub_button(t)],
    ]
    return Screen(f"👤 {plain(who.name)}", lines(news, facts), rows)


def species_screen(t: Text, member: Who, species: Iterable[str], page: int) -> Screen:
    every = sorted((Option(each, t.species(each)) for each in species), key=lambda each: fold(each.label))
    shown = page_of(every, page, MENU_SIZE * MENUS)
    parts = [shown.items[at : at + MENU_SIZE] for at in range(0, len(shown.items), MENU_SIZE)]
    rows: list[Row] = [
        [Menu(f"member_pick_species:{member.user_id}:{at}", f"{part[0].label} … {part[-1].label}", part)]
        for at, part in enumerate(parts)
    ]
    rows.append([*pager(f"member_species:{member.user_id}", shown), _back(t, member)])
    return Screen(body=t("member.which_species", name=plain(member.name)), rows=rows)


def number_form(t: Text, route: str, title: str, asked: str, highest: int, answer: str = "") -> Form:
    hint = t(f"member.{asked}.hint", highest=highest)
    return Form(route, title, [Question("number", t(f"member.{asked}.question"), answer, hint=hint, longest=12)])


def _back(t: Text, member: Who) -> Button:
    return Button(f"member:{member.user_id}", t("setup.back"), "◀️")
