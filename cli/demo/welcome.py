"""The messages that the demo opens on."""

from cli.demo.members import Member
from cli.demo.world import World
from cogs.ui import delivery
from cogs.ui.pictures.cards import lineup_picture
from cogs.ui.screen import Button, Screen, Style
from config.catalogue import ENGLISH
from engine.game.events import ready_made


async def begin_event(world: World, admin: Member) -> None:
    async def begin() -> None:
        name = world.bot.texts[ENGLISH]("event.ready.xp")
        await ready_made.double_xp(world.game, world.who(admin), name, world.channel.id)

    await world.as_bot(begin())
    await world.wait(1)  # for its announcement, which is to stand above the welcome


async def post_welcome(world: World) -> None:
    """Both players see it, so it speaks to each in their language."""
    t, portuguese = world.bot.texts[ENGLISH], world.bot.texts["pt-BR"]
    screen = Screen(
        t("demo.title"),
        t("demo.welcome"),
        [[Button("start", f"{t('button.start')} · {portuguese('button.start')}", "🥚", Style.GREEN)]],
        footer=portuguese("demo.welcome"),
        picture=lineup_picture(t, [each.id for each in world.game.pack.starters]),
    )
    channel_id = world.channel.id

    async def post() -> None:
        await delivery.send_to_channel(world.bot, channel_id, await delivery.wrap(screen, may_attach=True))

    await world.as_bot(post())
