"""A member's profile."""

from cogs.ui.format_names import format_label
from cogs.ui.markup import clip, moment, plain
from cogs.ui.screen import Screen, lines
from cogs.ui.screens.creature import face
from cogs.ui.text import Text
from engine.combat.stats import MAX_LEVEL
from engine.game.creatures.growth import xp_to_pass
from engine.game.creatures.ownership import Creature
from engine.game.players.profile import Entry, Profile, Rating


def profile_screen(t: Text, name: str, shown: Profile) -> Screen:
    body = lines(
        t("shop.purse", coins=t.number(shown.coins), energy=shown.energy.amount, limit=shown.energy.limit),
        t("profile.creatures", count=shown.creatures),
        t("profile.codex", seen=shown.species, total=len(t.pack.species)),
    )
    floors = [t("profile.floor", ruleset=t(f"ruleset.{each}"), floor=floor) for each, floor in shown.floors.items()]
    fields = [
        (t("button.team"), lines(*(_member(t, each) for each in shown.team))),
        (t("profile.duels"), lines(*(_rating(t, *each) for each in shown.ratings.items())) or t("profile.no_duels")),
        (t("profile.tower"), lines(*floors) or t("profile.no_floors")),
        _achievements(t, shown),
        (t("profile.ledger"), lines(*(f"-# {_entry(t, each)}" for each in shown.ledger))),
    ]
    return Screen(f"👤 {plain(clip(name, 32))}", body, fields=[field for field in fields if field[1]])


def _achievements(t: Text, shown: Profile) -> tuple[str, str]:
    """All that are earned, and the next two."""
    earned = [f"🏅 {t(f'achievement.{each.name}')}" for each in shown.achievements if each.earned]
    ahead = [
        f"▫️ {t(f'achievement.{each.name}')} ({each.progress}/{each.goal})"
        for each in shown.achievements
        if not each.earned
    ]
    return t("achievement.heading", earned=len(earned), total=len(shown.achievements)), lines(*earned, *ahead[:2])


def _member(t: Text, creature: Creature) -> str:
    line = f"{face(t, creature.species)} **{plain(creature.name)}** {t('creature.level', level=creature.level)}"
    return line if creature.level >= MAX_LEVEL else f"{line} · {creature.xp}/{xp_to_pass(creature.level)} XP"


def _rating(t: Text, key: str, rating: Rating) -> str:
    record = t("board.record", wins=rating.wins, losses=rating.losses, draws=rating.draws)
    return f"{format_label(t, key, rating.name)}: **{t.number(rating.score)}** · {record}"


def _entry(t: Text, entry: Entry) -> str:
    key = f"ledger.{entry.reason}"
    return f"`{entry.amount:+5}` {t(key) if t.has(key) else t('ledger.unnamed')} · {moment(entry.at)}"
