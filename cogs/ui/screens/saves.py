"""Save slots, and what loading one would change."""

from collections.abc import Iterable

from cogs.ui.markup import moment, plain
from cogs.ui.screen import Button, Menu, Option, Screen, lines
from cogs.ui.text import Text
from engine.game.creatures.ownership import TEAM
from engine.game.tower.saving import Rewind, Slots
from engine.game.tower.snapshots import AUTOSAVE, Mention, Save, Snapshot

NOTHING = "—"


def slot_name(t: Text, slot: int, name: str = "") -> str:
    return t("save.auto") if slot == AUTOSAVE else f"{t('save.slot', slot=slot)}{f' · {name}' if name else ''}"


def whereabouts(t: Text, save: Save) -> str:
    run = save.snapshot.run
    if not run:
        return t("save.no_run")
    where = t("save.where", floor=run.floor, ruleset=t(f"ruleset.{run.ruleset}"))
    return f"{where} · LV {run.wanderer.lv}" if run.wanderer else where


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


def changes(t: Text, rewind: Rewind) -> str:
    before, after = _facts(t, rewind.present), _facts(t, rewind.save.snapshot)
    told = [
        f"**{name}**: {before.get(name, NOTHING)} → {value}"
        for name, value in after.items()
        if before.get(name) != value
    ]
    present = rewind.present.creatures
    reordered = [
        each
        for key, each in rewind.save.snapshot.creatures.items()
        if key in present and present[key].orders != each.orders
    ]
    if reordered:
        told.append(t("save.orders_change", names=_named(t, reordered)))
    named = rewind.save.snapshot.lineups.items()
    if lineups := [plain(name) for name, ids in named if name != TEAM and rewind.present.lineups.get(name) != ids]:
        told.append(t("save.lineups_change", names=", ".join(lineups)))
    return lines(
        *(told or [t("save.no_change")]),
        gone_line(t, rewind),
        t("save.abandons") if rewind.abandons else None,
        "",
        t("save.counted", loads=rewind.loads) if rewind.loads else None,
        t("save.untouched"),
    )


def gone_line(t: Text, rewind: Rewind) -> str | None:
    return t("save.gone", names=_named(t, rewind.gone)) if rewind.gone else None


def _facts(t: Text, snapshot: Snapshot) -> dict[str, str]:
    facts = {}
    if run := snapshot.run:
        facts = {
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
    return facts | {t("button.team"): _named(t, _team(snapshot))}


def _team(snapshot: Snapshot) -> list[Mention]:
    return [snapshot.creatures[each] for each in snapshot.lineups.get(TEAM, [])]


def _named(t: Text, mentions: Iterable[Mention]) -> str:
    return ", ".join(f"#{each.number} {plain(t.species(each.species))}" for each in mentions)
