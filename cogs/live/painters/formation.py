"""formation's panel: the foes to choose among, the blow that is coming and what to do about it, then one's own team."""

from cogs.live.answers import about, last_action, result_line, trait_log
from cogs.live.painters.formation_controls import LETTERS, TARGET, controls, layout_of, short_name, stop_aiming
from cogs.live.painters.formation_words import (
    SMALL,
    advice,
    coming,
    fallen,
    first_fit,
    first_of,
    is_stale,
    losses,
    name_of,
    names_of,
    reach,
    states,
)
from cogs.live.panel import Panel, owner, owner_line, percent, small
from cogs.ui.battle.move_names import skill_title
from cogs.ui.battle.scene import Scene
from cogs.ui.markup import seconds
from cogs.ui.screen import lines
from engine.combat.events import Kind
from engine.combat.formation.bonds import Bond
from engine.combat.formation.skills import SkillKind
from engine.combat.formation.view import FOCUS, HOLD, SKILL, FormationView
from engine.combat.kernel import Battle

BAR_CELLS = 3
ROOM_FOR_LOG = 3
"""Against more foes than this, a panel has no height left for one."""
FULL_SIZE_TEAM = 3
"""A larger team's health fits its line only in small text."""


def paint(view: FormationView, scene: Scene, battle: Battle) -> Panel:
    """A fallen foe's line tells its knockout for good. One's own borrow the team's line, and a second the advice's."""
    lost = losses(view.teams[scene.side], battle.now)
    size = SMALL if len(view.teams[scene.side].creatures) > FULL_SIZE_TEAM else ""
    own = fallen(scene, view, scene.side, lost[0], size) if lost else _own_team(scene, view, size)
    hint = fallen(scene, view, scene.side, lost[1], size="") if len(lost) > 1 else advice(scene, view)
    answer = _answer(scene, view, last_action(scene, battle), battle.now)
    team, foes = view.teams[scene.side].creatures, view.teams[scene.foe].creatures
    rows = controls(scene, view)
    return Panel(
        [*_team(scene, view, scene.foe), coming(scene, view), hint, own],
        small(answer) if len(foes) == len(LETTERS) else answer,
        trait_log(scene, battle) if len(foes) <= ROOM_FOR_LOG else [],
        rows,
        danger=any(each.lands_in for each in foes),
        cue_at=len(foes) + 1,
        spare=reach(scene, view) if len(team) > FULL_SIZE_TEAM else "",
        in_help=stop_aiming(scene, view, rows),
        crowded=layout_of(scene).crowded,
        in_force=tuple(f"{SKILL}{slot}" for slot, each in enumerate(team) if each.called and each.hp),
    )


def spectate(view: FormationView, scene: Scene, battle: Battle) -> list[str]:
    teams = [[owner_line(scene, side, "**{}**"), *_team(scene, view, side)] for side in range(len(view.teams))]
    return [*teams[0], *teams[1], coming(scene, view)]


def explain(view: FormationView, scene: Scene) -> list[str]:
    """No page has over seven lines, since the stage and the buttons stay."""
    t, team = scene.t, view.teams[scene.side]
    skills = [
        small(t(f"formation.help.{kind}", skill=skill_title(t, kind), heals=team.heals_left))
        for kind in dict.fromkeys(each.skill for each in team.creatures)
    ]
    bonds = [
        small(f"{owner(scene, side, 10)}: {t(f'team.bond.{bond}')}")
        for side, each in enumerate(view.teams)
        for bond in Bond
        if bond in each.bonds
    ]
    return [
        t("formation.help.screen"),
        lines(t("formation.help.skills"), *skills),
        t("formation.help.guard", guard=t.number(view.rules.guard_seconds)),
        t("formation.help.aiming"),
        lines(t("formation.help.yours"), *_in_full(scene, view, scene.side)),
        lines(t("formation.help.foes"), *_in_full(scene, view, scene.foe)),
        *([lines(*bonds)] if bonds else []),
    ]


def _in_full(scene: Scene, view: FormationView, side: int) -> list[str]:
    """What the panel has no room for: elements, each skill's timer, and one's own HP or a foe's defences."""
    t, told = scene.t, []
    for slot, each in enumerate(view.teams[side].creatures):
        if not each.hp:
            told.append(fallen(scene, view, side, slot))
            continue
        key = "winding" if each.lands_in else "charging" if each.ready_in else "ready"
        wait, names = seconds(each.lands_in or each.ready_in), names_of(scene, side, slot)
        facts = [t(f"formation.state.{key}", skill=skill_title(t, each.skill), wait=wait)]
        if side == scene.side:
            start = f"**{names[0]}** {percent(each.hp, each.max_hp)}"
        else:
            start = f"**{names[-1]}** {scene.icons(side, slot)}"
            facts += [t("formation.state.immune")] * each.immune
        told.append(small(f"{start} {', '.join(facts)}"))
    return told


