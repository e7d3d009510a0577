"""The team, and one member's standing orders."""

from cogs.ui.markup import ELEMENT_ICONS, plain
from cogs.ui.screen import Button, Menu, Option, Screen, Style, lines
from cogs.ui.screens.creature import creature_line
from cogs.ui.screens.moves import move_entry, move_name, move_option
from cogs.ui.text import Text
from engine.game.creatures import Creature
from engine.game.teams import Team


def team_screen(t: Text, team: Team, note: str | None = None) -> Screen:
    ruleset = team.rules.ruleset
    size = team.rules.team_size(ruleset)
    body = [note, ""] if note else []
    for place, creature in enumerate(team.members, 1):
        if place == size + 1:
            body += ["", t("team.reserves")]
        body.append(f"**{place}.** {creature_line(t, creature)}")
        body.append(f"*{' › '.join(plain(t.move(move)) for move in creature.orders)}*")
    return Screen(
        title=t("team.title"),
        body=lines(*body),
        fields=[(t("team.lineups"), ", ".join(map(plain, team.lineups)))] if team.lineups else [],
        footer=t("team.footer", count=size, ruleset=t(f"ruleset.{ruleset}")),
        rows=[
            [Menu("lead", t("team.pick_lead"), member_options(team))] if len(team.members) > 1 else [],
            [Menu("orders", t("team.pick_orders"), member_options(team))] if team.members else [],
            [Button("capture", t("button.capture"), "🌿", Style.GREEN), Button("practice", t("button.practice"), "🥊")],
        ],
    )


def member_options(team: Team) -> list[Option]:
    return [
        Option(str(each.number), f"#{each.number} {each.name}", emoji=ELEMENT_ICONS[each.species.elements[0]])
        for each in team.members
    ]


def orders_screen(t: Text, creature: Creature) -> Screen:
    number = creature.number
    ordered = [f"**{place}.** {move_entry(t, move)}" for place, move in enumerate(creature.orders, 1)]
    held = ", ".join(move_name(t, move) for move in creature.moves if move not in creature.orders)
    automatic = [move_option(t, move, chosen=move in creature.orders) for move in creature.moves]
    return Screen(
        title=t("orders.title", name=plain(creature.name)),
        body=lines(t("orders.explained"), "", *ordered, t("orders.held", moves=held) if held else None),
        rows=[
            [Menu(f"order:{number}:first", t("orders.pick_first"), [move_option(t, move) for move in creature.moves])],
            [Menu(f"order:{number}:only", t("orders.pick_automatic"), automatic, len(automatic))],
            [Button(f"order:{number}:reset", t("button.default"), "↩️"), Button("team", t("button.team"), "👥")],
        ],
    )
