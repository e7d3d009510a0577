"""What a live battle's stage shows to one viewer, as a picture and in words."""

import functools
from typing import Any, NamedTuple

from cogs.live.painters.formation_controls import LETTERS
from cogs.ui.battle.scene import Scene
from cogs.ui.battle.staging import backdrop_of, look_in_battle
from cogs.ui.pictures.stage import places
from cogs.ui.pictures.stage.model import Board, Figure, Stage, Tag
from cogs.ui.pictures.stage.places import TAG_ABOVE, TAG_BELOW, WIDTH, Place
from engine.combat.formation.raid.view import RaidView
from engine.combat.formation.view import FormationView
from engine.combat.interface import View
from engine.combat.kernel import Battle
from engine.combat.mercy.view import MercyView
from engine.combat.mercy.volleys import LANES, Cell, Volley, within
from engine.combat.setup import SIDES
from engine.combat.tempo.view import TempoView


class _Dodger(NamedTuple):
    volley: Volley
    lane: int
    reach: int
    struck: int | None


class _Team(NamedTuple):
    """All about a side that can change its stage. Nothing in it is a secret."""

    fallen: tuple[bool, ...]
    active: int | None = None
    """Under rules by which one fights at a time."""
    dodger: _Dodger | None = None


def stage_of(scene: Scene, battle: Battle, view: View | None = None) -> Stage:
    """The very same object until something in it changes. Pass the viewer's `view` if it is at hand."""
    view = view or battle.view(scene.seat)
    teams = _teams(view, battle)
    return scene.kept(stage_of, lambda: _arrange(scene, view, teams), teams)


def alt_text(scene: Scene, battle: Battle, view: View | None = None, *, volley: bool = True) -> str:
    """Plain text, which changes only when the stage does."""
    view = view or battle.view(scene.seat)
    t, teams = scene.t, _teams(view, battle)
    told = [t(f"stage.place.{stage_of(scene, battle, view).backdrop}")]
    for side in (scene.side, scene.foe):
        team, names = teams[side], []
        for slot in sorted(range(len(team.fallen)), key=lambda slot: slot != team.active):
            name = scene.label(side, slot)
            if scene.record.setup.sides[side].fighters[slot].radiant:
                name = t("card.radiant", name=name)
            benched = team.active not in (None, slot)
            names.append(
                t("stage.fallen" if team.fallen[slot] else "stage.benched" if benched else "stage.up", name=name)
            )
        told.append(t("stage.side", owner=_owner(scene, side), names=", ".join(names)))
        if volley and team.dodger and (scene.seat is None or side == scene.side):
            told.append(_volley_in_words(scene, team.dodger))
    return " ".join(told)


def _volley_in_words(scene: Scene, dodger: _Dodger) -> str:
    counts = (sum(cell in (Cell.BULLET, Cell.SLOW) for cell in lane) for lane in zip(*dodger.volley, strict=True))
    told = scene.t("stage.volley", lane=dodger.lane + 1, bullets=", ".join(map(str, counts)))
    return told if dodger.struck is None else f"{told} {scene.t('stage.struck', lane=dodger.struck + 1)}"


def _teams(view: View, battle: Battle) -> tuple[_Team, ...]:
    if isinstance(view, TempoView):
        return tuple([_Team(tuple([not each.hp for each in corner.team]), corner.active) for corner in view.corners])
    if isinstance(view, FormationView | RaidView):
        return tuple([_Team(tuple([not each.hp for each in team.creatures])) for team in view.teams])
    if isinstance(view, MercyView):
        return tuple(
            _Team((not own.hp,), 0, _Dodger(own.incoming, own.lane, own.reach, struck) if own.incoming else None)
            for own, foe in (view.parties, view.parties[::-1])
            for struck in [foe.lane if foe.striking else None]
        )
    return tuple(_Team(tuple(not each.hp for each in battle.vitals(side))) for side in SIDES)


def _arrange(scene: Scene, view: View, teams: tuple[_Team, ...]) -> Stage:
    figures: list[Figure] = []
    tags: list[Tag] = []
    boards: list[Board] = []
    both_dodge = scene.seat is None and all(team.dodger for team in teams)
    for side, left in ((scene.side, True), (scene.foe, False)):
        team = teams[side]
        tag = Tag(_owner(scene, side), 0 if left else WIDTH, TAG_ABOVE, left, "" if left else scene.t("stage.rival"))
        if (dodger := team.dodger) and (left or both_dodge):
            lanes = places.BOTH_LANES[not left] if both_dodge else places.OWN_LANES
            beats = tuple(map("".join, dodger.volley))
            boards.append(Board(lanes, beats, tuple(within(dodger.lane, dodger.reach)), dodger.struck))
            spots = [lanes.soul(dodger.lane)]
            tag = tag._replace(x=spots[0].x if scene.seat is not None else lanes.x(LANES // 2), y=TAG_BELOW)
        else:
            spots = [places.MERCY_FOE] if boards else _spots(view, team, left=left)
        if isinstance(view, RaidView) and left:
            tag = _raider_tag(scene, tag, spots)
        fighters = scene.record.setup.sides[side].fighters
        looks = (look_in_battle(scene.t.pack, each) for each in fighters)
        figures += map(Figure, map(_shared, looks), map(_shared, spots), team.fallen)
        tags.append(tag)
        if isinstance(view, FormationView) and scene.seat is not None and not left and len(spots) > 1:
            tags += map(_shared, map(_letter_tag, LETTERS, spots))
    return Stage(backdrop_of(scene.record, scene.t.pack), tuple(figures), tuple(tags), tuple(boards))


@functools.lru_cache(maxsize=512)
def _shared(value: Any) -> Any:
    """Every message of every live battle holds a stage, so equal parts are kept once."""
    return value


def _spots(view: View, team: _Team, *, left: bool) -> list[Place]:
    """By slot."""
    count = len(team.fallen)
    if team.active is not None:
        spots = places.bench(count - 1, left=left)
        spots.insert(team.active, places.ring(left=left, benched=count > 1))
        return spots
    if isinstance(view, RaidView):
        return places.party(count) if left else [places.BOSS]
    return places.rows(count, view.rules.front_row if isinstance(view, FormationView) else 2, left=left)


def _letter_tag(letter: str, spot: Place) -> Tag:
    """The letter by which a player's buttons know a foe. It stands behind, clear of the face."""
    return Tag(letter, spot.x + spot.size * 2 // 5, spot.y - spot.size * 2 // 5, left=False)


def _raider_tag(scene: Scene, tag: Tag, spots: list[Place]) -> Tag:
    """A raider is shown which of the party is theirs."""
    slots = None if scene.seat is None else scene.record.setup.seats[scene.seat].slots
    if not slots:
        return tag
    spot = spots[slots[0]]
    return tag._replace(x=spot.x, y=TAG_BELOW if spot.y > 200 else spot.y - spot.size - 6)


def _owner(scene: Scene, side: int) -> str:
    if scene.seat is not None and side == scene.side:
        return scene.t("stage.you")
    if scene.record.kind.name_key(side):  # a character of the tower
        return scene.label(side, 0)
    return scene.t("stage.party") if len(scene.record.setup.seats_on(side)) > 1 else scene.trainer_label(side)
