"""mercy's panel."""

from cogs.live.panel import THIRD, Panel, control, heading, owner, owner_line, small
from cogs.ui.battle.scene import Scene
from cogs.ui.markup import clip, seconds
from cogs.ui.screen import Button, Style, lines
from cogs.ui.screens.mercy_route import ware_effect
from cogs.ui.widths import LINE, fitted, padded, width
from engine.combat.events import Kind
from engine.combat.kernel import Battle
from engine.combat.mercy.gear import ACTS, ITEMS, Change
from engine.combat.mercy.stats import HIDDEN_BONUS
from engine.combat.mercy.view import ACT, FIGHT, ITEM, LANE, SPARE, MercyView, PartyView, likely_aim
from engine.combat.mercy.volleys import LANES, Cell, within

CELLS = {Cell.EMPTY: "⬛", Cell.BULLET: "⚪", Cell.GREEN: "💚", Cell.SLOW: "🐌"}
LANE_ICONS = ("1️⃣", "2️⃣", "3️⃣", "4️⃣", "5️⃣")
HERE, CHOSEN = "📍", "✅"
ACT_ICONS = {"praise": "👏", "play": "🎾", "hum": "🎵", "feed": "🍎", "pet": "🤲", "wait": "⌛"}
ITEM_ICONS = {
    "cheese_bun": "🧀",
    "corn_cake": "🌽",
    "bean_feast": "🍲",
    "mate_fizz": "🧉",
    "chili_drop": "🌶️",
    "clay_tonic": "🏺",
}
BAR_CELLS = 6
ACT_WIDTH = 51
ITEM_WIDTH = 3 * THIRD - 2 * ACT_WIDTH
LABELLED_ITEMS = 3
"""More in a row have room only for their emojis."""


def paint(view: MercyView, scene: Scene, battle: Battle) -> Panel:
    t, own, foe = scene.t, view.parties[scene.side], view.parties[scene.foe]
    shown = [
        heading(scene, scene.foe, 0, elements=False),
        _health(scene, foe),
        _meter(scene, foe),
        small(t("mercy.sparable") if foe.gap < 0 else t(f"mood.{foe.wants}")),
        _own_line(scene, view, own, foe),
        *_boards(scene, view, [scene.side, scene.foe] if foe.lv else [scene.side]),
    ]
    danger = bool(foe.lv) and own.gap < 0
    last = _last_deed(scene, view, own, foe)
    picking = own.picked_deed or own.picked_lane is not None
    return Panel(
        shown,
        _answer(scene, view, own),
        [last, *([_last_cost(scene, view, own)] if foe.lv else [])],
        _controls(scene, own, foe.gap < 0),
        danger,
        outcome=last if own.last_deed and not picking else "",
    )


def spectate(view: MercyView, scene: Scene, battle: Battle) -> list[str]:
    shown = []
    for side, party in enumerate(view.parties):
        shown += [
            heading(scene, side, 0, elements=False),
            _health(scene, party),
            _meter(scene, party),
            owner_line(scene, side, small("{}")),
        ]
    return [*shown, scene.t("mercy.exchange", number=view.exchange, wait=seconds(view.resolves_in))]


def explain(view: MercyView, scene: Scene) -> list[str]:
    t, own, foe = scene.t, view.parties[scene.side], view.parties[scene.foe]
    acts = [small(f"{ACT_ICONS[act]} **{t(ACT + act)}**: {t(f'mercy.help.act.{act}')}") for act in ACTS]
    items = [
        small(f"{ITEM_ICONS[item]} **{t(ITEM + item)}** ×{own.items.count(item)}: {ware_effect(t, item)}")
        for item in own.brought
    ]
    numbers = [small(f"{owner(scene, side, 10)}: {_numbers(scene, party)}") for side, party in enumerate(view.parties)]
    return [
        lines(t("mercy.help.screen", reach=own.reach), t("mercy.help.duel" if foe.lv else "mercy.help.monster")),
        t("mercy.help.deeds", best=t.number(view.rules.best_aim)),
        lines(t("mercy.help.acts"), *acts),
        lines(*numbers, *items),
    ]


