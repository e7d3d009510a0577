"""mercy's panel: how both sides stand, what is coming, and what the last exchange did."""

from collections.abc import Iterable

from cogs.live.painters import mercy_controls
from cogs.live.panel import Panel, owner, small
from cogs.ui.battle.deeds import deed_name
from cogs.ui.battle.scene import Scene
from cogs.ui.markup import seconds
from cogs.ui.screen import lines
from cogs.ui.screens.mercy_route import ware_effect
from cogs.ui.text import Text
from cogs.ui.widths import LINE, best_fit, fitted, paged, width
from engine.combat.events import Kind
from engine.combat.kernel import Battle
from engine.combat.mercy.gear import ACTS
from engine.combat.mercy.outlook import Outlook, leader, refuge
from engine.combat.mercy.stats import HIDDEN_BONUS
from engine.combat.mercy.view import ACT, FIGHT, ITEM, SPARE, MercyView, PartyView
from engine.combat.mercy.volleys import LANES, Cell, within

BAR_CELLS = 3
HELP_HEIGHT, CROWDED_HELP_HEIGHT = 170, 130
"""Pixels of text on a page of help: in a duel, and above the extra row of a bag or of balls."""


def paint(view: MercyView, scene: Scene, battle: Battle) -> Panel:
    t, outlook = scene.t, Outlook(battle.setup, view, scene.side)
    own, foe = outlook.own, outlook.foe
    shown = [_health(scene, scene.foe, foe), _meter(t, foe)]
    if not mercy_controls.has_bag(own):  # whose row takes the room of this line, and of the lanes' legend
        shown.append(small(t(f"mood.{foe.wants}")))
    shown += [_own_line(scene, view, own, foe), _threat(t, outlook, seconds(view.resolves_in))]
    log = [last := _own_deed(scene, view)]
    if not (own.brought or foe.lv):  # as in a lesson, whose coaching needs the room of both lines
        log.insert(0, _lanes(t, own, foe))
    elif not mercy_controls.has_bag(own):
        shown.append(_lanes(t, own, foe))
    if foe.lv:
        shown.append(_their_lane(t, view, own, foe))
        log.append(_their_deed(scene, view))
    picking = own.picked_deed or own.picked_lane is not None
    return Panel(
        shown,
        _picks(t, outlook),
        log,
        mercy_controls.rows(scene, outlook),
        danger=bool(foe.lv) and own.gap < 0,
        outcome=last if own.last_deed and not picking else "",
        standing=_standing(t, view, scene.side, battle),
        menu=mercy_controls.bag(scene, own),
    )


def spectate(view: MercyView, scene: Scene, battle: Battle) -> list[str]:
    t, shown = scene.t, []
    for side, party in enumerate(view.parties):
        shown += [_health(scene, side, party), _watched_meter(scene, side, party)]
    return [
        *shown,
        t("mercy.exchange", number=view.exchange, wait=seconds(view.resolves_in)),
        small(t("mercy.watched")),
    ]


def explain(view: MercyView, scene: Scene) -> list[str]:
    t, own, foe = scene.t, view.parties[scene.side], view.parties[scene.foe]
    acts = [small(f"**{deed_name(t, ACT + act)}**: {t(f'mercy.help.act.{act}')}") for act in ACTS]
    items = [
        small(f"**{deed_name(t, ITEM + item)}** ×{own.items.count(item)}: {ware_effect(t, item)}")
        for item in own.brought
    ]
    numbers = [small(f"{owner(scene, side, 24)}: {_numbers(t, party)}") for side, party in enumerate(view.parties)]
    past = [
        small(t(f"mercy.help.past_pick.{'daring' if each.daring else 'safe'}", deed=deed_name(t, each.deed)))
        for each in foe.picks
    ]
    rules = view.rules
    answers = t("mercy.help.answers", count=rules.break_lanes, factor=t.number(rules.answer_factor))
    duel = lines(t("mercy.help.duel"), t("mercy.help.past") if past else None, *past)
    foes = [duel] if foe.lv else [t("mercy.help.boss")] * bool(foe.strike)
    topics = [
        lines(t("mercy.help.screen"), t("mercy.help.secret" if foe.lv else "mercy.help.monster")),
        t("mercy.help.deeds", best=t.number(rules.best_aim), calm=foe.calm, left=max(0, foe.gap + 1)),
        t("mercy.help.lanes", reach=own.reach),
        *(lines(answers, each) for each in foes),
        lines(t("mercy.help.acts"), *acts),
        lines(*numbers, *items),
    ]
    height = HELP_HEIGHT if foe.lv and not mercy_controls.has_bag(own) else CROWDED_HELP_HEIGHT
    return [page for each in topics for page in paged(each, height)]


