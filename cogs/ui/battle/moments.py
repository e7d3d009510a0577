"""The moments that decided a battle, as sentences."""

from collections.abc import Sequence

from cogs.ui.battle.move_names import move_name
from cogs.ui.battle.scene import SIDE_ICONS, Scene
from cogs.ui.markup import inert
from cogs.ui.text import Text
from engine.combat.advice import BLOWS
from engine.combat.events import Event, Kind
from engine.combat.moments import Moment
from engine.combat.registry import RULESETS
from engine.combat.setup import Setup


def moment_line(scene: Scene, events: Sequence[Event], moment: Moment) -> str:
    """`name` is the creature that the event is about, and `foe` the one that faced it."""
    t, event = scene.t, events[moment.event]
    key = f"{moment.why}_by_{event.kind}" if event.kind in (Kind.HURT, Kind.ITEM) else moment.why
    rival = events[moment.event - 1].slot if event.kind is Kind.BREAK else max(0, event.by)  # its feint comes before
    name, foe = (
        f"{SIDE_ICONS[side]}\u00a0**{scene.name(side, slot)}**"
        for side, slot in ((event.side, event.slot), (1 - event.side, rival))
    )
    return t(
        f"moment.{key}", name=name, foe=foe, subject=inert(_subject(scene, event), 32), amount=t.whole(event.amount)
    )


def blow_name(t: Text, setup: Setup, event: Event) -> str:
    if event.ref:
        return move_name(t, setup, event.ref, event.kind)
    if event.kind is Kind.BULLET:
        return t("formula.name.bullet")
    return t(f"formula.name.{RULESETS[setup.ruleset].plain_attack}")


def _subject(scene: Scene, event: Event) -> str:
    t, setup = scene.t, scene.record.setup
    if event.kind in BLOWS:
        plain = "bullet" if event.kind is Kind.BULLET else RULESETS[setup.ruleset].plain_attack
        return blow_name(t, setup, event) if event.ref else t(f"moment.plain.{plain}")
    if table := {Kind.HURT: "status", Kind.ITEM: "item", Kind.CALM: "act"}.get(event.kind):
        return t(f"{table}.{event.ref}")
    return blow_name(t, setup, event) if event.kind in (Kind.BLOCK, Kind.INTERRUPT) else ""
