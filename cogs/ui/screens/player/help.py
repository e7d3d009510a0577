"""How to play, in a player's words and by the rules of this server."""

from cogs.ui.markup import minutes
from cogs.ui.screen import Button, Screen, lines
from cogs.ui.screens.report import report_button
from cogs.ui.text import Text
from engine.combat.registry import RULESETS
from engine.content.rules.model import Rules

GENERAL = ("game", "commands", "admin")
TOPICS = ("game", *RULESETS, "commands", "admin")


def ruleset_summaries(t: Text) -> list[str]:
    """A ruleset's page opens with the line that sums it up."""
    return [f"**{t(f'ruleset.{each}')}**: {t(f'help.page.{each}').splitlines()[0]}" for each in RULESETS]


def help_screen(t: Text, topic: str, rules: Rules) -> Screen:
    battle, body = rules.battle, [t(f"help.page.{topic}")]
    if topic == "game":
        levels = t("help.levels.equal" if battle.equal_levels else "help.levels.capped", level=battle.level_cap)
        body += ["", *ruleset_summaries(t), "", levels]
    if topic == "game" or topic in RULESETS:
        body += ["", t("help.clock", clock=minutes(1000 * battle.time_cap_seconds))]
    rows = [
        [Button(f"help:{each}", t(f"help.topic.{each}"), disabled=each == topic) for each in row]
        for row in (RULESETS, GENERAL)
    ]
    lesson = Button(f"lesson:{topic}" if topic in RULESETS else "lesson", t("lesson.button"), "🎓")
    more = [[lesson, Button("rules", t("button.rules"), "📜")], [report_button(t)]]
    return Screen(t(f"help.topic.{topic}"), lines(*body), [*rows, *more])
