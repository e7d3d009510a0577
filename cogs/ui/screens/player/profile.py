"""A member's profile."""

import functools

from cogs.ui.format_names import format_label
from cogs.ui.markup import inert, moment, plain
from cogs.ui.pictures import rating_chart
from cogs.ui.screen import Picture, Screen, lines
from cogs.ui.screens.creatures.creature import face
from cogs.ui.screens.player import achievements
from cogs.ui.screens.player.wardrobe import title_line
from cogs.ui.text import Text
from engine.combat.stats import MAX_LEVEL
from engine.game.creatures.growth import xp_to_pass
from engine.game.creatures.ownership import Creature
from engine.game.players.profile import Entry, Profile, Rating


def profile_screen(t: Text, name: str, shown: Profile, chart: str = "") -> Screen:
    """`chart` is the key of the format to draw: the one played most, if it names none that can be."""
    charted = chart if chart in (choices := chartable(shown)) else next(iter(choices), "")
    body = lines(
        title_line(t, shown.title),
        t("shop.purse", coins=shown.coins, energy=shown.energy.amount, limit=shown.energy.limit),
        t("profile.creatures", count=shown.creatures),
        t("profile.codex", seen=shown.species, total=len(t.pack.species)),
        t("profile.seasons_won", count=shown.seasons_won) if shown.seasons_won else None,
        t("profile.cups", count=shown.cups) if shown.cups else None,
    )
    floors = [t("profile.floor", ruleset=t(f"ruleset.{each}"), floor=floor) for each, floor in shown.floors.items()]
    ladders = [f"{format_label(t, key, name)}: **{t.number(points)}**" for key, (name, points) in shown.ladders.items()]
    fields = [
        (t("button.team"), lines(*(_member(t, each) for each in shown.team))),
        (t("profile.duels"), _ratings(t, shown, charted) or t("profile.no_duels")),
        (t("board.kind.ladder"), lines(*ladders)),
        (t("profile.tower"), lines(*floors) or t("profile.no_floors")),
        _achievements(t, shown),
        (t("profile.ledger"), lines(*(f"-# {_entry(t, each)}" for each in shown.ledger))),
    ]
    screen = Screen(f"👤 {inert(name, 32)}", body, fields=[field for field in fields if field[1]])
    if charted:
        rating = shown.ratings[charted]
        screen.footer = t("rating.charted", format=format_label(t, charted, rating.name))
        draw = functools.partial(rating_chart.draw, rating.trend, _played(rating))
        screen.picture = Picture("rating.png", _trend(t, rating.trend, "").strip(), draw)
    return screen


def chartable(shown: Profile) -> list[str]:
    """The formats with a history, most played first."""
    keys = [key for key, rating in shown.ratings.items() if rating.trend]
    return sorted(keys, key=lambda key: -_played(shown.ratings[key]))


def _played(rating: Rating) -> int:
    return rating.wins + rating.losses + rating.draws


def _achievements(t: Text, shown: Profile) -> tuple[str, str]:
    """A few that are earned, and the two nearest."""
    earned = list({each.series or each.name: each for each in shown.achievements if each.earned}.values())
    ahead = sorted(
        (each for each in shown.achievements if not each.earned), key=lambda each: -each.progress / each.goal
    )
    return achievements.heading(t, shown.achievements), lines(
        *(achievements.line(t, each) for each in (*earned[-3:], *ahead[:2]))
    )


def _member(t: Text, creature: Creature) -> str:
    line = f"{face(t, creature.species)} **{plain(creature.name)}** {t('creature.level', level=creature.level)}"
    return line if creature.level >= MAX_LEVEL else f"{line} · {creature.xp}/{xp_to_pass(creature.level)} XP"


def _ratings(t: Text, shown: Profile, charted: str) -> str:
    """Each mark is explained once, so that a member of every format still fits one message."""
    told = []
    for key, rating in shown.ratings.items():
        told.append(_rating(t, key, rating))
        if key == charted:
            told.append(f"-# {_trend(t, rating.trend, rating_chart.sparkline(rating.trend))}")
    if any(each.duels_missing for each in shown.ratings.values()):
        told.append(t("rating.missing_note"))
    return lines(*told)


def _trend(t: Text, trend: list[int], line: str) -> str:
    figures = {"first": trend[0], "last": trend[-1], "low": min(trend), "high": max(trend)}
    return t("rating.trend", line=line, count=len(trend) - 1, **{name: t.number(n) for name, n in figures.items()})


def _rating(t: Text, key: str, rating: Rating) -> str:
    record = t("board.record", wins=rating.wins, losses=rating.losses, draws=rating.draws)
    place = f" #{rating.rank}" if rating.rank else f" ⏳{rating.duels_missing}" * bool(rating.duels_missing)
    return f"{format_label(t, key, rating.name)}: **{t.number(rating.score)}**{place} · {record}"


def _entry(t: Text, entry: Entry) -> str:
    key, amount = f"ledger.{entry.reason}", t.number(entry.amount, "+#,##0;-#,##0")
    return f"`{amount:>5}` {t(key) if t.has(key) else t('ledger.unnamed')} · {moment(entry.at)}"
