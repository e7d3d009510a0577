"""mercy's panel."""

from cogs.live.panel import Panel, control, heading, owner, owner_line, small
from cogs.ui.battle.scene import Scene
from cogs.ui.markup import clip, seconds
from cogs.ui.screen import Button, Style, lines
from cogs.ui.screens.mercy_route import ware_effect
from cogs.ui.widths import fitted, padded
from engine.combat.events import Kind
from engine.combat.kernel import Battle
from engine.combat.mercy.gear import ACTS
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
ACT_WIDTH = 70


def paint(view: MercyView, scene: Scene, battle: Battle) -> Panel:
    t, own, foe = scene.t, view.parties[scene.side], view.parties[scene.foe]
    shown = [
        heading(scene, scene.foe, 0, elements=False),
        _health(scene, foe),
        _meter(scene, foe),
        small(t("mercy.sparable") if foe.gap < 0 else t(f"mood.{foe.wants}")),
        _own_line(scene, own, foe),
        *_boards(scene, view, [scene.side, scene.foe] if foe.lv else [scene.side]),
    ]
    danger = bool(foe.lv) and own.gap < 0
    return Panel(
        shown,
        _answer(scene, view, own),
        [_last_exchange(scene, view, own)],
        _controls(scene, own, foe.gap < 0),
        danger,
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
        lines(t("mercy.help.screen"), t("mercy.help.duel" if foe.lv else "mercy.help.monster")),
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


def _own_line(scene: Scene, own: PartyView, foe: PartyView) -> str:
    t = scene.t
    line = t(
        "mercy.you",
        portrait=scene.t.emojis.portrait(scene.record.setup.sides[scene.side].fighters[0].species),
        hp=own.hp,
        full=own.max_hp,
    ).strip()
    if own.kr:
        return f"{line} · KR {own.kr}"
    return f"{line} · {'⚠️' if own.gap < 0 else ''}💛{int(100 * own.mercy)}%" if foe.lv else line


def _boards(scene: Scene, view: MercyView, sides: list[int]) -> list[str]:
    """The volley that falls on each soul, the viewer's first. Under or beside it, what a lane does to aim."""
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
    aims = [t.number(likely_aim(view, foe, lane), "0.0") for lane in range(LANES)]
    if len(sides) > 1:
        by_lane = " ".join(icon + aim for icon, aim in zip(LANE_ICONS, aims, strict=True))
        rows = [t("mercy.boards"), *rows, t("mercy.aim", aims=by_lane)]
    else:
        lane = own.lane if own.picked_lane is None else own.picked_lane
        beside = [
            t("mercy.legend.bullet"),
            "",
            t("mercy.legend.aim", lane=lane + 1, aim=aims[lane]),
            "",
            t("mercy.legend.here"),
        ]
        rows = [f"{row}\u2003{words}".rstrip() for row, words in zip(rows, beside, strict=True)]
    return [small(row) for row in rows]


def _answer(scene: Scene, view: MercyView, own: PartyView) -> str:
    lane, deed = own.picked_lane, own.picked_deed and _deed_name(scene, own.picked_deed)
    key = ("none" if lane is None else "lane") if not deed else "deed" if lane is None else "both"
    values = {"lane": (lane or 0) + 1, "wait": seconds(view.resolves_in)}
    return fitted(lambda limit: scene.t(f"mercy.pick.{key}", deed=clip(deed, limit), **values))


def _last_exchange(scene: Scene, view: MercyView, own: PartyView) -> str:
    """What the player's deed did, and what it cost them."""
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
    lost = sum(
        each.amount for each in events if each.side == scene.side and each.kind in (Kind.HIT, Kind.BULLET, Kind.HURT)
    )
    key = "mercy.last.line" if own.chose_last_deed else "mercy.last.unpicked"
    cost = t("mercy.last.lost", amount=lost) if lost else t("mercy.last.safe")
    return fitted(lambda limit: small(t(key, deed=clip(_deed_name(scene, deed), limit), did=did, cost=cost)))


def _deed_name(scene: Scene, action: str) -> str:
    return scene.t(action if action.startswith((ACT, ITEM)) else f"mercy.{action}")


def _controls(scene: Scene, own: PartyView, can_spare: bool) -> list[list[Button]]:
    def deed(action: str, emoji: str, *, ready: bool = False, disabled: bool = False) -> Button:
        chosen = action == own.picked_deed
        label = "" if action.startswith(ITEM) else _deed_name(scene, action)
        label = padded(label, ACT_WIDTH) if action.startswith(ACT) else label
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
    items = [deed(ITEM + item, ITEM_ICONS[item], disabled=item not in own.items) for item in own.brought]
    acts = [deed(ACT + act, ACT_ICONS[act]) for act in own.offered]
    return [lanes, [*acts, *items[:1]], items[1:], [deed(FIGHT, "⚔️"), deed(SPARE, "💛", ready=can_spare)]]
