"""A climb or a delve, between floors."""

from collections import Counter
from collections.abc import Iterable

from cogs.ui.markup import ELEMENT_COLOURS, icons, moment, plain
from cogs.ui.navigation import home_button
from cogs.ui.pictures.cards import lineup_picture
from cogs.ui.screen import WARNING, Button, Menu, Option, Row, Screen, Style, lines
from cogs.ui.screens import mercy_route as route_screen
from cogs.ui.screens.creatures.creature import face
from cogs.ui.screens.twists import fit_line, squad_button, twist_lines
from cogs.ui.text import Text
from engine.combat.elements import Element, Matchup, attackers_of
from engine.game.tower.floors import DELVE_ROOMS, OPENING_FLOORS
from engine.game.tower.lobby import Lobby
from engine.game.tower.mercy_route import on_route
from engine.game.tower.snapshots import SAVE_POINT, Save
from engine.game.tower.state import State
from engine.game.tower.twists import fits_any
from engine.game.tower.zones import zone_at

MOST_BESIDE_A_PICTURE = 6
"""Creatures, each on a line. With more, the picture would push the buttons off a phone."""


def floor_title(t: Text, kind: str, floor: int, ruleset: str) -> str:
    return t(f"run.title.{kind}", floor=floor, rooms=DELVE_ROOMS, ruleset=t(f"ruleset.{ruleset}"))


def lobby_screen(t: Text, lobby: Lobby, *told: str) -> Screen:
    """`told` is how the last floor went."""
    state = lobby.run.state
    news = [*told, *(t.note(each) for each in lobby.notes)]
    floor = min(state.floor, DELVE_ROOMS) if state.kind == "delve" else state.floor
    screen = Screen(title=floor_title(t, state.kind, floor, state.ruleset), footer=_footer(t, lobby))
    if state.over:
        return _finished(t, lobby, screen, news)
    if lobby.old_season:
        news.append(t("run.old_season", season=state.period))
    if not lobby.members:
        news.append(t("run.all_banned"))
    screen.colour = ELEMENT_COLOURS[lobby.floor.elements[0]]
    screen.body = lines(*news, "" if news else None, *twist_lines(t, lobby), *_ahead(t, lobby))
    crowded = bool(news or lobby.boons or lobby.stretch)
    crowded = crowded or len(lobby.floor.foes) + len(lobby.members) > MOST_BESIDE_A_PICTURE
    if not lobby.floor.monster and not crowded:
        screen.picture = lineup_picture(t, [foe.species for foe in lobby.floor.foes])
    screen.fields = [_climber(t, lobby, numbers=not on_route(state))]
    spot = f"{lobby.run.id}:{lobby.run.step}"
    if lobby.boons:
        screen.fields.append((t("run.choose_boon"), lines(*(_boon_line(t, boon) for boon in lobby.boons))))
        screen.rows = [
            [Button(f"boon:{spot}:{boon}", t(f"boon.{boon}.name"), style=Style.BLUE) for boon in lobby.boons]
        ]
    else:
        screen.rows = _controls(t, lobby, spot)
    screen.rows += _free_rows(t, state)
    return screen


def wayside_screen(t: Text, lobby: Lobby) -> Screen:
    """All that the route offers beside the way up. Off the route, the lobby."""
    state, spot = lobby.run.state, f"{lobby.run.id}:{lobby.run.step}"
    if state.over or not on_route(state):
        return lobby_screen(t, lobby)
    news = [t.note(each) for each in lobby.notes]
    body = lines(*news, "" if news else None, *route_screen.wayside_lines(t, state))
    back = [Button(f"lobby:{lobby.run.id}", t("route.back", floor=state.floor), "🗼", Style.GREEN), home_button(t)]
    rows: list[Row] = [*route_screen.wayside_rows(t, state, spot), _pedlar(t, lobby, spot), back]
    screen = Screen(t(f"run.zone.{zone_at(state.ruleset, state.floor)}"), body, rows)
    screen.fields = [_climber(t, lobby, numbers=True)]
    return screen


def _climber(t: Text, lobby: Lobby, *, numbers: bool) -> tuple[str, str]:
    state = lobby.run.state
    party = route_screen.wanderer_lines(t, state.wanderer, numbers=numbers) if state.wanderer else _party(t, lobby)
    return plain(lobby.climber), lines(*party, fit_line(t, lobby), *_belongings(t, state)) or "—"


def _free_rows(t: Text, state: State) -> list[Row]:
    """Last, because that is where a late tap on the battle's panel lands."""
    tower = [Button("saves", t("save.title"), "💾"), _rulesets_button(t)] if state.kind == "tower" else []
    return [tower, [Button("team", t("button.team"), "👥"), home_button(t)]]


def _rulesets_button(t: Text) -> Button:
    return Button("tower_rulesets", t("run.rulesets.button"), "🔀")


def _ahead(t: Text, lobby: Lobby) -> list[str]:
    floor = lobby.floor
    if floor.monster:
        return route_screen.ahead_lines(t, lobby)
    foes = [
        f"{t.emojis.portrait(foe.species)}{icons(foe.elements)} "
        f"{plain(t.species(foe.species))} {t('creature.level', level=foe.level)}"
        for foe in floor.foes
    ]
    counters = [
        "-# "
        + t("run.beaten_by", element=t.element(element), counters=_named(t, attackers_of(element, Matchup.STRONG)))
        for element in floor.elements
    ]
    return [t("run.boss_ahead" if floor.boss else "run.ahead"), *foes, *counters]


