"""mercy's buttons. Each says what a press would do."""

from cogs.live.panel import control
from cogs.ui.battle.deeds import deed_name
from cogs.ui.battle.scene import Scene
from cogs.ui.screen import Button, Menu, Option, Style
from cogs.ui.screens.mercy_route import ware_effect
from cogs.ui.text import Text
from cogs.ui.widths import label_width
from engine.combat.mercy.gear import ACTS, ITEMS, Change
from engine.combat.mercy.outlook import Outlook
from engine.combat.mercy.view import ACT, FIGHT, ITEM, LANE, SPARE, PartyView
from engine.combat.mercy.volleys import LANES, Cell, within

LANE_LABEL, HALF_LABEL, SHORT_LABEL, ITEM_LABEL = 31, 127, 112, 142
"""Pixels. Five lanes fill a row, as do two halves, or a short label and an item's."""
TOO_FAR = "✕"
_THIN_SPACE, _END = "\u2009", "\u200b"


def rows(scene: Scene, outlook: Outlook) -> list[list[Button]]:
    t, own, foe = scene.t, outlook.own, outlook.foe

    def deed(action: str, key: str, pixels: int = HALF_LABEL, **values: object) -> Button:
        style = Style.GREEN if action == own.picked_deed else Style.BLUE if key in ("win", "try") else Style.GREY
        label = t(f"mercy.button.{key}", deed=deed_name(t, action), **values)
        return control(scene, action, _centred(label, pixels), style=style, disabled=key == "gone")

    acts = [deed(ACT + act, key, percent=gain) for act in own.offered for key, gain in [_act_effect(outlook, act)]]
    least, most = outlook.damage()
    blow = "miss" if not most else "finish" if least >= foe.hp else "fight"
    spare = "too_soon" if foe.gap >= 0 else "blocked" if outlook.blocked(outlook.lane) else "try" if foe.lv else "win"
    lanes, amount = [_lane(scene, outlook, lane) for lane in range(LANES)], f"{least}–{most}"
    if own.brought and not has_bag(own):
        (item,) = own.brought
        healed = max(0, min(ITEMS[item].heal, own.max_hp - own.hp))
        meal = deed(ITEM + item, "gone" if not own.items else "item" if healed else "full", ITEM_LABEL, amount=healed)
        return [lanes, acts, [deed(FIGHT, blow, SHORT_LABEL, amount=amount), meal], [deed(SPARE, spare, SHORT_LABEL)]]
    return [lanes, acts, [deed(FIGHT, blow, amount=amount), deed(SPARE, spare)], []]


def has_bag(own: PartyView) -> bool:
    """A button has room for one kind of item that only heals. Any more go in a menu."""
    return len(own.brought) > 1 or any(ITEMS[item] != Change(heal=ITEMS[item].heal) for item in own.brought)


def bag(scene: Scene, own: PartyView) -> Menu | None:
    if not has_bag(own):
        return None
    t = scene.t
    options = [
        Option(item, f"{deed_name(t, ITEM + item)} ({own.items.count(item)})", ware_effect(t, item))
        for item in dict.fromkeys(own.items or own.brought)  # Discord refuses a menu with no entry
    ]
    placeholder = t("mercy.button.bag" if own.items else "mercy.button.empty")
    return Menu(f"eat:{scene.record.id}:{scene.seat}", placeholder, options, disabled=not own.items)


def _centred(label: str, pixels: int) -> str:
    """One width in every frame. `padded` ends in a blank letter, for which these rows have no room."""
    spaces = max(0, round((pixels - label_width(label.replace("−", "+"))) / label_width(_THIN_SPACE)))
    return f"{_END}{_THIN_SPACE * (spaces // 2)}{label}{_THIN_SPACE * (spaces - spaces // 2)}{_END}"


def _lane(scene: Scene, outlook: Outlook, lane: int) -> Button:
    own, foe = outlook.own, outlook.foe
    reached, struck = lane in within(own.lane, own.reach), foe.striking and lane == foe.lane
    style = Style.GREEN if lane == own.picked_lane else Style.RED if struck else Style.GREY
    label = _cost(scene.t, outlook, lane) if reached else TOO_FAR
    return control(scene, f"{LANE}{lane}", _centred(label, LANE_LABEL), style=style, disabled=not reached)


def _cost(t: Text, outlook: Outlook, lane: int) -> str:
    if (cost := outlook.costs[lane]) is None:
        return t("mercy.button.fatal")
    if cost:
        return f"{-cost:+}".replace("-", "−")
    if any(beat[lane] in (Cell.BULLET, Cell.SLOW) for beat in outlook.own.incoming):  # and a green bullet makes it up
        return "0"
    return "0" if outlook.foe.lv else t("mercy.button.safe")  # no lane is safe from a duellist


def _act_effect(outlook: Outlook, act: str) -> tuple[str, int]:
    """The key of its label, and the points of mercy that it adds."""
    if outlook.blocked(outlook.lane):
        return "blocked", 0
    if act == outlook.foe.wants:
        after = outlook.mercy_after(act)
        if gain := int(100 * after) - int(100 * outlook.foe.mercy):
            return "fill" if after == 1 else "calm", gain
    change = ACTS[act]
    if change.speed and outlook.own.reach == LANES - 1:
        return "nothing", 0
    return next(field for field, amount in zip(change._fields, change, strict=True) if amount), 0
