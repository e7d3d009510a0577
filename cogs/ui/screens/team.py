"""The team, who could join it, its line-ups, and one member's place and standing orders."""

from collections.abc import Sequence

from cogs.ui.form import Form, Question
from cogs.ui.grown import duel_field, form_line
from cogs.ui.markup import plain
from cogs.ui.pager import pager
from cogs.ui.pictures.cards import team_picture
from cogs.ui.screen import WARNING, Button, Menu, Option, Screen, Style, lines
from cogs.ui.screens.creatures.builder import builder_button
from cogs.ui.screens.creatures.codex import element_options
from cogs.ui.screens.creatures.creature import candidate_options, creature_line, creature_options
from cogs.ui.screens.creatures.moves import move_entry, move_name, move_option
from cogs.ui.screens.formation_team import bonds_field, knows_formation, skill_line, uses_skills
from cogs.ui.text import Text
from engine.game.core.paging import Page
from engine.game.creatures.ownership import Creature
from engine.game.creatures.teams import Team

ANY = "any"
NAMED_CANDIDATES = 5


def team_screen(t: Text, team: Team, note: str | None = None) -> Screen:
    ruleset = team.rules.ruleset
    size = team.rules.team_size(ruleset)
    banned, fielded = team.rules.battle.banned_species, team.fielded(ruleset)
    body: list[str | None] = [note, ""] if note else []
    for place, creature in enumerate(team.members, 1):
        if len(fielded) == size and place > 1 and team.members[place - 2] == fielded[-1]:
            body += ["", t("team.reserves")]
        body.append(f"**{place}.** {creature_line(t, creature, banned)}")
        body.append(form_line(t, creature, team.rules))
    return Screen(
        title=t("team.title"),
        body=lines(*body),
        fields=[bonds_field(t, team)] if knows_formation(team) else [],
        picture=team_picture(t, team.members) if team.members else None,
        footer=lines(
            t("team.footer", count=size, ruleset=t(f"ruleset.{ruleset}")),
            t("team.banned") if any(each.species.id in banned for each in team.members) else None,
        ),
        rows=[
            [Menu("teammate", t("team.pick_member"), creature_options(team.members))] if team.members else [],
            [Button("best", t("coach.button.best"), "⭐", Style.BLUE)],
            [Button("candidates", t("team.add"), "➕", Style.GREEN), Button("lineups", t("team.lineups"), "🗂️")],
            [Button("capture", t("button.capture"), "🌿"), Button("sparring", t("button.practice"), "🥊")],
            [builder_button(t)],
        ],
    )


def member_screen(t: Text, team: Team, creature: Creature) -> Screen:
    number, alone = creature.number, len(team.members) == 1
    places = [
        Button(f"place:{number}:{place}", str(place), style=Style.BLUE, disabled=each == creature)
        for place, each in enumerate(team.members, 1)
    ]
    orders = f"📋 {' › '.join(plain(t.move(move)) for move in creature.orders)}"
    body = lines(
        creature_line(t, creature, team.rules.battle.banned_species),
        skill_line(t, creature, team.rules) if uses_skills(team.rules.ruleset) else orders,
        None if alone else t("team.pick_place"),
    )
    deeds = [Button(f"orders:{number}", t("button.orders"), "📋"), Button(f"bench:{number}", t("team.remove"), "➖")]
    return Screen(
        t("team.title"),
        body,
        [[] if alone else places, deeds[:1] if alone else deeds, [_back(t)]],
        duel_field(t, creature, team.rules),
    )


def candidates_screen(t: Text, element: str, page: Page[Creature], owner: int, banned: Sequence[str]) -> Screen:
    best = lines(*(creature_line(t, each, banned) for each in page.items[:NAMED_CANDIDATES]))
    threats = [*[Option(ANY, t("filter.everything"), emoji="🗂️")] * bool(element), *element_options(t)]
    return Screen(
        title=t("team.counters", element=t.element(element)) if element else t("button.add_to_team"),
        body=best or t("team.no_counters" if element else "team.no_candidates"),
        footer=t("team.candidates", page=page.number, last=page.last) if page.items else "",
        rows=[
            [Menu(f"enlist:{owner}", t("team.pick_recruit"), candidate_options(t, page.items))] if page.items else [],
            pager(f"candidates:{element}", page),
            [Menu("candidates", t("team.pick_threat"), threats)] if page.items or element else [],
            [_back(t)],
        ],
    )


def lineups_screen(t: Text, team: Team, note: str | None = None) -> Screen:
    saved = [Option(name, name) for name in team.lineups]
    menus = [[Menu(f"lineup:{deed}", t(f"team.pick_{deed}"), saved)] for deed in ("use", "forget") if saved]
    body = lines(note, ", ".join(map(plain, team.lineups)) or t("team.no_lineups"))
    return Screen(t("team.lineups"), body, [*menus, [Button("lineup:save", t("team.save"), "💾"), _back(t)]])


def lineup_form(t: Text) -> Form:
    return Form("lineup:save", t("team.save"), [Question("name", t("team.lineup_name"), hint=t("team.name_hint"))])


def forget_question(t: Text, name: str) -> Screen:
    """A name holds no tab, so one can stand in for the colon that splits a custom_id."""
    forget = Button("confirm:forget:" + name.replace(":", "\t"), t("team.forget"), style=Style.RED)
    body = t("team.ask_forget", name=plain(name))
    return Screen(t("team.lineups"), body, [[forget, Button("lineups", t("button.back"))]], colour=WARNING)


def _back(t: Text) -> Button:
    return Button("team", t("button.team"), "👥")


def orders_screen(t: Text, team: Team, creature: Creature) -> Screen:
    number = creature.number
    ordered = [f"**{place}.** {move_entry(t, move)}" for place, move in enumerate(creature.orders, 1)]
    held = ", ".join(move_name(t, move) for move in creature.moves if move not in creature.orders)
    automatic = [move_option(t, move, chosen=move in creature.orders) for move in creature.moves]
    skill = lines(skill_line(t, creature, team.rules), f"*{t('formation.skill.source')}*")
    return Screen(
        title=t("orders.title", name=plain(creature.name)),
        body=lines(t("orders.explained"), "", *ordered, t("orders.held", moves=held) if held else None),
        fields=[*[(t("formation.skill.heading"), skill)] * knows_formation(team), *duel_field(t, creature, team.rules)],
        rows=[
            [Menu(f"order:{number}:first", t("orders.pick_first"), [move_option(t, move) for move in creature.moves])],
            [Menu(f"order:{number}:only", t("orders.pick_automatic"), automatic, len(automatic))],
            [Button(f"order:{number}:reset", t("button.default"), "↩️"), _back(t)],
        ],
    )
