"""mercy's panel."""

from cogs.live.panel import THIRD, Panel, control, heading, owner, owner_line, small
from cogs.ui.battle.scene import Scene
from cogs.ui.markup import clip, seconds
from cogs.ui.screen import Button, Style, lines
from cogs.ui.screens.mercy_route import ware_effect
from cogs.ui.widths import LINE, fitted, padded, width
from engine.combat.events import Kind
from engine.combat.kernel import Battle
from engine.combat.mercy.answers import breaks
from engine.combat.mercy.gear import ACTS, ITEMS, Change
from engine.combat.mercy.stats import HIDDEN_BONUS, STRIKE_THRESHOLDS, damage_taken
from engine.combat.mercy.view import ACT, FIGHT, ITEM, LANE, SPARE, MercyView, PartyView, likely_aim
from engine.combat.mercy.volleys import LANES, Cell, safest, within

CELLS = {Cell.EMPTY: "⬛", Cell.BULLET: "⚪", Cell.GREEN: "💚", Cell.SLOW: "🐌"}
LANE_ICONS = ("1️⃣", "2️⃣", "3️⃣", "4️⃣", "5️⃣")
HERE, CHOSEN, STRUCK = "📍", "✅", "🟥"
DEED_ICONS = {FIGHT: "⚔️", SPARE: "💛"}
ANY_ACT, SAFEST, DARING = "💭", "🛡️", "🎲"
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
    numbers = [
        small(f"{owner(scene, side, 10)}: {_numbers(scene, party, view.parties[1 - side])}")
        for side, party in enumerate(view.parties)
    ]
    rules = view.rules
    answers = t("mercy.help.answers", count=rules.break_lanes, factor=t.number(rules.answer_factor))
    foes = [t("mercy.help.duel")] if foe.lv else [t("mercy.help.boss")] * bool(foe.strike)
    return [
        lines(t("mercy.help.screen", reach=own.reach), t("mercy.help.secret" if foe.lv else "mercy.help.monster")),
        t("mercy.help.deeds", best=t.number(rules.best_aim), calm=foe.calm, left=max(0, foe.gap + 1)),
        *(lines(answers, each) for each in foes),
        lines(t("mercy.help.acts"), *acts),
        lines(*numbers, *items),
    ]


def _numbers(scene: Scene, party: PartyView, other: PartyView) -> str:
    if party.lv:
        shown = {"lv": party.lv, "at": party.at - HIDDEN_BONUS, "df": party.df - HIDDEN_BONUS}
        return scene.t("mercy.soul", **shown, sting=damage_taken(other.attack, party.hp, party.df))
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
        return f"{line} · {'⚠️' * (own.gap < 0)}{t('mercy.own_meter', percent=int(100 * own.mercy))}"
    line += f" · KR {own.kr}" * bool(own.kr)
    if not own.last_deed:
        return line
    lost = _lost(scene, view, Kind.BULLET, Kind.HURT)
    told = f"{line} · {t('mercy.last.lost', amount=lost) if lost else t('mercy.last.safe')}"
    return told if width(told) <= LINE else f"{line} · −{lost}"


def _lost(scene: Scene, view: MercyView, *kinds: Kind) -> int:
    return sum(each.amount for each in view.last_exchange if each.side == scene.side and each.kind in kinds)


def _boards(scene: Scene, view: MercyView, sides: list[int]) -> list[str]:
    """The volley that falls on each soul, the viewer's first. Beside it, aim, and what the foe did or is about to."""
    t, own, foe = scene.t, view.parties[scene.side], view.parties[scene.foe]
    boards = [_board(view.parties[side], foe.lane if foe.striking else None) for side in sides]
    rows = ["\u2003".join(row) for row in zip(*boards, strict=True)]
    lane = safest(own.incoming, own.lane, own.reach)[0] if own.picked_lane is None else own.picked_lane
    aim = t.number(likely_aim(view, foe, lane), "0.0")
    if len(sides) > 1:
        rows = [t("mercy.boards"), *rows]
        beside = ["", *t("mercy.aim", aim=aim).split("\n"), *_past_picks(scene, foe)]
    else:
        aiming = t("mercy.legend.aim", lane=lane + 1, aim=aim)
        blow = acting = ""
        if foe.striking:
            blow = t("mercy.legend.strike", amount=damage_taken(foe.strike, own.hp, own.df, STRIKE_THRESHOLDS))
            key = "near" if breaks(abs(lane - foe.lane), view.rules) else "far"
            acting = t(f"mercy.legend.{key}", lane=lane + 1, factor=t.number(view.rules.answer_factor))
        beside = [t("mercy.legend.bullet"), blow, aiming, acting, t("mercy.legend.here")]
    gap = " " if foe.lv else "\u2003"  # two boards leave little room
    return [small(f"{row}{gap}{words}".rstrip()) for row, words in zip(rows, beside, strict=True)]


