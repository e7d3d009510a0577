"""The question before a release or a tidy, and what came of it."""

from cogs.ui.markup import plain
from cogs.ui.pager import pager
from cogs.ui.screen import WARNING, Button, Menu, Screen, Style, lines
from cogs.ui.screens.creatures.collection import collection_entry, filter_line
from cogs.ui.screens.creatures.creature import creature_line, creature_options
from cogs.ui.screens.creatures.verdict import short_verdict, verdict_lines
from cogs.ui.text import Text
from engine.game.creatures.ownership import Creature
from engine.game.economy.releasing import Parting, Pay
from engine.game.players.tidying import Proposal, Tidied


def release_question(t: Text, parting: Parting, *, best: bool) -> Screen:
    creature = parting.creature
    buttons = [
        Button(f"confirm:release:{creature.number}", t("button.release"), "👋", Style.RED),
        Button(f"inspect:{creature.number}", t("button.keep")),
    ]
    elsewhere = t("market.leaves_team") if parting.fielded else None
    body = lines(
        creature_line(t, creature),
        *verdict_lines(t, creature.species.id, creature.rolls, best=best),
        t("release.kin", count=parting.kin, species=plain(creature.species.name)),
        "",
        *pay_lines(t, parting.pay, "release.pays"),
        t("release.in_team", place=parting.place) if parting.place else elsewhere,
        t("release.warning"),
    )
    return Screen(t("release.title"), body, [buttons], colour=WARNING)


def proposal_screen(t: Text, proposal: Proposal) -> Screen:
    page, stays = proposal.page, (t("tidy.stays_heading"), t("tidy.stays"))
    if not page.total:
        body = lines(filter_line(t, proposal.only), t("tidy.nothing"))
        return Screen(
            t("tidy.nothing_title"), body, [[_to_collection(t), Button("team", t("button.team"), "👥")]], [stays]
        )
    release = Button(f"confirm:tidy:{proposal.id}", t("tidy.confirm", count=page.total), "👋", Style.RED)
    return Screen(
        title=t("tidy.title", count=page.total),
        body=lines(
            filter_line(t, proposal.only),
            *pay_lines(t, proposal.pay, "release.pays"),
            t("tidy.warning"),
            "",
            *(lines(collection_entry(t, each), _keeper(t, proposal.keepers[each.species.id])) for each in page.items),
        ),
        fields=[stays],
        footer=f"{t('page.of', page=page.number, last=page.last)} · {t('sort.level')}",
        rows=[
            [Menu(f"spare:{proposal.id}:{page.number}", t("tidy.keep_one"), creature_options(page.items))],
            pager(f"tidying:{proposal.id}", page),
            [release, Button("collection", t("tidy.cancel"))],
        ],
        colour=WARNING,
    )


def tidied_screen(t: Text, tidied: Tidied) -> Screen:
    body = lines(
        t("tidy.done", count=tidied.released) if tidied.released else t("tidy.none_went"),
        *pay_lines(t, tidied.pay, "release.paid"),
        t("tidy.spared", count=tidied.spared) if tidied.spared else None,
    )
    return Screen(body=body, rows=[[_to_collection(t)]])


def pay_lines(t: Text, pay: Pay, key: str) -> list[str | None]:
    return [
        t(key, count=pay.coins) if pay.coins else None,
        t("release.daily_limit", count=pay.daily_limit) if pay.daily_limit else None,
    ]


def _keeper(t: Text, kept: Creature) -> str:
    return f"-# {t('verdict.stays', number=kept.number, verdict=short_verdict(t, kept.rolls).lower())}"


def _to_collection(t: Text) -> Button:
    return Button("collection", t("button.collection"), "🗂️")
