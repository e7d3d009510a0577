"""mercy's frame."""

from cogs.ui.battle.log import recent_lines
from cogs.ui.battle.scene import SEAT_ICONS, Scene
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


def paint(scene: Scene, battle: Battle) -> Screen:
    view: MercyView = battle.view()
    alone = len(scene.steered) == 1
    status = scene.t("mercy.exchange", number=view.exchange, wait=seconds(view.resolves_in))
    hint = _own_picks(scene, battle, view) if alone else scene.t("mercy.secret")
    last_exchange = [each for each in battle.events if each.at == view.began_at and each.kind is not Kind.ENTER]
    parts = [
        *(_party(scene, seat, party) for seat, party in enumerate(view.parties)),
        f"{status}\n{_boards(view)}\n{hint}",
        recent_lines(scene, last_exchange, battle.now),
    ]
    rows = [row for seat in scene.steered for row in _controls(scene, seat, view, alone)]
    return Screen(body="\n\n".join(parts), rows=rows)


def _party(scene: Scene, seat: int, party: PartyView) -> str:
    t = scene.t
    heading = f"{SEAT_ICONS[seat]} **{scene.trainer(seat)}** · {scene.name(seat, 0, 14)}"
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
            "".join(SEAT_ICONS[seat] if lane == party.lane else LANE_ICONS[lane] for lane in range(LANES)),
        ]
        for seat, party in enumerate(view.parties)
        if party.lv
    ]
    return "\n".join("\u2003".join(line) for line in zip(*boards, strict=True))


def _own_picks(scene: Scene, battle: Battle, view: MercyView) -> str:
    """With no opponent watching, there is no secret to keep."""
    lane = deed = ""
    for at, seat, action in battle.commands:
        if seat in scene.steered and at > view.began_at:
            if action.startswith(LANE):
                lane = LANE_ICONS[int(action.removeprefix(LANE))]
            else:
                deed = _deed_label(scene, action)
    return scene.t("mercy.picked", picks=f"{lane} {deed}".strip()) if lane or deed else scene.t("mercy.pick")


def _deed_label(scene: Scene, action: str) -> str:
    return scene.t(action if action.startswith((ACT, ITEM)) else f"mercy.{action}")


def _controls(scene: Scene, seat: int, view: MercyView, alone: bool) -> list[Row]:
    party = view.parties[seat]

    def deed(action: str, emoji: str) -> Button:
        return scene.control(seat, action, _deed_label(scene, action), emoji)

    reach = within(party.lane, party.reach)
    lanes = [scene.control(seat, f"{LANE}{lane}", str(lane + 1), disabled=lane not in reach) for lane in range(LANES)]
    items = [deed(ITEM + item, "🎒") for item in dict.fromkeys(party.items)]
    deeds = [
        deed(FIGHT, "⚔️"),
        *(deed(ACT + act, ACT_ICONS[act]) for act in party.offered),
        *items[:1],
        deed(SPARE, "💛"),
    ]
    return [lanes, deeds, items[1:]] if alone and items[1:] else [lanes, deeds]
