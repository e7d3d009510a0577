"""A member's past duels, and one battle a page at a time."""

import functools

from cogs.ui.battle.log import event_line
from cogs.ui.battle.result import reasons, survivors, verdict
from cogs.ui.battle.scene import SIDE_ICONS, SIDE_MARKS, Scene, rival_name
from cogs.ui.battle.titles import played_in
from cogs.ui.grown import form_mark
from cogs.ui.markup import bar, clip, inert, minutes, moment, plain
from cogs.ui.navigation import share_button
from cogs.ui.pager import pager
from cogs.ui.pictures import hp_chart
from cogs.ui.screen import Button, Menu, Option, Picture, Row, Screen, lines
from cogs.ui.screens.battles.formulas import working
from cogs.ui.text import Text
from engine.combat.events import Event, Kind
from engine.combat.registry import RULESETS
from engine.game.battles.calculator import can_reroll
from engine.game.battles.replays import Entry, Replay
from engine.game.core.context import Who
from engine.game.core.live_battles import BattleRecord, Report
from engine.game.core.paging import PAGE_SIZE, Page, page_of
from engine.game.old_replays.stars import Keeping

RESULT_ICONS = {"win": "🏆", "loss": "✖️", "draw": "🤝"}
JUMPS = 20


def entry_label(t: Text, entry: Entry) -> str:
    """For a menu or a suggestion, where markdown means nothing."""
    return f"#{entry.id} · {t(f'history.{entry.result}')} · {_rival(t, entry)} · {_kind(t, entry)}"


def history(t: Text, member: Who, page: Page[Entry]) -> Screen:
    title = t("history.title", name=inert(member.name, 24))
    starred: Row = [Button("stars", t("stars.button"), "⭐")]
    if not page.items:
        return Screen(title, t("history.empty"), [starred])
    body = lines(
        *(
            f"{RESULT_ICONS[each.result]} **{t(f'history.{each.result}')}** · {plain(_rival(t, each))} · #{each.id}\n"
            f"-# {plain(_kind(t, each))} · {moment(each.ended_at)}"
            for each in page.items
        )
    )
    options = [Option(str(each.id), entry_label(t, each), emoji=RESULT_ICONS[each.result]) for each in page.items]
    rows: list[Row] = [[Menu("replay_pick", t("history.pick"), options)], pager(f"duels:{member.user_id}", page)]
    rows.append(starred)
    return Screen(title, body, rows, footer=t("history.footer", page=page.number, last=page.last, total=page.total))


def step(t: Text, replay: Replay, number: int, keeping: Keeping | None = None) -> Screen:
    """HP is as it stood after the page's last event. A shared copy has no `keeping`, which would go out of date."""
    scene, events, battle = Scene(t, replay.record), replay.events, replay.record.id
    page = page_of(replay.listed, number)
    log = [f"`{minutes(events[index].at)}` {event_line(scene, events[index])}" for index in page.items]
    body = lines(*log, f"\n{verdict(scene, replay.report)}" if page.number == page.last else None)
    rows = [pager(f"replay:{battle}", page), _hit_menu(scene, replay, page), _jump_menu(t, replay, page)]
    buttons = [share_button(t, "replay", battle, page.number)]
    if keeping:
        action = "unstar" if keeping.starred else "star"
        buttons.insert(0, Button(f"{action}:{battle}:{page.number}", t(f"stars.{action}"), "⭐"))
        body = lines(body, (fate := _fate(t, keeping)) and f"-# {fate}")
    rows.append([*buttons])
    fields = [_side(scene, replay, side, page) for side in (0, 1)]
    footer = f"{t('replay.page', page=page.number, last=page.last)} · {revision_name(t, replay.revision)}"
    return Screen(_title(t, replay.record), body, rows, fields, footer, picture=_chart(t, replay, page.items[-1]))


def pruned(t: Text, record: BattleRecord, report: Report) -> Screen:
    scene = Scene(t, record)
    body = lines(verdict(scene, report), *reasons(scene, report), f"\n{t('replay.pruned')}")
    return Screen(_title(t, record), body, fields=survivors(scene, report))


def _fate(t: Text, keeping: Keeping) -> str | None:
    if keeping.due_at is None:
        return t("stars.fate.starred") if keeping.starred else None
    if keeping.final:
        return t("stars.fate.final")
    if keeping.starred or keeping.starred_by_others:
        return t("stars.fate.yours" if keeping.starred else "stars.fate.theirs")
    return t("stars.fate.overdue") if keeping.overdue else t("stars.fate.due", when=moment(keeping.due_at))