def _numbers(scene: Scene, party: PartyView) -> str:
    if party.lv:
        return scene.t("mercy.soul", lv=party.lv, at=party.at - HIDDEN_BONUS, df=party.df - HIDDEN_BONUS)
    return scene.t("mercy.monster", at=party.attack, df=party.df)


def _health(scene: Scene, party: PartyView) -> str:
    t = scene.t
    return f"{t.emojis.bar(party.hp, party.max_hp, BAR_CELLS)} {t('panel.hp', hp=t.whole(party.hp))}"


def _meter(scene: Scene, party: PartyView) -> str:
    t = scene.t
    return f"{t.emojis.bar(party.mercy, 1, BAR_CELLS, 'gold')} {t('mercy.meter', percent=int(100 * party.mercy))}"


def _own_line(scene: Scene, view: MercyView, own: PartyView, foe: PartyView) -> str:
    t = scene.t
    line = t(
        "mercy.you",
        portrait=scene.t.emojis.portrait(scene.record.setup.sides[scene.side].fighters[0].species),
        hp=own.hp,
        full=own.max_hp,
    ).strip()
    if foe.lv:
        return f"{line} · {'⚠️' * (own.gap < 0)}{t('mercy.meter', percent=int(100 * own.mercy))}"
    line += f" · KR {own.kr}" * bool(own.kr)
    if not own.last_deed:
        return line
    lost = _lost(scene, view, Kind.BULLET, Kind.HURT)
    told = f"{line} · {t('mercy.last.lost', amount=lost) if lost else t('mercy.last.safe')}"
    return told if width(told) <= LINE else f"{line} · −{lost}"


def _lost(scene: Scene, view: MercyView, *kinds: Kind) -> int:
    return sum(each.amount for each in view.last_exchange if each.side == scene.side and each.kind in kinds)


def _boards(scene: Scene, view: MercyView, sides: list[int]) -> list[str]:
    """The volley that falls on each soul, the viewer's first. Beside it, what a lane does to aim."""
    boards = []
    for party in (view.parties[side] for side in sides):
        marks = {party.lane: HERE} | ({} if party.picked_lane is None else {party.picked_lane: CHOSEN})
        boards.append(
            [
                *("".join(CELLS[cell] for cell in beat) for beat in reversed(party.incoming)),
                "".join(marks.get(lane, LANE_ICONS[lane]) for lane in range(LANES)),
            ]
        )
    rows = ["\u2003".join(row) for row in zip(*boards, strict=True)]
    t, own, foe = scene.t, view.parties[scene.side], view.parties[scene.foe]
    lane = own.lane if own.picked_lane is None else own.picked_lane
    aim = t.number(likely_aim(view, foe, lane), "0.0")
    if len(sides) > 1:
        best = max(within(own.lane, own.reach), key=lambda each: (likely_aim(view, foe, each), each == lane))
        rows = [t("mercy.boards"), *rows]
        beside = ["", *t("mercy.aim", aim=aim, best=best + 1).split("\n")]
    else:
        aiming = t("mercy.legend.aim", lane=lane + 1, aim=aim)
        beside = [t("mercy.legend.bullet"), "", aiming, "", t("mercy.legend.here")]
    return [small(f"{row}\u2003{words}".rstrip()) for row, words in zip(rows, beside, strict=True)]


def _answer(scene: Scene, view: MercyView, own: PartyView) -> str:
    lane, deed = own.picked_lane, own.picked_deed and _deed_name(scene, own.picked_deed)
    key = ("none" if lane is None else "lane") if not deed else "deed" if lane is None else "both"
    values = {"lane": (lane or 0) + 1, "wait": seconds(view.resolves_in)}
    return fitted(lambda limit: scene.t(f"mercy.pick.{key}", deed=clip(deed, limit), **values))