def _standing(t: Text, view: MercyView, side: int, battle: Battle) -> str:
    """Only when the side with less HP leads, which a bare verdict would hide."""
    first = leader(view, battle.time_left)
    if first is None or battle.health(first) >= battle.health(1 - first):
        return ""
    return t("mercy.ahead" if first == side else "mercy.behind")


def _numbers(t: Text, party: PartyView) -> str:
    if party.lv:
        return t("mercy.soul", lv=party.lv, at=party.at - HIDDEN_BONUS, df=party.df - HIDDEN_BONUS)
    return t("mercy.monster", at=party.attack, df=party.df)


def _health(scene: Scene, side: int, party: PartyView) -> str:
    """A long name takes the bar's place."""
    t = scene.t
    bar, hp = t.emojis.bar(party.hp, party.max_hp, BAR_CELLS), t("panel.hp", hp=t.whole(party.hp))
    barred = f"{bar} **{scene.name(side, 0, 24)}**"
    if width(f"{barred} {t('panel.hp', hp=t.whole(max(party.hp, party.max_hp)))}") <= LINE:
        return f"{barred} {hp}"
    return fitted(lambda limit: f"**{scene.name(side, 0, limit)}** {hp}")


def _meter(t: Text, party: PartyView) -> str:
    words = t("mercy.meter_full") if party.gap < 0 else t("mercy.meter", percent=int(100 * party.mercy))
    return small(f"{t.emojis.bar(party.mercy, 1, BAR_CELLS, 'gold')} {words}")


def _watched_meter(scene: Scene, side: int, party: PartyView) -> str:
    t, percent = scene.t, int(100 * party.mercy)
    bar = t.emojis.bar(party.mercy, 1, BAR_CELLS, "gold")
    if party.gap < 0:
        return fitted(lambda limit: small(f"{bar} {t('mercy.sparable', name=owner(scene, side, limit))}"))
    return fitted(lambda limit: small(f"{bar} {owner(scene, side, limit)}, {t('mercy.own_meter', percent=percent)}"))


def _own_line(scene: Scene, view: MercyView, own: PartyView, foe: PartyView) -> str:
    t, lost = scene.t, _lost_to_bullets(scene, view)
    words = f"**{t('panel.you')}** {t('panel.hp', hp=own.hp)}"
    if foe.lv:
        words += f", {t('mercy.subdued', percent=int(100 * own.mercy))}"
    elif lost:
        words += f", {t('mercy.lost', amount=lost)}"
    words += f", {t('status.karma')} {own.kr}" * bool(own.kr)
    return best_fit(f"{t.emojis.bar(own.hp, own.max_hp, BAR_CELLS)} {words}", words, words.replace("**", ""))


def _threat(t: Text, outlook: Outlook, wait: str) -> str:
    own, foe = outlook.own, outlook.foe
    if foe.lv:
        key = "spared" if own.gap < 0 else "duel"
    else:
        key = "volley" if not foe.striking else "strike" if outlook.lane == foe.lane else "dodged"
    return t(f"mercy.threat.{key}", wait=wait, lane=foe.lane + 1)


def _slowing(own: PartyView) -> int | None:
    """The lane in reach whose bullet would shorten that reach."""
    lanes = within(own.lane, own.reach) if own.reach > 1 else ()
    return next((each for each in lanes if any(beat[each] is Cell.SLOW for beat in own.incoming)), None)


