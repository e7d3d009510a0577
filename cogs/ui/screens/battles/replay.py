"""One finished battle: the moments that decided it, its log a page at a time, and any hit's formula."""

from cogs.ui.battle.folded_log import folded_lines, full_line
from cogs.ui.battle.moments import blow_name, moment_line
from cogs.ui.battle.result import reasons, survivors, verdict, watch_button
from cogs.ui.battle.scene import SIDE_ICONS, Scene
from cogs.ui.battle.titles import played_in
from cogs.ui.grown import form_mark
from cogs.ui.markup import bar, minutes, moment, plain
from cogs.ui.pager import pager
from cogs.ui.screen import Button, Menu, Option, Row, Screen, Style, lines
from cogs.ui.screens.battles.formulas import working
from cogs.ui.text import Text
from engine.combat.events import Event, Kind
from engine.combat.setup import SIDES
from engine.game.battles.calculator import can_reroll
from engine.game.battles.replays import Replay
from engine.game.core.live_battles import BattleRecord, Report
from engine.game.core.paging import MENU_SIZE
from engine.game.old_replays.stars import Keeping

NEIGHBOURS = 3
"""The lines shown on each side of a moment that has no formula."""


def opening(t: Text, replay: Replay, keeping: Keeping) -> Screen:
    scene, battle = Scene(t, replay.record), replay.record.id
    told = [
        f"**{number}** · `{minutes(replay.events[each.event].at)}` {moment_line(scene, replay.events, each)}"
        for number, each in enumerate(replay.moments, 1)
    ]
    decided = [f"\n**{t('replay.decided')}**", *told, f"-# {t('replay.tap')}"] if told else []
    action = "unstar" if keeping.starred else "star"
    rows: list[Row] = [
        _moment_row(replay),
        [watch_button(scene)._replace(style=Style.GREEN), Button(f"replay:{battle}:1", t("replay.log"), "📜")],
        [Button(f"{action}:{battle}", t(f"stars.{action}"), "⭐")],
    ]
    fate, grown = _fate(t, keeping), f"\n{t('replay.grown')}" if scene.has_grown else None
    body = lines(verdict(scene, replay.report), *decided, fate and f"\n-# {fate}", grown)
    fields = [(_trainer(scene, side), forms) for side in SIDES if (forms := _forms(scene, side))]
    return Screen(_title(t, replay.record), body, rows, fields, revision_name(t, replay.revision, replay.during))


def log_page(t: Text, replay: Replay, number: int, *, folded: bool = True) -> Screen:
    """HP is as it stood after the page's last event."""
    scene, battle, page = Scene(t, replay.record), replay.record.id, replay.page(number)
    log = folded_lines(scene, replay, page.items) if folded else [full_line(scene, replay, at) for at in page.items]
    route, other = ("replay", "replay_all") if folded else ("replay_all", "replay")
    toggle = Button(f"{other}:{battle}:{page.number}", t("replay.unfold" if folded else "replay.fold"), "🔎")
    rows: list[Row] = [
        pager(f"{route}:{battle}", page),
        *(_hit_menu(scene, replay, hits) for hits in _hits_on(replay, page.number)),
        [_moments_button(t, battle), toggle],
        [watch_button(scene)],
    ]
    body = lines(*log, f"\n{verdict(scene, replay.report)}" if page.number == page.last else None)
    fields = [(_trainer(scene, side), _bars(scene, replay, side, page.items[-1])) for side in SIDES]
    footer = (
        f"{t('replay.page', page=page.number, last=page.last)} · {revision_name(t, replay.revision, replay.during)}"
    )
    return Screen(_title(t, replay.record), body, rows, fields, footer)


def moment_page(t: Text, replay: Replay, number: int) -> Screen:
    """Its sentence, and then its formula or, if it has none, what happened around it."""
    scene, events, told = Scene(t, replay.record), replay.events, replay.moments[number - 1]
    index = told.event + (events[told.event].kind is Kind.BLOCK)  # the hit that it softened comes next
    if has_formula(events[index]):
        detail = _formula(scene, replay, index)
    else:
        near = range(max(replay.listed.start, index - NEIGHBOURS), min(len(events), index + NEIGHBOURS + 1))
        detail = lines(*(full_line(scene, replay, each) for each in near))
    return _place(t, replay, index, f"{moment_line(scene, events, told)}\n\n{detail}", _moment_row(replay, number))


def hit(t: Text, replay: Replay, index: int) -> Screen:
    scene = Scene(t, replay.record)
    hits = next(each for each in _hits_on(replay, replay.page_holding(index)) if index in each)
    return _place(t, replay, index, _formula(scene, replay, index), _hit_menu(scene, replay, hits, index))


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


def has_formula(event: Event) -> bool:
    return event.kind in (Kind.HIT, Kind.CRITICAL, Kind.MISS, Kind.BULLET)


