"""How a finished battle reads, whatever its kind."""

from functools import singledispatch

from cogs.ui.battle.move_names import move_name
from cogs.ui.battle.scene import SIDE_ICONS, Scene
from cogs.ui.markup import bar, inert, minutes
from cogs.ui.screen import Button, Screen
from cogs.ui.text import Text
from engine.game.core.live_battles import BattleKind, Report


def verdict(scene: Scene, report: Report) -> str:
    return (
        verdict_for(scene.record.kind, scene, report) if report.counts else scene.t(f"result.{report.outcome.reason}")
    )


@singledispatch
def verdict_for(kind: BattleKind, scene: Scene, report: Report) -> str:
    """Of a battle that counts. To a player, from their own side."""
    winner, reason = report.outcome.winner, report.outcome.reason
    time = minutes(report.outcome.at)
    if winner is None:
        return scene.t("result.draw", time=time)
    own = f"result.{'won' if winner == scene.side else 'lost'}.{reason}"
    is_own = scene.seat is not None and scene.t.has(own)
    names = {"winner": _subject(scene, winner, opens=not is_own), "loser": _subject(scene, 1 - winner)}
    return scene.t(own if is_own else f"result.{reason}", time=time, **names)


def _subject(scene: Scene, side: int, limit: int = 24, *, opens: bool = False) -> str:
    """A side within a sentence, where one that no member holds takes an article."""
    key = f"the_rival.{scene.record.kind.id}"
    if any(each.name for each in scene.record.on_side(side)) or not scene.t.has(key):
        return scene.trainer(side, limit)
    return scene.t(key).capitalize() if opens else scene.t(key)


def reasons(scene: Scene, report: Report, *, advised: bool = True) -> list[str]:
    """Why it ended so. A spectator gets no advice, and a report with no review gives nothing."""
    told = [deciding_line(scene, report), *_damage(scene, report), _advice(scene, report) if advised else None]
    return [line for line in told if line]


def in_brief(scene: Scene, report: Report) -> list[str]:
    """For a screen that needs its room for what was won: one small line at most."""
    return [f"-# {line}"] if (line := deciding_line(scene, report)) else []


def deciding_line(scene: Scene, report: Report) -> str | None:
    if not (report.review and (moment := report.review.deciding)):
        return None
    t, name = scene.t, scene.name(moment.side, moment.slot, 14)
    blow = (
        t("result.blow", name=name, move=inert(move_name(t, scene.record.setup, moment.move), 20))
        if moment.move
        else f"**{name}**"
    )
    values = {"blow": f"{SIDE_ICONS[moment.side]} {blow}", "amount": t.whole(moment.amount), "time": minutes(moment.at)}
    return t(f"result.why.{moment.why}", count=moment.amount, **values)


def survivors(scene: Scene, report: Report) -> list[tuple[str, str]]:
    """In place of a review, for a report that has none."""
    return [
        (
            f"{SIDE_ICONS[side]} {scene.trainer(side)}",
            "\n".join(
                f"{bar(each.hp, each.max_hp, 6)} {scene.icons(side, slot)} {scene.name(side, slot, 14)}"
                + ("" if each.hp else " ✖")
                for slot, each in enumerate(team)
            ),
        )
        for side, team in enumerate(() if report.review else report.vitals)
    ]


def earnings(scene: Scene, report: Report) -> list[str]:
    """A note may name a seat, so that no report holds anybody's name. Only an `earner` is told what they earned."""
    shown = []
    for note in report.notes:
        if note.values.get("earner", scene.seat) != scene.seat:
            continue
        side = scene.record.side_of(note.values["seat"]) if "seat" in note.values else None
        names = {} if side is None else {"trainer": scene.trainer(side)}
        shown.append(scene.t.note(note, **names))
    return shown


def replay_button(scene: Scene) -> Button:
    return Button(f"replay:{scene.record.id}", scene.t("replay.button"), "🎞️")


def watch_button(scene: Scene) -> Button:
    return Button(f"film:{scene.record.id}", scene.t("watch.button"), "🎬")


def with_watch(scene: Scene, report: Report, screen: Screen) -> Screen:
    """First in a result's last row, where nothing costs anything. Only a battle that counts keeps its events."""
    if report.counts:
        screen.rows = [*screen.rows[:-1], [watch_button(scene), *screen.rows[-1]]]
    return screen


def end_with(t: Text, screen: Screen, *free: Button) -> Screen:
    """Add the last row. A finger was just there, so it holds only what costs nothing, and the way home."""
    last = [*free, Button("home", t("button.home"), "🏠")]
    moved = {each.id for each in last}
    above = ([each for each in row if each.id not in moved] for row in screen.rows)
    screen.rows = [*filter(None, above), last]
    return screen


def _damage(scene: Scene, report: Report) -> list[str]:
    if not (report.review and any(map(any, report.review.damage))):
        return []
    t, shown = scene.t, []
    for side in (scene.side, scene.foe):
        party = scene.record.on_side(side)
        if len(party) > 1:
            key = "party"
            names = [inert(each.name, 14) or scene.name(side, slot, 10) for slot, each in enumerate(party)]
        else:
            key = "own" if scene.seat is not None and side == scene.side else "named"
            names = [scene.name(side, slot, 10) for slot in range(len(report.review.damage[side]))]
        dealt = [
            f"{names[slot]} **{t.whole(amount)}**".replace(" ", "\u00a0")
            for slot, amount in sorted(enumerate(report.review.damage[side]), key=lambda each: -each[1])
        ]
        line = t(f"result.dealt.{key}", trainer=_subject(scene, side, 14, opens=True), creatures=" · ".join(dealt))
        shown.append(f"-# {SIDE_ICONS[side]} {line}")
    return shown


def _advice(scene: Scene, report: Report) -> str | None:
    if scene.seat is None or not (report.review and (advice := report.review.advice[scene.side])):
        return None
    sides = {"own": scene.side, "mate": scene.side, "foe": scene.foe}
    values: dict[str, object] = {**advice.figures, "amount": scene.t.whole(advice.figures.get("amount", 0))}
    values |= {name: scene.name(sides[name], slot, 14) for name, slot in advice.figures.items() if name in sides}
    return f"💡 {scene.t(f'advice.{advice.key}', **values)}"