def _last_deed(scene: Scene, view: MercyView, own: PartyView, foe: PartyView) -> str:
    """What the player's deed did, and how far the foe's meter moved in that exchange."""
    if not own.last_deed:
        return small(scene.t("mercy.first"))
    t, events, deed = scene.t, view.last_exchange, own.last_deed
    mine, theirs = ({each.kind: each for each in events if each.side == side} for side in (scene.side, scene.foe))
    if deed == FIGHT:
        did = (
            t("mercy.last.hit", amount=t.whole(theirs[Kind.HIT].amount)) if Kind.HIT in theirs else t("mercy.last.miss")
        )
    elif deed == SPARE:
        did = t("mercy.last.refused")
    elif deed.startswith(ACT):
        did = t("mercy.last.calmed" if Kind.CALM in mine else "mercy.last.unmoved")
    else:
        healed = mine[Kind.ITEM].amount
        did = t("mercy.last.ate", amount=healed) if healed else t("mercy.last.used")
    if change := int(100 * foe.mercy) - int(100 * foe.mercy_before):
        did = t("mercy.last.moved", did=did, change=f"{change:+}".replace("-", "−"))
    key = "mercy.last.line" if own.chose_last_deed else "mercy.last.unpicked"
    return fitted(lambda limit: small(t(key, deed=clip(_deed_name(scene, deed), limit), did=did)))


def _last_cost(scene: Scene, view: MercyView, own: PartyView) -> str:
    """A duellist's FIGHT reaches a clear lane too, so it is told apart from the volley."""
    t = scene.t
    if not own.last_deed:
        return small(next((f"{ITEM_ICONS[each]} {t(ITEM + each)}: {ware_effect(t, each)}" for each in own.items), ""))
    blow, volley = _lost(scene, view, Kind.HIT), _lost(scene, view, Kind.BULLET, Kind.HURT)
    key = ("both" if volley else "blow") if blow else "volley" if volley else "none"
    return small(t(f"mercy.cost.{key}", blow=blow, volley=volley))


def _deed_name(scene: Scene, action: str) -> str:
    return scene.t(action if action.startswith((ACT, ITEM)) else f"mercy.{action}")


def _controls(scene: Scene, own: PartyView, can_spare: bool) -> list[list[Button]]:
    def deed(action: str, label: str, emoji: str, *, ready: bool = False, disabled: bool = False) -> Button:
        chosen = action == own.picked_deed
        style = Style.GREEN if chosen else Style.BLUE if ready else Style.GREY
        return control(scene, action, label, CHOSEN if chosen else emoji, style, disabled=disabled)

    reach = within(own.lane, own.reach)
    lanes = [
        control(
            scene,
            f"{LANE}{lane}",
            "",
            CHOSEN if chosen else LANE_ICONS[lane],
            Style.GREEN if chosen else Style.GREY,
            disabled=lane not in reach,
        )
        for lane in range(LANES)
        for chosen in [lane == own.picked_lane]
    ]
    labels = [_item_label(scene, item) for item in own.brought]
    if len(labels[1:]) > LABELLED_ITEMS:
        labels[1:] = [""] * len(labels[1:])
    items = [
        deed(ITEM + item, label, ITEM_ICONS[item], disabled=item not in own.items)
        for item, label in zip(own.brought, labels, strict=True)
    ]
    acts = [deed(ACT + act, padded(scene.t(ACT + act), ACT_WIDTH), ACT_ICONS[act]) for act in own.offered]
    fight = deed(FIGHT, _deed_name(scene, FIGHT), "⚔️")
    spare = deed(SPARE, _deed_name(scene, SPARE), "💛", ready=can_spare)
    return [lanes, [*acts, *items[:1]], items[1:], [fight, spare]]


def _item_label(scene: Scene, item: str) -> str:
    only_heals = ITEMS[item] == Change(heal=ITEMS[item].heal)
    return padded(scene.t("mercy.heal" if only_heals else "mercy.use"), ITEM_WIDTH)
