"""Opening a friendly tournament from a form."""

from typing import cast, get_args

from cogs.runtime.base_bot import BaseBot, Feature
from cogs.runtime.context import Context
from cogs.runtime.form_drafts import FormDrafts
from cogs.runtime.router import on_press
from cogs.tournaments.format_choices import format_choices
from cogs.tournaments.tournament_controls import open_here
from cogs.ui.form import Form, Question
from cogs.ui.markup import clip
from cogs.ui.screen import Option
from engine.game.core.messages import Refusal
from engine.game.duels import starting
from engine.game.duels.match_store import BEST_OF
from engine.game.tournaments import hosting
from engine.game.tournaments.hosting import LONGEST_NAME, Wishes
from engine.game.tournaments.pairing import System

PACES = ("0", "24", "48")
GAMES = [str(each) for each in BEST_OF]


class Friendlies(Feature):
    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self._drafts = FormDrafts()

    @on_press("friendly_form")
    async def ask(self, ctx: Context) -> None:
        await hosting.require_room_for_friendly(self.game, ctx.who)
        t, (usual, formats) = ctx.t, await starting.choices(self.game, ctx.who.server_id, None)
        name = t("friendly.usual_name", name=clip(ctx.who.name, LONGEST_NAME // 2))
        systems = [
            Option(each, t(f"tournament.system.{each}"), t(f"friendly.about.{each}")) for each in get_args(System)
        ]
        questions = [
            Question("name", t("tournament.form.name"), name, longest=LONGEST_NAME),
            Question("system", t("friendly.system"), "round_robin", systems),
            Question("pace", t("friendly.pace"), "0", [Option(each, t(f"friendly.paces.{each}")) for each in PACES]),
            Question("format", t("tournament.form.format"), usual.key, format_choices(t, formats)),
            Question("games", t("friendly.games"), "1", [Option(each, t(f"match.games.{each}")) for each in GAMES]),
        ]
        await self._drafts.open(ctx, Form("friendly_make", t("friendly.open"), questions))

    @on_press("friendly_make")
    async def make(self, ctx: Context) -> None:
        with self._drafts.reading(ctx) as answers:
            name, system, pace, games = (answers.get(each, "") for each in ("name", "system", "pace", "games"))
            if system not in get_args(System) or pace not in PACES or games not in GAMES:
                raise Refusal("stale")
            played = answers.get("format")
            await open_here(ctx, Wishes(name, played, cast(System, system), int(games), int(pace), 0, friendly=True))
