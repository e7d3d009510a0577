"""The week's boss, a raid's lobby, and a member's place in one."""

from collections.abc import Sequence

from cogs.ui.markup import icons, inert, moment, plain
from cogs.ui.pictures.cards import portrait_picture
from cogs.ui.screen import WARNING, Button, Menu, Option, Row, Screen, Style, lines
from cogs.ui.screens.formation_team import SKILL_ICONS, raid_skill_line, skill_name
from cogs.ui.text import Text
from cogs.ui.time_words import stopwatch
from engine.content.pack.model import Species
from engine.content.rules.model import MAX_TEAM, RaidRules
from engine.game.raids.lobbies import Lobby, Place
from engine.game.raids.overview import RaidWeek
from engine.game.raids.party import Choice, Raider
from engine.game.raids.rewards import Terms
from engine.game.rankings.boards import raid_time

MOST_OPTIONS = 25


def raid_button(t: Text) -> Button:
    return Button("raid", t("raid.button.home"), "🐲")


def board_button(t: Text) -> Button:
    return Button("board::raid", t("raid.button.board"), "🏆")


def raid_title(t: Text, species_id: str) -> str:
    return t("raid.title", boss=plain(t.species(species_id)))


def week_screen(t: Text, week: RaidWeek) -> Screen:
    times = (("top_time", week.top_score), ("own_time", week.own_score))
    body = lines(
        _boss_line(t, week.boss),
        _terms(t, week.rules),
        "",
        t("raid.rewarded") if week.rewarded else lines(t("raid.reward_open"), _reward(t, week.rules, week.boss)),
        *(t(f"raid.{key}", time=stopwatch(t, raid_time(score))) for key, score in times if score),
        None if week.top_score else t("raid.no_time"),
        *(t("raid.waiting", species=plain(t.species(each.species))) for each in week.waiting[:1]),
        f"-# {t('raid.next_boss', when=moment(week.ends_at))}",
    )
    ways = [] if week.joined else [Button("raid:start", t("raid.button.start"), "📣", Style.GREEN)]
    if week.lobby_id:
        label = t("raid.button.place" if week.joined else "raid.button.join")
        ways.insert(0, Button(f"join:raid:{week.lobby_id}", label, "✋", Style.GREEN))
    collect = [Button(f"raid:collect:{each.week}", t("raid.button.collect"), "🎁") for each in week.waiting[:1]]
    picture = portrait_picture(t, week.boss.id)
    return Screen(
        raid_title(t, week.boss.id), body, [ways, collect, [_help_button(t), board_button(t)]], picture=picture
    )


def lobby_screen(t: Text, lobby: Lobby) -> Screen:
    number, short = lobby.row.id, lobby.rules.fewest_members - len(lobby.party)
    body = lines(
        _boss_line(t, lobby.boss),
        t("raid.first_clear"),
        _reward(t, lobby.rules, lobby.boss),
        "",
        *_party(t, lobby.party),
        "",
        t("raid.needs_more", count=short) if short > 0 else t("raid.ready"),
        f"-# {_terms(t, lobby.rules)} {t('raid.closes', when=moment(lobby.row.expires_at))}",
    )
    join = Button(f"join:raid:{number}", t("raid.button.join_or_pick"), "✋", Style.GREEN)
    begin = Button(f"begin:raid:{number}", t("raid.button.begin"), "⚔️", Style.BLUE)
    rows: list[Row] = [[join, begin], [_help_button(t), _leave_button(t, number)]]
    return Screen(raid_title(t, lobby.boss.id), body, rows, picture=portrait_picture(t, lobby.boss.id))


def closed_screen(t: Text, reason: str) -> Screen:
    return Screen(body=t(f"raid.closed.{reason}"), rows=[[raid_button(t)]], colour=WARNING)


def place_screen(t: Text, place: Place) -> Screen:
    lobby, own = place.lobby, place.own
    body = lines(
        t("raid.joined"),
        None if own.creature else t("raid.on_loan"),
        "",
        *_party(t, lobby.party),
        "",
        t("raid.rewarded") if place.rewarded else t("raid.reward_open"),
        None if place.rewarded else _reward(t, lobby.rules, lobby.boss),
    )
    options = [_option(t, each, own) for each in _shortlist(t, place.choices)]
    menu = [Menu(f"raid:bring:{lobby.row.id}", t("raid.pick"), options)] if options else []
    rows: list[Row] = [menu, [_help_button(t), _leave_button(t, lobby.row.id)]]
    return Screen(raid_title(t, lobby.boss.id), body, rows, footer=t("raid.panel_comes"))


def help_screen(t: Text) -> Screen:
    skills = (f"-# {raid_skill_line(t, kind)}" for kind in SKILL_ICONS)
    body = lines(
        t("boss.help.playing"), "", t("boss.help.guards"), "", t("boss.help.breaks"), "", t("boss.help.skills"), *skills
    )
    return Screen(t("raid.button.help"), body)


def _help_button(t: Text) -> Button:
    return Button("raid:help", t("raid.button.help"), "❓")


def _boss_line(t: Text, boss: Species) -> str:
    return " · ".join([*map(t.element, boss.elements), t(f"rarity.{boss.rarity}")])


def _terms(t: Text, rules: RaidRules) -> str:
    return t("raid.terms", fewest=rules.fewest_members, most=MAX_TEAM, level=rules.level)


def _reward(t: Text, rules: RaidRules, boss: Species) -> str:
    terms = Terms.of(rules, boss)
    return t("raid.reward", coins=terms.coins, percent=t.number(round(100 * terms.capture_chance, 1)))


def _party(t: Text, party: Sequence[Raider]) -> list[str]:
    shown = [t("raid.party", joined=len(party), most=MAX_TEAM)]
    for each in party:
        name, creature = inert(each.player.name, 12), inert(t.species(each.fighter.species), 12)
        shown.append(f"**{name}** · {creature} · {skill_name(t, each.fighter)}")
    return shown


def _shortlist(t: Text, choices: Sequence[Choice]) -> list[Choice]:
    """What a menu holds: the team, and then each kind of skill in turn, so that none is crowded out."""
    skills = [skill_name(t, each.fighter) for each in choices]
    turns = sorted(range(len(choices)), key=lambda at: skills[:at].count(skills[at]) if at >= MAX_TEAM else -1)
    return [choices[at] for at in turns[:MOST_OPTIONS]]


def _option(t: Text, choice: Choice, own: Raider) -> Option:
    creature = choice.creature
    label = f"{skill_name(t, choice.fighter)} · #{creature.number} {creature.name} {icons(creature.species.elements)}"
    return Option(str(creature.id), label, chosen=creature == own.creature)


def _leave_button(t: Text, lobby_id: int) -> Button:
    return Button(f"raid:leave:{lobby_id}", t("raid.button.leave"))
