"""formation's sentences: what is coming, what to do about it, and who fell. Each takes the fullest form that fits."""

import functools
import itertools
from collections.abc import Iterable, Sequence

from cogs.live.painters.formation_controls import LETTERS, WORDY_TEAM, layout_of, short_name
from cogs.ui.battle.move_names import move_name, skill_title
from cogs.ui.battle.scene import Scene
from cogs.ui.markup import plain, seconds
from cogs.ui.text import Text
from cogs.ui.widths import LINE, best_fit, one_line, width
from engine.combat.events import Event
from engine.combat.formation.cues import Deed, cue, first_to_land
from engine.combat.formation.skills import FOR_ALLIES, SkillKind
from engine.combat.formation.view import CreatureView, FormationView, TeamView

WARNING, SMALL = "⚠️", "-# "
KNOCKOUT_MS = 5000
"""How long a knockout is told before another may take its line: over two frames."""
RESULT_MS = 8000
WITH_BRIEF_FORM = frozenset(
    {Deed.HOLD, Deed.TAKE_BACK, Deed.STEER, Deed.STUN, Deed.AIM_STUN, Deed.STUNNING, Deed.ATTACK, Deed.GUARDED}
)
CLEAR_EDGE = 1.1
"""A team's mean multiplier is worth a word from here, or from its inverse."""


def name_of(scene: Scene, side: int, slot: int) -> str:
    return plain(short_name(scene.label(side, slot)))


def names_of(scene: Scene, side: int, slot: int) -> list[str]:
    """What a sentence may call a creature, the longest first. A player's foes have letters."""
    sides = enumerate(scene.record.setup.sides)
    return scene.kept(
        names_of, lambda: [[_names(scene, at, n) for n in range(len(each.fighters))] for at, each in sides]
    )[side][slot]


def _names(scene: Scene, side: int, slot: int) -> list[str]:
    name = name_of(scene, side, slot)
    if scene.seat is None:
        return [name]
    if side == scene.side:
        layout = layout_of(scene)
        return [*[f"{name} ({slot + 1})"] * layout.numbered, plain(layout.names[slot])]
    twins = scene.labels(side).count(scene.label(side, slot)) > 1
    return [f"{name} ({LETTERS[slot]})" if twins else name, LETTERS[slot]]


def told_apart(scene: Scene, side: int, slot: int) -> list[str]:
    """`names_of`, saying whose it is when the other team has one of that name."""
    names = names_of(scene, side, slot)
    if scene.seat is None or scene.label(side, slot) not in scene.labels(1 - side):
        return names
    if side == scene.side:
        return [*(scene.t("formation.whose.own", name=each) for each in names), names[-1]]
    return [*(scene.t("formation.whose.foe", name=each) for each in names), names[-1]]


def _opening(scene: Scene, sentence: str) -> str:
    """With a capital if it starts by saying whose a creature is. A nickname keeps its case."""
    words = sentence.lstrip("*~")
    return sentence.replace(words, words[0].upper() + words[1:]) if words.startswith(_whose(scene.t)) else sentence


@functools.lru_cache(maxsize=16)
def _whose(t: Text) -> tuple[str, ...]:
    return tuple(filter(None, (t(f"formation.whose.{key}", name="|").split("|")[0] for key in ("own", "foe"))))


def first_fit(*forms: str) -> str:
    return first_of(forms)


def first_of(forms: Iterable[str]) -> str:
    """A form loses its bold before the next is even made. The last is cut."""
    for form in forms:
        if width(told := form) <= LINE or width(told := form.replace("**", "")) <= LINE:
            break
    return one_line(told)


def states(scene: Scene, creature: CreatureView, *, as_target: bool) -> list[str]:
    """In the order in which they bear on a choice of target."""
    t = scene.t
    holding = {
        "stunned": creature.stunned,
        "weakened": creature.weakened,
        "guarding": bool(creature.guarding),
        "covered": as_target and creature.covered,
        "takes_more": as_target and creature.edge >= CLEAR_EDGE,
        "takes_less": as_target and creature.edge <= 1 / CLEAR_EDGE,
        "shielded": creature.shielded,
    }
    told = [t(f"formation.state.{key}") for key, holds in holding.items() if holds]
    if creature.lands_in:
        skill = skill_title(t, creature.skill)
        told.insert(0, f"**{t('formation.state.winding', skill=skill, wait=seconds(creature.lands_in))}**")
    return told


def knockout(
    scene: Scene, hit: Event | None, names: Sequence[str], by: Sequence[str], size: str = SMALL, portrait: str = ""
) -> str:
    """`names` and `by` are what the fallen and whoever felled it may be called. With no hit, it entered fallen."""
    t, starts = scene.t, (f"{size}{portrait} ", size) if portrait else (size,)
    if not hit:
        return first_fit(*(starts[0] + _opening(scene, t("formation.fell.earlier", name=each)) for each in names))
    blow = move_name(t, scene.record.setup, hit.ref) if hit.ref else t("formation.fell.plain")
    told = (
        start + _opening(scene, t(f"formation.fell.{key}", name=name, by=striker, blow=blow))
        for name, striker, start, key in itertools.product(names, by, starts, ("told", "told_brief"))
    )
    return first_of(itertools.chain(told, [size + t("formation.fell.bare", name=names[-1], blow=blow)]))


