"""One member, as admins see them, and what admins can do about it."""

from collections.abc import Iterable

from cogs.ui.form import Form, Question
from cogs.ui.markup import moment, plain
from cogs.ui.pager import pager
from cogs.ui.screen import Button, Menu, Option, Row, Screen, lines
from cogs.ui.screens.admin.ban import ban_buttons, ban_terms, past_ban_lines
from cogs.ui.screens.admin.dealings import deal_lines, pattern_line, reverse_button
from cogs.ui.screens.admin.record_pages import back_button, others_menu
from cogs.ui.screens.admin.setup import hub_button
from cogs.ui.text import Text
from engine.content.matching import fold
from engine.game.admin.member_record import MemberRecord
from engine.game.core.account_age import created_at
from engine.game.core.context import Who
from engine.game.core.paging import page_of

MENU_SIZE, MENUS = 25, 5


def member_screen(t: Text, record: MemberRecord, now: int, news: str | None) -> Screen:
    user, coins, override, page = record.who.user_id, record.coins, record.murder_override, record.dealings
    facts = lines(
        f"<@{user}>" + ("" if coins is None else f" · 🪙 {t.number(coins)}"),
        t("record.account", made=moment(created_at(user))),
        t("member.no_account") if coins is None else t("record.started", when=moment(record.joined_at)),
        lines(t("member.is_banned"), ban_terms(t, record.banned)) if record.banned else None,
        t("member.murder_fixed", level=override) if override else None,
    )
    hints = lines(f"**{t('record.patterns')}**", *(pattern_line(t, each) for each in record.hints))
    heading = f"**{t('record.deals')}**" if page.total else None if coins is None else t("record.no_deals")
    rows = [*(_account_rows(t, record, now) if coins is not None else ()), ban_buttons(t, user, record.banned)]
    corrections = [Button(f"member_corrections:{user}", t("record.corrections.title"), "🛡️")] * record.corrected
    return Screen(
        f"👤 {plain(record.who.name)}",
        "\n\n".join(
            filter(None, [news, facts, past_ban_lines(t, record.past_bans), hints if record.hints else None, heading])
        ),
        [*rows, [*corrections, hub_button(t)]],
        footer=t("page.of", page=page.number, last=page.last) if page.last > 1 else "",
        inner_row=pager(f"member_deals:{user}", page),
        entries=[(deal_lines(t, each), reverse_button(t, each, user)) for each in page.items],
    )


def _account_rows(t: Text, record: MemberRecord, now: int) -> list[Row]:
    user = record.who.user_id
    named = [side.party for deal in record.dealings.items for side in deal.sides]
    charges = [
        Option(str(each.id), t("arena.charge", coins=each.coins, hours=(now - each.at) // 3_600_000))
        for each in record.charges
    ]
    murder = [Button(f"member_murder:{user}", t("member.murder"), "🔪")] * (record.murder_override is not None)
    return [
        [
            Button(f"member_ledger:{user}", t("record.ledger.title")),
            Button(f"member_rating:{user}", t("record.rating.button")),
        ],
        others_menu(t, record.who, [*named, *(party for hint in record.hints for party in hint.parties)]),
        [
            Button(f"member_coins:{user}", t("member.give_coins"), "🪙"),
            Button(f"member_take:{user}", t("correct.take.button"), "💸"),
        ],
        [
            Button(f"member_owned:{user}", t("record.owned.title")),
            Button(f"member_species:{user}", t("member.give_creature"), "🎁"),
            *murder,
        ],
        [Menu(f"member_refund:{user}", t("member.refund"), charges)] if charges else [],
    ]


def species_screen(t: Text, member: Who, species: Iterable[str], page: int) -> Screen:
    every = sorted((_species_option(t, each) for each in species), key=lambda each: fold(each.label))
    shown = page_of(every, page, MENU_SIZE * MENUS)
    parts = [shown.items[at : at + MENU_SIZE] for at in range(0, len(shown.items), MENU_SIZE)]
    rows: list[Row] = [
        [Menu(f"member_pick_species:{member.user_id}:{at}", f"{part[0].label} … {part[-1].label}", part)]
        for at, part in enumerate(parts)
    ]
    rows.append([*pager(f"member_species:{member.user_id}", shown), back_button(t, member.user_id)])
    return Screen(body=t("member.which_species", name=plain(member.name)), rows=rows)


def _species_option(t: Text, species_id: str) -> Option:
    species = t.pack.species[species_id]
    facts = [t(f"rarity.{species.rarity}"), *map(t.element, species.elements)]
    return Option(species_id, t.species(species_id), " · ".join(facts))


def number_form(t: Text, route: str, title: str, asked: str, highest: int, answer: str = "") -> Form:
    hint = t(f"member.{asked}.hint", highest=highest)
    return Form(route, title, [Question("number", t(f"member.{asked}.question"), answer, hint=hint, longest=12)])
