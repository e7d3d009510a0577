"""/duel: challenge a member, fight their ghost, or practise against the computer."""

import discord
from discord import app_commands

from cogs.offers import closed_screen, post_offer
from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import RULESET_CHOICES, choices
from cogs.runtime.router import on_press
from cogs.runtime.user_commands import add_user_command
from cogs.ui.markup import moment, plain
from cogs.ui.screen import WARNING, Button, Menu, Row, Screen, Style, lines
from cogs.ui.screens import replay
from cogs.ui.screens.help import ruleset_summaries
from engine.combat.registry import RULESETS
from engine.game.battles import replays
from engine.game.core.context import Who
from engine.game.core.messages import Refusal
from engine.game.core.refusals import (
    ChallengeExpired,
    NoOpponent,
)
from engine.game.duels import challenges, starting
from engine.game.duels.challenges import Challenge
from engine.game.duels.rematch import rematch
from engine.game.duels.starting import DIFFICULTIES


class Duels(Feature):
    group = app_commands.Group(name="duel", description="Fight a real-time duel")

    @group.command()
    @app_commands.choices(ruleset=RULESET_CHOICES)
    async def challenge(
        self, interaction: Interaction, opponent: discord.User, ruleset: str | None = None, rated: bool = True
    ) -> None:
        """Challenge a member to a live duel

        Args:
            opponent: Whom to challenge
            ruleset: The rules to play by; the server's own if left out
            rated: Whether it counts for the leaderboard
        """
        ctx = Context(interaction)
        await self._challenge(ctx, ctx.member(opponent), opponent.bot, ruleset, rated)

    @group.command()
    @app_commands.choices(ruleset=RULESET_CHOICES, difficulty=choices("difficulty", DIFFICULTIES))
    async def practice(self, interaction: Interaction, ruleset: str | None = None, difficulty: str = "easy") -> None:
        """Fight the computer, with nothing at stake

        Args:
            ruleset: The rules to play by; the server's own if left out
            difficulty: How well the computer plays
        """
        ctx = Context(interaction)
        await ctx.open_battle(await starting.practise(self.game, ctx.who, ctx.message_ref(), ruleset, difficulty))

    @group.command()
    @app_commands.choices(ruleset=RULESET_CHOICES)
    async def ghost(self, interaction: Interaction, opponent: discord.User, ruleset: str | None = None) -> None:
        """Fight a member's team while they are away, unrated

        Args:
            opponent: Whose team and standing orders to face
            ruleset: The rules to play by; the server's own if left out
        """
        if opponent.bot:
            raise NoOpponent("duel_bot")
        ctx = Context(interaction)
        await ctx.open_battle(
            await starting.ghost(self.game, ctx.who, ctx.member(opponent), ctx.message_ref(), ruleset)
        )

    @group.command(name="history")
    async def past(self, interaction: Interaction, member: discord.User | None = None) -> None:
        """List finished duels and open their replays

        Args:
            member: Whose duels; yours if left out
        """
        ctx = Context(interaction)
        await self.turn_history(ctx, (member or interaction.user).id, 1)

    async def cog_load(self) -> None:
        add_user_command(
            self.bot, "user_command.challenge", lambda ctx, member: self._challenge(ctx, ctx.member(member), member.bot)
        )

    @on_press("duel")
    async def choose_opponent(self, ctx: Context) -> None:
        t, ruleset = ctx.t, (await self.game.server(ctx.who.server_id)).rules.ruleset
        rows: list[Row] = [
            [Menu("opponent", t("home.duel.pick"), (), of_members=True)],
            [Button("sparring", t("button.practice"), "🥊")],
        ]
        body = t("home.duel.body", ruleset=t(f"ruleset.{ruleset}"))
        await ctx.show(Screen(t("home.duel.title"), body, rows, footer=t("home.duel.footer")))

    @on_press("opponent")
    async def challenge_picked(self, ctx: Context) -> None:
        await self.choose_opponent(ctx)  # a menu that still shows a pick does not send it again
        await self._challenge(ctx, *ctx.picked_member)

    @on_press("duels")
    async def turn_history(self, ctx: Context, user_id: int, page: int, _direction: int = 0) -> None:
        await ctx.show(replay.history(ctx.t, *await replays.duels_of(self.game, ctx.who.server_id, user_id, page)))

    @on_press("sparring")
    async def choose_rules(self, ctx: Context) -> None:
        t, usual = ctx.t, (await self.game.server(ctx.who.server_id)).rules.ruleset
        buttons = [
            Button(f"practice:{each}", t(f"ruleset.{each}"), style=Style.GREEN if each == usual else Style.BLUE)
            for each in RULESETS
        ]
        body = lines(t("home.practice.body"), "", *ruleset_summaries(t))
        footer = t("home.practice.footer", ruleset=t(f"ruleset.{usual}"))
        await ctx.show(Screen(t("home.practice.title"), body, [buttons], footer=footer))

    @on_press("practice")
    async def quick_practice(self, ctx: Context, ruleset: str = "") -> None:
        if ruleset and ruleset not in RULESETS:
            raise Refusal("stale")
        await ctx.open_battle(await starting.practise(self.game, ctx.who, ctx.message_ref(), ruleset or None))

    @on_press("accept")
    async def accept(self, ctx: Context, challenge_id: int, language: str) -> None:
        # The public message keeps the language of its challenge; a refusal is in the presser's own.
        t, message_ref = self.bot.texts.get(language, ctx.t), ctx.shared_ref()
        message_ref.language = t.language
        try:
            live = await challenges.accept(self.game, ctx.who, challenge_id, message_ref)
        except ChallengeExpired:
            return await ctx.update(closed_screen(t, "challenge", "expired"))
        ctx.expect_panel()
        return await ctx.open_battle(live)

    @on_press("decline")
    async def decline(self, ctx: Context, challenge_id: int) -> None:
        declined = await challenges.decline(self.game, ctx.who, challenge_id)
        t = self.bot.texts[declined.language or ctx.t.language]
        body = t("duel.withdrawn" if declined.withdrawn else "duel.declined", name=plain(ctx.who.name))
        await ctx.update(Screen(body=body, colour=WARNING))

    @on_press("rematch")
    async def again(self, ctx: Context, battle_id: int) -> None:
        begun = await rematch(self.game, ctx.who, battle_id, ctx.message_ref())
        await (self._post(ctx, begun) if isinstance(begun, Challenge) else ctx.open_battle(begun))

    async def _challenge(
        self, ctx: Context, opponent: Who, is_bot: bool, ruleset: str | None = None, rated: bool = True
    ) -> None:
        if is_bot:
            raise NoOpponent("duel_bot")
        await self._post(ctx, await challenges.challenge(self.game, ctx.who, opponent, ruleset, rated))

    async def _post(self, ctx: Context, challenge: Challenge) -> None:
        t, opponent = ctx.t, challenge.opponent
        title = t(f"duel.title.{'rated' if challenge.rated else 'duel'}", ruleset=t(f"ruleset.{challenge.ruleset}"))
        body = t(
            "duel.challenge", name=plain(ctx.who.name), rival=plain(opponent.name), when=moment(challenge.expires_at)
        )
        buttons = [
            Button(f"accept:{challenge.id}:{t.language}", t("button.accept"), "⚔️", Style.GREEN),
            Button(f"decline:{challenge.id}", t("button.decline")),
        ]
        body += f"\n{t('duel.sides', own=challenge.team_sizes[0], foe=challenge.team_sizes[1])}"
        if challenge.capped:
            body += f"\n{t('duel.capped')}"
        ctx.expect_panel()
        await post_offer(ctx, "challenge", challenge.id, t, Screen(title, body, [buttons], ping=opponent.user_id))
