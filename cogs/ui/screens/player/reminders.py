"""A member's preferences, and the reminders themselves."""

from cogs.ui.battle.titles import match_title
from cogs.ui.markup import moment, plain
from cogs.ui.screen import Button, Screen, Style, lines
from cogs.ui.screens.player.quests import quests_button
from cogs.ui.text import Text
from engine.game.goals.reminders import ENERGY, KINDS, MATCH, Choices, EnergyCall, MatchCall
from engine.game.players.stage import StageChoice


def choices_screen(t: Text, chosen: Choices, stage: StageChoice) -> Screen:
    about = {ENERGY: t("reminder.about_energy"), MATCH: t("reminder.about_match", minutes=chosen.match_minutes)}
    screen = Screen(t("reminder.title"), t("reminder.body"))
    for kind in KINDS:
        if channel_id := chosen.channels.get(kind):
            state = t("reminder.on", channel=str(channel_id))
            button = Button(f"reminders:off:{kind}", t(f"reminder.turn_off.{kind}"), "🔕")
        else:
            state = t("reminder.off")
            button = Button(f"reminders:on:{kind}", t(f"reminder.turn_on.{kind}"), "🔔", Style.BLUE)
        screen.fields.append((t(f"reminder.kind.{kind}"), lines(state, f"-# {about[kind]}")))
        screen.rows.append([button])
    if stage.allowed:
        state, other = ("on", "off") if stage.on else ("off", "on")
        told = lines(t(f"stage_switch.state.{state}"), f"-# {t('stage_switch.about')}")
        screen.rows.append([Button(f"prefer_stage:{other}", t(f"stage_switch.turn.{other}"), "🖼️")])
    else:
        told = t("stage_switch.server_off")
    screen.fields.append((t("stage_switch.name"), told))
    screen.rows.append([quests_button(t)])
    return screen


def reminder_screen(t: Text, call: EnergyCall | MatchCall) -> Screen:
    if isinstance(call, EnergyCall):
        kind, body = ENERGY, t("reminder.energy", amount=call.amount)
        called = body
        onward = Button("capture", t("button.capture"), "🌿", Style.GREEN)
    else:
        title = match_title(t, call.terms.title, call.terms.round)
        kind, body = MATCH, t("reminder.match", name=title, when=moment(call.deadline))
        called = t("reminder.match_call", name=plain(call.terms.title))
        onward = Button(f"ready:match:{call.match_id}", t("tournament.button.check_in"), "✅", Style.GREEN)
    stop = Button(f"reminders:stop:{kind}:{call.user_id}", t("reminder.stop"), "🔕")
    return Screen(body=body, rows=[[onward, stop]], pings=[call.user_id], call=called)