def hit(t: Text, replay: Replay, index: int) -> Screen:
    scene, event = Scene(t, replay.record), replay.events[index]
    page = page_of(replay.listed, replay.page_holding(index))
    attacker = f"{SIDE_MARKS[1 - event.side]} {scene.name(1 - event.side, event.by)}"
    before, after = (replay.health[each][event.side][event.slot] for each in (index - 1, index))
    body = lines(
        f"**{attacker} → {SIDE_MARKS[event.side]} {scene.name(event.side, event.slot)}**",
        *(
            f"-# {SIDE_MARKS[side]} {scene.name(side, slot)} · {mark}"
            for side, slot in ((1 - event.side, event.by), (event.side, event.slot))
            if (mark := _form(scene, side, slot))
        ),
        f"{minutes(event.at)} · {plain(blow_name(t, replay.record.setup.ruleset, event))}\n",
        working(t, replay.record.setup, event, replay.events[:index]),
        t("replay.hp", before=t.whole(before), after=t.whole(after)),
    )
    back = Button(f"replay:{replay.record.id}:{page.number}", t("replay.back"), "↩️")
    calc = [Button(f"calc:{replay.record.id}:{index}", t("calc.button"), "🧮")] if can_reroll(replay, index) else []
    rows = [_hit_menu(scene, replay, page, index), [back, *calc]]
    return Screen(_title(t, replay.record), body, rows, footer=revision_name(t, replay.revision))


def has_formula(event: Event) -> bool:
    return event.kind in (Kind.HIT, Kind.CRITICAL, Kind.MISS, Kind.BULLET)


def blow_name(t: Text, ruleset: str, event: Event) -> str:
    if event.ref:
        return t.move(event.ref)
    if event.kind is Kind.BULLET:
        return t("formula.name.bullet")
    return t(f"formula.name.{RULESETS[ruleset].plain_attack}")


def revision_name(t: Text, revision: int) -> str:
    return t("replay.revision", number=revision) if revision else t("replay.default_rules")


def _title(t: Text, record: BattleRecord) -> str:
    return t("replay.title", number=record.id, ruleset=plain(played_in(t, record.kind, record.setup.ruleset)))


def _rival(t: Text, entry: Entry) -> str:
    return clip(entry.rival, 20) or rival_name(t, entry.kind.id)


def _kind(t: Text, entry: Entry) -> str:
    ruleset, kind = played_in(t, entry.kind, entry.ruleset), f"history.kind.{entry.kind.label}"
    return f"{ruleset} · {t(kind)}" if t.has(kind) else ruleset


def _side(scene: Scene, replay: Replay, side: int, page: Page[int]) -> tuple[str, str]:
    """The first page says who fights as another form."""
    index = page.items[-1]
    team = zip(replay.health[index][side], replay.report.vitals[side], strict=True)
    bars = [
        f"{bar(hp, final.max_hp, 6)} {scene.name(side, slot, 14)} "
        f"{scene.t.whole(hp)}/{scene.t.whole(final.max_hp)}{'' if hp else ' ✖'}"
        + (f"\n-# └ {mark}" if page.number == 1 and (mark := _form(scene, side, slot)) else "")
        for slot, (hp, final) in enumerate(team)
    ]
    spark = hp_chart.sparkline(replay.shares(side), replay.report.outcome.at)
    return f"{SIDE_ICONS[side]} {scene.trainer(side)}", lines(*bars, scene.t("replay.trend", line=spark))


def _form(scene: Scene, side: int, slot: int) -> str | None:
    setup = scene.record.setup
    return form_mark(scene.t, setup.sides[side].fighters[slot], setup.ruleset)


def _chart(t: Text, replay: Replay, index: int) -> Picture:
    sides, now = [replay.shares(side) for side in (0, 1)], replay.events[index].at
    first, second = (f"{shares[index][1]:.0%}" for shares in sides)
    return Picture(
        f"hp-{replay.record.id}-{index}.png",
        t("replay.alt", time=minutes(now), first=first, second=second),
        functools.partial(hp_chart.draw, sides, replay.report.outcome.at, now),
    )


def _hit_menu(scene: Scene, replay: Replay, page: Page[int], chosen: int = -1) -> Row:
    t, options = scene.t, []
    for index in page.items:
        if has_formula(event := replay.events[index]):
            amount = t("replay.miss") if event.kind is Kind.MISS else t.whole(event.amount)
            name = blow_name(t, replay.record.setup.ruleset, event)
            label = f"{minutes(event.at)} {SIDE_MARKS[1 - event.side]} {name} · {amount}"
            pair = f"{scene.label(1 - event.side, event.by)} → {scene.label(event.side, event.slot)}"
            options.append(Option(str(index), label, pair, chosen=index == chosen))
    return [Menu(f"replay_hit:{replay.record.id}", t("replay.pick_hit"), options)] if options else []


def _jump_menu(t: Text, replay: Replay, page: Page[int]) -> Row:
    if page.last <= 4:
        return []
    options = []
    for number in range(1, page.last + 1, -(-page.last // JUMPS)):
        first = replay.events[replay.listed[(number - 1) * PAGE_SIZE]]
        options.append(Option(str(number), f"{minutes(first.at)} · {t('replay.page', page=number, last=page.last)}"))
    return [Menu(f"replay_jump:{replay.record.id}", t("replay.jump"), options)]
