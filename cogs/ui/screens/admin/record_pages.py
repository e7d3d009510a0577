"""The pages behind a member's record: ledger, rating, creatures and corrections."""

from collections.abc import Iterable
from typing import Any

from cogs.ui.format_names import format_label
from cogs.ui.markup import inert, moment
from cogs.ui.pager import pager
from cogs.ui.screen import Button, Menu, Option, Row, Screen, Style, lines
from cogs.ui.screens.admin.dealings import creature_words, name_of
from cogs.ui.screens.corrections import correction_lines
from cogs.ui.screens.creatures.verdict import roll_facts
from cogs.ui.text import Text
from engine.game.admin.records.parties import Party
from engine.game.admin.records.rivals import Sources
from engine.game.admin.records.statement import Line
from engine.game.core.context import Who
from engine.game.core.corrections import CorrectionRow
from engine.game.core.paging import Page
from engine.game.creatures.ownership import Creature


def ledger_screen(t: Text, member: Who, page: Page[Line]) -> Screen:
    def told(line: Line) -> str:
        key = f"ledger.{line.row.reason}"
        parts = [t(key if t.has(key) else "ledger.unnamed"), *[name_of(t, line.other)] * line.is_deal]
        return f"`{line.row.amount:+5}` {' · '.join(parts)} · {moment(line.row.at)}"

    body = lines(*map(told, page.items)) or t("record.ledger.empty")
    return _page(t, member, "ledger", page, body, others_menu(t, member, (each.other for each in page.items)))


def rating_screen(t: Text, member: Who, sources: Sources) -> Screen:
    ratings = [f"{format_label(t, each.key, each.name)} **{t.number(score)}**" for each, score in sources.ratings]
    told = [
        t("record.rating.source", points=f"{each.points:+4}", name=name_of(t, rival), wins=each.wins, count=each.duels)
        for rival, each in sources.rivals.items
    ]
    body = lines(
        " · ".join(ratings) or t("record.rating.empty"),
        *([t("record.rating.from"), *told] if told else ()),
        t("record.rating.unrecorded", count=sources.unrecorded) if sources.unrecorded > 0 else None,
    )
    others = others_menu(t, member, (each.rival for each in sources.rivals.items))
    void = [Button(f"member_void:{member.user_id}", t("correct.void.all"), "🧹", Style.RED)] if told else []
    screen = _page(t, member, "rating", sources.rivals, body, others, *void)
    screen.rows.insert(
        1,
        [
            each._replace(id=f"member_void:{member.user_id}:rival", placeholder=t("correct.void.one"))
            for each in others
            if isinstance(each, Menu)
        ],
    )
    return screen


def creatures_screen(t: Text, member: Who, page: Page[Creature]) -> Screen:
    options = [
        Option(
            str(each.id),
            f"#{each.number} {'✨' * each.radiant}{each.species.name} · {t('creature.level', level=each.level)}",
            " · ".join([*filter(None, [each.nickname]), *roll_facts(t, each.species.id, each.rolls)]),
        )
        for each in page.items
    ]
    menu = Menu(f"member_owned_pick:{member.user_id}", t("record.owned.pick"), options)
    find = Button(f"member_find:{member.user_id}", t("record.owned.find"), "🔎")
    return _page(t, member, "owned", page, t("record.owned.how"), [menu], find)


def creature_screen(t: Text, member: Who, creature: Creature) -> Screen:
    this = f"{member.user_id}:{creature.id}"
    body = lines(
        f"`#{creature.number}` **{creature_words(t, creature)}**",
        f"*{' · '.join(roll_facts(t, creature.species.id, creature.rolls))}*",
    )
    rows: list[Row] = [
        [Menu(f"member_move:{this}", t("correct.move.pick"), [], of_members=True)],
        [
            Button(f"member_remove:{this}", t("correct.remove.button"), "🗑️", Style.RED),
            Button(f"member_owned:{member.user_id}", t("setup.back"), "◀️"),
        ],
    ]
    return Screen(_title(t, member, "owned"), body, rows)


def corrections_screen(t: Text, member: Who, page: Page[CorrectionRow]) -> Screen:
    return _page(t, member, "corrections", page, correction_lines(t, page), [])


def others_menu(t: Text, member: Who, others: Iterable[Party | None]) -> Row:
    """Discord's own menu lacks those who have left the server."""
    named = {each.user_id: each.name for each in others if each and each.user_id != member.user_id}
    options = [Option(str(user_id), name.strip() or str(user_id)) for user_id, name in named.items()]
    return [Menu("member_other", t("record.open_other"), options)] if options else []


def back_button(t: Text, user_id: int) -> Button:
    return Button(f"member:{user_id}", t("setup.back"), "◀️")


def _page(t: Text, member: Who, name: str, page: Page[Any], body: str, menu: Row, *buttons: Button) -> Screen:
    rows = [menu, pager(f"member_{name}:{member.user_id}", page), [*buttons, back_button(t, member.user_id)]]
    footer = t("page.of", page=page.number, last=page.last) if page.last > 1 else ""
    return Screen(_title(t, member, name), body, rows, footer=footer)


def _title(t: Text, member: Who, name: str) -> str:
    return f"👤 {inert(member.name, 32)} · {t(f'record.{name}.title')}"
