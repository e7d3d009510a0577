"""mercy's frame."""

from cogs.ui.battle.log import recent_lines
from cogs.ui.battle.scene import SIDE_ICONS, Scene
from cogs.ui.markup import bar, seconds
from cogs.ui.screen import Button, Row, Screen
from engine.combat.events import Kind
from engine.combat.kernel import Battle
from engine.combat.mercy.stats import HIDDEN_BONUS
from engine.combat.mercy.view import ACT, FIGHT, ITEM, LANE, SPARE, MercyView, PartyView
from engine.combat.mercy.volleys import LANES, Cell, within

CELLS = {Cell.EMPTY: "⬛", Cell.BULLET: "⚪", Cell.GREEN: "💚", Cell.SLOW: "🐌"}
LANE_ICONS = ("1️⃣", "2️⃣", "3️⃣", "4️⃣", "5️⃣")
ACT_ICONS = {"praise": "👏", "play": "🎾", "hum": "🎵", "feed": "🍎", "pet": "🤲", "wait": "⏳"}


def paint(view: MercyView, scene: Scene, battle: Battle) -> Screen:
    alone = len(scene.steered) == 1
    status = scene.t("mercy.exchange", number=view.exchange, wait=seconds(view.resolves_in))
    hint = _own_picks(scene, view.parties[scene.steered[0]]) if alone else scene.t("mercy.secret")
    last_exchange = [each for each in battle.events if each.at == view.began_at and each.kind is not Kind.ENTER]
    parts = [
        *(_party(scene, side, party) for side, party in enumerate(view.parties)),
        f"{status}\n{_boards(view)}\n{hint}",
        recent_lines(scene, last_exchange, battle.now),
    ]
    rows = [row for side in scene.steered for row in _controls(scene, side, view, alone)]
    return Screen(body="\n\n".join(parts), rows=rows)


def _party(scene: Scene, side: int, party: PartyView) -> str:
    t = scene.t
    heading = f"{SIDE_ICONS[side]} **{scene.trainer(side)}** · {scene.name(side, 0, 14)}"
    health = f"{bar(party.hp, party.max_hp)} {party.hp}/{party.max_hp}" + (f" · KR {party.kr}" if party.kr else "")
    if party.lv:
        numbers = t("mercy.soul", lv=party.lv, at=party.at - HIDDEN_BONUS, df=party.df - HIDDEN_BONUS)
    else:
        numbers = t("mercy.monster", at=party.attack, df=party.df)
    mood = [t("mercy.sparable") if party.gap < 0 else t(f"mood.{party.wants}")] if party.wants else []
    return "\n".join([heading, health, numbers, *mood])


def _boards(view: MercyView) -> str:
    """Each soul's volley, side by side and falling toward it."""
    boards = [
        [
            *("".join(CELLS[cell] for cell in beat) for beat in reversed(party.incoming)),
            "".join(SIDE_ICONS[side] if lane == party.lane else LANE_ICONS[lane] for lane in range(LANES)),
        ]
        for side, party in enumerate(view.parties)
        if party.lv
    ]
    return "\n".join("\u2003".join(line) for line in zip(*boards, strict=True))


def _own_picks(scene: Scene, party: PartyView) -> str:
    lane = "" if party.picked_lane is None else LANE_ICONS[party.picked_lane]
    deed = party.picked_deed and _deed_label(scene, party.picked_deed)
    return scene.t("mercy.picked", picks=f"{lane} {deed}".strip()) if lane or deed else scene.t("mercy.pick")


def _deed_label(scene: Scene, action: str) -> str:
    return scene.t(action if action.startswith((ACT, ITEM)) else f"mercy.{action}")


def _controls(scene: Scene, side: int, view: MercyView, alone: bool) -> list[Row]:
    party = view.parties[side]

    def deed(action: str, emoji: str) -> Button:
        return scene.control(side, action, _deed_label(scene, action), emoji)

    reach = within(party.lane, party.reach)
    lanes = [scene.control(side, f"{LANE}{lane}", str(lane + 1), disabled=lane not in reach) for lane in range(LANES)]
    items = [deed(ITEM + item, "🎒") for item in dict.fromkeys(party.items)]
    deeds = [
        deed(FIGHT, "⚔️"),
        *(deed(ACT + act, ACT_ICONS[act]) for act in party.offered),
        *items[:1],
        deed(SPARE, "💛"),
    ]
    return [lanes, deeds, items[1:]] if alone and items[1:] else [lanes, deeds]
