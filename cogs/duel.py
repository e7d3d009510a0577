"""/duel: challenge a member, or practise against the computer or their team."""

import discord
from discord import app_commands

from cogs.background.offers import closed_screen, post_offer
from cogs.battles.draft import open_duel
from cogs.battles.duel_queue import join_queue
from cogs.battles.format_options import FormatName
from cogs.battles.ladder import show_ladder
from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import BEST_OF_CHOICES, choices
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.runtime.user_commands import add_user_command
from cogs.ui.entry_limits import limits_line
from cogs.ui.format_names import format_label, format_name
from cogs.ui.markup import plain
from cogs.ui.screen import WARNING, Button, Menu, Option, Row, Screen, Style, lines
from cogs.ui.screens.battles.history import history
from cogs.ui.screens.battles.ladder import ladder_button
from cogs.ui.screens.challenge import barred_screen, challenge_screen, draft_summary, team_lines
from cogs.ui.screens.creatures.builder import builder_button
from cogs.ui.screens.player.help import ruleset_summaries
from engine.combat.registry import RULESETS
from engine.content.rules.overrides import OPEN, RENTAL
from engine.game.battles import replays
from engine.game.coaching import best_team
from engine.game.core.context import Who
from engine.game.core.messages import Refusal
from engine.game.core.refusals import ChallengeExpired, NoOpponent
from engine.game.duels import challenges, starting
from engine.game.duels.challenges import Challenge
from engine.game.duels.rematch import rematch
from engine.game.duels.starting import DIFFICULTIES


