"""The Share button: a public copy of a private screen."""

from dataclasses import replace

from cogs.runtime.base_bot import BaseBot, Feature
from cogs.runtime.context import Context
from cogs.runtime.router import on_press
from cogs.runtime.server_language import server_text
from cogs.runtime.throttle import Allowance, Rate
from cogs.ui.markup import inert
from cogs.ui.screen import Button, Screen, lines
from cogs.ui.screens.battles.film import film_screen
from cogs.ui.screens.boards.board import board_screen, board_view
from cogs.ui.screens.creatures.creature import public_creature_screen
from cogs.ui.screens.player.profile import profile_screen
from cogs.ui.text import Text
from engine.game.battles import replays
from engine.game.core.context import Who
from engine.game.core.messages import Refusal
from engine.game.creatures import collection
from engine.game.players import profile, wardrobe
from engine.game.rankings import leaderboards
from engine.game.rankings.board_kinds import MEMBER_KINDS

BURST, SECONDS_APART, SECONDS_TO_REPEAT = 3, 20, 60


class Sharing(Feature):
    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self._shares = Allowance(self.game.clock, Rate(BURST, 1 / SECONDS_APART))
        self._repeats = Allowance(self.game.clock, Rate(1, 1 / SECONDS_TO_REPEAT))

    @on_press("share")
    async def share(self, ctx: Context, what: str, subject: str) -> None:
        pressed, member = ctx.interaction.message, (ctx.who.server_id, ctx.who.user_id)
        origin = pressed and pressed.interaction_metadata
        if not ctx.on_private_message and not (origin and origin.user.id == ctx.who.user_id):
            raise Refusal("share_not_yours")  # a creature's number would mean one of the presser's own
        t = await server_text(self.bot, ctx.who.server_id)
        screen = await self._public_copy(ctx, t, what, subject.split(","))
        if not self._shares.take(member):
            raise Refusal("share_often", burst=BURST, seconds=SECONDS_APART)
        if not self._repeats.take((member, what, subject)):
            raise Refusal("share_repeated")
        screen.footer = lines(screen.footer or None, t("share.by", name=inert(ctx.who.name, 32)))
        await ctx.reply(screen, public=True)

    async def _public_copy(self, ctx: Context, t: Text, what: str, subject: list[str]) -> Screen:
        """Its only button, if any, opens the same thing privately for whoever presses it."""
        who = ctx.who
        match what, subject:
            case "creature", [number]:
                creature = await collection.inspect(self.game, who, f"#{number}")
                frame = (await wardrobe.worn(self.game, who)).frame
                return public_creature_screen(t, creature, (await self.game.server(who.server_id)).rules, frame=frame)
            case "profile", [user_id] if user_id.isdecimal():
                shown = await profile.read(self.game, who, Who(who.server_id, int(user_id)))
                return profile_screen(t, shown.name, replace(shown, ledger=[]))
            case "film", [battle] if battle.isdecimal():
                replay = await replays.open_replay(self.game, who.server_id, int(battle))
                ctx.require_attach()
                return film_screen(t, replay.record, await self.bot.films.for_member(who, t, replay), public=True)
            case "board", [key, kind, season, page] if kind in MEMBER_KINDS and season.isdecimal() and page.isdecimal():
                view = board_view(await self.game.server(who.server_id), self.game.pack, key, kind, int(season))
                board = await leaderboards.read_kind(self.game, who, kind, view.key, int(page), int(season) or None)
                own = Button(f"board:{view.key}:{kind}:{season}", t("share.open_board"), "🏆")
                return replace(board_screen(t, view, board, public=True), rows=[[own]])
        raise Refusal("stale")