def _board(party: PartyView, struck: int | None) -> list[str]:
    """Only the lanes in reach have their numbers."""
    marks = {lane: LANE_ICONS[lane] for lane in within(party.lane, party.reach)} | {party.lane: HERE}
    if party.picked_lane is not None:
        marks[party.picked_lane] = CHOSEN
    return [
        *(
            "".join(STRUCK if lane == struck and cell is Cell.EMPTY else CELLS[cell] for lane, cell in enumerate(beat))
            for beat in reversed(party.incoming)
        ),
        "".join(marks.get(lane, CELLS[Cell.EMPTY]) for lane in range(LANES)),
    ]


def _past_picks(scene: Scene, foe: PartyView) -> list[str]:
    """Three lines: a heading, each deed, and under it whether it was done from a safest lane."""
    icons = DEED_ICONS | {ITEM + item: icon for item, icon in ITEM_ICONS.items()}
    return [
        scene.t("mercy.past") if foe.picks else "",
        "".join(icons.get(pick.deed, ANY_ACT) for pick in foe.picks),
        "".join(DARING if pick.daring else SAFEST for pick in foe.picks),
    ]


def _answer(scene: Scene, view: MercyView, own: PartyView) -> str:
    lane, deed = own.picked_lane, own.picked_deed and _deed_name(scene, own.picked_deed)
    key = ("none" if lane is None else "lane") if not deed else "deed" if lane is None else "both"
    values = {"lane": (lane or 0) + 1, "wait": seconds(view.resolves_in)}
    return fitted(lambda limit: scene.t(f"mercy.pick.{key}", deed=clip(deed, limit), **values))


def _last_deed(scene: Scene, view: MercyView, own: PartyView, foe: PartyView) -> str:
    """What the player's deed did, and how far the foe's meter moved in that exchange."""
    if not own.last_deed:
        return small(scene.t("mercy.first_duel" if foe.lv else "mercy.first"))
    t, events, deed = scene.t, view.last_exchange, own.last_deed
    mine, theirs = ({each.kind: each for each in events if each.side == side} for side in (scene.side, scene.foe))
    if deed == FIGHT:
        did = (
            t("mercy.last.hit", amount=t.whole(theirs[Kind.HIT].amount)) if Kind.HIT in theirs else t("mercy.last.miss")
        )
    elif Kind.BROKEN in mine:
        did = t("mercy.last.broken")
    elif deed == SPARE:
        did = t("mercy.last.refused")
    elif Kind.CALM in mine and mine[Kind.CALM].amount > foe.calm:
        did = t("mercy.last.answered", factor=t.number(view.rules.answer_factor))
    elif deed.startswith(ACT):
        did = t("mercy.last.calmed" if Kind.CALM in mine else "mercy.last.unmoved")
    else:
        healed = mine[Kind.ITEM].amount
        did = t("mercy.last.ate", amount=healed) if healed else t("mercy.last.used")
    if change := int(100 * foe.mercy) - int(100 * foe.mercy_before):
        idle = Kind.BROKEN in mine or deed == SPARE  # so only the volley can have filled it
        did = t(
            "mercy.last.wounds" if idle and change > 0 else "mercy.last.moved",
            did=did,
            change=f"{change:+}".replace("-", "−"),
        )
    key = "mercy.last.line" if own.chose_last_deed else "mercy.last.unpicked"
    return fitted(lambda limit: small(t(key, deed=clip(_deed_name(scene, deed), limit), did=did)))


def _last_cost(scene: Scene, view: MercyView, own: PartyView) -> str:
    """A duellist's FIGHT reaches a clear lane too, so it is told apart from the volley."""
    t = scene.t
    if not own.last_deed:
        return small(next((f"{ITEM_ICONS[each]} {t(ITEM + each)}: {ware_effect(t, each)}" for each in own.items), ""))
    blow, volley = _lost(scene, view, Kind.HIT), _lost(scene, view, Kind.BULLET, Kind.HURT)
    key = ("both" if volley else "blow") if blow else "volley" if volley else "none"
    theirs = {each.kind: each for each in view.last_exchange if each.side == scene.foe}
    if Kind.BROKEN in theirs:
        key = f"broke_{key}"
    elif Kind.CALM in theirs and theirs[Kind.CALM].amount > own.calm:
        key = f"answered_{key}"
    return small(t(f"mercy.cost.{key}", blow=blow, volley=volley, factor=t.number(view.rules.answer_factor)))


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
    fight = deed(FIGHT, _deed_name(scene, FIGHT), DEED_ICONS[FIGHT])
    spare = deed(SPARE, _deed_name(scene, SPARE), DEED_ICONS[SPARE], ready=can_spare)
    return [lanes, [*acts, *items[:1]], items[1:], [fight, spare]]


def _item_label(scene: Scene, item: str) -> str:
    only_heals = ITEMS[item] == Change(heal=ITEMS[item].heal)
    return padded(scene.t("mercy.heal" if only_heals else "mercy.use"), ITEM_WIDTH)