def fallen(scene: Scene, view: FormationView, side: int, slot: int, size: str = SMALL, portrait: str = "") -> str:
    hit = view.teams[side].creatures[slot].felled_by

    def told() -> str:
        by = told_apart(scene, 1 - side, hit.by) if hit else []
        return knockout(scene, hit, told_apart(scene, side, slot), by, size, portrait)

    return scene.kept((fallen, side, slot), told, (hit, size, portrait))


def is_stale(creature: CreatureView, now: int) -> bool:
    """What its latest call led to is no longer news."""
    return bool(creature.answer) and now - creature.answer[-1].at > RESULT_MS


def losses(team: TeamView, now: int) -> list[int]:
    """The slots whose knockouts are being told, two at most. Any more wait their turn, so that none is skipped."""
    starts: list[int] = []
    told = []
    for at, slot in sorted((each.felled_by.at, slot) for slot, each in enumerate(team.creatures) if each.felled_by):
        starts.append(max(at, starts[-2] + KNOCKOUT_MS) if len(starts) > 1 else at)
        if starts[-1] <= now < starts[-1] + KNOCKOUT_MS:
            told.append(slot)
    return told


def coming(scene: Scene, view: FormationView) -> str:
    """The foes' wind-up that lands first, or else the viewer's. For a spectator, the first of either side."""
    t = scene.t
    windups = [
        (scene.seat is not None and side == scene.side, team.creatures[slot].lands_in, side, slot)
        for side, team in enumerate(view.teams)
        if (slot := first_to_land(team)) is not None
    ]
    if not windups:
        return t("formation.coming.calm") if scene.seat is None else _lull(scene, view)
    own, wait, side, slot = min(windups)
    creature = view.teams[side].creatures[slot]
    if creature.target is not None:
        victims = told_apart(scene, 1 - side, creature.target)
    elif scene.seat is None:
        trainer = plain(short_name(scene.trainer_label(1 - side)))
        victims = [t("formation.coming.team", name=trainer), trainer]
    else:
        victims = [t("formation.coming.foes" if own else "formation.coming.yours")]
    values = {"skill": skill_title(t, creature.skill), "wait": seconds(wait)}
    if own:
        forms = [t(f"formation.coming.{key}", whom=whom, **values) for whom in victims for key in ("own", "blow_brief")]
        return first_fit(*forms)
    strikers = told_apart(scene, side, slot)
    forms = [_opening(scene, t("formation.coming.blow", by=by, whom=victims[0], **values)) for by in strikers]
    forms += [t(f"formation.coming.{key}", whom=whom, **values) for whom in victims for key in ("blow_brief", "bare")]
    return first_fit(*(f"{WARNING} {each}" for each in forms))


def _lull(scene: Scene, view: FormationView) -> str:
    """With no blow to tell of, the line has room for what a brief grey label leaves out."""
    team = view.teams[scene.side].creatures
    grey = len(team) > WORDY_TEAM and any(each.hp and each.ready_in and not each.called for each in team)
    untold = grey and cue(view, scene.side).deed is not Deed.CHARGING
    return scene.t("formation.coming.nothing_grey" if untold else "formation.coming.nothing")


def reach(scene: Scene, view: FormationView) -> str:
    """Whom the skills are for, which a large team's buttons have no room to say in every state."""
    t, team = scene.t, [each for each in view.teams[scene.side].creatures if each.hp]
    team = [each for each in team if not each.lands_in] or team  # a wind-up keeps its aim, and takes no press
    letters = sorted(
        {LETTERS[each.target] for each in team if each.target is not None and each.skill not in FOR_ALLIES}
    )
    helpers = sorted({skill_title(t, each.skill) for each in team if each.skill in FOR_ALLIES})
    told = [t("formation.reach.foes", letters="/".join(letters))] * bool(letters)
    told += [t("formation.reach.allies", skills="/".join(helpers))] * bool(helpers)
    told += [t("formation.reach.sweep")] * any(each.skill is SkillKind.SWEEP for each in team)
    return best_fit(*(SMALL + " · ".join(told[:count]) for count in (3, 2, 1)))


def advice(scene: Scene, view: FormationView) -> str:
    t, (deed, own, foe) = scene.t, cue(view, scene.side)
    name = "" if own is None else plain(layout_of(scene).names[own])
    skill = "" if own is None else skill_title(t, view.teams[scene.side].creatures[own].skill)
    foes = [""] if foe is None else told_apart(scene, scene.foe, foe)
    if foe is not None and deed is Deed.AIM_STUN:  # its button may show only the letter
        foes = [f"{name_of(scene, scene.foe, foe)} ({foes[-1]})", foes[-1]]
    keys = [f"formation.cue.{deed}", *[f"formation.cue.{deed}_brief"] * (deed in WITH_BRIEF_FORM)]
    forms = [t(key, name=f"**{name}**", foe=each, skill=skill) for key in keys for each in foes]
    if deed is Deed.SUPPORT and own is not None:
        helper = view.teams[scene.side].creatures[own]
        allies = [t("formation.itself")] if helper.target == own else names_of(scene, scene.side, helper.target or 0)
        keys = [f"formation.cue.{helper.skill}_ally{end}" for end in ("", "_brief")]
        forms[:0] = [t(key, name=f"**{name}**", ally=each) for key in keys for each in allies]
    return first_fit(*(_opening(scene, each) for each in forms))