def revision_name(t: Text, revision: int, during: str) -> str:
    rules = t("replay.revision", number=revision) if revision else t("replay.default_rules")
    return t("event.during", rules=rules, name=plain(during)) if during else rules


def _title(t: Text, record: BattleRecord) -> str:
    return t("replay.title", number=record.id, ruleset=plain(played_in(t, record.kind, record.setup.ruleset)))


def _place(t: Text, replay: Replay, index: int, body: str, others: Row) -> Screen:
    battle = replay.record.id
    in_log = Button(f"replay:{battle}:{replay.page_holding(index)}", t("replay.in_log"), "📜")
    calc = [Button(f"calc:{battle}:{index}", t("calc.button"), "🧮")] if can_reroll(replay, index) else []
    rows = [others, [in_log, *calc], [_moments_button(t, battle)]]
    return Screen(_title(t, replay.record), body, rows, footer=revision_name(t, replay.revision, replay.during))


def _formula(scene: Scene, replay: Replay, index: int) -> str:
    t, event = scene.t, replay.events[index]
    attacker = f"{SIDE_ICONS[1 - event.side]} {scene.name(1 - event.side, event.by)}"
    before, after = (replay.health[each][event.side][event.slot] for each in (index - 1, index))
    return lines(
        f"**{attacker} → {SIDE_ICONS[event.side]} {scene.name(event.side, event.slot)}**",
        *(
            f"-# {SIDE_ICONS[side]} {scene.name(side, slot)} · {mark}"
            for side, slot in ((1 - event.side, event.by), (event.side, event.slot))
            if (mark := _form(scene, side, slot))
        ),
        f"{minutes(event.at)} · {plain(blow_name(t, replay.record.setup, event))}\n",
        working(t, replay.record.setup, event, replay.events[:index]),
        t(
            "replay.endured" if after and event.amount >= before else "replay.hp",
            before=t.whole(before),
            after=t.whole(after),
        ),
    )


def _moment_row(replay: Replay, shown: int = 0) -> Row:
    return [
        Button(f"replay_moment:{replay.record.id}:{number}", str(number), style=Style.BLUE, disabled=number == shown)
        for number in range(1, len(replay.moments) + 1)
    ]


def _moments_button(t: Text, battle: int) -> Button:
    return Button(f"replay:{battle}", t("replay.moments"), "↩️")


def _trainer(scene: Scene, side: int) -> str:
    return f"{SIDE_ICONS[side]} {scene.trainer(side)}"


def _bars(scene: Scene, replay: Replay, side: int, index: int) -> str:
    team = zip(replay.health[index][side], replay.report.vitals[side], strict=True)
    return "\n".join(
        f"{bar(hp, final.max_hp, 6)} {scene.name(side, slot, 14)} "
        f"{scene.t.whole(hp)}/{scene.t.whole(final.max_hp)}{'' if hp else ' ✖'}"
        for slot, (hp, final) in enumerate(team)
    )


def _forms(scene: Scene, side: int) -> str:
    """Who fought as another form, or on loan."""
    slots = range(len(scene.record.setup.sides[side].fighters))
    return "\n".join(f"-# {scene.name(side, slot)} · {mark}" for slot in slots if (mark := _form(scene, side, slot)))


def _form(scene: Scene, side: int, slot: int) -> str | None:
    t, setup = scene.t, scene.record.setup
    fighter = setup.sides[side].fighters[slot]
    if not scene.is_grown(fighter):
        return form_mark(t, fighter, setup.ruleset)
    grown = t("replay.grown_from", species=plain(t.species(fighter.species)))
    return t("replay.weaker", what=grown, percent=t.number(fighter.handicap)) if fighter.handicap else grown


def _hits_on(replay: Replay, page: int) -> list[list[int]]:
    """A list for each menu."""
    hits = [index for index in replay.page(page).items if has_formula(replay.events[index])]
    return [hits[start : start + MENU_SIZE] for start in range(0, len(hits), MENU_SIZE)]


def _hit_menu(scene: Scene, replay: Replay, hits: list[int], chosen: int = -1) -> Row:
    t, options = scene.t, []
    for index in hits:
        event = replay.events[index]
        amount = t("replay.miss") if event.kind is Kind.MISS else t.whole(event.amount)
        name = blow_name(t, replay.record.setup, event)
        label = f"{minutes(event.at)} {SIDE_ICONS[1 - event.side]} {name} · {amount}"
        pair = f"{scene.label(1 - event.side, event.by)} → {scene.label(event.side, event.slot)}"
        options.append(Option(str(index), label, pair, chosen=index == chosen))
    start, end = (minutes(replay.events[each].at) for each in (hits[0], hits[-1]))
    return [Menu(f"replay_hit:{replay.record.id}:{hits[0]}", t("replay.pick_hit", start=start, end=end), options)]
