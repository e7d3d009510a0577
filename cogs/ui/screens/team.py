"""The team, and one member's standing orders."""

from collections.abc import Sequence

from cogs.ui.markup import plain
from cogs.ui.pictures.cards import team_picture
from cogs.ui.screen import Button, Menu, Screen, Style, lines
from cogs.ui.screens.creatures.codex import element_options
from cogs.ui.screens.creatures.creature import creature_line, creature_options
from cogs.ui.screens.creatures.moves import move_entry, move_name, move_option
from cogs.ui.screens.formation_team import bonds_field, skill_line, uses_skills
from cogs.ui.text import Text
from engine.game.creatures.ownership import Creature
from engine.game.creatures.teams import Team


def team_screen(t: Text, team: Team, note: str | None = None) -> Screen:
    ruleset = team.rules.ruleset
    size = team.rules.team_size(ruleset)
    banned, fielded = team.rules.battle.banned_species, team.fielded(ruleset)
    body = [note, ""] if note else []
    for place, creature in enumerate(team.members, 1):
        if len(fielded) == size and place > 1 and team.members[place - 2] == fielded[-1]:
            body += ["", t("team.reserves")]
        body.append(f"**{place}.** {creature_line(t, creature, banned)}")
        if uses_skills(ruleset):
            body.append(skill_line(t, creature))
        else:
            body.append(f"-# 📋 {' › '.join(plain(t.move(move)) for move in creature.orders)}")
    return Screen(
        title=t("team.title"),
        body=lines(*body),
        fields=[
            bonds_field(t, team),
            *([(t("team.lineups"), ", ".join(map(plain, team.lineups)))] if team.lineups else []),
        ],
        picture=team_picture(t, team.members) if team.members else None,
        footer=lines(
            t("team.footer", count=size, ruleset=t(f"ruleset.{ruleset}")),
            t("team.banned") if any(each.species.id in banned for each in team.members) else None,
        ),
        rows=[
            [Menu("lead", t("team.pick_lead"), creature_options(team.members))] if len(team.members) > 1 else [],
            [Menu("orders", t("team.pick_orders"), creature_options(team.members))] if team.members else [],
            [Menu("counters", t("team.pick_threat"), element_options(t))],
            [Button("capture", t("button.capture"), "🌿", Style.GREEN), Button("sparring", t("button.practice"), "🥊")],
        ],
    )


def counters_screen(t: Text, element: str, found: Sequence[Creature], owner: int, banned: Sequence[str]) -> Screen:
    return Screen(
        title=t("team.counters", element=t.element(element)),
        body=lines(*(creature_line(t, each, banned) for each in found)) or t("collection.nothing"),
        rows=[
            [Menu(f"enlist:{owner}", t("team.pick_recruit"), creature_options(found))] if found else [],
            [Button("team", t("button.team"), "👥")],
        ],
    )


def orders_screen(t: Text, creature: Creature) -> Screen:
    number = creature.number
    ordered = [f"**{place}.** {move_entry(t, move)}" for place, move in enumerate(creature.orders, 1)]
    held = ", ".join(move_name(t, move) for move in creature.moves if move not in creature.orders)
    automatic = [move_option(t, move, chosen=move in creature.orders) for move in creature.moves]
    return Screen(
        title=t("orders.title", name=plain(creature.name)),
        body=lines(t("orders.explained"), "", *ordered, t("orders.held", moves=held) if held else None),
        fields=[(t("formation.skill.heading"), lines(skill_line(t, creature), f"*{t('formation.skill.source')}*"))],
        rows=[
            [Menu(f"order:{number}:first", t("orders.pick_first"), [move_option(t, move) for move in creature.moves])],
            [Menu(f"order:{number}:only", t("orders.pick_automatic"), automatic, len(automatic))],
            [Button(f"order:{number}:reset", t("button.default"), "↩️"), Button("team", t("button.team"), "👥")],
        ],
    )
