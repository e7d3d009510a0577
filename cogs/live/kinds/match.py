"""A game of a series or of a tournament."""

from cogs.live.kinds import default
from cogs.ui.battle.result import earnings, end_with, reasons, replay_button, verdict
from cogs.ui.battle.result_card import result_picture
from cogs.ui.battle.scene import Scene
from cogs.ui.battle.titles import duel_title, round_label
from cogs.ui.screen import Button, Screen, Style, lines
from engine.game.core.context import Game
from engine.game.core.live_battles import Report
from engine.game.duels.match_games import NEXT_GAME, STOPPED, MatchGame


@default.caption.register
def caption(kind: MatchGame, scene: Scene) -> str:
    named = round_label(scene.t, kind.round, "brief") if kind.round else ""
    return " · ".join(filter(None, (_game(kind, scene), named)))


@default.title.register
def title(kind: MatchGame, scene: Scene) -> str:
    return " · ".join(filter(None, (duel_title(scene.t, scene.record), _game(kind, scene))))


def _game(kind: MatchGame, scene: Scene) -> str:
    return scene.t("match.game", number=kind.number) if kind.best_of > 1 else ""


@default.ending.register
async def ending(kind: MatchGame, game: Game, scene: Scene, report: Report) -> Screen:
    t, record, onward = scene.t, scene.record, []
    told = {each.key for each in report.notes}
    voided = not report.counts and STOPPED not in told
    if voided or NEXT_GAME in told:
        onward.append(Button(f"ready:match:{kind.match_id}", t("match.ready"), "✅", Style.GREEN))
    elif report.counts and not kind.tournament_id:
        onward.append(Button(f"rematch:{record.id}", t("button.rematch"), "⚔️", Style.GREEN))
    if kind.tournament_id:
        label = t("league.table" if kind.round and not kind.round.knocks_out else "tournament.button.bracket")
        onward.append(Button(f"tournament:{kind.tournament_id}", label, "🏆"))
    result = None if STOPPED in told else verdict(scene, report)
    body = lines(result, t("match.voided") if voided else None, *earnings(scene, report), *reasons(scene, report))
    screen = Screen(title(kind, scene), body, [onward])
    if scene.seat is None:
        screen.picture = result_picture(t, record, report)
    return end_with(t, screen, replay_button(scene))
