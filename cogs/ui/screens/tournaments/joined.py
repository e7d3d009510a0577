"""The answer to joining a tournament, with the team that is registered."""

from cogs.ui.markup import plain
from cogs.ui.screen import Button, Screen, lines
from cogs.ui.screens.challenge import draft_summary, team_lines
from cogs.ui.screens.creatures.builder import hand_lines
from cogs.ui.screens.tournaments.tournament import GOLD, details_button, join_button, leave_button, title
from cogs.ui.screens.tournaments.weekly import staying_row
from cogs.ui.text import Text
from engine.combat.registry import RULESETS
from engine.game.tournaments.entering import Joined


def joined_screen(t: Text, joined: Joined) -> Screen:
    tournament, rules = joined.tournament, joined.duel_format.rules
    screen = Screen(
        title(tournament), t("tournament.joined_again" if joined.again else "tournament.joined"), colour=GOLD
    )
    if joined.hand:
        screen.body, screen.footer = lines(screen.body, draft_summary(t, rules)), t("build.registered")
        screen.fields = [(t("tournament.your_team"), hand_lines(t, joined.hand, rules))]
    elif not joined.team:
        screen.body = lines(t("tournament.joined"), draft_summary(t, rules))
    elif rules.entry.creatures == "own":
        screen.fields = [(t("tournament.your_team"), team_lines(t, joined.team, rules, loans_known=False))]
        own = joined.team.side.fighters[: len(joined.team.participant.creature_ids)]
        form = next((each.form for each in own if each.form and RULESETS[rules.ruleset].uses_growth), None)
        grown = t("tournament.grown", form=plain(t.species(form))) if form else None
        screen.footer = lines(grown, t("tournament.team_rules"))
    best = Button(f"best:{joined.duel_format.key}", t("coach.button.best"), "⭐")
    screen.rows = [
        [best] if joined.team and joined.team.barred and RULESETS[rules.ruleset].uses_growth else [],
        [join_button(t, tournament, again=True)] if screen.fields else [],
        staying_row(t, tournament, stays=joined.stays),
        [details_button(t, tournament), leave_button(t, tournament)],
    ]
    return screen