def _lanes(t: Text, own: PartyView, foe: PartyView) -> str:
    """A duellist's FIGHT is secret, so the lanes' figures leave it out."""
    table = "mercy.bullets" if foe.lv else "mercy.threat"
    if (slow := _slowing(own)) is not None:
        return small(t(f"{table}.slow", lane=slow + 1))
    return small(t(f"{table}.{'lanes' if len(within(own.lane, own.reach)) == LANES else 'far'}"))


def _their_lane(t: Text, view: MercyView, own: PartyView, foe: PartyView) -> str:
    """What being near a duellist means, for what has been picked so far."""
    near = within(refuge(foe), view.rules.break_lanes)
    exposed = own.picked_deed.startswith(ACT) if own.picked_deed else own.picked_lane in near
    key = "stop" if own.gap < 0 else "finish" if foe.gap < 0 else "exposed" if exposed else "hunt"
    return small(t(f"mercy.threat.{key}", lane=refuge(foe) + 1, lanes=_span(near)))


def _span(lanes: Iterable[int]) -> str:
    numbers = [str(each + 1) for each in sorted(lanes)]
    return "–".join(numbers[:1] + numbers[1:][-1:])


def _picks(t: Text, outlook: Outlook) -> str:
    own = outlook.own
    lane, deed = own.picked_lane, own.picked_deed and deed_name(t, own.picked_deed)
    if lane is None:
        lanes = _span(filter(outlook.blocked, range(LANES)))
        key = "deed" if deed else "boss" if lanes else "costs" if mercy_controls.has_bag(own) else "none"
        return t(f"mercy.pick.{key}", deed=deed, lanes=lanes)
    key = "both" if deed else "slow" if lane == _slowing(own) else "lane"
    return t(f"mercy.pick.{key}", deed=deed, lane=lane + 1)


def _own_deed(scene: Scene, view: MercyView) -> str:
    t, own = scene.t, view.parties[scene.side]
    if not own.last_deed:
        return small(t("mercy.last.first"))
    key, amount = _result(view, scene.side)
    table = "mercy.last" if own.chose_last_deed else "mercy.unpicked"
    return small(t(f"{table}.{key}", deed=deed_name(t, own.last_deed), amount=t.whole(amount)))


def _their_deed(scene: Scene, view: MercyView) -> str:
    """A duellist's FIGHT reaches a clear lane too, so it is told apart from the volley."""
    t, deed = scene.t, view.parties[scene.foe].last_deed
    if not deed:
        return small(t("mercy.last.first_duel"))
    key, amount = _result(view, scene.foe)
    did = t(f"mercy.theirs.{key}", deed=deed_name(t, deed), amount=amount)
    lost = _lost_to_bullets(scene, view)
    forms = ("volley", "brief") if lost else ("alone",)
    return best_fit(*(small(t(f"mercy.theirs.{each}", did=did, amount=lost)) for each in forms))


def _result(view: MercyView, side: int) -> tuple[str, int]:
    """How a side's last deed went, as a key of the catalogue, and the HP that it took or gave."""
    deed = view.parties[side].last_deed
    mine, theirs = ({each.kind: each for each in view.last_exchange if each.side == one} for one in (side, 1 - side))
    if deed == FIGHT:
        return ("hit", theirs[Kind.HIT].amount) if Kind.HIT in theirs else ("miss", 0)
    if Kind.BROKEN in mine:
        return "broken", 0
    if deed == SPARE:
        return "refused", 0
    if Kind.CALM in mine:
        return "answered" if mine[Kind.CALM].amount > view.parties[1 - side].calm else "calmed", 0
    if deed.startswith(ACT):
        return "unmoved", 0
    return "ate" if mine[Kind.ITEM].amount else "used", mine[Kind.ITEM].amount


def _lost_to_bullets(scene: Scene, view: MercyView) -> int:
    harms = (Kind.BULLET, Kind.HURT)
    return sum(each.amount for each in view.last_exchange if each.side == scene.side and each.kind in harms)
