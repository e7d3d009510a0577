"""Save slots, and what loading one would change."""

from collections.abc import Iterable

from cogs.ui.markup import moment, plain
from cogs.ui.screen import Button, Menu, Option, Screen, lines
from cogs.ui.text import Text
from engine.game.creatures.ownership import TEAM
from engine.game.tower.leaving import Leaving
from engine.game.tower.saving import Rewind, Slots
from engine.game.tower.snapshots import AUTOSAVE, LEFT_CLIMB, SAVE_POINT, Mention, Save, Snapshot
from engine.game.tower.state import State

NOTHING = "—"
OWN_NAMES = {AUTOSAVE: "save.auto", SAVE_POINT: "save.point", LEFT_CLIMB: "save.left"}


def slot_name(t: Text, slot: int, name: str = "") -> str:
    return f"{t(OWN_NAMES.get(slot, 'save.slot'), slot=slot)}{f' · {name}' if name else ''}"


def whereabouts(t: Text, save: Save) -> str:
    run = save.snapshot.run
    if not run:
        return t("save.no_run")
    where = t("save.where", floor=run.floor, ruleset=t(f"ruleset.{run.ruleset}"))
    return f"{where} · {t('run.kills', count=run.wanderer.all_kills)}" if run.wanderer else where


def summary(t: Text, save: Save) -> str:
    party = ", ".join(
        f"{plain(t.species(each.species))} {t('creature.level', level=each.level)}" for each in _team(save.snapshot)
    )
    return lines(whereabouts(t, save), party, moment(save.saved_at))


def slots_screen(t: Text, slots: Slots, note: str = "") -> Screen:
    held = {save.slot: save for save in slots.saves}
    numbers = range(1, slots.count + 1)
    fields = [
        (slot_name(t, slot, plain(held[slot].name)), summary(t, held[slot]))
        if slot in held
        else (slot_name(t, slot), t("save.empty"))
        for slot in sorted({*held, *numbers})
    ]
    loadable = [
        Option(str(save.slot), slot_name(t, save.slot, save.name), whereabouts(t, save)) for save in slots.saves
    ]
    return Screen(
        title=f"💾 {t('save.title')}",
        body=note or t("save.about"),
        fields=fields,
        rows=[
            [Menu("store", t("save.pick_store"), [Option(str(slot), slot_name(t, slot)) for slot in numbers])],
            [Menu("load", t("save.pick_load"), loadable)] if loadable else [],
            [Button("climb", t("button.climb"), "🗼")],
        ],
    )


def saved_screen(t: Text, slots: Slots, slot: int) -> Screen:
    has_run = any(save.slot == slot and save.run_id for save in slots.saves)
    return slots_screen(t, slots, t("save.saved" if has_run else "save.saved_no_run"))


def changes(t: Text, rewind: Rewind) -> str:
    present, saved = rewind.present, rewind.save.snapshot
    before, after = _facts(t, present.run), _facts(t, saved.run)
    told = [
        f"**{name}**: {before[name]} → {value}" if name in before else f"**{name}**: {value}"
        for name, value in after.items()
        if before.get(name, NOTHING) != value
    ]
    if saved.run and not present.run:
        told[0] = t("run.resumed")  # in place of whether it is under way
    if saved.run and saved.run != present.run and not told:
        told.append(t("save.run_change"))
    moved = [name for name, ids in rewind.lineups.items() if present.lineups.get(name, []) != ids]
    if TEAM in moved:
        team = [present.creatures[each] for each in rewind.lineups[TEAM]]
        told.append(f"**{t('button.team')}**: {_named(t, _team(present))} → {_named(t, team)}")
    if rewind.reordered:
        told.append(t("save.orders_change", names=_named(t, rewind.reordered)))
    if rewind.retaught:
        told.append(t("save.moves_change", names=_named(t, rewind.retaught)))
    if lineups := [plain(name) for name in moved if name != TEAM]:
        told.append(t("save.lineups_change", names=", ".join(lineups)))
    return lines(
        *(told or [t("save.no_change")]),
        gone_line(t, rewind),
        lines(t("save.abandons"), *leaving_lines(t, rewind.leaves)) if rewind.leaves else None,
        "",
        t("save.old_season") if rewind.old_season else t("save.counted", loads=rewind.loads) if rewind.loads else None,
        t("save.untouched"),
    )


def leaving_lines(t: Text, plan: Leaving) -> list[str | None]:
    return [
        t("run.leave_kept") if plan.kept else None,
        t("run.leave_replaces", where=whereabouts(t, plan.replaces)) if plan.replaces else None,
        t("run.leave_for_good") if plan.out_of_loads else None,
    ]


def gone_line(t: Text, rewind: Rewind) -> str | None:
    gone = t("save.gone", names=_named(t, rewind.gone)) if rewind.gone else None
    return lines(gone, t("market.left_out", names=_named(t, rewind.listed)) if rewind.listed else None) or None


def _facts(t: Text, run: State | None) -> dict[str, str]:
    if not run:
        return {}
    facts = {
        t("save.fact.climb"): t("save.fact.ended" if run.over else "save.fact.under_way"),
        t("save.fact.ruleset"): t(f"ruleset.{run.ruleset}"),
        t("save.fact.floor"): str(run.floor),
        t("stat_short.hp"): f"{round(100 * run.health)}%",
        t("save.fact.gold"): str(run.gold),
        t("save.fact.items"): ", ".join(t(f"item.{item}") for item in run.items) or NOTHING,
        t("save.fact.boons"): str(len(run.boons)),
    }
    if wanderer := run.wanderer:
        gear = f"{t(f'item.{wanderer.weapon}')}, {t(f'item.{wanderer.armour}')}"
        facts |= {"LV": str(wanderer.lv), "EXP": str(wanderer.exp), t("save.fact.gear"): gear}
        facts[t("save.fact.kills")] = str(wanderer.all_kills)
    return facts


def _team(snapshot: Snapshot) -> list[Mention]:
    return [snapshot.creatures[each] for each in snapshot.lineups.get(TEAM, [])]


def _named(t: Text, mentions: Iterable[Mention]) -> str:
    return ", ".join(f"#{each.number} {plain(t.species(each.species))}" for each in mentions)