class Duels(Feature):
    group = app_commands.Group(name="duel", description="Fight a real-time duel")

    @group.command()
    @app_commands.choices(best_of=BEST_OF_CHOICES)
    async def challenge(
        self,
        interaction: Interaction,
        opponent: discord.User,
        format: FormatName | None = None,
        rated: bool = True,
        best_of: int = 1,
    ) -> None:
        """Challenge a member to a live duel

        Args:
            opponent: Whom to challenge
            format: The format to play, such as rental; the server's own if left out
            rated: Whether it counts for the leaderboard
            best_of: Games in the match, which is rated once
        """
        ctx = Context(interaction)
        await self._challenge(ctx, ctx.member(opponent), opponent.bot, format, rated, best_of)

    @group.command()
    @app_commands.choices(difficulty=choices("difficulty", DIFFICULTIES))
    async def practice(
        self,
        interaction: Interaction,
        format: FormatName | None = None,
        difficulty: str | None = None,
        opponent: discord.User | None = None,
    ) -> None:
        """Fight the computer, or a member's team while they are away, with nothing at stake

        Args:
            format: The format to play, such as rental; the server's own if left out
            difficulty: How well the computer's own team plays; easy if left out
            opponent: Whose team to face, with its usual moves; the computer's if left out
        """
        ctx = Context(interaction)
        if not opponent:
            begun = await starting.practise(self.game, ctx.who, ctx.message_ref(), format, difficulty or "easy")
        elif opponent.bot:
            raise NoOpponent("duel_bot")
        elif difficulty:
            raise Refusal("difficulty_of_member")
        else:
            begun = await starting.ghost(self.game, ctx.who, ctx.member(opponent), ctx.message_ref(), format)
        await open_duel(ctx, begun)

    @group.command()
    async def queue(self, interaction: Interaction, format: FormatName | None = None) -> None:
        """Wait for a rated duel with a member near your rating

        Args:
            format: The format to play, such as rental; the server's own if left out
        """
        await join_queue(Context(interaction), format)

    @group.command()
    async def ladder(self, interaction: Interaction, format: FormatName | None = None) -> None:
        """Attack a member's defence team for points, with nobody else online

        Args:
            format: The format to play, such as rental; the server's own if left out
        """
        await show_ladder(Context(interaction), format)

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
    async def choose_opponent(self, ctx: Context, key: str = "") -> None:
        t, (chosen, formats) = ctx.t, await starting.choices(self.game, ctx.who.server_id, key or None)
        options = [
            Option(each.key, format_name(t, each.key, each.name), chosen=each.key == chosen.key) for each in formats
        ]
        is_built = chosen.rules.entry.creatures == "built"
        practice = f"practice:{chosen.key}" if key else "sparring"  # a format once chosen is not asked for again
        more = [Button(practice, t("button.practice"), "🥊"), *[builder_button(t)] * is_built]
        rows: list[Row] = [
            [Menu("duel_format", t("home.duel.format"), options)],
            [Menu(f"opponent:{chosen.key}", t("home.duel.pick"), (), of_members=True)],
            [
                Button(f"queue:join:{chosen.key}", t("queue.button.join"), "🔎", Style.GREEN),
                ladder_button(t, chosen.key),
            ],
            more,
        ]
        fields = []
        if not chosen.rules.entry.drafted:
            team, beatable = await best_team.duel_lineup(self.game, ctx.who, chosen)
            fighters = lines(team_lines(t, team, chosen.rules), t("coach.beatable") if beatable else None)
            fields.append((t("coach.will_fight"), fighters))
            more += [Button(f"best:{chosen.key}", t("coach.button.best"), "⭐", Style.BLUE)] * beatable
        body = lines(
            t("home.duel.body", ruleset=format_label(t, chosen.key, chosen.name)),
            limits_line(t, chosen.rules),
            draft_summary(t, chosen.rules) if chosen.rules.entry.drafted else None,
        )
        screen = Screen(t("home.duel.title"), body, rows, fields, t("home.duel.footer"))
        await ctx.show(ctx.with_events(screen, "ruleset", "battle.", "entry.", "rewards.xp", *RULESETS))

    @on_press("duel_format")
    async def format_picked(self, ctx: Context) -> None:
        await self.choose_opponent(ctx, *ctx.values[:1])

    @on_press("opponent")
    async def challenge_picked(self, ctx: Context, key: str = "") -> None:
        await self.choose_opponent(ctx, key)  # a menu that still shows a pick does not send it again
        await self._challenge(ctx, *ctx.picked_member, key or None)

    @on_press("duels")
    async def turn_history(self, ctx: Context, user_id: int, page: int, _direction: int = 0) -> None:
        await ctx.show(history(ctx.t, *await replays.duels_of(self.game, ctx.who.server_id, user_id, page)))

    @on_press("sparring")
    async def choose_rules(self, ctx: Context) -> None:
        t, (usual, _) = ctx.t, await starting.choices(self.game, ctx.who.server_id, None)

        def button(key: str, emoji: str = "") -> Button:
            style = Style.GREEN if key == usual.key else Style.BLUE
            return Button(f"practice:{key}", format_name(t, key, usual.name), emoji, style)

        rows: list[Row] = [
            [*map(button, RULESETS)],
            [button(RENTAL, "🃏"), button(OPEN, "🛠️")],
            [] if usual.is_built_in else [button(usual.key)],
        ]
        body = lines(
            t("home.practice.body"), "", *ruleset_summaries(t), t("home.practice.rental"), t("home.practice.open")
        )
        footer = t("home.practice.footer", ruleset=format_label(t, usual.key, usual.name))
        await ctx.show(Screen(t("home.practice.title"), body, rows, footer=footer))

    @on_press("practice")
    async def quick_practice(self, ctx: Context, key: str = "") -> None:
        await open_duel(ctx, await starting.practise(self.game, ctx.who, ctx.message_ref(), key or None))

    @on_press("accept")
    async def accept(self, ctx: Context, challenge_id: int, language: str) -> None:
        # The public message keeps the language of its challenge; a refusal is in the presser's own.
        t, message_ref = self.bot.texts.get(language, ctx.t), ctx.shared_ref()
        message_ref.language = t.language
        try:
            begun = await challenges.accept(self.game, ctx.who, challenge_id, message_ref)
        except ChallengeExpired:
            return await ctx.update(closed_screen(t, "challenge", "expired"))
        if not begun:
            return await ctx.update(Screen(body=t("duel.changed"), colour=WARNING))
        ctx.expect_panel()
        return await open_duel(ctx, begun)

    @on_press("decline", Reach.ANY_CHANNEL)
    async def decline(self, ctx: Context, challenge_id: int) -> None:
        declined = await challenges.decline(self.game, ctx.who, challenge_id)
        t = self.bot.texts[declined.language or ctx.t.language]
        body = t("duel.withdrawn" if declined.withdrawn else "duel.declined", name=plain(ctx.who.name))
        await ctx.update(Screen(body=body, colour=WARNING))

    @on_press("rematch", spends=True)
    async def again(self, ctx: Context, battle_id: int) -> None:
        begun = await rematch(self.game, ctx.who, battle_id, ctx.message_ref())
        await (self._post(ctx, begun) if isinstance(begun, Challenge) else open_duel(ctx, begun))

    async def _challenge(
        self,
        ctx: Context,
        opponent: Who,
        is_bot: bool,
        format_name: str | None = None,
        rated: bool = True,
        best_of: int = 1,
    ) -> None:
        if is_bot:
            raise NoOpponent("duel_bot")
        ctx.require_reader(opponent)
        await self._post(ctx, await challenges.challenge(self.game, ctx.who, opponent, format_name, rated, best_of))

    async def _post(self, ctx: Context, challenge: Challenge) -> None:
        if challenge.teams and challenge.teams[0].barred:
            await ctx.reply(barred_screen(ctx.t, challenge))
        ctx.expect_panel()
        t = self.bot.texts[challenge.language or ctx.t.language]
        await post_offer(ctx, "challenge", challenge.id, t, challenge_screen(t, ctx.who, challenge))