def _named(t: Text, elements: Iterable[Element]) -> str:
    """A line may break between elements, but never between an icon and its word."""
    return ", ".join(t.element(each).replace(" ", "\u00a0") for each in elements)


def _party(t: Text, lobby: Lobby) -> list[str]:
    return [
        f"{t.emojis.bar(place.health, 1, 4)} {face(t, member.species)} {plain(member.name)}"
        + (f" {t(f'status.{place.status}')}" if place.status else "" if place.health else " ✖")
        + (" ✨" if fits_any(lobby.floor.twists, member.species) else "")
        for member, place in zip(lobby.members, lobby.run.state.party, strict=False)
    ]


def _belongings(t: Text, state: State) -> list[str]:
    def counted(names: list[str]) -> str:
        return ", ".join(name + (f" ×{count}" if count > 1 else "") for name, count in Counter(names).items())

    held = [t("run.purse", gold=state.gold)] if state.kind == "tower" else []
    if state.items:
        held.append(f"🎒 {counted([t(f'item.{item}') for item in state.items])}")
    if state.boons:
        held.append(f"🎁 {counted([t(f'boon.{boon}.name') for boon in state.boons])}")
    return held


def _boon_line(t: Text, boon: str) -> str:
    return f"**{t(f'boon.{boon}.name')}**: {t(f'boon.{boon}.effect')}"


def _controls(t: Text, lobby: Lobby, spot: str) -> list[Row]:
    state = lobby.run.state
    first = [Button(f"enter:{spot}", t("run.enter"), "⚔️", Style.GREEN)]
    if (lobby.in_opening or lobby.cleared_before) and not any(each.key == "run.needs_you" for each in lobby.notes):
        label = t("run.rush", floor=OPENING_FLOORS + 1) if lobby.in_opening else t("run.sweep")
        first.append(Button(f"sweep:{spot}", label, "⏩", Style.BLUE))
    bag = [Option(item, t(f"item.{item}"), route_screen.ware_effect(t, item)) for item in dict.fromkeys(state.items)]
    use: Row = [Menu(f"apply:{spot}", t("run.use"), bag)] if bag else []
    if on_route(state):
        return [[*first, Button(f"wayside:{lobby.run.id}", t("route.wayside"), "🧭")], use]
    change = [route_screen.stance_button(t, state.wanderer, spot)] if state.wanderer else squad_button(t, lobby, spot)
    return [first, change, _pedlar(t, lobby, spot), use]


def _pedlar(t: Text, lobby: Lobby, spot: str) -> Row:
    stock = [
        Option(item, t("run.price", name=t(f"item.{item}"), gold=price), route_screen.ware_effect(t, item))
        for item, price in lobby.wares.items()
    ]
    return [Menu(f"ware:{spot}", t("run.pedlar"), stock)] if stock else []


def _finished(t: Text, lobby: Lobby, screen: Screen, news: list[str]) -> Screen:
    state = lobby.run.state
    onward, free = list[Button](), [Button(f"board:{state.ruleset}:{state.kind}", t("button.leaderboard"), "🏆")]
    capture = Button("capture", t("button.capture"), "🌿")
    if state.kind == "delve":
        closing = lines(
            t("run.delve_over", cleared=state.floor - 1, rooms=DELVE_ROOMS),
            t("run.delve_place", place=lobby.place) if lobby.place else None,
            t("run.delve_next", when=moment(lobby.next_delve_at)) if lobby.next_delve_at else t("run.delve_open"),
        )
        if not lobby.next_delve_at:  # the board has moved on to today's
            onward, free = [Button("delve", t("button.delve"), "🕯️", Style.GREEN)], []
        tower = Button("climb", t("button.climb"), "🗼", Style.GREEN)
    else:
        closing, screen.colour = t("run.fallen", floor=state.floor), WARNING
        tower = Button(f"climb:{state.ruleset}", t("run.again"), "🗼")
        onward = [_way_back(t, save) for save in lobby.ways_back]
        free.insert(0, _rulesets_button(t))
    screen.body = lines(*news, closing)
    screen.rows = [onward, [tower, capture], [*free, home_button(t)]]
    return screen


def _way_back(t: Text, save: Save) -> Button:
    assert save.snapshot.run
    key, emoji = ("run.load_save_point", "🏮") if save.slot == SAVE_POINT else ("run.load_last", "💾")
    return Button(f"load:{save.slot}", t(key, floor=save.snapshot.run.floor), emoji, Style.GREEN)


def _forms(t: Text, lobby: Lobby) -> str | None:
    """A delve's battles and their results name creatures by these forms."""
    told = [
        f"{plain(member.name)} "
        + (f"{t('duel.form.as', form=plain(t.species(fighter.form)))} " if fighter.form else "")
        + t("creature.level", level=fighter.level)
        for member, fighter in zip(lobby.members, lobby.duellists, strict=False)
    ]
    return t("run.delve_forms", fighters=", ".join(told)) if told else None


def _footer(t: Text, lobby: Lobby) -> str:
    run = lobby.run
    if run.state.kind == "delve":
        return lines(_forms(t, lobby), t("run.delve_footer"))
    facts = [] if on_route(run.state) else [t(f"run.zone.{zone_at(run.state.ruleset, run.state.floor)}")]
    if lobby.best:
        facts.append(t("run.best", floor=lobby.best))
    if run.loads:
        facts.append(t("run.loads", count=run.loads))
    return " · ".join(facts if run.ranked and not lobby.old_season else [*facts, t("run.unranked")])