def _team(scene: Scene, view: FormationView, side: int) -> list[str]:
    playing, told = scene.seat is not None, []
    for slot, each in enumerate(view.teams[side].creatures):
        portrait = scene.portrait(side, slot)
        if not each.hp:
            told.append(fallen(scene, view, side, slot, portrait=portrait))
            continue
        start = f"{portrait}{scene.t.emojis.bar(each.hp, each.max_hp, BAR_CELLS)}{f' **{LETTERS[slot]}**' * playing}"
        mark = f" {TARGET}" * (slot == view.teams[1 - side].focus)
        name, facts = name_of(scene, side, slot), states(scene, each, as_target=playing) or [""]
        ends = [f"{mark or ' ·'} {', '.join(facts[:count])}" for count in (2, 1)] if facts[0] else [mark]
        if mark and playing and not each.lands_in:
            aimed = f"{mark} {scene.t('formation.state.target')}"
            ends.insert(0, f"{aimed}, {facts[0]}" if facts[0] else aimed)
        if each.lands_in:
            ends.append(f"{mark} {skill_title(scene.t, each.skill)} {seconds(each.lands_in)}")
        told.append(first_of(small(f"{start} {name}{end}") for end in (*ends, f" {facts[0]}", mark)))
    return told


def _own_team(scene: Scene, view: FormationView, size: str) -> str:
    """One line, as full as it has room for. Without portraits, a large team shows only whom a heal would reach."""
    t, side, on_buttons = scene.t, scene.side, layout_of(scene).names
    team = {slot: each for slot, each in enumerate(view.teams[side].creatures) if each.hp}
    health = {slot: percent(each.hp, each.max_hp) for slot, each in team.items()}
    rows = [", ".join(f"{names_of(scene, side, slot)[0]} {health[slot]}" for slot in team)]
    bars = {slot: t.emojis.bar(each.hp, each.max_hp, BAR_CELLS) for slot, each in team.items()}
    fullest = [
        " ".join(f"{names_of(scene, side, slot)[0]} {bars[slot]}{f' {health[slot]}' * exact}" for slot in team)
        for exact in (True, False)
    ]
    if all(t.emojis.portrait(each.species) for each in scene.record.setup.sides[side].fighters):
        numbers = {slot: str(slot + 1) * (on_buttons[slot] != short_name(scene.label(side, slot))) for slot in team}
        fullest += [
            " ".join(f"{numbers[slot]}{scene.portrait(side, slot)}{bars[slot]} {health[slot]}" for slot in team)
        ]
        rows += [
            " ".join(
                f"{numbers[slot]}{scene.portrait(side, slot)}{t.emojis.bar(each.hp, each.max_hp, cells)}"
                for slot, each in team.items()
            )
            for cells in range(BAR_CELLS, 0, -1)
        ]
    worst = min(team, key=lambda slot: team[slot].hp / team[slot].max_hp)
    hurt = [t("formation.most_hurt", name=each, percent=health[worst]) for each in names_of(scene, side, worst)]
    last = hurt if team[worst].hp < team[worst].max_hp else [t("formation.unhurt")]
    headed = (f"**{t('formation.yours')}** {each}" for each in (*fullest, *rows))
    return first_of(size + each for each in (*headed, *rows[BAR_CELLS:], rows[0], *last))


def _answer(scene: Scene, view: FormationView, action: str, now: int) -> str:
    t = scene.t
    team = view.teams[scene.side].creatures
    if not action or (action[0] == SKILL and is_stale(team[int(action[1:])], now)):
        if any(each.hp and each.steered for each in team):
            return t("formation.steered")
        wordless = len(view.teams[scene.foe].creatures) == len(LETTERS)
        return t("formation.unpressed_signs" if wordless else "formation.unpressed")
    if action == FOCUS:
        return t("formation.unfocused")
    slot = int(action[1:])
    if action[0] == FOCUS:
        standing = view.teams[scene.foe].creatures[slot].hp
        if standing:
            return first_fit(t("formation.focused", name=name_of(scene, scene.foe, slot)))
        return t("formation.focus_out")
    creature = team[slot]
    name = skill_title(t, creature.skill)
    if action[0] == HOLD:
        return t("formation.taken_back", name=name)
    if any(each.kind is Kind.INTERRUPT and each.side == scene.side for each in creature.answer):
        return first_fit(t("formation.stunned", name=name))
    if any(each.kind is Kind.HURT for each in creature.answer):
        dealt = sum(each.amount for each in creature.answer if each.terms)
        return t("formation.met_guard", name=name, amount=t.whole(dealt))
    if creature.answer:  # a team's last heal is still a heal, though its healer now strikes
        healed = creature.answer[0].kind is Kind.HEAL
        return result_line(scene, skill_title(t, SkillKind.HEAL) if healed else name, creature.answer)
    if not creature.hp:
        return about(scene, "dropped", name)
    if creature.lands_in:
        return about(scene, "winding", name, wait=seconds(creature.lands_in))
    if not creature.ready_in:  # only a heal waits once it is ready
        return about(scene, "unneeded", name)
    return about(scene, "held" if creature.stunned else "queued", name, wait=seconds(creature.ready_in))
